//! Works out how much of a command a grant has to spell out, so that it covers only commands of the
//! same effect.

use super::Judge;
use super::command::Call;
use super::places::Naming;
use crate::grants::{Cover, Need};
use crate::knowledge::effect::Verb;
use crate::knowledge::lists;
use crate::reasons::{Finding, Why};
use crate::word::{self, Origin, Word};
use crate::{Tier, credentials, paths};

impl Judge<'_> {
    /// Looks through the words of a guarded command for those that add to what it does, whichever
    /// program it is. The words of a command that it runs are not among them.
    pub(super) fn weigh_words(&self, call: &mut Call<'_>, words: &[Word]) {
        let is_remote = call.has(Why::changes_remote_system);
        for (at, word) in words.iter().enumerate() {
            if word.origin == Origin::Environment {
                call.narrow(Cover::Verbatim);
            }
            // What has spaces is a message or a script.
            if word.text.contains(char::is_whitespace) || at == 0 {
                continue;
            }
            let (option, value) = word.text.split_once('=').unwrap_or((&word.text, &word.text));
            let value = word.with_text(value.trim_start_matches('@'));
            if lists::has("aiming-options", option) {
                call.pin(at + if option == word.text { 2 } else { 1 });
            } else if lists::has("widening-options", option) || self.leaves_project(&value) {
                call.pin(at + 1);
            }
            if names_production(&word.text) && (is_remote || !self.names_entry(&value)) {
                call.pin(at + 1);
                call.findings
                    .extend(is_remote.then(|| Finding::new(Why::NamesProduction, &word.text)));
            }
            let is_value_of = |list| {
                lists::has(list, if option == word.text { &words[at - 1].text } else { option })
            };
            if is_value_of("output-options") && !call.has(|why| why == Why::Builds) {
                call.findings.extend(self.overwritten(&value, call.tier));
            }
            let is_known_as_secret =
                call.has(|why| matches!(why, Why::EditsSecrets | Why::RemovesSecrets));
            if is_known_as_secret || is_value_of("exclusions") {
                continue;
            }
            match self.secret_in(&value) {
                Some(_) if is_value_of("key-options") => call.pin(at + 1),
                secret => call.findings.extend(secret),
            }
        }
    }

    fn leaves_project(&self, word: &Word) -> bool {
        let may_leave = word.text.starts_with(['/', '~'])
            || word.text.contains("..")
            || paths::starts_with_drive(&word.text);
        let leaves =
            |from: &std::path::PathBuf| !self.project.contains(&self.as_spelled(word, from).real());
        may_leave && !lists::has("streams", &word.text) && self.shell.folders.iter().any(leaves)
    }

    /// Any program is taken to overwrite the file that it is given for its output.
    fn overwritten(&self, word: &Word, tier: Tier) -> Option<Finding> {
        let targets = self.shell.folders.iter().map(|from| self.as_spelled(word, from));
        targets.filter_map(|it| self.touch(Verb::Write, &it, tier)).find(|it| it.why.is_loss())
    }

    /// A program may do anything with a secret file that it is given.
    fn secret_in(&self, word: &Word) -> Option<Finding> {
        let is_path = word.text.contains('.') && !lists::has("exclusions", &word.text);
        if is_path && credentials::is_named(&word::unmarked(&word.text)) {
            return Some(Finding::new(Why::ReadsSecrets, &word.text));
        }
        let targets = self.shell.folders.iter().filter_map(|from| self.targets(word, from).ok());
        let mut found =
            targets.flatten().filter(|it| it.naming == Naming::Found).map(|it| it.real());
        let secret = found.find(|path| credentials::in_found_file(&self.project, path))?;
        Some(Finding::new(Why::ReadsSecrets, &self.project.name_of(&secret)))
    }
}

impl Call<'_> {
    /// What a grant has to say to cover this command.
    pub(super) fn need(&self, words: &[Word]) -> Need {
        let mut need = Need::exact(words.iter().map(|word| word::unmarked(&word.text)));
        let is_remote = self.has(Why::changes_remote_system);
        // Without a subcommand, `vercel *` would stand for every one.
        let lacks_subcommand = self.has_subcommands && self.prefix == 1;
        let pinned = if is_remote && self.prefix == 1 {
            words.len()
        } else if is_remote || self.has(|why| matches!(why, Why::Installs | Why::UnknownProgram)) {
            self.prefix
        } else {
            0
        };
        need.pinned = pinned.max(self.pinned).min(words.len());
        need.cover = self.cover;
        let is_one_off = self.has(|why| why.removes() || why == Why::StopsProcess);
        if !self.exact && !lacks_subcommand && !is_one_off {
            need.prefix = Some(self.prefix.max(need.pinned).min(words.len()));
        }
        // A grant for a client's prompt is none for the statements that are piped into it.
        if self.input.is_some() && self.has(|why| why == Why::ChangesData) && self.exact {
            need.words.push("<".to_owned());
        }
        need
    }
}

fn names_production(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|part| lists::has("production-names", part))
}
