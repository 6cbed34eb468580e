//! Works out the words of a command: variables, substitutions and braces.

use super::{Judge, STEP};
use crate::knowledge::lists;
use crate::reasons::{Finding, Why};
use crate::syntax::{Dialect, Piece, Text, quoting};
use crate::temporary;
use crate::word::{self, Origin, Word};

const MOST_BRACE_WORDS: usize = 256;

/// Whether giving a variable this value can make a harmless program do something else.
pub(super) fn variable_finding(name: &str, value: &Word, exported: bool) -> Option<Finding> {
    let harmless = lists::has("harmless-settings", &format!("{name}={}", value.text));
    // Without `export`, only a variable that is in the environment already reaches programs.
    let reaches =
        exported || (lists::has("steering-variables", name) && name == name.to_uppercase());
    (reaches && !harmless).then(|| Finding::new(Why::SetsVariable, name))
}

fn base_name(name: &str) -> &str {
    name.split('[').next().unwrap_or(name)
}

impl Judge<'_> {
    /// How often a command has to be rated for each value of its variables to have its turn.
    pub(super) fn turns<'t>(&self, texts: impl Iterator<Item = &'t Text>) -> usize {
        let counts = texts.flatten().map(|piece| match piece {
            Piece::Variable { name, .. } => {
                self.shell.variables.get(base_name(name)).map_or(1, |values| values.len())
            }
            _ => 1,
        });
        counts.max().unwrap_or(1).max(1)
    }

    /// As one word, whatever spaces it holds.
    pub(super) fn whole(&mut self, text: &Text, turn: usize, input: Option<&Word>) -> Word {
        Word::join(&self.expand(std::slice::from_ref(text), turn, input), " ")
    }

    pub(super) fn expand(
        &mut self,
        texts: &[Text],
        turn: usize,
        input: Option<&Word>,
    ) -> Vec<Word> {
        let mut words = Vec::new();
        for text in texts {
            let mut fields: Vec<Word> = Vec::new();
            let mut open = false;
            for piece in text {
                if !self.spend(STEP / 10) {
                    return Vec::new();
                }
                let (value, splits) = self.piece(piece, turn, input);
                self.spend(value.text.len());
                let splits = splits && value.origin <= Origin::Listed;
                let values = match splits {
                    true => value.text.split_whitespace().collect(),
                    false => vec![value.text.as_str()],
                };
                open &= !(splits && value.text.starts_with(char::is_whitespace));
                for (index, field) in values.into_iter().enumerate() {
                    let mut field = value.with_text(field);
                    field.glob |= splits && field.text.contains(['*', '?']);
                    match fields.last_mut().filter(|_| open && index == 0) {
                        Some(last) => last.push(&field),
                        None => fields.push(field),
                    }
                    open = true;
                }
                open &= !(splits && value.text.ends_with(char::is_whitespace));
            }
            let braces =
                text.iter().any(|piece| matches!(piece, Piece::Bare(b) if b.contains('{')));
            for field in fields {
                if !braces || !self.spend(field.text.len() * field.text.matches(',').count()) {
                    words.push(field);
                } else if let Some(all) = quoting::expand_braces(&field.text, MOST_BRACE_WORDS) {
                    words.extend(all.into_iter().map(|text| field.with_text(text)));
                } else {
                    self.give_up();
                }
            }
        }
        words
    }

    /// Its value, and whether that is split at spaces.
    fn piece(&mut self, piece: &Piece, turn: usize, input: Option<&Word>) -> (Word, bool) {
        match piece {
            Piece::Bare(text) => {
                let is_range = text.starts_with('{') && text.contains("..");
                let glob = text.contains(['*', '?', '[']) || is_range;
                (Word { glob, ..literal(text) }, false)
            }
            Piece::Quoted(text) => (literal(text), false),
            Piece::Variable { name, splits } => (self.variable(name, turn, input), *splits),
            Piece::Output { step, splits } => {
                let mut printed = match self.dialect {
                    Dialect::Posix => self.apart(|judge| judge.step(step, input)),
                    _ => self.branch(|judge| judge.step(step, input)),
                };
                printed.text.truncate(printed.text.trim_end().len());
                if printed.text.is_empty() && !printed.is_known() {
                    printed.text = "$(…)".to_owned();
                }
                (printed, *splits)
            }
            Piece::Pipe { step, is_fed } => {
                let fed = is_fed.then(Word::unknown);
                let printed = self.apart(|judge| judge.step(step, fed.as_ref()));
                let name = (self.written.len() + 10).to_string();
                self.written.insert(name.clone(), printed);
                (Word::written(format!("/dev/fd/{name}")), false)
            }
            Piece::Computed(inputs) => {
                let inputs = self.deeper(|judge| judge.whole(inputs, turn, input));
                // `$_.FullName` and `${file%.txt}` of a listed name are as good as that name.
                let keeps = inputs.origin == Origin::Listed && !inputs.text.contains("..");
                let value = match inputs.origin {
                    _ if keeps => listed_name(&inputs),
                    Origin::Environment => inputs,
                    origin => Word::from(origin.max(Origin::Unknown), "$(…)"),
                };
                (value, false)
            }
        }
    }

    fn variable(&self, name: &str, turn: usize, input: Option<&Word>) -> Word {
        let is_environment = self.dialect == Dialect::Posix || name.starts_with("env:");
        let name = base_name(name.trim_start_matches("env:"));
        let values = self.shell.variables.get(if name == "*" { "@" } else { name });
        if let Some(value) = values.and_then(|values| values.get(turn).or(values.last())) {
            return value.clone();
        }
        let name =
            if self.dialect == Dialect::Posix { name.to_owned() } else { name.to_uppercase() };
        match (name.as_str(), input) {
            ("HOME" | "USERPROFILE", _) => Word::written("~"),
            ("PWD" | "CD", _) => Word::written("."),
            ("TMPDIR" | "TEMP" | "TMP", _) => Word::written(temporary::folder()),
            ("IFS", _) => Word::written(" "),
            ("_" | "PSITEM", Some(input)) if !is_environment => input.clone(),
            ("NULL", _) if !is_environment => Word::written("/dev/null"),
            _ if lists::has("outside-variables", &name) => Word::written(format!("/${name}")),
            _ if !is_environment && lists::has("powershell-variables", &name) => {
                Word::from(Origin::Unknown, format!("${name}"))
            }
            // PowerShell has no value for any other, so the line may be meant for a POSIX shell.
            _ if !is_harmless(&name) => Word::from(Origin::Environment, format!("${name}")),
            _ => Word::from(Origin::Unknown, format!("${name}")),
        }
    }
}

/// `find -exec sh -c` and `xargs` put listed names into the text of a script.
fn literal(text: &str) -> Word {
    let is_listed = word::marks(text).next().is_some();
    Word::from(if is_listed { Origin::Listed } else { Origin::Written }, text)
}

/// The word up to the end of the listed name that it starts with.
fn listed_name(word: &Word) -> Word {
    let first = word::marks(&word.text).next();
    let end = first.and_then(|(mark, _)| Some(word.text.find(mark)? + mark.len_utf8()));
    word.with_text(&word.text[..end.unwrap_or(word.text.len())])
}

fn is_harmless(variable: &str) -> bool {
    !variable.contains(char::is_alphabetic) || lists::has("harmless-variables", variable)
}
