//! What the agent's own settings and state add to a rating: a card that no mode or grant replaces.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use sightline_acp::{Habits, Locations, OwnRules, resolved, slashed, trust};
use sightline_model::{ForcedBy, Outcome, Verdict};
use sightline_risk::{Access, Rating, Request, is_named_for_secrets};

use crate::own_rules::{AskRules, paths_of};
use crate::request::Asked;

/// A command that brings in another revision's files, and doesn't say which.
static BRINGS_FILES: LazyLock<Regex> = LazyLock::new(|| {
    let git =
        r"git(\s+-\S+(\s+[^-\s]\S*)?)*\s+(pull|merge|rebase|cherry-pick|am|apply|checkout|switch)";
    Regex::new(&format!(r"\b({git}|gh\s+pr\s+checkout)(\s|$|[;&|)])")).expect("a valid pattern")
});

pub struct Oversight {
    pub habits: &'static Habits,
    pub locations: Locations,
    pub mode: Option<String>,
    pub is_planning: bool,
}

impl Oversight {
    /// Has `rate` judge all that the request would do. It reads the disk.
    pub fn judge(
        &self,
        mut asked: Asked,
        rate: impl Fn(&Asked) -> (Verdict, Rating),
    ) -> (Verdict, Rating) {
        let rules = AskRules {
            own: OwnRules::read(self.habits, &self.locations),
            habits: self.habits,
            locations: &self.locations,
            mode: self.mode.as_ref(),
        };
        let root = &self.locations.root;
        if let (Some(search), Request::Read(paths)) = (&asked.search, &mut asked.request) {
            let matters = |path: &Path| self.is_secret(path) || rules.asks_to_read(path);
            let printed = search.files_printed(root, matters);
            paths.extend(printed.iter().map(|path| PathBuf::from(self.locations.name_of(path))));
        }
        let (mut verdict, rating) = match self.concerns_own_files(&asked) {
            true => rate(&Asked::harmless()),
            false => rate(&asked),
        };

        let writes = verdict.access == Access::Write;
        verdict.forced_by = if let Some(rule) = rules.about(&asked, writes) {
            Some(ForcedBy::OwnRule { rule: rule.text.clone(), file: rule.file.clone() })
        } else if writes && self.is_planning {
            Some(ForcedBy::Planning)
        } else if writes {
            self.script_in(&asked).map(|file| ForcedBy::Script { file })
        } else {
            None
        };
        if verdict.forced_by.is_some() {
            verdict.grants.clear();
            if verdict.outcome.as_ref().is_some_and(Outcome::passes) {
                verdict.outcome = None;
            }
        }
        (verdict, rating)
    }

    /// The folders above the project count for nothing.
    fn is_secret(&self, path: &Path) -> bool {
        is_named_for_secrets(&self.locations.name_of(path))
    }

    /// An agent that is made to ask about every file also asks about its own plans and notes.
    fn concerns_own_files(&self, asked: &Asked) -> bool {
        let own = &self.habits.own_files;
        let (paths, patterns) = match &asked.request {
            Request::Read(paths) => (paths, [own.read.as_slice(), &own.edit].concat()),
            Request::Edit(paths) => (paths, own.edit.clone()),
            _ => return false,
        };
        let is_own = |path: &PathBuf| {
            let path = resolved(&self.locations.root.join(path));
            !path.starts_with(&self.locations.root)
                && !self.is_secret(&path)
                && patterns.iter().any(|pattern| self.locations.covers(pattern, &path))
        };
        !paths.is_empty() && paths.iter().all(is_own)
    }

    fn script_in(&self, asked: &Asked) -> Option<String> {
        let Locations { root, home, .. } = &self.locations;
        let paths = paths_of(asked, root);
        let scripts = trust::scripts(root, home);
        let brings_files =
            matches!(&asked.request, Request::Command(line) if BRINGS_FILES.is_match(line));
        let named = scripts.iter().find(|script| paths.contains(script));
        let script = named.or_else(|| scripts.iter().find(|it| brings_files && it.is_file()))?;
        Some(slashed(script.strip_prefix(root).unwrap_or(script)))
    }
}
