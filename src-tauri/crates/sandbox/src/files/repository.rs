//! Finds a repository's folders without running git, and lists what in them can run code later.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::real_path::{RealPath, list_folder, path_from_bytes, read_start};

/// The real folders of one checkout.
#[derive(Debug, Clone)]
pub(crate) struct GitFolders {
    pub top: PathBuf,
    /// The folder with this checkout's `HEAD` and index.
    pub own: PathBuf,
    /// The folder that all worktrees share. In a main checkout this is `own`.
    pub common: PathBuf,
}

/// The paths of a repository that must not change in a sandbox.
#[derive(Default)]
pub(crate) struct GitPaths {
    pub protected: Vec<PathBuf>,
    pub configs: Vec<PathBuf>,
    /// The files that git never creates here, and that would make it read another configuration.
    pub forbidden: Vec<PathBuf>,
}

impl GitFolders {
    /// The checkout whose `.git` is in `top`.
    pub fn at(top: &Path) -> Option<Self> {
        let dot_git = top.join(".git");
        let own = match read_start(&dot_git) {
            Some(text) => resolve_line(top, text.strip_prefix(b"gitdir:")?),
            None => RealPath::resolve(&dot_git).path,
        };
        if !own.join("HEAD").exists() {
            return None;
        }
        let named = read_start(&own.join("commondir")).map(|line| resolve_line(&own, &line));
        let common = named.filter(|common| own.parent() == Some(&common.join("worktrees")));
        Some(Self { top: top.to_owned(), common: common.unwrap_or_else(|| own.clone()), own })
    }

    /// The checkout that `path` lies in.
    pub fn around(path: &Path) -> Option<Self> {
        path.ancestors().find_map(Self::at)
    }

    /// Whether the git folder lies in this checkout, or names it as its own. A `.git` file alone
    /// proves nothing, because a sandbox or an archive can bring one that points anywhere.
    pub fn is_confirmed(&self) -> bool {
        if self.common.starts_with(&self.top) {
            return true;
        }
        if self.own != self.common {
            let named = read_start(&self.own.join("gitdir"));
            return named
                .is_some_and(|line| resolve_line(&self.own, &line) == self.top.join(".git"));
        }
        let config = read_start(&self.own.join("config")).unwrap_or_default();
        let lines = config.split(|&byte| byte == b'\n');
        lines
            .filter_map(|line| line.trim_ascii().strip_prefix(b"worktree ="))
            .any(|line| resolve_line(&self.own, line) == self.top)
    }

    /// The folder of the main checkout, if this is another worktree of it.
    pub fn main_checkout(&self) -> Option<&Path> {
        self.common.parent().filter(|_| self.own != self.common && self.common.ends_with(".git"))
    }

    /// Whether the repository's own configuration may name hooks or further configuration.
    pub fn may_name_paths(&self) -> bool {
        [self.common.join("config"), self.own.join("config.worktree")].iter().any(|file| {
            let text =
                String::from_utf8_lossy(&read_start(file).unwrap_or_default()).to_lowercase();
            text.contains("hookspath") || text.contains("[include")
        })
    }

    /// Adds what must not change, in this repository and in its submodules.
    pub fn list_protected(&self, paths: &mut GitPaths) {
        let dot_git = self.top.join(".git");
        if dot_git.is_file() {
            paths.protected.push(dot_git);
        }
        if self.own != self.common {
            paths.protected.extend(["commondir", "gitdir"].map(|name| self.own.join(name)));
            paths.configs.push(self.own.join("config.worktree"));
            list_submodules(&self.own.join("modules"), paths);
        }
        // The path through `.git` is used where that is a link, so that the link is pinned.
        let is_linked = self.top.join(".git").is_symlink();
        let common = if is_linked { self.top.join(".git") } else { self.common.clone() };
        if self.is_confirmed() {
            // An empty folder for hooks can be read-only, and a missing one can't. This fails if
            // the folder exists.
            let _ = fs::create_dir(self.common.join("hooks"));
        }
        list_git_folder(&common, paths);
        // Other worktrees may be out of sight, and `git gc` would then prune them.
        let worktrees = list_folder(&self.common.join("worktrees"));
        paths.protected.extend(worktrees.filter(|worktree| *worktree != self.own));
    }
}

/// A folder of hooks, and whatever its entries link to.
pub(crate) fn hook_paths(folder: PathBuf) -> Vec<PathBuf> {
    list_folder(&folder).filter(|hook| hook.is_symlink()).chain([folder]).collect()
}

fn list_git_folder(folder: &Path, paths: &mut GitPaths) {
    paths.configs.extend(["config", "config.worktree"].map(|name| folder.join(name)));
    paths.protected.extend(hook_paths(folder.join("hooks")));
    paths.forbidden.push(folder.join("commondir"));
    list_submodules(&folder.join("modules"), paths);
}

/// A submodule's name may have slashes, so its git folder lies at any depth.
fn list_submodules(folder: &Path, paths: &mut GitPaths) {
    if folder.is_symlink() {
        return;
    }
    for entry in list_folder(folder).filter(|entry| !entry.is_symlink()) {
        if entry.join("config").is_file() {
            list_git_folder(&entry, paths);
        } else {
            list_submodules(&entry, paths);
        }
    }
}

fn resolve_line(base: &Path, line: &[u8]) -> PathBuf {
    RealPath::resolve(&base.join(path_from_bytes(line.trim_ascii()))).path
}
