//! The ignore rules that hold in a folder. They are git's, and also count outside a repository.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use sightline_files::top_of;
use sightline_git::IgnoreSettings;

use crate::history::Surroundings;

const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Rules {
    /// Of these and all outer rules. While it stays, so does what they said of each name.
    pub digest: u64,
    folder: PathBuf,
    text: String,
    /// Most scans meet no new name, and never need it.
    matcher: OnceLock<Gitignore>,
    outer: Option<Arc<Rules>>,
    settings: Arc<IgnoreSettings>,
}

/// What a folder's rules depend on.
pub struct Entrance {
    pub has_repository: bool,
    pub has_ignore_file: bool,
    pub is_ignored: bool,
}

impl Entrance {
    /// Looks at the disk, for a folder that hasn't been listed.
    pub fn of(folder: &Path, is_ignored: bool) -> Self {
        let has_repository = folder.join(".git").symlink_metadata().is_ok();
        Self { has_repository, has_ignore_file: true, is_ignored }
    }
}

impl Rules {
    /// Those that reach `root` from the folders above it.
    pub fn above(root: &Path, surroundings: &Surroundings) -> Arc<Self> {
        let top = top_of(root).unwrap_or_else(|| root.to_owned());
        let mut rules = Self::of_user(&top, &surroundings.home, Arc::default());
        let folders: Vec<_> = root.ancestors().skip(1).filter(|it| it.starts_with(&top)).collect();
        for folder in folders.into_iter().rev() {
            let entrance = Entrance::of(folder, rules.ignore(folder, true));
            rules = rules.enter(folder, &entrance, surroundings);
        }
        rules
    }

    /// A repository starts afresh, with only the user's own rules.
    pub fn enter(
        self: &Arc<Self>,
        folder: &Path,
        entrance: &Entrance,
        surroundings: &Surroundings,
    ) -> Arc<Self> {
        let mut rules = self.clone();
        if entrance.has_repository {
            let repository = surroundings.repository(folder);
            rules = Self::of_user(folder, &surroundings.home, repository.ignoring.clone())
                .and(folder, text_of(&repository.shared_folder.join("info/exclude")));
        } else if entrance.is_ignored || self.tracks(folder) && self.matches(folder, true) {
            // No rule brings back what lies in an ignored folder.
            return rules.and(folder, "*".into());
        }
        if entrance.has_ignore_file {
            rules = rules.and(folder, text_of(&folder.join(".gitignore")));
        }
        rules
    }

    pub fn ignore(&self, path: &Path, is_folder: bool) -> bool {
        path != self.folder && self.matches(path, is_folder) && !self.tracks(path)
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let outwards = std::iter::successors(Some(self), |it| it.outer.as_deref());
        let mut verdicts = outwards.map(|it| it.matcher().matched(path, is_folder));
        verdicts.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore())
    }

    /// Whether git tracks the path, or something in it.
    fn tracks(&self, path: &Path) -> bool {
        let from_here = (Bound::Included(path), Bound::Unbounded);
        let mut tracked = self.settings.tracked.range::<Path, _>(from_here);
        tracked.next().is_some_and(|it| it.starts_with(path))
    }

    fn of_user(folder: &Path, home: &Path, settings: Arc<IgnoreSettings>) -> Arc<Self> {
        let usual = home.join(".config/git/ignore");
        let text = text_of(settings.excludes_file.as_ref().unwrap_or(&usual));
        Arc::new(Self {
            digest: digest_of((folder, &text, &settings)),
            folder: folder.to_owned(),
            text,
            matcher: OnceLock::new(),
            outer: None,
            settings,
        })
    }

    fn and(self: Arc<Self>, folder: &Path, text: String) -> Arc<Self> {
        Arc::new(Self {
            digest: digest_of((self.digest, folder, &text)),
            folder: folder.to_owned(),
            text,
            matcher: OnceLock::new(),
            settings: self.settings.clone(),
            outer: Some(self),
        })
    }

    fn matcher(&self) -> &Gitignore {
        self.matcher.get_or_init(|| {
            let mut builder = GitignoreBuilder::new(&self.folder);
            let _ = builder.case_insensitive(self.settings.ignores_case);
            for line in self.text.lines() {
                // To git a brace is a letter like any other, and to the library a list of choices.
                let line = line.replace('{', "[{]").replace('}', "[}]");
                // Git too skips a line that it can't read.
                let _ = builder.add_line(None, &line);
            }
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
pub fn text_of(file: &Path) -> String {
    let usable =
        file.metadata().is_ok_and(|it| it.is_file() && (1..=MAX_FILE_BYTES).contains(&it.len()));
    let bytes = if usable { fs::read(file).unwrap_or_default() } else { Vec::new() };
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}
