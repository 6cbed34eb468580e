//! Works out the policy that is in force in a project: its file as far as the user has accepted
//! that, together with its main checkout's if it is a worktree.

use std::path::Path;

use rusqlite::Connection;
use serde::Serialize;
use serde_json::json;
use sightline_files::DataFolder;
use sightline_locale::Phrase;
use sightline_model::{ErrorInfo, GuardMode, ProjectId, Result};
use sightline_risk::{Loosening, Policy, SandboxRule};
use sightline_store as store;
use ts_rs::TS;

use crate::project_file::ProjectFile;

/// What the UI shows of a project's guardrails.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Guardrails {
    pub mode: GuardMode,
    pub environments: Vec<String>,
    /// The error in the project file. Until it is mended, the earlier rules apply and nothing
    /// passes without a card.
    pub broken: Option<ErrorInfo>,
    /// Whether the broken file is that of this worktree's main checkout.
    pub broken_in_main: bool,
    /// What the file would loosen if the user accepted it, each in words.
    pub loosenings: Vec<Phrase>,
    /// The file's digest, so that the user accepts only the version that was shown.
    pub version: String,
}

/// The policy of one folder, with the file that it came from.
struct FolderPolicy {
    policy: Policy,
    loosenings: Vec<Loosening>,
    file: Result<ProjectFile>,
}

impl FolderPolicy {
    /// Compares the file with the stored policy. Whatever tightens is stored at once, so that
    /// taking it out again needs the user's acceptance.
    fn update(db: &Connection, project: ProjectId, file: Result<ProjectFile>) -> Result<Self> {
        let before = store::guardrails::get(db, project)?.1;
        let Ok(ProjectFile { policy: written, .. }) = &file else {
            return Ok(Self { policy: before, loosenings: Vec::new(), file });
        };
        let loosenings = written.loosenings(&before);
        let policy = if loosenings.is_empty() {
            written.clone()
        } else {
            Policy::in_force(&before, written)
        };
        if policy != before {
            store::guardrails::set_policy(db, project, &policy)?;
        }
        Ok(Self { policy, loosenings, file })
    }

    /// Adds the policy of a worktree's main checkout.
    ///
    /// A worktree's file is mostly a copy of its main checkout's. The user isn't asked about a
    /// loosening that the main checkout has already settled, because accepting it would make no
    /// difference.
    fn join(&mut self, main: &Self) {
        let nothing = Policy::default();
        let mut settled = main.policy.loosenings(&nothing);
        settled.retain(|accepted| !main.loosenings.contains(accepted));
        settled.extend(nothing.loosenings(&main.policy));
        self.loosenings.retain(|loosening| !settled.contains(loosening));
        let written = self.file.as_ref().map_or(&self.policy, |file| &file.policy);
        self.policy = main.policy.clone().with_worktree(self.policy.clone(), written);
    }
}

/// Adds the rules of the main checkout to `own`, if `root` is a worktree. Nothing is stored, so the
/// command line can use this.
pub fn with_main_checkout(
    data: &DataFolder,
    root: &Path,
    own: Policy,
    written: &Policy,
) -> Result<Policy> {
    let main = store::read(data, |db| {
        let Some(project) = store::projects::find(db, root)? else { return Ok(None) };
        let main = store::worktrees::main_of(db, project)?;
        let accepted = store::guardrails::get(db, main.id)?.1;
        Ok((main.id != project).then_some((main, accepted)))
    });
    let Ok(Some(Some((main, accepted)))) = main else { return Ok(own) };
    let file = ProjectFile::read(main.root())?;
    Ok(Policy::in_force(&accepted, &file.policy).with_worktree(own, written))
}

/// Returns the policy in force and what the UI shows of it, and stores whatever has tightened.
/// `main` is the main checkout's project and file, if the project is a worktree.
pub(crate) fn update_policy(
    db: &Connection,
    project: ProjectId,
    file: Result<ProjectFile>,
    main: Option<(ProjectId, Result<ProjectFile>)>,
) -> Result<(Policy, Guardrails)> {
    let mode = store::guardrails::get(db, project)?.0;
    let mut shown = Guardrails { mode, ..Guardrails::default() };
    let mut own = FolderPolicy::update(db, project, file)?;
    if let Some((main, file)) = main {
        let main = FolderPolicy::update(db, main, file)?;
        own.join(&main);
        shown.broken_in_main = main.file.is_err() && own.file.is_ok();
        shown.broken = main.file.err().map(ErrorInfo::from);
    }
    let FolderPolicy { policy, loosenings, file } = own;
    match file {
        Ok(file) => shown.version = file.version,
        Err(error) => shown.broken = Some(error.into()),
    }
    shown.loosenings = loosenings.iter().map(phrase_for).collect();
    shown.environments =
        policy.environments().iter().map(|environment| environment.id.clone()).collect();
    Ok((policy, shown))
}

fn phrase_for(loosening: &Loosening) -> Phrase {
    let (message, subject, level) = match loosening {
        Loosening::RuleAdded { rule } => ("rule-added", &rule.pattern, json!(rule.risk)),
        Loosening::RuleRemoved { rule } => ("rule-removed", &rule.pattern, json!("")),
        Loosening::TierLowered { id, to, .. } => ("tier-lowered", id, json!(to)),
        Loosening::TargetAdded { target, tier } => ("target-added", target, json!(tier)),
        Loosening::TargetRemoved { target, tier } => ("target-removed", target, json!(tier)),
        Loosening::Sandbox { rule } => return phrase_for_sandbox(rule),
    };
    let level = level.as_str().unwrap_or_default();
    Phrase::new(format!("loosening-{message}")).with("subject", subject).with("level", level)
}

/// Words a value that widens the sandbox as added, and one that tightens it as removed.
fn phrase_for_sandbox(rule: &SandboxRule) -> Phrase {
    let (message, subject) = match rule {
        SandboxRule::Enabled(true) => ("optional", ""),
        SandboxRule::Enabled(false) => ("off", ""),
        SandboxRule::Host(host) => ("host", host.as_str()),
        SandboxRule::Writable(path) => ("writable", path.as_str()),
        SandboxRule::Hidden(item) | SandboxRule::Visible(item) => ("visible", item.as_str()),
    };
    Phrase::new(format!("loosening-sandbox-{message}")).with("subject", subject)
}
