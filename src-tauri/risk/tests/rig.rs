//! A throwaway home with a small project in it.

use std::fs;
use std::path::Path;

use sightline_risk::{Coverage, Level, Place, Policy, Rating, Recovery, Request, Tier, rate};
use tempfile::TempDir;

pub struct Project {
    pub place: Place,
    pub policy: Policy,
    _home: TempDir,
}

pub fn policy(text: &str) -> Policy {
    Policy::parse(text.as_bytes()).unwrap()
}

impl Project {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        let root = home.path().join("shop");
        fs::create_dir_all(root.join("src")).unwrap();
        let place = Place { cwd: root.clone(), root, home: home.path().into(), tier: Tier::Dev };
        Self { place, policy: Policy::default(), _home: home }
    }

    /// With a project file that the user has accepted.
    pub fn with_file(text: &str) -> Self {
        Self::after_change(text, text)
    }

    pub fn after_change(accepted: &str, current: &str) -> Self {
        Self { policy: Policy::in_force(&policy(accepted), &policy(current)), ..Self::new() }
    }

    pub fn in_tier(mut self, tier: Tier) -> Self {
        self.place.tier = tier;
        self
    }

    pub fn ask(&self, request: &Request) -> Rating {
        rate(request, &self.place, &self.policy, self)
    }

    pub fn rate(&self, command: &str) -> Rating {
        self.ask(&Request::Command(command.to_owned()))
    }

    pub fn level(&self, command: &str) -> Level {
        self.rate(command).level
    }
}

impl Coverage for Project {
    fn is_ignored(&self, path: &Path) -> bool {
        path.extension().is_some_and(|it| it == "sqlite")
            || path.starts_with(self.place.root.join("local"))
    }

    fn recovery(&self, path: &Path) -> Recovery {
        if self.is_ignored(path) { Recovery::None } else { Recovery::Undo }
    }
}
