//! Rates a request for permission, and decides whether it passes, is refused, or becomes a card.

use std::path::{Path, PathBuf};

use sightline_files::DataFolder;
use sightline_model::{
    Grant, GrantKind, GuardMode, Project, Result, ThreadId, ThreadSubject, Verdict, VerdictOutcome,
};
use sightline_risk::{
    Containment, Coverage, Level, Policy, Rating, RatingContext, RatingRequest, Tier, rate,
};
use sightline_settings::{SandboxSettings, Settings};
use sightline_store::{self as store, Store};
use sightline_support::blocking;

use crate::passage::{Passage, SandboxedAgent};
use crate::policy::{Guardrails, update_policy};
use crate::project_file::ProjectFile;
use crate::request::ToolRequest;
use crate::sandbox::SandboxRules;

/// Says whether a sandbox hides or masks every one of some files. It may block.
pub type Concealment = Box<dyn Fn(&[PathBuf]) -> bool + Send + Sync>;

/// Everything that one thread's requests are judged by.
#[derive(Default)]
pub struct Rules {
    pub shown: Guardrails,
    pub policy: Policy,
    /// The user's roles, from the settings.
    pub roles: Vec<String>,
    /// The grants that apply to the thread.
    pub grants: Vec<Grant>,
    /// The user's `[sandbox]` section.
    pub sandbox_settings: SandboxSettings,
    pub sandbox_switch: Option<bool>,
    /// Set only while the thread's agent runs in a proven sandbox. Loading leaves it unset.
    pub sandboxed: Option<SandboxedAgent>,
    pub conceals: Option<Concealment>,
}

impl Rules {
    /// Loads the current rules. A worktree has those of its main checkout, with its own on top.
    pub async fn load(
        store: &Store,
        data: &DataFolder,
        project: &Project,
        thread: &ThreadId,
    ) -> Result<Self> {
        let root = project.root().to_owned();
        let project = project.id;
        let main = store.run(move |db| store::worktrees::main_of(db, project)).await?;
        let settings = data.settings();
        let main_id = main.id;
        let (file, main, settings) = blocking(move || {
            let main = (main.id != project).then(|| (main.id, ProjectFile::read(main.root())));
            (ProjectFile::read(&root), main, Settings::load(&settings))
        })
        .await;
        let thread = thread.clone();
        let read = move |db: &_| {
            let (policy, shown) = update_policy(db, project, file, main)?;
            let grants = store::guardrails::grants(db, Some((project, &thread)))?;
            Ok(Self {
                shown,
                policy,
                roles: settings.roles,
                grants,
                sandbox_settings: settings.sandbox,
                sandbox_switch: store::guardrails::sandbox_switch(db, main_id)?,
                sandboxed: None,
                conceals: None,
            })
        };
        store.run(read).await
    }

