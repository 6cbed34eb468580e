//! Reads a git repository's branch and config from its files, because the rating runs no program.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use crate::{lists, paths};

/// How many config files are read. The limit also ends a cycle of includes.
const MAX_CONFIG_FILES: usize = 32;

/// The top folder of the working tree that holds the path.
pub fn working_tree_root(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| paths::exists(&folder.join(".git")))
}

/// The state of a repository that decides where a push goes and what `git config` prints.
#[derive(Default)]
pub struct GitRepository {
    current_branch: Option<String>,
    config: Vec<(String, String)>,
    /// The git folder that all of the repository's worktrees share.
    common_folder: Option<PathBuf>,
}

impl GitRepository {
    /// Reads the repository that holds the folder. Outside any repository, the result has only the
    /// system's and the user's config.
    pub fn discover(folder: &Path, home: &Path) -> Self {
        let mut repository = Self::default();
        let mut config_files =
            vec!["/etc/gitconfig".into(), home.join(".config/git/config"), home.join(".gitconfig")];
        if let Some(root) = working_tree_root(folder) {
            let dot_git = root.join(".git");
            let git_folder =
                read_after(&dot_git, "gitdir:").map_or(dot_git, |path| root.join(path));
            let common_path = read_after(&git_folder.join("commondir"), "").unwrap_or_default();
            let common_folder = git_folder.join(common_path);
            config_files.extend([common_folder.join("config"), git_folder.join("config.worktree")]);
            repository.current_branch = read_after(&git_folder.join("HEAD"), "ref: refs/heads/");
            repository.common_folder = Some(common_folder);
        }
        repository.config = read_config(config_files, home);
        repository
    }

    pub fn current_branch(&self) -> Option<&str> {
        self.current_branch.as_deref()
    }

    /// Every config key, in lower case like `remote.origin.url`, with its value. A later entry
    /// overrides an earlier one.
    pub fn config(&self) -> &[(String, String)] {
        &self.config
    }

    fn config_value(&self, key: &str) -> Option<&str> {
        let (_, value) = self.config.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key))?;
        Some(value)
    }

    /// The remote branch that a push of `branch` goes to if the command names none. The result is
    /// `None` if the config may send that branch, or other branches, anywhere.
    pub fn push_destination(&self, branch: &str) -> Option<String> {
        let redirects_pushes = |key: &str| {
            key.starts_with("remote.") && (key.ends_with(".push") || key.ends_with(".mirror"))
        };
        if self.config.iter().any(|(key, _)| redirects_pushes(key)) {
            return None;
        }
        let upstream = self.config_value(&format!("branch.{branch}.merge"));
        match self.config_value("push.default") {
            Some("matching") => None,
            Some("upstream" | "tracking") => Some(upstream.unwrap_or(branch).to_owned()),
            _ => Some(branch.to_owned()),
        }
    }

    /// Whether other people build on the reference: it is a tag or a remote's default branch, or is
    /// named like one.
    pub fn is_shared(&self, reference: &str) -> bool {
        let name = reference.trim_start_matches("refs/").trim_start_matches("heads/");
        let is_version = name.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
            && name.contains('.');
        if is_version || name.contains('*') || lists::matches("shared-branches", name) {
            return true;
        }
        let Some(git_folder) = &self.common_folder else { return false };
        is_tag(git_folder, name) || is_default_branch(git_folder, name)
    }
}

fn is_tag(git_folder: &Path, name: &str) -> bool {
    let packed_refs = paths::read_small_file(&git_folder.join("packed-refs")).unwrap_or_default();
    git_folder.join("refs/tags").join(name).is_file()
        || packed_refs.contains(&format!(" refs/tags/{name}\n"))
}

/// Whether the branch is the default branch of any remote.
fn is_default_branch(git_folder: &Path, branch: &str) -> bool {
    let Ok(remotes) = git_folder.join("refs/remotes").read_dir() else { return false };
    remotes.flatten().any(|remote: DirEntry| {
        let prefix = format!("ref: refs/remotes/{}/", remote.file_name().to_string_lossy());
        read_after(&remote.path().join("HEAD"), &prefix).is_some_and(|default| default == branch)
    })
}

/// Reads what follows `prefix` in a file of one line.
fn read_after(file: &Path, prefix: &str) -> Option<String> {
    Some(paths::read_small_file(file)?.strip_prefix(prefix)?.trim().to_owned())
}

/// Reads the files in order, each followed by the files that it includes.
fn read_config(files: Vec<PathBuf>, home: &Path) -> Vec<(String, String)> {
    let mut config = Vec::new();
    let mut stack: Vec<_> = files.into_iter().rev().collect();
    for _ in 0..MAX_CONFIG_FILES {
        let Some(file) = stack.pop() else { break };
        for (key, value) in parse_config(&paths::read_small_file(&file).unwrap_or_default()) {
            if key.starts_with("include") && key.ends_with(".path") {
                stack.push(match value.strip_prefix("~/") {
                    Some(rest) => home.join(rest),
                    None => file.with_file_name("").join(&value),
                });
            }
            config.push((key, value));
        }
    }
    config
}

fn parse_config(text: &str) -> Vec<(String, String)> {
    let mut config = Vec::new();
    let mut section = String::new();
    for mut line in text.lines().map(str::trim) {
        if let Some((heading, rest)) = line.strip_prefix('[').and_then(|it| it.split_once(']')) {
            section = heading.replacen(" \"", ".", 1).replace('"', "");
            line = rest;
        }
        if !line.starts_with(['#', ';'])
            && let Some((key, value)) = line.split_once('=')
        {
            let key = format!("{section}.{}", key.trim()).to_lowercase();
            config.push((key, value.trim().trim_matches('"').to_owned()));
        }
    }
    config
}
