//! The left side of a line of data: which arguments it is about.

use super::arguments::Arguments;
use super::lists;
use crate::glob;

#[derive(Clone, Default)]
pub struct Pattern {
    /// In order, from the first operand on.
    operands: Vec<Place>,
    /// Each with whether it must hold or must not.
    conditions: Vec<(bool, Condition)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// `push|pull`, or `%list`
    OneOf(&'static str),
    /// `..`
    Skip,
    /// `$`
    End,
}

#[derive(Clone, Copy)]
enum Condition {
    /// `-f|--force`, or `-X|--request=DELETE`
    Option(&'static str, Option<&'static str>),
    /// `~glob`
    Word(&'static str),
    /// `<`
    Input,
    /// `--help$`: that word alone.
    Only(&'static str),
}

/// Which way a doubt is settled: against a line that is safe, and for one that is not.
#[derive(Clone, Copy)]
pub struct Care {
    /// An operand that may be an option's value may be passed over.
    pub lenient: bool,
    /// A long option counts by its start.
    pub abbreviated: bool,
    /// `..` doesn't lead to an operand that may be an option's value.
    pub sure: bool,
}

/// How a pattern matched.
#[derive(Default)]
pub struct Fit {
    /// How many operands it went through.
    pub operands: usize,
    /// The words that made it match.
    pub words: Vec<String>,
    /// How many words there are up to the last one that met a condition.
    pub conditions_end: usize,
}

/// `..` looks no further than this, which bounds the cost of a line with several.
const FARTHEST: usize = 64;

fn fits(choices: &str, text: &str) -> bool {
    if let Some(others) = choices.strip_prefix('!') {
        return !fits(others, text);
    }
    choices.split('|').any(|choice| match choice.strip_prefix('%') {
        Some(list) => lists::has(list, text),
        None => glob::matches(choice, text),
    })
}

impl Pattern {
    pub fn read(text: &'static str) -> Option<Self> {
        let mut pattern = Self::default();
        for token in text.split_whitespace() {
            let mut named =
                token.split(['|', '~', '=', '!']).filter_map(|part| part.strip_prefix('%'));
            if !named.all(lists::exists) {
                return None;
            }
            let (holds, token) =
                token.strip_prefix('!').map_or((true, token), |rest| (false, rest));
            let condition = if let Some(choices) = token.strip_prefix('~') {
                Condition::Word(choices)
            } else if let Some(choices) = token.strip_suffix('$').filter(|rest| !rest.is_empty()) {
                Condition::Only(choices)
            } else if token.starts_with('-') {
                let (names, values) = token.split_once('=').unzip();
                Condition::Option(names.unwrap_or(token), values)
            } else if token == "<" {
                Condition::Input
            } else {
                pattern.operands.push(match token {
                    _ if !holds => return None,
                    ".." => Place::Skip,
                    "$" => Place::End,
                    choices => Place::OneOf(choices),
                });
                continue;
            };
            pattern.conditions.push((holds, condition));
        }
        Some(pattern)
    }

    /// It names no subcommand.
    pub fn is_general(&self) -> bool {
        self.operands.iter().all(|place| !matches!(place, Place::OneOf(name) if *name != "*"))
    }

    /// Whether one of its operands is a subcommand, as opposed to any word or a device.
    pub fn names_subcommand(&self) -> bool {
        let is_word = |choices: &str| choices.starts_with(|c: char| c.is_alphabetic() || c == '%');
        self.operands.iter().any(|place| matches!(place, Place::OneOf(choices) if is_word(choices)))
    }

    pub fn find(&self, arguments: &Arguments<'_>, has_input: bool, care: Care) -> Option<Fit> {
        let count = follow(&self.operands, arguments, 0, care)?;
        let operands = (0..count).filter_map(|index| arguments.operand(index));
        let words = operands.map(|word| word.text.clone()).collect();
        let mut fit = Fit { operands: count, words, conditions_end: 0 };
        for &(holds, condition) in &self.conditions {
            let texts = || arguments.words.iter().map(|word| word.text.as_str()).zip(1..);
            // The word that meets the condition, and how many words there are up to its end.
            let found = match condition {
                Condition::Option(names, None) => arguments
                    .named(names, care.abbreviated && holds)
                    .find(|option| !option.turned_off)
                    .map(|option| (option.name.as_str(), option.at + 1)),
                Condition::Option(names, Some(values)) => arguments
                    .named(names, false)
                    .filter_map(|it| Some((it.value.as_ref()?.text.as_str(), it.at + 1)))
                    .find(|(value, _)| fits(values, value)),
                Condition::Word(choices) => texts().find(|(text, _)| fits(choices, text)),
                Condition::Input => has_input.then_some(("", 0)),
                Condition::Only(choices) => texts().next().filter(|(text, _)| {
                    arguments.words.len() == 1 && choices.split('|').any(|choice| choice == *text)
                }),
            };
            if found.is_some() != holds {
                return None;
            }
            let Some((text, end)) = found else { continue };
            fit.conditions_end = fit.conditions_end.max(end);
            if !text.is_empty() && !fit.words.iter().any(|word| word == text) {
                fit.words.push(text.to_owned());
            }
        }
        Some(fit)
    }
}

fn follow(places: &[Place], arguments: &Arguments<'_>, at: usize, care: Care) -> Option<usize> {
    let Some((place, rest)) = places.split_first() else { return Some(at) };
    let count = arguments.operands.len();
    match place {
        Place::End => (at == count).then_some(at),
        Place::Skip => {
            let is_doubtful = |at: usize| arguments.operands.get(at).is_some_and(|it| it.doubtful);
            (at..=count.min(FARTHEST))
                .filter(|&at| !(care.sure && is_doubtful(at)))
                .find_map(|at| follow(rest, arguments, at, care))
        }
        Place::OneOf(choices) => {
            let here = fits(choices, &arguments.operand(at)?.text);
            here.then(|| follow(rest, arguments, at + 1, care)).flatten().or_else(|| {
                let passed = care.lenient && at < FARTHEST && arguments.operands[at].doubtful;
                passed.then(|| follow(places, arguments, at + 1, care)).flatten()
            })
        }
    }
}
