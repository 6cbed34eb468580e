//! Walks from a job's hooks to every script of the repository that they name.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use serde::Serialize;
use sightline_model::Result;
use sightline_support::sha256_hex;
use ts_rs::TS;

use crate::cli::GitCli;
use crate::hooks::tree_view::{TreeView, ViewedFile};
use crate::hooks::words::{ScriptWords, is_program, is_script};
use crate::paths::{path_from_bytes, records};
use crate::{merge, worktree};

const SHOWN_CHARACTERS: usize = 20_000;

/// A job that runs hooks.
#[derive(Debug, Clone)]
pub enum HookedJob {
    Commit,
    Merge { branch: String },
    AddWorktree { base: String },
    Publish,
}

/// One version of a hook, or of a script or a setting that a hook leads to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct GitHook {
    /// A hash of the name and the contents, which is the same in every worktree.
    pub id: String,
    /// The path from the top of the repository, followed by a key if only that setting is meant.
    pub file: String,
    /// The contents, which are empty for a compiled program.
    pub text: String,
    /// `text` isn't all of the contents.
    pub cut: bool,
}

impl HookedJob {
    /// The hooks that git may run for the job.
    fn hook_names(&self) -> impl Iterator<Item = &'static str> {
        let own = match self {
            Self::Commit => "pre-commit prepare-commit-msg commit-msg post-commit pre-auto-gc",
            Self::Merge { .. } => {
                "pre-merge-commit prepare-commit-msg commit-msg post-merge pre-auto-gc"
            }
            Self::AddWorktree { .. } => "post-checkout",
            Self::Publish => "pre-push",
        };
        own.split(' ').chain(["reference-transaction", "post-index-change"])
    }

    /// The tree that git writes to the disk before the last of the hooks runs.
    async fn coming_tree(&self, git: &GitCli) -> Result<Option<String>> {
        match self {
            Self::Commit | Self::Publish => Ok(None),
            Self::Merge { branch } => Ok(Some(merge::try_in_memory(git, branch).await?.tree)),
            Self::AddWorktree { base } => Ok(Some(worktree::start_point(git, base).await?)),
        }
    }
}

pub(crate) async fn list(git: &GitCli, job: &HookedJob) -> Result<Vec<GitHook>> {
    let (common, configured) = tokio::try_join!(common_folder(git), configured_folder(git))?;
    let folder = configured.unwrap_or_else(|| common.join("hooks"));
    let mut search = HookSearch {
        git,
        common,
        views: vec![TreeView::default()],
        found: Vec::new(),
        unread: VecDeque::new(),
    };
    // A tree can change what the hooks on disk name. It can bring the first hook only if they lie
    // among the checkout's files, or are links.
    let mut may_have_hooks = !folder.starts_with(&search.common);
    for name in job.hook_names() {
        may_have_hooks |= tokio::fs::symlink_metadata(folder.join(name)).await.is_ok();
    }
    if may_have_hooks && let Some(tree) = job.coming_tree(git).await? {
        search.views.push(TreeView::with_tree(git, &tree).await?);
    }

    // Husky generates the hooks in `.husky/_`, and each runs the script of its name in `.husky`.
    if let Some(scripts) = folder.parent().filter(|_| folder.ends_with("_")) {
        for name in job.hook_names() {
            search.add_hook(&scripts.join(name), |_| true).await?;
        }
    }
    for name in job.hook_names() {
        search.add_hook(&folder.join(name), |file| file.is_executable).await?;
        if cfg!(windows) {
            search.add_hook(&folder.join(name).with_extension("exe"), |_| true).await?;
        }
    }
    while let Some(script) = search.unread.pop_front() {
        search.follow(&script).await?;
    }
    Ok(search.found)
}

/// The git folder that all worktrees share.
async fn common_folder(git: &GitCli) -> Result<PathBuf> {
    let output = git.query(&["rev-parse", "--path-format=absolute", "--git-common-dir"]).await?;
    Ok(path_from_bytes(output.trim_ascii_end()))
}

/// The value of `core.hooksPath`. The last value is the one with which a query switches hooks off.
async fn configured_folder(git: &GitCli) -> Result<Option<PathBuf>> {
    let output = git.query(&["config", "--path", "--get-all", "-z", "core.hooksPath"]).await?;
    let values: Vec<_> = records(&output).collect();
    Ok(values.iter().rev().nth(1).map(|value| git.top().join(path_from_bytes(value))))
}

struct HookSearch<'a> {
    git: &'a GitCli,
    common: PathBuf,
    /// The states of the checkout in which a hook may run.
    views: Vec<TreeView>,
    found: Vec<GitHook>,
    unread: VecDeque<UnreadScript>,
}

