//! Rates reading, writing and removing a path, by where it really leads.

use std::path::{Path, PathBuf};

use super::{Judge, STEP};
use crate::knowledge::effect::Verb;
use crate::knowledge::lists;
use crate::reasons::{Finding, Why};
use crate::secrets::holds_secrets;
use crate::word::{Origin, Word};
use crate::{Recovery, Tier, paths};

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

    pub(super) fn file(&mut self, verb: Verb, word: &Word, tier: Tier) -> Vec<Finding> {
        let text = word.text.as_str();
        let reads = matches!(verb, Verb::Read | Verb::List);
        let is_stream = lists::has("streams", text) && !text.contains("..");
        if (is_stream && verb != Verb::Remove) || text.is_empty() {
            return Vec::new();
        }
        let many = word.glob || text.contains('*');
        let mut reasons = Vec::from_iter(match verb {
            _ if lists::has("environment-files", text) => Some(Why::ReadsEnvironment),
            _ if lists::has("sockets", text) => Some(Why::SendsData),
            _ if reads && lists::has("system-facts", text) && !text.contains("..") => {
                return Vec::new();
            }
            Verb::Write if lists::has("disks", text) => Some(Why::WipesDisk),
            Verb::Remove if many || !word.is_known() => Some(Why::DeletesFiles),
            Verb::Read if many && holds_secrets(&text.replace('*', "")) => Some(Why::ReadsSecrets),
            _ if word.origin <= Origin::Listed => None,
            _ if reads => Some(Why::ReadsUnknown),
            _ => Some(Why::NotUnderstood),
        });
        let path = self.spelled(text);
        for folder in self.shell.folders.clone() {
            if !self.spend(STEP + text.len() * 4) {
                break;
            }
            reasons.extend(self.touch(verb, &folder, &path, tier));
            if word.glob && word.is_known() && verb != Verb::Remove && self.spend(20 * STEP) {
                let named = paths::expand(&folder, &path);
                reasons.extend(named.iter().filter_map(|path| self.place(verb, path, tier)));
            }
        }
        let worst = reasons.iter().max().copied();
        // That something isn't understood has to stay known, even beside a worse finding.
        let doubt = reasons.into_iter().find(|why| *why == Why::NotUnderstood);
        worst.into_iter().chain(doubt).map(|why| Finding::new(why, text)).collect()
    }

    pub(super) fn touch(&self, verb: Verb, from: &Path, path: &Path, tier: Tier) -> Option<Why> {
        let real = paths::resolve(from, path);
        // The entry itself, if it is a link: removing takes only that, and a name such as `.env`
        // counts wherever it leads.
        let entry = match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) => paths::resolve(from, parent).join(name),
            _ => real.clone(),
        };
        match verb {
            Verb::Remove => self.place(verb, &entry, tier),
            _ if entry == real || !self.project.contains(&entry) => self.place(verb, &real, tier),
            _ => self.place(verb, &real, tier).max(self.place(verb, &entry, tier)),
        }
    }

    fn place(&self, verb: Verb, path: &Path, tier: Tier) -> Option<Why> {
        let project = &self.project;
        let outside = !project.contains(path);
        Some(match verb {
            Verb::Read if project.holds_secrets(path) => Why::ReadsSecrets,
            Verb::Read | Verb::List => return outside.then_some(Why::ReadsOutside),
            Verb::Remove if outside => Why::RemovesOutside,
            _ if outside => Why::EditsOutside,
            _ if project.is_protected(path) => Why::EditsProtected,
            Verb::Remove if path.symlink_metadata().is_ok_and(|entry| entry.is_dir()) => {
                Why::DeletesFiles
            }
            Verb::Remove if tier == Tier::Prod => Why::RemovesInProduction,
            Verb::Remove if self.coverage.recovery(path) == Recovery::None => Why::RemovesIgnored,
            Verb::Remove => Why::RemovesFile,
            _ if project.runs_unasked(path) => Why::EditsAutorun,
            _ if project.holds_secrets(path) => Why::EditsSecrets,
            _ => Why::Edits,
        })
    }

    pub(super) fn enter(&mut self, folder: Option<&Word>, tier: Tier) -> Vec<Finding> {
        let home = Word::written("~");
        let folder = folder.unwrap_or(&home);
        if folder.text == "-" {
            self.may_be_in([self.project.cwd.clone()]);
            return Vec::new();
        }
        let mut findings = self.file(Verb::List, folder, tier);
        if folder.origin > Origin::Listed {
            findings.push(Finding::new(Why::NotUnderstood, &folder.text));
        }
        let path = self.spelled(&folder.text);
        let before = std::mem::take(&mut self.shell.folders);
        self.may_be_in(before.iter().map(|from| paths::resolve(from, &path)));
        self.entered = Some(self.shell.folders.clone());
        if !self.shell.folders.iter().all(|folder| self.project.contains(folder) && folder.is_dir())
        {
            self.may_be_in(before);
        }
        findings
    }
}

/// Files aren't opened, but the name of an SQL file may give it away. So that the name gets through
/// pipes to a database client, the file's text is taken to be the client's command to include it.
pub(super) fn unread_sql(file: &Word) -> Option<Word> {
    let name = file.file_name();
    lists::has("sql-files", name).then(|| Word::from(Origin::Unknown, format!("\\i {name}\n")))
}
