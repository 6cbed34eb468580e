//! What only the repository can tell about a git command: where a push goes, and whether the
//! settings that it prints hold a credential.

use super::command::Call;
use super::{Judge, STEP};
use crate::credentials;
use crate::grants::Cover;
use crate::knowledge::arguments::Arguments;
use crate::reasons::{Finding, Why};
use crate::repository::Repository;
use crate::word::Word;

impl Judge<'_> {
    fn repositories(&mut self) -> Vec<Repository> {
        if !self.spend(20 * STEP * self.shell.folders.len()) {
            return Vec::new();
        }
        let folders = self.shell.folders.iter();
        folders.map(|folder| Repository::around(folder, &self.project.home)).collect()
    }

    /// `keys` are the names of the settings that the command prints, or patterns for them.
    pub(super) fn show_settings(&mut self, call: &mut Call<'_>, keys: &[Word]) {
        let is_address = |key: &str| key.starts_with("remote.") || key.starts_with("url.");
        let is_pattern = call.label.contains("-regexp") || call.label.contains("-urlmatch");
        for (key, value) in self.repositories().into_iter().flat_map(|it| it.settings) {
            let is_named = |word: &Word| !word.is_known() || word.text.eq_ignore_ascii_case(&key);
            let shows_secret = if keys.is_empty() {
                is_address(&key) && credentials::in_address(&format!("{key} {value}"))
            } else {
                (is_pattern || keys.iter().any(is_named))
                    && credentials::in_text(&format!("{key} = {value}"))
            };
            if shows_secret {
                return call.note(Why::ReadsSecrets);
            }
        }
    }

    /// The operands are the remote, and then what is pushed to it.
    pub(super) fn push(&mut self, call: &mut Call<'_>, arguments: &Arguments<'_>) {
        let is_address = |remote: &Word| !remote.is_known() || remote.text.contains([':', '/']);
        if arguments.operand(0).is_some_and(is_address) || arguments.has("--repo") {
            call.narrow(Cover::Verbatim);
        }
        if arguments.may_have("--all|--branches|--tags|--follow-tags") {
            return call.note(Why::ChangesSharedBranch);
        }
        let mut pushed: Vec<_> =
            (1..).map_while(|index| arguments.operand(index)).cloned().collect();
        if pushed.is_empty() {
            pushed.push(Word::written("HEAD"));
        }
        for repository in self.repositories() {
            for word in &pushed {
                let is_current = matches!(&*word.text, "HEAD" | "@");
                let destination = match word.text.split_once(':') {
                    _ if !word.is_known() || (is_current && self.switches_branch) => None,
                    Some((_, destination)) => Some(destination.to_owned()),
                    None if is_current => {
                        repository.branch.as_ref().and_then(|it| repository.destination_of(it))
                    }
                    None => repository.destination_of(&word.text),
                };
                if destination.as_ref().is_none_or(|name| repository.is_shared(name)) {
                    let subject =
                        format!("{} {}", call.label, destination.as_deref().unwrap_or(""));
                    call.findings.push(Finding::new(Why::ChangesSharedBranch, subject.trim_end()));
                    // The same words push another branch another time, so no grant can mean this.
                    if is_current || !word.is_known() {
                        call.narrow(Cover::Nothing);
                    }
                }
            }
        }
    }
}
