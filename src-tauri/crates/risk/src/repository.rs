//! Reads a git repository's branch and settings from its files, since the rating runs nothing.

use std::path::{Path, PathBuf};

use crate::knowledge::lists;
use crate::paths;

/// How many files of settings are read, which also ends a circle of includes.
const MOST_FILES: usize = 32;

/// The top folder of the working tree that holds the path.
pub fn top_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| paths::exists(&folder.join(".git")))
}

#[derive(Default)]
pub struct Repository {
    /// The branch that is checked out.
    pub branch: Option<String>,
    /// Each key is in lower case, as `remote.origin.url`. A later one overrides an earlier one.
    pub settings: Vec<(String, String)>,
    /// The folder that all of its worktrees share.
    common: Option<PathBuf>,
}

impl Repository {
    /// Outside a repository, it has only the settings of the system and the user.
    pub fn around(folder: &Path, home: &Path) -> Self {
        let mut repository = Self::default();
        let mut files =
            vec!["/etc/gitconfig".into(), home.join(".config/git/config"), home.join(".gitconfig")];
        if let Some(top) = top_of(folder) {
            let entry = top.join(".git");
            let own = line_after(&entry, "gitdir:").map_or(entry, |path| top.join(path));
            let common = own.join(line_after(&own.join("commondir"), "").unwrap_or_default());
            repository.branch = line_after(&own.join("HEAD"), "ref: refs/heads/");
            files.extend([common.join("config"), own.join("config.worktree")]);
            repository.common = Some(common);
        }
        files.reverse();
        for _ in 0..MOST_FILES {
            let Some(file) = files.pop() else { break };
            for (key, value) in settings_in(&paths::small_text(&file).unwrap_or_default()) {
                if key.starts_with("include") && key.ends_with(".path") {
                    let in_home = value.strip_prefix("~/").map(|rest| home.join(rest));
                    files.push(in_home.unwrap_or_else(|| file.with_file_name("").join(&value)));
                }
                repository.settings.push((key, value));
            }
        }
        repository
    }

    fn setting(&self, key: &str) -> Option<&str> {
        let mut settings = self.settings.iter();
        settings.rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.as_str())
    }

    /// Where a push of this branch goes if it names no destination. `None` if the settings may
    /// send it, or other branches, anywhere.
    pub fn destination_of(&self, branch: &str) -> Option<String> {
        let redirects = |key: &str| {
            key.starts_with("remote.") && (key.ends_with(".push") || key.ends_with(".mirror"))
        };
        if self.settings.iter().any(|(key, _)| redirects(key)) {
            return None;
        }
        let upstream = self.setting(&format!("branch.{branch}.merge"));
        match self.setting("push.default") {
            Some("matching") => None,
            Some("upstream" | "tracking") => Some(upstream.unwrap_or(branch).to_owned()),
            _ => Some(branch.to_owned()),
        }
    }

    /// Whether others build on it: it is a tag, a remote's default branch, or named like one.
    pub fn is_shared(&self, reference: &str) -> bool {
        let name = reference.trim_start_matches("refs/").trim_start_matches("heads/");
        let is_version = name.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
            && name.contains('.');
        if is_version || name.contains('*') || lists::has("shared-branches", name) {
            return true;
        }
        let Some(common) = &self.common else { return false };
        let is_default_of = |remote: std::fs::DirEntry| {
            let start = format!("ref: refs/remotes/{}/", remote.file_name().to_string_lossy());
            line_after(&remote.path().join("HEAD"), &start).is_some_and(|default| default == name)
        };
        let packed = paths::small_text(&common.join("packed-refs")).unwrap_or_default();
        common.join("refs/tags").join(name).is_file()
            || packed.contains(&format!(" refs/tags/{name}\n"))
            || common
                .join("refs/remotes")
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .any(is_default_of)
    }
}

/// What follows `start` in a file of one line.
fn line_after(file: &Path, start: &str) -> Option<String> {
    Some(paths::small_text(file)?.strip_prefix(start)?.trim().to_owned())
}

fn settings_in(text: &str) -> Vec<(String, String)> {
    let (mut settings, mut section) = (Vec::new(), String::new());
    for mut line in text.lines().map(str::trim) {
        if let Some((heading, rest)) = line.strip_prefix('[').and_then(|it| it.split_once(']')) {
            section = heading.replacen(" \"", ".", 1).replace('"', "");
            line = rest;
        }
        if let Some((key, value)) = line.split_once('=').filter(|_| !line.starts_with(['#', ';'])) {
            let key = format!("{section}.{}", key.trim()).to_lowercase();
            settings.push((key, value.trim().trim_matches('"').to_owned()));
        }
    }
    settings
}