/// Commands whose words have yet to be followed.
struct UnreadScript {
    text: String,
    /// The folders besides the top at which the script's paths may start.
    folders: Vec<PathBuf>,
}

impl HookSearch<'_> {
    async fn add_hook(&mut self, path: &Path, runs: fn(&ViewedFile) -> bool) -> Result<()> {
        for file in self.versions(path).await?.into_iter().filter(runs) {
            self.add_file(path, &file);
        }
        Ok(())
    }

    /// Adds what one script names. Dependencies and programs outside the repository are left out.
    async fn follow(&mut self, script: &UnreadScript) -> Result<()> {
        let words = ScriptWords::split(&script.text);
        let top = self.git.top().to_owned();
        let mut folders: BTreeSet<_> = script.folders.iter().cloned().collect();
        folders.extend(words.folders().chain([""]).map(|folder| top.join(folder)));
        let sure: HashSet<_> = words.sure_paths().collect();
        let names: BTreeSet<_> = words.paths().chain(sure.iter().copied()).collect();

        for folder in &folders {
            for name in names.iter().filter(|name| !name.contains("node_modules/")) {
                // A word may also be a whole path, whose first slash has been dropped.
                let whole = Path::new("/").join(name);
                let path = if whole.starts_with(&top) { whole } else { folder.join(name) };
                let Ok(versions) = self.versions(&path).await else { continue };
                for file in versions {
                    let real = &file.real_path;
                    let is_ours = [&top, &self.common].iter().any(|it| real.starts_with(it))
                        || script.folders.iter().any(|it| real.starts_with(it));
                    let runs = sure.contains(name)
                        || is_script(real, &file.bytes)
                        || cfg!(unix) && file.is_executable;
                    if is_ours && runs {
                        self.add_file(real, &file);
                    }
                }
            }
            if words.uses_package() {
                self.follow_package(folder, &words).await?;
            }
        }
        Ok(())
    }

    async fn follow_package(&mut self, folder: &Path, words: &ScriptWords<'_>) -> Result<()> {
        for file in self.versions(&folder.join("package.json")).await? {
            let json = String::from_utf8_lossy(&file.bytes);
            let package = serde_json::from_str(json.trim_start_matches('\u{feff}'));
            for (key, text) in words.package_settings(&package.unwrap_or_default()) {
                let name = format!("{} · {key}", self.name_of(&file.real_path));
                if self.add(name, text.as_bytes()) {
                    self.unread.push_back(UnreadScript { text, folders: vec![folder.to_owned()] });
                }
            }
        }
        Ok(())
    }

    async fn versions(&self, path: &Path) -> Result<Vec<ViewedFile>> {
        let mut files = Vec::new();
        for view in &self.views {
            files.extend(view.read(self.git, path).await?);
        }
        Ok(files)
    }

    fn add_file(&mut self, path: &Path, file: &ViewedFile) {
        let is_new = self.add(self.name_of(path), &file.bytes);
        if is_new && !is_program(&file.real_path) && !is_compiled(&file.bytes) {
            let text = String::from_utf8_lossy(&file.bytes).into_owned();
            let folders = [path, &file.real_path].into_iter().filter_map(Path::parent);
            let folders = folders.map(Path::to_owned).collect();
            self.unread.push_back(UnreadScript { text, folders });
        }
    }

    /// Adds one version of a file. Returns false if it was found before.
    fn add(&mut self, file: String, bytes: &[u8]) -> bool {
        let id = sha256_hex(&[b"git hook\0", file.as_bytes(), b"\0", bytes].concat());
        if self.found.iter().any(|hook| hook.id == id) {
            return false;
        }
        let whole = String::from_utf8_lossy(bytes);
        let length = if is_compiled(bytes) { 0 } else { SHOWN_CHARACTERS };
        let text: String = whole.chars().take(length).collect();
        self.found.push(GitHook { id, file, cut: text.len() < whole.len(), text });
        true
    }

    /// Names a file so that every worktree of the repository has the same name for it.
    fn name_of(&self, path: &Path) -> String {
        let name = match path.strip_prefix(&self.common) {
            Ok(rest) => Path::new(".git").join(rest),
            Err(_) => path.strip_prefix(self.git.top()).unwrap_or(path).components().collect(),
        };
        name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

/// A shell refuses a file with a zero byte in its first line, and runs one that has it further on.
fn is_compiled(bytes: &[u8]) -> bool {
    !bytes.starts_with(b"#!") && bytes.iter().take_while(|it| **it != b'\n').any(|it| *it == 0)
}
