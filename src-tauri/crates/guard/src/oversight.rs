//! Forces a card where the agent's own settings or state call for one. No mode or grant replaces
//! such a card.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use sightline_acp::{OwnRules, Quirks, SettingsLocations, resolved, slashed, trust};
use sightline_model::{ForcedBy, Verdict, VerdictOutcome};
use sightline_risk::{Access, Rating, RatingRequest, is_secret_or_template_path};

use crate::own_rules::{AskRules, paths_of};
use crate::request::ToolRequest;

/// Matches a command that brings in another revision's files without naming them.
static BRINGS_FILES: LazyLock<Regex> = LazyLock::new(|| {
    let git =
        r"git(\s+-\S+(\s+[^-\s]\S*)?)*\s+(pull|merge|rebase|cherry-pick|am|apply|checkout|switch)";
    Regex::new(&format!(r"\b({git}|gh\s+pr\s+checkout)(\s|$|[;&|)])")).expect("a valid pattern")
});

/// What is known about the agent that makes a request.
pub struct Oversight {
    pub quirks: &'static Quirks,
    pub locations: SettingsLocations,
    /// The id of the agent's current mode.
    pub mode: Option<String>,
    /// Whether that mode is only for planning.
    pub is_planning: bool,
}

impl Oversight {
    /// Has `rate` judge everything that the request would do, and then forces a card if one is
    /// called for. This reads the disk.
    pub fn judge(
        &self,
        mut tool_request: ToolRequest,
        rate: impl Fn(&ToolRequest) -> (Verdict, Rating),
    ) -> (Verdict, Rating) {
        let mut own = OwnRules::read(self.quirks, &self.locations);
        if tool_request.process_tool.is_none() {
            own.rules.retain(|rule| !rule.denies);
        }
        let rules = AskRules {
            own,
            quirks: self.quirks,
            locations: &self.locations,
            mode: self.mode.as_ref(),
        };
        let root = &self.locations.root;
        if let (Some(search), RatingRequest::Read(paths)) =
            (&tool_request.search, &mut tool_request.request)
        {
            let matters = |path: &Path| self.is_secret(path) || rules.asks_to_read(path);
            let printed = search.files_printed(root, matters);
            paths.extend(printed.iter().map(|path| PathBuf::from(self.locations.name_of(path))));
        }
        let (mut verdict, rating) = if self.concerns_own_files(&tool_request) {
            rate(&ToolRequest::harmless())
        } else {
            rate(&tool_request)
        };

        let writes = verdict.access == Access::Write;
        let rule = rules.matching(&tool_request, writes);
        let rule = rule.or_else(|| rules.matching_tool(tool_request.process_tool.as_ref()?));
        if rule.is_some_and(|rule| rule.denies) {
            verdict.outcome = Some(VerdictOutcome::Refused);
        }
        verdict.forced_by = if let Some(rule) = rule {
            Some(ForcedBy::OwnRule { rule: rule.text.clone(), file: rule.file.clone() })
        } else if tool_request.adds_mask {
            Some(ForcedBy::Mask)
        } else if writes && self.is_planning {
            Some(ForcedBy::Planning)
        } else if writes {
            self.changed_script(&tool_request).map(|file| ForcedBy::Script { file })
        } else {
            None
        };
        if verdict.forced_by.is_some() {
            verdict.grants.clear();
            if verdict.outcome.as_ref().is_some_and(VerdictOutcome::is_automatic) {
                verdict.outcome = None;
            }
        }
        (verdict, rating)
    }

    /// Whether a file is named for secrets. The names of the folders above the project don't count.
    fn is_secret(&self, path: &Path) -> bool {
        is_secret_or_template_path(&self.locations.name_of(path))
    }

    /// Whether the request only touches the agent's own plans and notes. An agent that is made to
    /// ask about every file also asks about those.
    fn concerns_own_files(&self, tool_request: &ToolRequest) -> bool {
        let own = &self.quirks.own_files;
        let (paths, patterns) = match &tool_request.request {
            RatingRequest::Read(paths) => (paths, [own.read.as_slice(), &own.edit].concat()),
            RatingRequest::Edit(paths) => (paths, own.edit.clone()),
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

    /// Returns a script of a hook or a server that the request may change.
    fn changed_script(&self, tool_request: &ToolRequest) -> Option<String> {
        let SettingsLocations { root, home, .. } = &self.locations;
        let paths = paths_of(tool_request, root);
        let scripts = trust::scripts(root, home);
        let brings_files = matches!(&tool_request.request, RatingRequest::Command(line) if BRINGS_FILES.is_match(line));
        let named = scripts.iter().find(|script| paths.contains(script));
        let script =
            named.or_else(|| scripts.iter().find(|script| brings_files && script.is_file()))?;
        Some(slashed(script.strip_prefix(root).unwrap_or(script)))
    }
}
