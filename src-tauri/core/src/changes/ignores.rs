//! The ignore rules that hold in a folder. They are git's, and also count outside a repository.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::tracked::{Paths, Tracked};
use crate::files::git::top_of;

const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Rules {
    /// Of these and all outer rules. While it stays, so does what they said of each name.
    pub digest: u64,
    folder: PathBuf,
    text: String,
    /// Most scans meet no new name, and never need it.
    matcher: OnceLock<Gitignore>,
    outer: Option<Arc<Rules>>,
    tracked: Paths,
}

impl Rules {
    /// Those that reach `root` from the folders above it.
    pub fn above(root: &Path, home: &Path, tracked: &Tracked) -> Arc<Self> {
        let top = top_of(root).unwrap_or_else(|| root.to_owned());
        let own = Self::first(&top, text_of(&home.join(".config/git/ignore")), Paths::default());
        let folders: Vec<_> = root.ancestors().skip(1).filter(|it| it.starts_with(&top)).collect();
        folders
            .into_iter()
            .rev()
            .fold(own, |rules, it| rules.enter(it, (it == top).then_some(tracked), true))
    }

    /// A repository starts afresh, with only the user's own rules.
    pub fn enter(
        self: &Arc<Self>,
        folder: &Path,
        repository: Option<&Tracked>,
        has_file: bool,
    ) -> Arc<Self> {
        let mut rules = self.clone();
        if let Some(tracked) = repository {
            let own = self.outwards().last().map(|it| it.text.clone()).unwrap_or_default();
            // A worktree has an index of its own, and its repository's other files.
            let git = folder.join(
                text_of(&folder.join(".git")).strip_prefix("gitdir:").map_or(".git", str::trim),
            );
            let excluded =
                text_of(&git.join(text_of(&git.join("commondir")).trim()).join("info/exclude"));
            rules = Self::first(folder, own, tracked.of(folder, &git.join("index")))
                .and(folder, excluded);
        } else if self.tracks(folder) && self.matches(folder, true) {
            return rules.and(folder, "*".into());
        }
        if has_file { rules.and(folder, text_of(&folder.join(".gitignore"))) } else { rules }
    }

    pub fn ignore(&self, path: &Path, is_folder: bool) -> bool {
        self.matches(path, is_folder) && !self.tracks(path)
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.outwards().map(|it| it.matcher().matched(path, is_folder));
        verdicts.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore())
    }

    /// It, or something in it.
    fn tracks(&self, path: &Path) -> bool {
        let from_here = (Bound::Included(path), Bound::Unbounded);
        self.tracked.range::<Path, _>(from_here).next().is_some_and(|it| it.starts_with(path))
    }

    fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |it| it.outer.as_deref())
    }

    fn first(folder: &Path, text: String, tracked: Paths) -> Arc<Self> {
        let (digest, folder) = (digest_of((folder, &text, &tracked)), folder.to_owned());
        Arc::new(Self { digest, folder, text, matcher: OnceLock::new(), outer: None, tracked })
    }

    fn and(self: Arc<Self>, folder: &Path, text: String) -> Arc<Self> {
        let (digest, tracked) = (digest_of((self.digest, folder, &text)), self.tracked.clone());
        let (folder, outer) = (folder.to_owned(), Some(self));
        Arc::new(Self { digest, folder, text, matcher: OnceLock::new(), outer, tracked })
    }

    fn matcher(&self) -> &Gitignore {
        self.matcher.get_or_init(|| {
            let mut builder = GitignoreBuilder::new(&self.folder);
            // A line that can't be read ignores nothing, so more is covered.
            self.text.lines().for_each(|line| drop(builder.add_line(None, line)));
            builder.build().unwrap_or_else(|_| Gitignore::empty())
        })
    }
}

fn digest_of(value: impl Hash) -> u64 {
    let mut digest = DefaultHasher::new();
    value.hash(&mut digest);
    digest.finish()
}

/// It comes from a clone, and may be a link to a pipe, or to an endless file in `/proc` of length zero.
fn text_of(file: &Path) -> String {
    let usable =
        file.metadata().is_ok_and(|it| it.is_file() && (1..=MAX_FILE_BYTES).contains(&it.len()));
    let bytes = if usable { fs::read(file).unwrap_or_default() } else { Vec::new() };
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}
