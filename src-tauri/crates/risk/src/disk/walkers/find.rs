//! Plans the walk of `find` by evaluating its expression. A test of anything but names and types is
//! taken to come out either way.

use crate::disk::plan::{EntryChoice, WalkEntry, WalkPlan};
use crate::disk::reader::FolderEntryKind;
use crate::word::Word;
use crate::{glob, paths};

/// An expression that is nested more deeply than this is taken to match everything.
const MAX_EXPRESSION_NESTING: usize = 32;

pub fn plan(words: &[Word]) -> WalkPlan {
    let is_leading_option = |word: &&Word| glob::matches_any("-H|-L|-P|-E|-x|-s|-O?", &word.text);
    let rest = &words[words.iter().take_while(is_leading_option).count()..];
    let is_start = |word: &&Word| !word.text.starts_with('-') && !matches!(&*word.text, "(" | "!");
    let (starts, expression) = rest.split_at(rest.iter().take_while(is_start).count());
    let starts = if starts.is_empty() { vec![Word::literal(".")] } else { starts.to_vec() };
    let has = |wanted: &str| words.iter().any(|word| word.text == wanted);
    let follows_links = has("-L") || has("-follow");
    let plan =
        WalkPlan { follows_links, filters_starts: true, ..WalkPlan::everything_below(starts) };

    let mut parser = FindParser { rest: expression, has_action: false, max_depth: usize::MAX };
    let Some(expression) = parser.parse_or(0) else { return plan };
    if !parser.rest.is_empty() {
        return plan;
    }
    let FindParser { has_action, max_depth, .. } = parser;
    let can_prune = !has("-depth") && !has("-delete");
    WalkPlan { max_depth, ..plan }.with_filter(move |entry| {
        let mut effects = SideEffects::default();
        let may_match = expression.evaluate(entry, true, &mut effects) != Some(false);
        EntryChoice {
            takes: if has_action { effects.may_act } else { may_match },
            enters: !(can_prune && effects.surely_prunes),
            ..EntryChoice::TAKE
        }
    })
}

enum FindExpression {
    And(Vec<FindExpression>),
    Or(Vec<FindExpression>),
    Not(Box<FindExpression>),
    /// `-name`, `-path` or one of their variants.
    Name {
        pattern: String,
        is_whole_path: bool,
        ignores_case: bool,
    },
    /// `-type`, with its letters.
    Type(String),
    Prune,
    /// An action, which prints the entry or runs a command on it.
    Action,
    /// An option such as `-maxdepth`, which is true for every entry.
    True,
    /// A test that isn't evaluated, such as `-mtime`.
    Unknown,
}

/// What evaluating the expression does to one entry.
#[derive(Default)]
struct SideEffects {
    may_act: bool,
    surely_prunes: bool,
}

struct FindParser<'a> {
    rest: &'a [Word],
    has_action: bool,
    max_depth: usize,
}

impl<'a> FindParser<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.rest.first().map(|word| word.text.as_str())
    }

    fn next_word(&mut self) -> Option<&'a str> {
        self.rest.split_off_first().map(|word| word.text.as_str())
    }

    /// Parses up to a closing parenthesis, or to the end.
    fn parse_or(&mut self, nesting: usize) -> Option<FindExpression> {
        let mut alternatives = Vec::new();
        let mut conjuncts = Vec::new();
        loop {
            match self.peek() {
                None | Some(")") => break,
                Some("-o" | "-or") => {
                    self.next_word();
                    alternatives.push(FindExpression::And(std::mem::take(&mut conjuncts)));
                }
                Some("-a" | "-and") => {
                    self.next_word();
                }
                Some(_) => conjuncts.push(self.parse_primary(nesting)?),
            }
        }
        alternatives.push(FindExpression::And(conjuncts));
        Some(FindExpression::Or(alternatives))
    }

    fn parse_primary(&mut self, nesting: usize) -> Option<FindExpression> {
        let word = self.next_word()?;
        if nesting >= MAX_EXPRESSION_NESTING || word == "," {
            return None;
        }
        Some(match word {
            "!" | "-not" => FindExpression::Not(Box::new(self.parse_primary(nesting + 1)?)),
            "(" => {
                let inner = self.parse_or(nesting + 1)?;
                self.next_word()?;
                inner
            }
            "-name" | "-iname" | "-path" | "-ipath" | "-wholename" | "-iwholename" => {
                FindExpression::Name {
                    pattern: self.next_word()?.to_owned(),
                    is_whole_path: !matches!(word, "-name" | "-iname"),
                    ignores_case: word.starts_with("-i"),
                }
            }
            "-type" => FindExpression::Type(self.next_word()?.to_owned()),
            "-maxdepth" => {
                self.max_depth = self.next_word()?.parse().ok()?;
                FindExpression::True
            }
            "-prune" => FindExpression::Prune,
            "-exec" | "-execdir" | "-ok" | "-okdir" => {
                while !matches!(self.next_word()?, ";" | "\\;" | "+") {}
                self.has_action = true;
                FindExpression::Action
            }
            _ => {
                let is_value = |next: &str| !next.starts_with('-') && !"()!,".contains(next);
                while self.peek().is_some_and(is_value) {
                    self.next_word();
                }
                let is_action = glob::matches_any("-print*|-fprint*|-ls|-fls|-delete", word);
                self.has_action |= is_action;
                if is_action { FindExpression::Action } else { FindExpression::Unknown }
            }
        })
    }
}

impl FindExpression {
    /// The expression's value for the entry, or `None` if it may come out either way.
    /// `is_surely_reached` says whether `find` is certain to evaluate this expression.
    fn evaluate(
        &self,
        entry: &WalkEntry<'_>,
        mut is_surely_reached: bool,
        effects: &mut SideEffects,
    ) -> Option<bool> {
        match self {
            Self::And(operands) | Self::Or(operands) => {
                let short_circuit_value = matches!(self, Self::Or(_));
                let mut result = Some(!short_circuit_value);
                for operand in operands {
                    match operand.evaluate(entry, is_surely_reached, effects) {
                        Some(value) if value == short_circuit_value => return Some(value),
                        Some(_) => {}
                        None => {
                            result = None;
                            is_surely_reached = false;
                        }
                    }
                }
                result
            }
            Self::Not(inner) => {
                inner.evaluate(entry, is_surely_reached, effects).map(|value| !value)
            }
            Self::Name { pattern, is_whole_path, ignores_case } => {
                let text = if *is_whole_path {
                    paths::with_slashes(entry.printed_path)
                } else {
                    entry.name.to_owned()
                };
                Some(if *ignores_case {
                    glob::fnmatch(&pattern.to_lowercase(), &text.to_lowercase())
                } else {
                    glob::fnmatch(pattern, &text)
                })
            }
            Self::Type(letters) => Some(letters.contains(match entry.kind {
                FolderEntryKind::File => 'f',
                FolderEntryKind::Folder => 'd',
                FolderEntryKind::Link => 'l',
            })),
            Self::Prune => {
                effects.surely_prunes |= is_surely_reached;
                Some(true)
            }
            Self::Action => {
                effects.may_act = true;
                None
            }
            Self::True => Some(true),
            Self::Unknown => None,
        }
    }
}
