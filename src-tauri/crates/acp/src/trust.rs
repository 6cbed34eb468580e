//! Finds what a project's folder holds that an agent would act on as it starts. The user sees each
//! such thing once, before any agent starts there.

use std::path::{Path, PathBuf};

use serde::Serialize;
use sightline_model::{Error, Project, Result};
use sightline_store::{self as store, Store};
use sightline_support::{blocking, sha256_hex};
use ts_rs::TS;

use crate::catalogue::known::CATALOGUE;
use crate::catalogue::project_files::{FindingKind, FoundSetting};
use crate::settings_files::paths::slashed;
use crate::settings_files::reading::expand;
use crate::settings_files::scripts::{ReferencedScript, find_referenced};

const SHOWN_CHARACTERS: usize = 20_000;

/// One thing that an agent would act on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Finding {
    /// A hash that changes when the finding does. It is stored once the user accepts the finding.
    pub id: String,
    pub kind: FindingKind,
    /// The id of the agent that would act on the finding.
    pub agent: String,
    /// The file's path, relative to the project.
    pub file: String,
    /// The setting's dotted path in the file, which is empty if the whole file is meant.
    pub key: String,
    pub text: String,
    /// The text was too long, and `text` is only its start.
    pub cut: bool,
}

impl Finding {
    /// Makes a finding whose id depends on `version`, which changes whenever the setting does.
    fn new(agent: &str, file: String, setting: FoundSetting, version: &str) -> Self {
        let FoundSetting { kind, key, text } = setting;
        let id = sha256_hex(serde_json::json!([file, key, version]).to_string().as_bytes());
        let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
        let cut = shown.len() < text.len();
        Self { id, kind, agent: agent.to_owned(), file, key, text: shown, cut }
    }
}

/// Lists the findings in a project that the user has yet to accept.
pub async fn pending(store: &Store, project: &Project, home: &Path) -> Result<Vec<Finding>> {
    let id = project.id;
    let root = project.root().to_owned();
    let home = home.to_owned();
    let mut findings = blocking(move || TrustScan::run(&root, &home).findings).await;
    if !findings.is_empty() {
        let trusted = store.run(move |db| store::projects::trusted(db, id)).await?;
        findings.retain(|finding| !trusted.contains(&finding.id));
    }
    Ok(findings)
}

/// Fails unless the user has accepted every finding in the project.
pub async fn check(store: &Store, project: &Project, home: &Path) -> Result<()> {
    if !pending(store, project, home).await?.is_empty() {
        return Err(Error::ProjectUntrusted { path: project.root().display().to_string() });
    }
    Ok(())
}

/// Lists the scripts that an agent may run unasked, and those that it would run if they existed.
/// This reads the disk.
pub fn scripts(root: &Path, home: &Path) -> Vec<PathBuf> {
    TrustScan::run(root, home).scripts
}

/// Lists the scripts below the home folder that the user's own settings have an agent run.
pub(crate) fn users_scripts(root: &Path, home: &Path) -> Vec<PathBuf> {
    let mut scan = TrustScan { root: root.to_owned(), findings: Vec::new(), scripts: Vec::new() };
    for (agent, path, mut setting) in settings_in(home) {
        setting.text = setting.text.replace("~/", &format!("{}/", home.display()));
        setting.text = setting.text.replace("$HOME/", &format!("{}/", home.display()));
        scan.add_scripts(agent, &path, &setting, home);
    }
    scan.scripts.retain(|script| script.is_file());
    scan.scripts
}

struct TrustScan {
    root: PathBuf,
    findings: Vec<Finding>,
    scripts: Vec<PathBuf>,
}

impl TrustScan {
    fn run(root: &Path, home: &Path) -> Self {
        let home = dunce::canonicalize(home).unwrap_or_else(|_| home.to_owned());
        let mut scan = Self { root: root.to_owned(), findings: Vec::new(), scripts: Vec::new() };
        for folder in root.ancestors().filter(|folder| *folder != home) {
            for (agent, path, setting) in settings_in(folder) {
                scan.add_scripts(agent, &path, &setting, folder);
                let version = setting.text.clone();
                scan.findings.push(Finding::new(agent, relative(&path, root), setting, &version));
            }
        }
        // The settings in the home folder are the user's own, but a script that they run may be the
        // project's.
        if root != home {
            for (agent, path, setting) in settings_in(&home) {
                scan.add_scripts(agent, &path, &setting, root);
            }
        }
        scan.findings.sort_by(|a, b| (a.kind, &a.file, &a.key).cmp(&(b.kind, &b.file, &b.key)));
        scan.findings.dedup_by(|a, b| a.id == b.id && a.kind == b.kind);
        scan
    }

    /// Adds the scripts below `top` that a setting in `file` runs.
    fn add_scripts(&mut self, agent: &str, file: &Path, setting: &FoundSetting, top: &Path) {
        if matches!(setting.kind, FindingKind::Allow | FindingKind::Unreadable) {
            return;
        }
        let is_command = !setting.key.is_empty();
        let folder = file.parent().unwrap_or(top);
        for script in find_referenced(&setting.text, is_command, folder, &self.root, top) {
            let ReferencedScript { path, key, text, version } = script;
            if let Some(text) = text {
                let found = FoundSetting { kind: FindingKind::Script, key, text };
                let file = relative(&path, &self.root);
                self.findings.push(Finding::new(agent, file, found, &version));
            }
            self.scripts.push(path);
        }
    }
}

/// Reads every known agent's settings in `folder`. Each comes with the agent's id and its file.
fn settings_in(folder: &Path) -> Vec<(&'static str, PathBuf, FoundSetting)> {
    let mut found = Vec::new();
    for agent in &CATALOGUE.agents {
        for entry in &agent.project {
            for path in entry.files.iter().flat_map(|pattern| expand(folder, pattern)) {
                for setting in entry.read(&path) {
                    found.push((agent.id.as_str(), path.clone(), setting));
                }
            }
        }
    }
    found
}

/// Spells `path` relative to `root`, with a `../` for each folder that it lies above it.
fn relative(path: &Path, root: &Path) -> String {
    let mut folders = root.ancestors().enumerate();
    let found = folders.find_map(|(depth, folder)| Some((depth, path.strip_prefix(folder).ok()?)));
    let (depth, below) = found.unwrap_or((0, path));
    "../".repeat(depth) + &slashed(below)
}