    /// Returns the stricter of the chat's two environments, and its tier. A chat with neither is in
    /// the tier dev.
    pub fn environment_of<'s>(&self, subject: &'s ThreadSubject) -> (Option<&'s String>, Tier) {
        let strictest = subject.environments().rev().max_by_key(|id| self.policy.tier_of(id));
        (strictest, strictest.map_or(Tier::Dev, |id| self.policy.tier_of(id)))
    }

    pub fn sandbox(&self, production: bool) -> SandboxRules {
        let grants = self.usable_grants(production);
        SandboxRules::new(&self.sandbox_settings, self.sandbox_switch, &self.policy, grants)
    }

    /// In production only the grants that expire apply.
    fn usable_grants(&self, production: bool) -> impl Iterator<Item = &Grant> {
        self.grants.iter().filter(move |grant| grant.expires.is_some() || !production)
    }

    /// Rates a request. A verdict without an outcome means that the user must be asked. This reads
    /// the disk.
    pub fn judge(
        &self,
        tool_request: &ToolRequest,
        subject: &ThreadSubject,
        root: &Path,
        home: &Path,
        coverage: &dyn Coverage,
    ) -> (Verdict, Rating) {
        let (environment, tier) = self.environment_of(subject);
        let cwd = root.join(tool_request.folder.as_deref().unwrap_or_default());
        let place = RatingContext { root: root.to_owned(), cwd, home: home.to_owned(), tier };
        let rate = |request| rate(request, &place, &self.policy, coverage);
        let mut rating = rate(&tool_request.request);
        for other in tool_request.other_readings.iter().map(rate) {
            let cannot_pass = other.asks_in_every_mode && other.suggested_grants().is_empty();
            if cannot_pass && rating.level < Level::Dangerous {
                let replaced = std::mem::replace(&mut rating, other);
                rating.tier = rating.tier.max(replaced.tier);
                rating.roles.extend(replaced.roles);
                rating.rules.extend(replaced.rules);
            }
        }

        let production = tier.max(rating.tier) == Tier::Prod;
        let environment =
            if rating.tier > tier { self.environment_in(rating.tier) } else { environment };
        let named =
            self.policy.environment_targeted_by(&tool_request.text(), tier.max(rating.tier));
        let environment = named.map(|named| &named.id).or(environment);
        let missing_roles: Vec<_> =
            rating.roles.iter().filter(|role| !self.roles.contains(role)).cloned().collect();
        let may_pass = self.shown.broken.is_none() && !tool_request.requests_unsandboxed;
        let passage = self.sandboxed.and_then(|agent| agent.passage(tool_request, &rating));
        match passage {
            Some(Passage::LineLeaves) => rating.move_line_outside(),
            Some(Passage::CommandsLeave) => rating.move_commands_outside(),
            Some(Passage::Inside) | None => {}
        }
        let outcome = if !missing_roles.is_empty() {
            Some(VerdictOutcome::Refused)
        } else if may_pass {
            self.automatic_outcome(&tool_request.request, &rating, production, passage)
        } else {
            None
        };
        let verdict = Verdict {
            level: rating.level,
            access: rating.access,
            reason: rating.reason.clone(),
            environment: environment.cloned(),
            production,
            // Leaving the agent's own sandbox means little inside Sightline's.
            lifts_sandbox: tool_request.requests_unsandboxed
                || tool_request.lifts_sandbox && passage.is_none(),
            sandbox: passage.map(Passage::side),
            grants: if may_pass { rating.suggested_grants() } else { Vec::new() },
            alternatives: rating.rules.iter().flat_map(|rule| rule.alternatives.clone()).collect(),
            outcome,
            missing_roles,
            forced_by: None,
        };
        (verdict, rating)
    }

    /// Returns the environment to name when a target has raised a request to `tier`: the only one
    /// of that tier that has targets, or else the first of that tier.
    fn environment_in(&self, tier: Tier) -> Option<&String> {
        let of_tier =
            || self.policy.environments().iter().filter(|environment| environment.tier == tier);
        let with_targets: Vec<_> =
            of_tier().filter(|environment| !environment.targets.is_empty()).collect();
        match with_targets[..] {
            [only] => Some(&only.id),
            _ => of_tier().next().map(|first| &first.id),
        }
    }

    /// Returns what lets a request pass without a card: its rating, the mode, the sandbox or
    /// grants. In production the mode is Ask first. Only a grant opens the way out.
    fn automatic_outcome(
        &self,
        request: &RatingRequest,
        rating: &Rating,
        production: bool,
        passage: Option<Passage>,
    ) -> Option<VerdictOutcome> {
        let mode = if production { GuardMode::AskFirst } else { self.shown.mode };
        let by_grants = |kind| self.covering_grants(kind, request, rating, production);
        match (passage, rating.level, mode) {
            (_, Level::Dangerous, _) => None,
            (Some(Passage::LineLeaves), ..) => by_grants(GrantKind::Outside),
            (Some(Passage::CommandsLeave), ..) => {
                let rest = &rating.split.as_ref()?.rest;
                self.automatic_outcome(request, rest, production, Some(Passage::Inside))?;
                by_grants(GrantKind::Outside)
            }
            (_, Level::Safe, _) => Some(VerdictOutcome::Safe),
            (.., GuardMode::EditFreely) if rating.only_edits_project => {
                Some(VerdictOutcome::Mode { mode })
            }
            (.., GuardMode::OnlyDangerous) if !rating.asks_in_every_mode => {
                Some(VerdictOutcome::Mode { mode })
            }
            (Some(Passage::Inside), _, GuardMode::EditFreely | GuardMode::OnlyDangerous)
                if self.is_contained(rating) =>
            {
                Some(VerdictOutcome::Sandbox)
            }
            _ => by_grants(GrantKind::Request),
        }
    }

    /// Undo can't take back a change to another system, and a host that is allowed raises no card.
    fn is_contained(&self, rating: &Rating) -> bool {
        let is_bounded = match rating.containment {
            Containment::Contained => true,
            Containment::UnlessConnected => !self.sandbox(false).allows_hosts(),
            Containment::Uncontained => false,
        };
        let secrets = &rating.secret_files;
        is_bounded && (secrets.is_empty() || self.conceals.as_ref().is_some_and(|it| it(secrets)))
    }

    fn covering_grants(
        &self,
        kind: GrantKind,
        request: &RatingRequest,
        rating: &Rating,
        production: bool,
    ) -> Option<VerdictOutcome> {
        let usable = self.usable_grants(production).filter(|grant| grant.kind == kind);
        let mut patterns: Vec<_> = usable.map(|grant| respelled(&grant.pattern, request)).collect();
        if !rating.is_covered_by(&patterns) {
            return None;
        }
        // The outcome names only the grants that were needed.
        for index in (0..patterns.len()).rev() {
            let pattern = patterns.remove(index);
            if !rating.is_covered_by(&patterns) {
                patterns.insert(index, pattern);
            }
        }
        Some(VerdictOutcome::Grant { patterns })
    }
}

/// Spells a grant that names a server's tools as an agent does, such as `mcp__shop__order`, as the
/// gateway does if `request` is for that server: `shop/order`.
fn respelled(pattern: &str, request: &RatingRequest) -> String {
    if let RatingRequest::Tool { name, .. } = request
        && let Some((server, tool)) = name.split_once('/')
    {
        if let Some(rest) = pattern.strip_prefix(&format!("mcp__{server}__")) {
            return format!("{server}/{rest}");
        }
        if pattern == format!("{server}_{tool}") {
            return name.clone();
        }
    }
    pattern.to_owned()
}
