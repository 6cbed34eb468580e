//! Joins what the settings, the project's file, its switch and the grants say about the sandbox.

use std::path::Path;

use serde::Serialize;
use sightline_files::DataFolder;
use sightline_model::{Grant, GrantKind, Result, ThreadId};
use sightline_risk::{Policy, SandboxRule};
use sightline_settings::{HostPattern, SandboxItem, SandboxSettings, Settings, parse_sandbox_path};
use sightline_store as store;
use ts_rs::TS;

use crate::policy::with_main_checkout;
use crate::project_file::ProjectFile;

/// The sandbox that one thread is to have.
#[derive(Debug, Clone, Default)]
pub struct SandboxRules {
    /// What an agent starts with. Of the hosts, this has only those in the user's settings.
    pub settings: SandboxSettings,
    /// The hosts of the project's file. Like the granted ones, they are checked at each connection.
    pub project_hosts: Vec<HostPattern>,
    /// Whether the project's file keeps the sandbox on.
    pub is_required: bool,
    pub allowed: Vec<Allowance>,
}

/// Something that the sandbox lets through, and who has said so.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Allowance {
    pub kind: GrantKind,
    pub target: String,
    pub source: AllowanceSource,
    /// The grant to revoke, if it is one.
    pub grant: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum AllowanceSource {
    Agent,
    Settings,
    ProjectFile,
    Project,
    Chat,
}

impl SandboxRules {
    /// `switch` is the project's, and `policy` is the one in force.
    pub(crate) fn new<'a>(
        users: &SandboxSettings,
        switch: Option<bool>,
        policy: &Policy,
        grants: impl Iterator<Item = &'a Grant>,
    ) -> Self {
        let has = |enabled| policy.sandbox().contains(&SandboxRule::Enabled(enabled));
        let chosen = switch.or(has(false).then_some(false)).or(users.enabled);
        // A project's file can't turn a sandbox on that is off on this platform by default.
        let enabled = chosen.filter(|enabled| *enabled || !has(true));
        let settings = SandboxSettings { enabled, ..users.clone() };
        let mut rules = Self { settings, is_required: has(true), ..Self::default() };

        let hosts = users.hosts.iter().map(|host| (GrantKind::Host, host.to_string()));
        let writable = users.writable.iter().map(|path| (GrantKind::Write, path.clone()));
        let visible = users.visible.iter().map(|item| (GrantKind::Read, item.to_string()));
        for (kind, target) in hosts.chain(writable).chain(visible) {
            let source = AllowanceSource::Settings;
            rules.allowed.push(Allowance { kind, target, source, grant: None });
        }
        for rule in policy.sandbox() {
            let (kind, target) = match rule {
                SandboxRule::Enabled(_) => continue,
                SandboxRule::Hidden(text) => {
                    let item = SandboxItem::parse(text);
                    rules.settings.hidden.push(item.unwrap_or(SandboxItem::Path(text.clone())));
                    continue;
                }
                SandboxRule::Host(text) => {
                    let Some(pattern) = HostPattern::parse(text) else { continue };
                    rules.project_hosts.push(pattern);
                    (GrantKind::Host, text)
                }
                SandboxRule::Writable(text) => (GrantKind::Write, text),
                SandboxRule::Visible(text) => (GrantKind::Read, text),
            };
            rules.allow(kind, target, AllowanceSource::ProjectFile, None);
        }
        for grant in grants.filter(|grant| grant.kind != GrantKind::Request) {
            let source = if grant.thread.is_some() {
                AllowanceSource::Chat
            } else {
                AllowanceSource::Project
            };
            rules.allow(grant.kind, &grant.pattern, source, Some(grant.id));
        }
        rules
    }

    fn allow(
        &mut self,
        kind: GrantKind,
        target: &str,
        source: AllowanceSource,
        grant: Option<i64>,
    ) {
        match kind {
            GrantKind::Write => self.settings.writable.extend(parse_sandbox_path(target)),
            GrantKind::Read => self.settings.visible.extend(SandboxItem::parse(target)),
            GrantKind::Request | GrantKind::Outside | GrantKind::Host => {}
        }
        self.allowed.push(Allowance { kind, target: target.to_owned(), source, grant });
    }

    /// Whether the user has let the sandbox reach any host.
    pub(crate) fn allows_hosts(&self) -> bool {
        self.allowed.iter().any(|allowance| allowance.kind == GrantKind::Host)
    }
}

/// The settings with which a new chat's commands would run in the project at `root`. Nothing is
/// stored, so the command line can use this. It blocks.
pub fn sandbox_settings_of(data: &DataFolder, root: &Path) -> Result<SandboxSettings> {
    let file = ProjectFile::read(root)?;
    let stored = store::read(data, |db| {
        let Some(project) = store::projects::find(db, root)? else { return Ok(None) };
        let main = store::worktrees::main_of(db, project)?.id;
        let grants = store::guardrails::grants(db, Some((project, &ThreadId::random())))?;
        let accepted = store::guardrails::get(db, project)?.1;
        Ok(Some((accepted, store::guardrails::sandbox_switch(db, main)?, grants)))
    });
    // Where the database can't be read, only what tightens applies.
    let (accepted, switch, grants) = stored.ok().flatten().flatten().unwrap_or_default();
    let policy = Policy::in_force(&accepted, &file.policy);
    let policy = with_main_checkout(data, root, policy, &file.policy)?;
    let users = Settings::load(&data.settings()).sandbox;
    let SandboxRules { mut settings, project_hosts, .. } =
        SandboxRules::new(&users, switch, &policy, grants.iter());
    let granted = grants.iter().filter(|grant| grant.kind == GrantKind::Host);
    settings.hosts.extend(granted.filter_map(|grant| HostPattern::parse(&grant.pattern)));
    settings.hosts.extend(project_hosts);
    Ok(settings)
}
