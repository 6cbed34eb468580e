//! Which entries the expression of `find` acts on. A test of anything but names and types may come
//! out either way.

use super::{Choice, Entry, Kind, Walk, slashed};
use crate::glob;
use crate::word::Word;

/// An expression that is nested more deeply is taken to match everything.
const DEEPEST: usize = 32;

enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    Name {
        pattern: String,
        is_whole_path: bool,
        ignores_case: bool,
    },
    /// The letters of `-type`.
    Type(String),
    Prune,
    /// It prints the entry or runs a command on it.
    Action,
    /// An option, which holds for every entry.
    Always,
    Unknown,
}

#[derive(Default)]
struct Outcome {
    may_act: bool,
    surely_prunes: bool,
}

pub fn walk(words: &[Word]) -> Walk {
    let is_leading_option =
        |word: &&Word| glob::matches_one_of("-H|-L|-P|-E|-x|-s|-O?", &word.text);
    let rest = &words[words.iter().take_while(is_leading_option).count()..];
    let is_start = |word: &&Word| !word.text.starts_with('-') && !matches!(&*word.text, "(" | "!");
    let (starts, expression) = rest.split_at(rest.iter().take_while(is_start).count());
    let starts = if starts.is_empty() { vec![Word::written(".")] } else { starts.to_vec() };
    let has = |wanted: &str| words.iter().any(|word| word.text == wanted);
    let follows_links = has("-L") || has("-follow");
    let walk = Walk { follows_links, tests_starts: true, ..Walk::all_below(starts) };

    let mut parser = Parser { rest: expression, has_action: false, deepest: usize::MAX };
    let Some(test) = parser.any(0).filter(|_| parser.rest.is_empty()) else { return walk };
    let Parser { has_action, deepest, .. } = parser;
    let can_prune = !has("-depth") && !has("-delete");
    Walk { deepest, ..walk }.choosing(move |entry| {
        let mut outcome = Outcome::default();
        let may_hold = test.holds(entry, true, &mut outcome) != Some(false);
        Choice {
            enters: !(can_prune && outcome.surely_prunes),
            ..Choice::take_if(if has_action { outcome.may_act } else { may_hold })
        }
    })
}

struct Parser<'a> {
    rest: &'a [Word],
    has_action: bool,
    deepest: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.rest.first().map(|word| word.text.as_str())
    }

    fn next(&mut self) -> Option<&'a str> {
        self.rest.split_off_first().map(|word| word.text.as_str())
    }

    fn any(&mut self, depth: usize) -> Option<Test> {
        let (mut choices, mut all) = (Vec::new(), Vec::new());
        while let Some(word) = self.peek().filter(|word| *word != ")") {
            match word {
                "-o" | "-or" => choices.push(Test::All(std::mem::take(&mut all))),
                "-a" | "-and" => {}
                _ => {
                    all.push(self.one(depth)?);
                    continue;
                }
            }
            self.next();
        }
        choices.push(Test::All(all));
        Some(Test::Any(choices))
    }

    fn one(&mut self, depth: usize) -> Option<Test> {
        let word = self.next().filter(|word| depth < DEEPEST && *word != ",")?;
        Some(match word {
            "!" | "-not" => Test::Not(Box::new(self.one(depth + 1)?)),
            "(" => {
                let inner = self.any(depth + 1)?;
                self.next()?;
                inner
            }
            "-name" | "-iname" | "-path" | "-ipath" | "-wholename" | "-iwholename" => Test::Name {
                pattern: self.next()?.to_owned(),
                is_whole_path: !matches!(word, "-name" | "-iname"),
                ignores_case: word.starts_with("-i"),
            },
            "-type" => Test::Type(self.next()?.to_owned()),
            "-maxdepth" => {
                self.deepest = self.next()?.parse().ok()?;
                Test::Always
            }
            "-prune" => Test::Prune,
            "-exec" | "-execdir" | "-ok" | "-okdir" => {
                while !matches!(self.next()?, ";" | "\\;" | "+") {}
                self.has_action = true;
                Test::Action
            }
            _ => {
                let is_value = |next: &str| !next.starts_with('-') && !"()!,".contains(next);
                while self.peek().is_some_and(is_value) {
                    self.next();
                }
                let acts = glob::matches_one_of("-print*|-fprint*|-ls|-fls|-delete", word);
                self.has_action |= acts;
                if acts { Test::Action } else { Test::Unknown }
            }
        })
    }
}

impl Test {
    /// `None` if it may come out either way. `is_sure` says that `find` surely gets to this test.
    fn holds(&self, entry: &Entry<'_>, mut is_sure: bool, outcome: &mut Outcome) -> Option<bool> {
        match self {
            Self::All(tests) | Self::Any(tests) => {
                let ending_answer = matches!(self, Self::Any(_));
                let mut answer = Some(!ending_answer);
                for test in tests {
                    match test.holds(entry, is_sure, outcome) {
                        Some(holds) if holds == ending_answer => return Some(holds),
                        Some(_) => {}
                        None => (answer, is_sure) = (None, false),
                    }
                }
                answer
            }
            Self::Not(test) => test.holds(entry, is_sure, outcome).map(|holds| !holds),
            Self::Name { pattern, is_whole_path, ignores_case } => {
                let text =
                    if *is_whole_path { slashed(entry.spelled) } else { entry.name.to_owned() };
                Some(match ignores_case {
                    true => glob::matches_name(&pattern.to_lowercase(), &text.to_lowercase()),
                    false => glob::matches_name(pattern, &text),
                })
            }
            Self::Type(letters) => Some(letters.contains(match entry.kind {
                Kind::File => 'f',
                Kind::Folder => 'd',
                Kind::Link => 'l',
            })),
            Self::Prune => {
                outcome.surely_prunes |= is_sure;
                Some(true)
            }
            Self::Action => {
                outcome.may_act = true;
                None
            }
            Self::Always => Some(true),
            Self::Unknown => None,
        }
    }
}
