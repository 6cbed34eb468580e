//! Rates one simple command: its program, its tier, the project's rules and the grant it needs.

use std::path::PathBuf;
use std::rc::Rc;

use super::expansion::variable_finding;
use super::{Judge, STEP};
use crate::grants::Cover;
use crate::knowledge::effect::Effect;
use crate::knowledge::{self, lists};
use crate::rating::Part;
use crate::reach::Walker;
use crate::reasons::{Finding, Why};
use crate::word::{Origin, Word};
use crate::{Access, Level, Tier};

/// A command while it is being rated.
pub(super) struct Call<'a> {
    pub input: Option<&'a Word>,
    pub tier: Tier,
    /// The program and its subcommand, for a reason to name.
    pub label: String,
    pub findings: Vec<Finding>,
    pub output: Option<Word>,
    /// How many of its words the offered grant keeps.
    pub prefix: usize,
    /// The offered grant keeps all of them.
    pub exact: bool,
    /// It runs another command, which starts this many words from the end.
    pub inner: Option<usize>,
    /// [`Effect::Remote`], [`Effect::Container`] or [`Effect::Elsewhere`].
    pub away: Option<&'static Effect>,
    /// How many of its words every grant has to spell out.
    pub pinned: usize,
    pub cover: Cover,
    /// Its program does different things, by its first operands.
    pub has_subcommands: bool,
    pub walker: Walker,
    /// What it copies or moves, or the database that it opens.
    pub sources: Vec<Word>,
    pub moves: bool,
    /// Where the shell was before an option such as `-C` moved the command.
    pub left_folders: Option<Vec<PathBuf>>,
}

impl Call<'_> {
    pub fn note(&mut self, why: Why) {
        self.findings.push(Finding::new(why, &self.label));
    }

    /// Takes findings about its files. A grant is offered for these very files unless they are
    /// ordinary edits.
    pub fn take_findings(&mut self, findings: Vec<Finding>) {
        self.exact |= findings.iter().any(|finding| finding.why != Why::Edits);
        self.findings.extend(findings);
    }

    pub fn pin(&mut self, words: usize) {
        self.pinned = self.pinned.max(words);
    }

    pub fn narrow(&mut self, cover: Cover) {
        self.cover = self.cover.max(cover);
    }

    pub fn has(&self, is_wanted: impl Fn(Why) -> bool) -> bool {
        self.findings.iter().any(|finding| is_wanted(finding.why))
    }

    fn level(&self) -> Level {
        self.findings.iter().map(|finding| finding.why.level()).max().unwrap_or(Level::Safe)
    }
}

