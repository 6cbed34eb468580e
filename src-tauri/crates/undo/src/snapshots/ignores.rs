//! The ignore rules that apply in a folder. They are git's, and also count outside a repository.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use sightline_files::find_repository_root;
use sightline_git::IgnoreSettings;

use crate::snapshots::environment::ScanEnvironment;
use crate::snapshots::repositories::read_git_text;

/// The patterns of one ignore file, linked to the rules of the folders above.
pub struct IgnoreRules {
    digest: u64,
    /// The folder to which the patterns are relative.
    folder: PathBuf,
    patterns: String,
    /// The compiled patterns. Most scans meet no new name, and never need them.
    matcher: OnceLock<Gitignore>,
    parent: Option<Arc<IgnoreRules>>,
    settings: Arc<IgnoreSettings>,
}

/// The facts about a folder on which the rules inside it depend.
pub struct FolderFacts {
    pub has_repository: bool,
    pub may_have_ignore_file: bool,
    pub is_ignored: bool,
}

impl FolderFacts {
    /// Asks the disk about a folder that hasn't been listed.
    pub fn probe(folder: &Path, is_ignored: bool) -> Self {
        let has_repository = folder.join(".git").symlink_metadata().is_ok();
        Self { has_repository, may_have_ignore_file: true, is_ignored }
    }
}

impl IgnoreRules {
    /// The rules that reach `root` from the folders above it.
    pub fn above(root: &Path, environment: &ScanEnvironment) -> Arc<Self> {
        let outermost = find_repository_root(root).unwrap_or_else(|| root.to_owned());
        let mut rules = Self::global(&outermost, environment.home(), Arc::default());
        let ancestors: Vec<_> =
            root.ancestors().skip(1).filter(|folder| folder.starts_with(&outermost)).collect();
        for folder in ancestors.into_iter().rev() {
            let facts = FolderFacts::probe(folder, rules.is_ignored(folder, true));
            rules = rules.enter(folder, &facts, environment);
        }
        rules
    }

    /// The rules inside `folder`, given that these apply in its parent. A repository starts afresh,
    /// with only the user's global rules.
    pub fn enter(
        self: &Arc<Self>,
        folder: &Path,
        facts: &FolderFacts,
        environment: &ScanEnvironment,
    ) -> Arc<Self> {
        let mut rules = self.clone();
        if facts.has_repository {
            let repository = environment.repository(folder);
            rules = Self::global(folder, environment.home(), repository.ignore_settings.clone())
                .extended(folder, read_git_text(&repository.common_folder.join("info/exclude")));
        } else if facts.is_ignored || (self.is_tracked(folder) && self.matches(folder, true)) {
            // No rule brings back what lies in an ignored folder.
            return rules.extended(folder, "*".into());
        }
        if facts.may_have_ignore_file {
            rules = rules.extended(folder, read_git_text(&folder.join(".gitignore")));
        }
        rules
    }

    /// A digest of these rules and all above them. While it stays the same, so does their verdict
    /// on each name.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub fn is_ignored(&self, path: &Path, is_folder: bool) -> bool {
        path != self.folder && self.matches(path, is_folder) && !self.is_tracked(path)
    }

    /// Whether the innermost pattern that matches `path` says to ignore it.
    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        std::iter::successors(Some(self), |rules| rules.parent.as_deref())
            .map(|rules| rules.matcher().matched(path, is_folder))
            .find(|verdict| !verdict.is_none())
            .is_some_and(|verdict| verdict.is_ignore())
    }

    /// Whether git tracks the path, or something in it.
    fn is_tracked(&self, path: &Path) -> bool {
        let from_path_on = (Bound::Included(path), Bound::Unbounded);
        let mut tracked = self.settings.tracked.range::<Path, _>(from_path_on);
        tracked.next().is_some_and(|first| first.starts_with(path))
    }

    /// The rules of the user's `core.excludesFile`, for the repository or project in `folder`.
    fn global(folder: &Path, home: &Path, settings: Arc<IgnoreSettings>) -> Arc<Self> {
        let default_file = home.join(".config/git/ignore");
        let patterns = read_git_text(settings.excludes_file.as_ref().unwrap_or(&default_file));
        Arc::new(Self {
            digest: digest_of((folder, &patterns, &settings)),
            folder: folder.to_owned(),
            patterns,
            matcher: OnceLock::new(),
            parent: None,
            settings,
        })
    }

    /// These rules, overridden by `patterns` that are relative to `folder`.
    fn extended(self: Arc<Self>, folder: &Path, patterns: String) -> Arc<Self> {
        Arc::new(Self {
            digest: digest_of((self.digest, folder, &patterns)),
            folder: folder.to_owned(),
            patterns,
            matcher: OnceLock::new(),
            settings: self.settings.clone(),
            parent: Some(self),
        })
    }

    fn matcher(&self) -> &Gitignore {
        self.matcher.get_or_init(|| {
            let mut builder = GitignoreBuilder::new(&self.folder);
            let _ = builder.case_insensitive(self.settings.ignores_case);
            for line in self.patterns.lines() {
                // Git takes a brace literally, but the library reads it as a list of choices.
                let line = line.replace('{', "[{]").replace('}', "[}]");
                // A line that can't be parsed is skipped, as git skips it.
                let _ = builder.add_line(None, &line);
            }
            builder.build().unwrap_or_else(|_| Gitignore::empty())
        })
    }
}

fn digest_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
