//! What the tests share: a throwaway home folder with a small project in it.

use std::fs;
use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use sightline_risk::{
    Coverage, Level, Policy, Rating, RatingContext, RatingRequest, Recovery, Tier, rate,
};
use tempfile::TempDir;

/// Folders that the project ignores, and that a build makes.
const BUILD_FOLDERS: [&str; 2] = ["dist", "node_modules"];

pub struct TestProject {
    pub place: RatingContext,
    pub policy: Policy,
    _home: TempDir,
}

pub fn policy(text: &str) -> Policy {
    Policy::parse(text.as_bytes()).unwrap()
}

impl TestProject {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        let root = home.path().join("shop");
        fs::create_dir_all(root.join("src")).unwrap();
        let place =
            RatingContext { cwd: root.clone(), root, home: home.path().into(), tier: Tier::Dev };
        Self { place, policy: Policy::default(), _home: home }
    }

    /// A project that is a repository on the branch `topic`. Spaces separate the paths in `files`.
    pub fn with_files(files: &str) -> Self {
        let project = Self::new();
        project.write(".git/HEAD", "ref: refs/heads/topic\n");
        for file in files.split_whitespace() {
            project.write(file, "text\n");
        }
        project
    }

    /// A project whose project file has this text, and has been accepted by the user.
    pub fn with_policy(text: &str) -> Self {
        Self::with_changed_policy(text, text)
    }

    /// A project whose project file has changed from `accepted` to `current` since the user
    /// accepted it.
    pub fn with_changed_policy(accepted: &str, current: &str) -> Self {
        Self { policy: Policy::in_force(&policy(accepted), &policy(current)), ..Self::new() }
    }

    pub fn in_tier(mut self, tier: Tier) -> Self {
        self.place.tier = tier;
        self
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.place.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn rate_request(&self, request: &RatingRequest) -> Rating {
        let coverage = FakeCoverage { root: &dunce::canonicalize(&self.place.root).unwrap() };
        rate(request, &self.place, &self.policy, &coverage)
    }

    pub fn rate(&self, command: &str) -> Rating {
        self.rate_request(&RatingRequest::Command(command.to_owned()))
    }

    pub fn level(&self, command: &str) -> Level {
        self.rate(command).level
    }

    /// Checks the command on each line, and reports all that get another level.
    #[track_caller]
    pub fn assert_level(&self, level: Level, commands: &str) {
        self.assert_each(commands, |rating| rating.level == level);
    }

    /// Checks the command on each line, in which `⏎` stands for a line break, and reports every
    /// miss.
    #[track_caller]
    pub fn assert_each(&self, commands: &str, holds: impl Fn(&Rating) -> bool) {
        let rated =
            lines(commands).map(|command| (command, self.rate(&command.replace('⏎', "\n"))));
        let misses: Vec<_> = rated
            .filter(|(_, rating)| !holds(rating))
            .map(|(command, rating)| format!("{command}: {:?}, {:?}", rating.level, rating.reason))
            .collect();
        assert!(misses.is_empty(), "{} misses:\n{}", misses.len(), misses.join("\n"));
    }
}

/// Gives a property test the same cases every time, so that a failure is never a flake.
pub fn seeded_config() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// The lines that aren't blank, trimmed.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Answers by the names of files. `.env`, `local`, databases and the build folders are ignored.
/// Undo lacks databases and files named `big…`, and a build doesn't make files named `notes…`.
struct FakeCoverage<'a> {
    root: &'a Path,
}

impl FakeCoverage<'_> {
    fn lies_in(&self, path: &Path, names: &[&str]) -> bool {
        let relative = path.strip_prefix(self.root).unwrap();
        relative.iter().any(|name| names.iter().any(|wanted| name == *wanted))
    }
}

fn is_database(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "db" || it == "sqlite")
}

impl Coverage for FakeCoverage<'_> {
    fn is_ignored(&self, path: &Path) -> bool {
        is_database(path)
            || self.lies_in(path, &BUILD_FOLDERS)
            || self.lies_in(path, &[".env", "local"])
    }

    fn removed_from_git(&self, _in_history: bool) -> Vec<std::path::PathBuf> {
        Vec::new()
    }

    fn recovery(&self, path: &Path) -> Recovery {
        let is_built = self.lies_in(path, &BUILD_FOLDERS);
        let usual = if is_built { Recovery::Rebuild } else { Recovery::Undo };
        let Ok(entry) = path.symlink_metadata() else { return Recovery::Undo };
        let name = path.file_name().unwrap().to_string_lossy();
        let is_lost = if entry.is_dir() {
            path.read_dir().unwrap().any(|it| self.recovery(&it.unwrap().path()) != usual)
        } else {
            is_database(path) || name.starts_with(if is_built { "notes" } else { "big" })
        };
        if is_lost { Recovery::None } else { usual }
    }
}
