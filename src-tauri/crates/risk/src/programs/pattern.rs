//! The left side of a rule in a `.rules` file: which arguments the rule applies to.

use super::arguments::ParsedArguments;
use crate::{glob, lists};

/// `..` looks no further than this many operands, which bounds the cost of a pattern with several.
const MAX_SKIPPED_OPERANDS: usize = 64;

#[derive(Clone, Default)]
pub struct ArgumentPattern {
    /// The tests of the operands, in order from the first operand on.
    operands: Vec<OperandPattern>,
    conditions: Vec<Condition>,
}

#[derive(Clone, Copy, PartialEq)]
enum OperandPattern {
    /// `push|pull` or `%list`: the operand is one of these choices.
    OneOf(&'static str),
    /// `..`: any number of operands may stand here.
    Skip,
    /// `$`: no operand follows.
    End,
}

/// A test of the command that doesn't depend on the order of its words.
#[derive(Clone, Copy)]
struct Condition {
    test: ConditionTest,
    /// Whether the test has a `!` before it, and so must fail.
    is_negated: bool,
}

#[derive(Clone, Copy)]
enum ConditionTest {
    /// `-f|--force`: the command has one of these options, and doesn't turn it off.
    Option(&'static str),
    /// `-X|--request=DELETE`: one of these options has one of these values.
    OptionValue { names: &'static str, values: &'static str },
    /// `~glob`: some word of the command is one of these choices.
    AnyWord(&'static str),
    /// `<`: the command has input.
    HasInput,
    /// `--help$`: the command has exactly one word, which is one of these.
    OnlyWord(&'static str),
}

/// How ambiguous arguments are matched. The caller sets these so that an ambiguity counts against
/// a rule that is safe, and for a rule that is not.
#[derive(Clone, Copy)]
pub struct MatchOptions {
    /// Whether an operand that may be an option's value can be passed over.
    pub skips_possible_values: bool,
    /// Whether a long option also matches by its start.
    pub allows_abbreviation: bool,
    /// Whether `..` must lead to an operand that is certainly no option's value.
    pub needs_certain_operand: bool,
}

/// Which words made a pattern match.
#[derive(Default)]
pub struct PatternMatch {
    /// How many operands the pattern consumed.
    pub operand_count: usize,
    /// The consumed operands, and the words that met a condition.
    pub words: Vec<String>,
    /// How many words the command has up to the last one that met a condition.
    pub conditions_end: usize,
}

impl ArgumentPattern {
    /// Parses a pattern. The result is `None` if the pattern names a list that doesn't exist, or
    /// negates an operand.
    pub fn parse(text: &'static str) -> Option<Self> {
        let mut pattern = Self::default();
        for token in text.split_whitespace() {
            let mut list_names =
                token.split(['|', '~', '=', '!']).filter_map(|part| part.strip_prefix('%'));
            if !list_names.all(lists::exists) {
                return None;
            }
            let is_negated = token.starts_with('!');
            let token = token.strip_prefix('!').unwrap_or(token);
            if let Some(test) = ConditionTest::parse(token) {
                pattern.conditions.push(Condition { test, is_negated });
            } else if is_negated {
                return None;
            } else {
                pattern.operands.push(match token {
                    ".." => OperandPattern::Skip,
                    "$" => OperandPattern::End,
                    choices => OperandPattern::OneOf(choices),
                });
            }
        }
        Some(pattern)
    }

    /// Whether the pattern puts no demand on the text of any operand.
    pub fn is_general(&self) -> bool {
        self.operand_choices().all(|choices| choices == "*")
    }

    /// Whether one of the pattern's operands is a subcommand, as opposed to any word or a device.
    pub fn names_subcommand(&self) -> bool {
        self.operand_choices()
            .any(|choices| choices.starts_with(|c: char| c.is_alphabetic() || c == '%'))
    }

    fn operand_choices(&self) -> impl Iterator<Item = &'static str> {
        self.operands.iter().filter_map(|operand| match operand {
            OperandPattern::OneOf(choices) => Some(*choices),
            OperandPattern::Skip | OperandPattern::End => None,
        })
    }

    pub fn match_arguments(
        &self,
        arguments: &ParsedArguments<'_>,
        has_input: bool,
        options: MatchOptions,
    ) -> Option<PatternMatch> {
        let operand_count = match_operands(&self.operands, arguments, 0, options)?;
        let operands = arguments.operand_words(0..operand_count);
        let words = operands.into_iter().map(|word| word.text).collect();
        let mut matched = PatternMatch { operand_count, words, conditions_end: 0 };
        for &Condition { test, is_negated } in &self.conditions {
            let allows_abbreviation = options.allows_abbreviation && !is_negated;
            let found = test.find(arguments, has_input, allows_abbreviation);
            if found.is_some() == is_negated {
                return None;
            }
            let Some((text, end)) = found else { continue };
            matched.conditions_end = matched.conditions_end.max(end);
            if !text.is_empty() && !matched.words.iter().any(|word| word == text) {
                matched.words.push(text.to_owned());
            }
        }
        Some(matched)
    }
}

impl ConditionTest {
    /// Parses a token without its `!`. The result is `None` for a token that tests an operand.
    fn parse(token: &'static str) -> Option<Self> {
        if let Some(choices) = token.strip_prefix('~') {
            Some(Self::AnyWord(choices))
        } else if let Some(choices) = token.strip_suffix('$').filter(|rest| !rest.is_empty()) {
            Some(Self::OnlyWord(choices))
        } else if token.starts_with('-') {
            Some(match token.split_once('=') {
                Some((names, values)) => Self::OptionValue { names, values },
                None => Self::Option(token),
            })
        } else if token == "<" {
            Some(Self::HasInput)
        } else {
            None
        }
    }

    /// Finds the text that passes the test, and how many words the command has up to that text.
    fn find<'a>(
        self,
        arguments: &'a ParsedArguments<'_>,
        has_input: bool,
        allows_abbreviation: bool,
    ) -> Option<(&'a str, usize)> {
        match self {
            Self::Option(names) => arguments
                .find_options(names, allows_abbreviation)
                .find(|option| !option.is_turned_off)
                .map(|option| (option.name.as_str(), option.index + 1)),
            Self::OptionValue { names, values } => arguments
                .options(names)
                .filter_map(|option| Some((option.value.as_ref()?.text.as_str(), option.index + 1)))
                .find(|(value, _)| is_one_of(values, value)),
            Self::AnyWord(choices) => {
                let texts = arguments.words().iter().map(|word| word.text.as_str());
                texts.zip(1..).find(|(text, _)| is_one_of(choices, text))
            }
            Self::HasInput => has_input.then_some(("", 0)),
            Self::OnlyWord(choices) => match arguments.words() {
                [only] if choices.split('|').any(|choice| choice == only.text) => {
                    Some((only.text.as_str(), 1))
                }
                _ => None,
            },
        }
    }
}

/// Whether the text matches one of the globs or `%lists`, which `|` separates. A leading `!`
/// negates the whole set.
fn is_one_of(choices: &str, text: &str) -> bool {
    if let Some(excluded) = choices.strip_prefix('!') {
        return !is_one_of(excluded, text);
    }
    choices.split('|').any(|choice| match choice.strip_prefix('%') {
        Some(list) => lists::matches(list, text),
        None => glob::matches(choice, text),
    })
}

/// Matches the patterns against the operands from `position` on, and returns the position after
/// the last operand that they consumed.
fn match_operands(
    patterns: &[OperandPattern],
    arguments: &ParsedArguments<'_>,
    position: usize,
    options: MatchOptions,
) -> Option<usize> {
    let Some((pattern, rest)) = patterns.split_first() else { return Some(position) };
    let operands = arguments.operands();
    let may_be_value =
        |position: usize| operands.get(position).is_some_and(|operand| operand.may_be_option_value);
    match pattern {
        OperandPattern::End => (position == operands.len()).then_some(position),
        OperandPattern::Skip => (position..=operands.len().min(MAX_SKIPPED_OPERANDS))
            .filter(|&next| !(options.needs_certain_operand && may_be_value(next)))
            .find_map(|next| match_operands(rest, arguments, next, options)),
        OperandPattern::OneOf(choices) => {
            if is_one_of(choices, &arguments.operand(position)?.text)
                && let Some(end) = match_operands(rest, arguments, position + 1, options)
            {
                return Some(end);
            }
            let can_skip = options.skips_possible_values
                && position < MAX_SKIPPED_OPERANDS
                && may_be_value(position);
            if can_skip { match_operands(patterns, arguments, position + 1, options) } else { None }
        }
    }
}
