//! Follows the steps of a script: what flows through its pipes, and where each `cd` leaves it.

use std::path::PathBuf;
use std::rc::Rc;

use super::expansion::variable_finding;
use super::files::unread_sql;
use super::{Judge, STEP};
use crate::grants::Need;
use crate::knowledge::effect::Verb;
use crate::reasons::{Finding, Why};
use crate::syntax::{Dialect, Redirection, Step};
use crate::word::{Origin, Word, unmarked};

/// The most folders that a shell is tracked in, and the most values of one variable.
const MOST_FOLDERS: usize = 64;
const MOST_VALUES: usize = 256;

impl Judge<'_> {
    /// Gives what the step prints.
    pub(super) fn step(&mut self, step: &Step, input: Option<&Word>) -> Word {
        self.entered = None;
        let printed = self.deeper(|judge| judge.follow(step, input));
        self.entered.take_if(|_| !matches!(step, Step::Run { .. } | Step::Redirected(..)));
        printed
    }

    fn follow(&mut self, step: &Step, input: Option<&Word>) -> Word {
        match step {
            Step::Run { variables, words } => {
                let mut printed = Vec::new();
                for turn in 0..self.turns(words.iter().chain(variables.iter().map(|(_, v)| v))) {
                    let variables: Vec<_> = variables
                        .iter()
                        .map(|(name, value)| (name.clone(), self.whole(value, turn, input)))
                        .collect();
                    let words = self.expand(words, turn, input);
                    printed.push(self.command(&variables, &words, input));
                }
                Word::join(&printed, "\n")
            }
            Step::Sequence(steps) | Step::Either(steps) => {
                let may_stop = matches!(step, Step::Either(_));
                let printed =
                    steps.iter().enumerate().map(|(index, step)| match may_stop && index > 0 {
                        true => self.branch(|judge| judge.step(step, input)),
                        false => self.step(step, input),
                    });
                let printed: Vec<_> = printed.filter(|word| *word != Word::default()).collect();
                self.spend(printed.iter().map(|word| word.text.len()).sum());
                Word::join(&printed, "\n")
            }
            Step::Chain(steps) => {
                // Where a link fails, the rest is skipped and the shell stays where it was.
                let (mut stops, mut printed) = (Vec::new(), Vec::new());
                for (index, step) in steps.iter().enumerate() {
                    let before = self.shell.folders.clone();
                    printed.push(self.step(step, input));
                    // A `cd` that may fail leaves its starting point among the folders, but the
                    // next link runs only if it didn't.
                    if let Some(entered) = self.entered.take().filter(|_| index + 1 < steps.len()) {
                        stops.extend(std::mem::replace(&mut self.shell.folders, entered));
                    }
                    if index > 0 && before != self.shell.folders {
                        stops.extend(before);
                    }
                }
                self.may_be_in(stops);
                printed.retain(|word| *word != Word::default());
                Word::join(&printed, "\n")
            }
            Step::Pipeline(steps) => {
                let mut flow = input.cloned();
                for step in steps {
                    flow = Some(self.branch(|judge| judge.step(step, flow.as_ref())));
                }
                flow.unwrap_or_default()
            }
            Step::Branch(step) => self.branch(|judge| judge.step(step, input)),
            Step::Subshell(step) => self.apart(|judge| judge.step(step, input)),
            Step::Redirected(step, redirections) => self.redirected(step, redirections, input),
            Step::Assign { name, values, exported } => {
                let turns = 0..self.turns(values.iter());
                let values: Vec<_> =
                    turns.flat_map(|turn| self.expand(values, turn, input)).collect();
                let value = Word::join(&values, " ");
                if *exported && let Some(tier) = self.policy.tier_named([&*value.text], self.tier) {
                    self.tier = self.tier.max(tier);
                }
                let findings = variable_finding(name, &value, *exported).into_iter().collect();
                self.add(findings, Need::exact([format!("{name}={}", unmarked(&value.text))]));
                self.assign(name, values);
                Word::default()
            }
            Step::Function(name, body) => {
                self.apart(|judge| judge.step(body, None));
                self.shell.functions.insert(name.clone(), Rc::new((**body).clone()));
                Word::default()
            }
            Step::Evaluate(texts) => {
                let value = Word::join(&self.expand(texts, 0, input), " ");
                if self.dialect != Dialect::PowerShell {
                    return Word::default();
                }
                // PowerShell prints a value that nothing takes.
                if value.origin == Origin::Environment {
                    self.note(Why::ReadsEnvironment, &value.text, Need::exact([&value.text]));
                }
                value
            }
            Step::NotUnderstood => {
                self.note(Why::NotUnderstood, "", Need::default());
                Word::unknown()
            }
            Step::TooDeep => {
                self.give_up();
                Word::unknown()
            }
        }
    }

    /// For work that may not happen: the shell may afterwards be where it was.
    pub(super) fn branch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.shell.folders.clone();
        let result = work(self);
        self.may_be_in(before);
        result
    }

    /// For work in a shell of its own.
    pub(super) fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.spend(self.shell.variables.len() + self.shell.functions.len());
        let before = self.shell.clone();
        let result = work(self);
        (self.shell, self.entered) = (before, None);
        result
    }

    pub(super) fn may_be_in(&mut self, folders: impl IntoIterator<Item = PathBuf>) {
        for folder in folders {
            if self.shell.folders.len() > MOST_FOLDERS {
                return self.give_up();
            }
            if !self.shell.folders.contains(&folder) {
                self.shell.folders.push(folder);
            }
        }
    }

    /// Earlier values stay, since the assignment may be one that is skipped.
    pub(super) fn assign(&mut self, name: &str, values: Vec<Word>) {
        let (name, _index) = name.split_once('[').unwrap_or((name, ""));
        let known = Rc::make_mut(self.shell.variables.entry(name.to_owned()).or_default());
        for value in values {
            if known.len() > MOST_VALUES {
                return self.give_up();
            }
            if !known.contains(&value) {
                known.push(value);
            }
        }
    }

    fn redirected(&mut self, step: &Step, all: &[Redirection], input: Option<&Word>) -> Word {
        let mut input = input.cloned();
        let mut files = Vec::new();
        for redirection in all {
            match redirection {
                Redirection::Feed(text) => input = Some(self.whole(text, 0, None)),
                Redirection::From(text) => {
                    for turn in 0..self.turns([text].into_iter()) {
                        let file = self.whole(text, turn, None);
                        let findings = self.file(Verb::Read, &file, self.tier);
                        self.add(findings, Need::exact(["<", &unmarked(&file.text)]));
                        let contents = self.contents(&file).or_else(|| unread_sql(&file));
                        input = Some(contents.unwrap_or_else(Word::unknown));
                    }
                }
                Redirection::To { file, appends } => {
                    for turn in 0..self.turns([file].into_iter()) {
                        let file = self.whole(file, turn, None);
                        let verb = if *appends { Verb::Amend } else { Verb::Write };
                        let findings = self.file(verb, &file, self.tier);
                        files.push((file, *appends, findings));
                    }
                }
            }
        }
        let start = self.parts.len();
        let printed = self.step(step, input.as_ref());
        // As in `: > file`, whose only purpose is to empty it.
        let empties = printed == Word::default()
            && self
                .parts
                .iter()
                .skip(start)
                .all(|part| part.findings.iter().all(|f| f.why == Why::ReadOnly));
        for (file, appends, mut findings) in files {
            let matters = findings.iter().any(|finding| finding.why != Why::EditsTemporary);
            if empties && !appends && matters {
                findings.push(Finding::new(Why::DeletesFiles, &format!("> {}", file.text)));
            }
            self.add(findings, Need::exact([">", &unmarked(&file.text)]));
            if self.spend(STEP + printed.text.len()) && file.text != "/dev/null" {
                let contents = self.written.entry(file.file_name().to_owned()).or_default();
                contents.push(&printed);
                contents.text.push('\n');
            }
        }
        printed
    }
}