impl Judge<'_> {
    /// Gives what the command prints.
    pub(super) fn command(
        &mut self,
        variables: &[(String, Word)],
        words: &[Word],
        input: Option<&Word>,
    ) -> Word {
        let size: usize = words.iter().map(|word| STEP / 5 + word.text.len()).sum();
        if !self.spend(size + input.map_or(0, |input| input.text.len())) {
            return Word::unknown();
        }
        self.deeper(|judge| judge.rate_command(variables, words, input))
    }

    fn rate_command(
        &mut self,
        variables: &[(String, Word)],
        words: &[Word],
        input: Option<&Word>,
    ) -> Word {
        let values = || variables.iter().map(|(_, value)| value).chain(words);
        let named = self.policy.tier_named(values().map(|word| word.text.as_str()), self.tier);
        let (start, outer) = (self.parts.len(), self.tier);
        let mut call = Call {
            input,
            tier: named.unwrap_or(outer),
            label: words.first().map(|word| word.file_name().to_owned()).unwrap_or_default(),
            findings: Vec::new(),
            output: None,
            prefix: 1,
            exact: false,
            inner: None,
            away: None,
            pinned: 0,
            cover: Cover::Pattern,
            has_subcommands: false,
            walker: Walker::Plain,
            sources: Vec::new(),
            moves: false,
            left_folders: None,
        };
        self.tier = outer.max(call.tier);
        for (name, value) in variables {
            self.assign(name, vec![value.clone()]);
        }
        match words.split_first() {
            Some((program, arguments)) => self.program(&mut call, program, arguments),
            None => call.output = Some(Word::default()),
        }
        if call.level() == Level::Guarded {
            let own = words.len().saturating_sub(call.inner.unwrap_or(0));
            self.weigh_words(&mut call, &words[..own]);
        } else if call.level() == Level::Safe
            && call.inner.is_none()
            && let Some(word) = shown_variable(&call, words)
        {
            call.findings.push(Finding::new(Why::ReadsEnvironment, &word.text));
        }
        if let Some(folders) = call.left_folders.take() {
            self.shell.folders = folders;
        }
        // What changes something, as `kubectl config use-context` does, may aim the rest of the
        // line at its target too.
        if call.level() == Level::Safe && call.inner.is_none() {
            self.tier = outer;
        }
        if let Some(away) = call.away {
            match away {
                Effect::Elsewhere => self.doubt_folder(start),
                _ => self.move_away(start, *away == Effect::Remote, &call),
            }
        }
        escalate(&mut call.findings, call.tier);
        let rules = self.policy.judge_command(words, call.tier, &mut call.findings);
        // No rule for a program vouches for the variables that it is given.
        let settings =
            variables.iter().filter_map(|(name, value)| variable_finding(name, value, true));
        let settings: Vec<_> = settings.collect();
        let shown = variables.iter().filter(|_| !settings.is_empty());
        let mut need = call.need(words);
        let lead: Vec<_> = shown.map(|(name, value)| format!("{name}={}", value.text)).collect();
        need.put_behind(&lead);
        call.findings.extend(settings);

        let downloaded = values().chain(input).any(|word| word.origin == Origin::Downloaded);
        let output = call.output.take().unwrap_or_else(|| match downloaded {
            true => Word::from(Origin::Downloaded, ""),
            false => input.map_or_else(Word::unknown, Word::doubted),
        });
        let part = Part { findings: call.findings, tier: call.tier, rules, need };
        match call.inner {
            Some(inner) if self.parts.len() > start => self.wrap(start, part, inner),
            _ => self.parts.push(part),
        }
        output
    }

    fn program(&mut self, call: &mut Call<'_>, program: &Word, arguments: &[Word]) {
        let name = program.program();
        let contents = self.contents(program).filter(|_| program.text.contains(['/', '\\']));
        if program.origin == Origin::Downloaded {
            return call.note(Why::RunsDownload);
        } else if !program.is_known()
            || (program.glob && program.text != "[" && program.text != "?")
        {
            call.note(Why::NotUnderstood);
        } else if let Some(script) = contents {
            self.script_file(call, &script);
        }
        let folder = &program.text[..program.text.len() - program.file_name().len()];
        let is_installed = folder.is_empty()
            || (lists::has("program-folders", &folder.replace('\\', "/"))
                && !folder.contains(".."));
        if !is_installed {
            call.findings.push(Finding::new(Why::RunsCode, &program.text));
        }
        let function = self.shell.functions.get(&program.text).cloned();
        if let Some(body) = &function {
            call.output =
                Some(self.with_arguments(arguments, |judge| judge.step(body, call.input)));
        }
        match knowledge::program(&name, self.dialect) {
            Some(_)
                if is_installed
                    && matches!(arguments, [only] if lists::has("asks-about-itself", &only.text)) =>
            {
                call.note(Why::ReadOnly);
            }
            Some(known) => self.apply(call, known, arguments, 1),
            None if function.is_some() => {}
            None => self.unknown(call, arguments, 1),
        }
    }

    /// Does the work with `$1`, `$2`… and `$@` standing for the arguments.
    pub(super) fn with_arguments<T>(
        &mut self,
        arguments: &[Word],
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let numbered = arguments.iter().zip(1..10).map(|(word, n)| (n.to_string(), word.clone()));
        for (name, value) in numbered.chain([("@".to_owned(), Word::join(arguments, " "))]) {
            self.shell.variables.insert(name, Rc::new(vec![value]));
        }
        work(self)
    }

    /// On another system or in a container, no file is one that git could bring back.
    fn move_away(&mut self, start: usize, remote: bool, call: &Call<'_>) {
        for part in &mut self.parts[start..] {
            let mut added = Vec::new();
            for finding in &part.findings {
                if finding.why.removes() {
                    added.push(Finding::new(Why::RemovesOutside, &finding.subject));
                } else if remote && finding.why.access() == Access::Write {
                    added.push(Finding::new(Why::ChangesRemote, &call.label));
                }
            }
            if remote {
                // A grant for a session on a host is none for whatever is run there.
                part.need.pinned = part.need.pinned.max(1);
            }
            escalate(&mut added, call.tier.max(part.tier));
            part.findings.extend(added);
        }
    }

    /// A wrapper that isn't safe becomes part of the grant for each command that it runs, so that
    /// a grant for `npm test` is none for `sudo npm test`, and none for `sudo` covers everything.
    fn wrap(&mut self, start: usize, mut wrapper: Part, inner: usize) {
        if wrapper.level() > Level::Safe {
            let lead = &wrapper.need.words[..wrapper.need.words.len().saturating_sub(inner)];
            let size: usize = lead.iter().map(|word| word.len() + 1).sum();
            let count = self.parts.len() - start;
            if self.spend((size + STEP * wrapper.findings.len()) * count) {
                for part in &mut self.parts[start..] {
                    part.need.put_behind(lead);
                    part.need.pinned = part.need.pinned.max(wrapper.need.pinned.min(lead.len()));
                    part.need.cover = part.need.cover.max(wrapper.need.cover);
                    part.findings.extend(wrapper.findings.iter().cloned());
                }
                wrapper.findings.clear();
            }
        }
        self.parts.push(wrapper);
    }
}

/// A value from the environment that a command which only reads may print. A query sends the values
/// of its options to a server instead, and those are how it signs in.
fn shown_variable<'w>(call: &Call<'w>, words: &'w [Word]) -> Option<&'w Word> {
    let is_variable = |word: &&Word| word.origin == Origin::Environment;
    if !call.has(|why| why == Why::Queries) {
        return words.iter().chain(call.input).find(is_variable);
    }
    let operands = words.windows(2).filter(|pair| pair.iter().all(|it| !it.text.starts_with('-')));
    let mut variables = operands.map(|pair| &pair[1]).filter(is_variable);
    variables.find(|word| lists::has("secret-variables", &word.text))
}

/// In production, any change to a remote system is dangerous.
pub(super) fn escalate(findings: &mut Vec<Finding>, tier: Tier) {
    let remote = findings.iter().find(|finding| finding.why.changes_remote_system());
    let remote = remote.filter(|_| tier == Tier::Prod);
    findings.extend(remote.map(|finding| Finding::new(Why::Production, &finding.subject)));
}
