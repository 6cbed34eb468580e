//! What a project's folder holds that an agent would act on as it starts. The user sees each such
//! thing once, before any agent starts there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::catalogue::{CATALOGUE, Pattern};
use crate::projects::Project;
use crate::store::{self, Store};
use crate::{Error, Result, on_disk};

/// A longer file is shown by its start, as one that can't be read.
const MAX_FILE_BYTES: u64 = 1 << 20;
const SHOWN_CHARACTERS: usize = 20_000;

/// An entry of the catalogue.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ProjectFiles {
    /// In the project or a folder above it. A part can begin with `*`.
    files: Vec<String>,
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
    let mut findings = on_disk(move || scan(&root, &home)).await;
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

/// The files in the home folder are the user's own.
pub fn scan(root: &Path, home: &Path) -> Vec<Finding> {
    let home = dunce::canonicalize(home).unwrap_or_else(|_| home.to_owned());
    let mut findings: Vec<Finding> = Vec::new();
    for (depth, folder) in root.ancestors().enumerate().filter(|(_, folder)| *folder != home) {
        for agent in &CATALOGUE.agents {
            for (entry, pattern) in
                agent.project.iter().flat_map(|it| it.files.iter().map(move |file| (it, file)))
            {
                for path in expand(folder, pattern) {
                    let below = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy();
                    let file = "../".repeat(depth) + &below.replace('\\', "/");
                    findings.extend(
                        entry.read(&path).into_iter().map(|(kind, key, text)| {
                            Finding::new(kind, &agent.id, &file, key, &text)
                        }),
                    );
                }
            }
        }
    }
    findings.sort_by(|a, b| (a.kind, &a.file, &a.key).cmp(&(b.kind, &b.file, &b.key)));
    findings.dedup();
    findings
}

impl Finding {
    fn new(kind: FindingKind, agent: &str, file: &str, key: String, text: &str) -> Self {
        let id = crate::sha256_hex(serde_json::json!([file, key, text]).to_string().as_bytes());
        let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
        let cut = shown.len() < text.len();
        Self { id, kind, agent: agent.to_owned(), file: file.to_owned(), key, text: shown, cut }
    }
}

impl ProjectFiles {
    fn read(&self, path: &Path) -> Vec<(FindingKind, String, String)> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|it| it.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
        let whole = |kind, text: &str| vec![(kind, String::new(), text.trim().to_owned())];
        if read.is_ok_and(|length| length as u64 == MAX_FILE_BYTES) {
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
            false => super::shallow::json5(&text),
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

fn values_at<'v>(top: &'v Value, path: &str) -> Vec<(String, &'v Value)> {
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

/// Only regular files, because a link to a pipe would never end.
fn expand(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut paths = pattern.split('/').fold(vec![folder.to_owned()], |folders, part| {
        let Some(ending) = part.strip_prefix('*') else {
            return folders.into_iter().map(|folder| folder.join(part)).collect();
        };
        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        entries.map(|it| it.path()).filter(|it| it.to_string_lossy().ends_with(ending)).collect()
    });
    paths.retain(|path| path.is_file());
    paths
}
