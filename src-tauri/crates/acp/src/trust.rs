//! What a project's folder holds that an agent would act on as it starts. The user sees each such
//! thing once, before any agent starts there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_model::{Error, Project, Result};
use sightline_store::{self as store, Store};
use sightline_support::{blocking, sha256_hex};
use ts_rs::TS;

use crate::catalogue::{CATALOGUE, Pattern};
use crate::locations::{MAX_FILE_BYTES, decoded, expand, read_bytes, slashed};
use crate::scripts::Script;

const SHOWN_CHARACTERS: usize = 20_000;

/// An entry of the catalogue.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ProjectFiles {
    /// In the project or a folder above it. A part can begin with `*`.
    pub files: Vec<String>,
    /// Dotted paths into the file's JSON or TOML, in which `*` is any key.
    #[serde(default)]
    keys: BTreeMap<FindingKind, Vec<String>>,
    /// The file counts as it is.
    whole: Option<FindingKind>,
    /// Of a whole file only this part counts; of keys, only a value that has it.
    matching: Option<Pattern>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    Hook,
    Server,
    Program,
    /// A file of the project that one of the others runs.
    Script,
    Allow,
    Setting,
    /// An agent may make more of the file than we can.
    Unreadable,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Finding {
    /// Changes with what it says.
    pub id: String,
    pub kind: FindingKind,
    /// The id of the agent that it is for.
    pub agent: String,
    /// Relative to the project.
    pub file: String,
    pub key: String,
    pub text: String,
    /// `text` is only its start.
    pub cut: bool,
}

/// What the user has yet to see and accept.
pub async fn pending(store: &Store, project: &Project, home: &Path) -> Result<Vec<Finding>> {
    let (id, root, home) = (project.id, project.root().to_owned(), home.to_owned());
    let mut findings = blocking(move || Scan::of(&root, &home).findings).await;
    if !findings.is_empty() {
        let trusted = store.run(move |db| store::projects::trusted(db, id)).await?;
        findings.retain(|finding| !trusted.contains(&finding.id));
    }
    Ok(findings)
}

pub async fn check(store: &Store, project: &Project, home: &Path) -> Result<()> {
    match pending(store, project, home).await?.is_empty() {
        true => Ok(()),
        false => Err(Error::ProjectUntrusted { path: project.root().display().to_string() }),
    }
}

/// Gives the scripts that an agent may run unasked, and those that it would if they existed.
pub fn scripts(root: &Path, home: &Path) -> Vec<PathBuf> {
    Scan::of(root, home).scripts
}

#[derive(Default)]
struct Scan {
    findings: Vec<Finding>,
    scripts: Vec<PathBuf>,
}

impl Scan {
    fn of(root: &Path, home: &Path) -> Self {
        let home = dunce::canonicalize(home).unwrap_or_else(|_| home.to_owned());
        let mut scan = Self::default();
        for folder in root.ancestors().filter(|folder| *folder != home) {
            scan.look_in(folder, root, false);
        }
        if root != home {
            scan.look_in(&home, root, true);
        }
        scan.findings.sort_by(|a, b| (a.kind, &a.file, &a.key).cmp(&(b.kind, &b.file, &b.key)));
        scan.findings.dedup_by(|a, b| a.id == b.id && a.kind == b.kind);
        scan
    }

    /// The settings in the home folder are the user's own, but a script that they run may be the project's.
    fn look_in(&mut self, folder: &Path, root: &Path, is_home: bool) {
        for agent in &CATALOGUE.agents {
            for entry in &agent.project {
                for path in entry.files.iter().flat_map(|pattern| expand(folder, pattern)) {
                    for (kind, key, text) in entry.read(&path) {
                        if kind != FindingKind::Allow && kind != FindingKind::Unreadable {
                            let top = if is_home { root } else { folder };
                            let beside = path.parent().unwrap_or(folder);
                            for script in
                                crate::scripts::run_by(&text, !key.is_empty(), beside, root, top)
                            {
                                self.add_script(script, &agent.id, root);
                            }
                        }
                        if !is_home {
                            let file = relative(&path, root);
                            self.findings
                                .push(Finding::new(kind, &agent.id, file, key, &text, &text));
                        }
                    }
                }
            }
        }
    }

    fn add_script(&mut self, script: Script, agent: &str, root: &Path) {
        let Script { path, key, text, version } = script;
        if let Some(text) = text {
            let file = relative(&path, root);
            self.findings.push(Finding::new(
                FindingKind::Script,
                agent,
                file,
                key,
                &text,
                &version,
            ));
        }
        self.scripts.push(path);
    }
}

fn relative(path: &Path, root: &Path) -> String {
    let mut folders = root.ancestors().enumerate();
    let found = folders.find_map(|(depth, folder)| Some((depth, path.strip_prefix(folder).ok()?)));
    let (depth, below) = found.unwrap_or((0, path));
    "../".repeat(depth) + &slashed(below)
}

impl Finding {
    fn new(
        kind: FindingKind,
        agent: &str,
        file: String,
        key: String,
        text: &str,
        version: &str,
    ) -> Self {
        let id = sha256_hex(serde_json::json!([file, key, version]).to_string().as_bytes());
        let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
        let cut = shown.len() < text.len();
        Self { id, kind, agent: agent.to_owned(), file, key, text: shown, cut }
    }
}

impl ProjectFiles {
    /// Gives the kind, the key and the text of each thing that the file sets up.
    pub fn read(&self, path: &Path) -> Vec<(FindingKind, String, String)> {
        let bytes = read_bytes(path);
        let text = decoded(&bytes);
        let whole = |kind, text: &str| vec![(kind, String::new(), text.trim().to_owned())];
        // A longer file is shown by its start, as one that can't be read.
        if bytes.len() == MAX_FILE_BYTES {
            return whole(FindingKind::Unreadable, &text);
        }
        if text.trim().is_empty() {
            return Vec::new();
        }
        match (self.whole, &self.matching) {
            (Some(kind), None) => return whole(kind, &text),
            (Some(kind), Some(Pattern(part))) => {
                let parts: Vec<_> = part.find_iter(&text).map(|it| it.as_str()).collect();
                return if parts.is_empty() { Vec::new() } else { whole(kind, &parts.join("\n")) };
            }
            (None, _) => {}
        }

        let parsed: Option<Value> = match path.extension().is_some_and(|it| it == "toml") {
            true => toml::from_str(&text).ok(),
            false => crate::shallow::json5(&text),
        };
        let Some(parsed) = parsed else { return whole(FindingKind::Unreadable, &text) };
        let mut found = Vec::new();
        for (kind, paths) in &self.keys {
            for (key, value) in paths.iter().flat_map(|path| values_at(&parsed, path)) {
                let text =
                    format!("{value:#}").lines().map(str::trim).collect::<Vec<_>>().join(" ");
                let says_nothing = ["null", "false", "[]", "{}", "\"\""].contains(&text.as_str());
                if !says_nothing && self.matching.as_ref().is_none_or(|it| it.0.is_match(&text)) {
                    found.push((*kind, key, text));
                }
            }
        }
        found
    }
}

pub(crate) fn values_at<'v>(top: &'v Value, path: &str) -> Vec<(String, &'v Value)> {
    path.split('.').fold(vec![(String::new(), top)], |reached, wanted| {
        let members = reached.into_iter().flat_map(|(above, value)| {
            let members = value.as_object().into_iter().flatten();
            let joint = if above.is_empty() { "" } else { "." };
            members
                .filter(move |(key, _)| wanted == "*" || *key == wanted)
                .map(move |(key, value)| (format!("{above}{joint}{key}"), value))
        });
        members.collect()
    })
}
