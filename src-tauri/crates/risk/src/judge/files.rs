//! Rates the words that a command takes for files and folders.

use std::path::{Path, PathBuf};

use super::command::Call;
use super::places::Target;
use super::{Judge, STEP};
use crate::knowledge::effect::Verb;
use crate::knowledge::lists;
use crate::reach::TooMany;
use crate::reasons::{Finding, Why};
use crate::secrets::holds_secrets;
use crate::word::{self, Origin, Word};
use crate::{Tier, credentials, paths};

/// The most folders that a `cd` to a wildcard or a listed name is followed into.
const MOST_MATCHED_FOLDERS: usize = 24;

impl Judge<'_> {
    /// The path that a shell on any system would mean by this text.
    pub(super) fn spelled(&self, text: &str) -> PathBuf {
        let slashed = text.replace('\\', "/");
        let bytes = slashed.as_bytes();
        match slashed.strip_prefix('~') {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => {
                self.project.home.join(rest.trim_start_matches('/'))
            }
            Some(_user) => Path::new("/").join(&slashed),
            // Git Bash spells `C:\x` as `/c/x`.
            None if cfg!(windows) && matches!(bytes, [b'/', b'a'..=b'z', b'/', ..]) => {
                PathBuf::from(format!("{}:{}", slashed[1..2].to_uppercase(), &slashed[2..]))
            }
            None if paths::starts_with_drive(text) && !Path::new(text).is_absolute() => {
                Path::new("/").join(slashed.replace(':', "_"))
            }
            None => PathBuf::from(slashed),
        }
    }

    /// What the line itself put into a file.
    pub(super) fn contents(&self, file: &Word) -> Option<Word> {
        match file.text.as_str() {
            "/dev/null" => Some(Word::default()),
            _ => self.written.get(file.file_name()).cloned(),
        }
    }

    pub(super) fn names_entry(&self, word: &Word) -> bool {
        let path = self.spelled(&word.text);
        let exists = |folder: &PathBuf| paths::exists(&paths::resolve(folder, &path));
        word.glob || word.origin == Origin::Listed || self.shell.folders.iter().any(exists)
    }

    pub(super) fn files(&mut self, call: &mut Call<'_>, verb: Verb, files: &[Word]) {
        for file in files {
            // curl names a file as `@path` or `field=@path`.
            let path = file.text.rsplit_once("=@").map_or(&*file.text, |(_, path)| path);
            let path = if verb == Verb::Read { path.trim_start_matches('@') } else { &file.text };
            call.take_findings(self.file(verb, &file.with_text(path), call.tier));
            let writes = matches!(verb, Verb::Write | Verb::Amend);
            let piped = call.input.filter(|input| writes && input.origin != Origin::Unknown);
            if let Some(input) = piped.filter(|input| self.spend(input.text.len())) {
                self.written.insert(file.file_name().to_owned(), input.clone());
            }
        }
    }

    pub(super) fn file(&mut self, verb: Verb, word: &Word, tier: Tier) -> Vec<Finding> {
        let text = &word::unmarked(&word.text);
        let reads = matches!(verb, Verb::Read | Verb::List);
        let is_stream = lists::has("streams", text) && !text.contains("..");
        if (is_stream && verb != Verb::Remove) || text.is_empty() {
            return Vec::new();
        }
        let many = word.glob || text.contains('*');
        let why = match verb {
            _ if lists::has("environment-files", text) => Some(Why::ReadsEnvironment),
            _ if lists::has("sockets", text) => Some(Why::SendsData),
            _ if reads && lists::has("system-facts", text) && !text.contains("..") => {
                return Vec::new();
            }
            Verb::Write | Verb::Amend if lists::has("disks", text) => Some(Why::WipesDisk),
            Verb::Remove if many || !word.is_known() => match self.harmless_removal(word, tier) {
                Some(finding) => return vec![finding],
                None => Some(Why::DeletesFiles),
            },
            Verb::Read if many && holds_secrets(&text.replace('*', "")) => Some(Why::ReadsSecrets),
            _ if word.origin <= Origin::Listed => None,
            _ if reads => Some(Why::ReadsUnknown),
            _ => Some(Why::NotUnderstood),
        };
        let mut findings = Vec::from_iter(why.map(|why| Finding::new(why, text)));
        for folder in self.shell.folders.clone() {
            if !self.spend(STEP * if word.glob { 20 } else { 1 } + text.len() * 4) {
                break;
            }
            // Showing the names that a listing gave shows nothing new.
            let targets = match verb {
                Verb::List if !word.is_known() => Ok(vec![self.as_spelled(word, &folder)]),
                // Removing a link leaves what it leads to.
                Verb::Remove if !many && self.is_new_link(word, &folder) => {
                    Ok(vec![self.as_spelled(word, &folder)])
                }
                _ => self.targets(word, &folder),
            };
            match targets {
                Ok(targets) => {
                    findings.extend(targets.iter().filter_map(|it| self.touch(verb, it, tier)));
                }
                Err(TooMany) if reads => findings.push(Finding::new(Why::ReadsMany, text)),
                Err(TooMany) => self.give_up(),
            }
        }
        let worst = findings.iter().rev().max_by_key(|finding| finding.why).cloned();
        // That something isn't understood has to stay known, even beside a worse finding.
        let doubt = findings.into_iter().find(|finding| finding.why == Why::NotUnderstood);
        worst.into_iter().chain(doubt).collect()
    }

    fn is_new_link(&self, word: &Word, from: &Path) -> bool {
        let entry = self.as_spelled(word, from).entry();
        self.links.iter().any(|(link, _)| *link == entry)
    }

    pub(super) fn enter(&mut self, folder: Option<&Word>, tier: Tier) -> Vec<Finding> {
        let home = Word::written("~");
        let folder = folder.unwrap_or(&home);
        if folder.text == "-" {
            self.may_be_in([self.project.cwd.clone()]);
            return Vec::new();
        }
        let mut findings = self.file(Verb::List, folder, tier);
        let before = std::mem::take(&mut self.shell.folders);
        let mut entered = Vec::new();
        let mut is_known = folder.origin <= Origin::Listed;
        for from in &before {
            let targets = self.targets(folder, from).unwrap_or_default();
            let matched =
                targets.iter().skip(1).map(Target::real).filter(|it| paths::is_folder(it));
            let matched: Vec<_> = matched.collect();
            let are_few = matched.len() * before.len() <= MOST_MATCHED_FOLDERS;
            is_known &= are_few && !targets.is_empty();
            if matched.is_empty() || !are_few {
                entered.push(self.as_spelled(folder, from).real());
            } else {
                entered.extend(matched);
            }
        }
        if !is_known {
            findings.push(Finding::new(Why::NotUnderstood, &folder.text));
        }
        self.may_be_in(entered);
        self.entered = Some(self.shell.folders.clone());
        if !self.shell.folders.iter().all(|folder| self.project.contains(folder) && folder.is_dir())
        {
            self.may_be_in(before);
        }
        findings
    }

    /// Follows an option such as git's `-C`. The shell is back once the command has been rated.
    pub(super) fn go_inside(&mut self, call: &mut Call<'_>, folders: &[Word]) {
        for folder in folders {
            call.left_folders.get_or_insert_with(|| self.shell.folders.clone());
            self.files(call, Verb::List, std::slice::from_ref(folder));
            self.enter(Some(folder), call.tier);
            self.shell.folders = self.entered.take().unwrap_or(vec![self.project.cwd.clone()]);
        }
    }
}

/// Notes a secret file that is named as `HEAD:path`, or at the end of an address.
pub(super) fn mention(call: &mut Call<'_>, words: &[Word]) {
    for word in words.iter().filter(|word| !lists::has("exclusions", &word.text)) {
        let path = word.text.rsplit(':').next().and_then(|path| path.split('?').next());
        if credentials::is_named(&word::unmarked(path.unwrap_or_default()).replace('*', "")) {
            call.take_findings(vec![Finding::new(Why::ReadsSecrets, &word.text)]);
        }
    }
}

/// Files aren't opened, but the name of an SQL file may give it away. So that the name gets through
/// pipes to a database client, the file's text is taken to be the client's command to include it.
pub(super) fn unread_sql(file: &Word) -> Option<Word> {
    let name = file.file_name();
    lists::has("sql-files", name).then(|| Word::from(Origin::Unknown, format!("\\i {name}\n")))
}
