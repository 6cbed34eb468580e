//! The catalogue's description of the settings that make an agent run or allow something unasked.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::catalogue::pattern::CataloguePattern;
use crate::settings_files::reading::{MAX_FILE_BYTES, decode, parse, read_bytes, values_at};

/// Some files of settings, and the parts of them that matter.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ProjectFiles {
    /// The files' paths, from the project or a folder above it. A component can begin with `*`.
    pub files: Vec<String>,
    /// The keys that matter, as dotted paths into a file's JSON or TOML in which `*` is any key.
    #[serde(default)]
    keys: BTreeMap<FindingKind, Vec<String>>,
    /// Set if a file matters as a whole, and isn't parsed.
    whole: Option<FindingKind>,
    /// With `whole`, only the matching parts of a file matter. With `keys`, only matching values do.
    matching: Option<CataloguePattern>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    Hook,
    Server,
    Program,
    /// A file of the project that a hook, a server or a program runs.
    Script,
    Allow,
    Setting,
    /// A file that Sightline can't parse, though an agent may.
    Unreadable,
}

/// One thing that a file sets up.
pub(crate) struct FoundSetting {
    pub kind: FindingKind,
    /// The setting's dotted path, which is empty if the whole file is meant.
    pub key: String,
    pub text: String,
}

impl ProjectFiles {
    /// Reads the file at `path`, and returns the parts of it that matter.
    pub fn read(&self, path: &Path) -> Vec<FoundSetting> {
        let bytes = read_bytes(path);
        let text = decode(&bytes);
        // A file that is too long is shown by its start, as one that can't be read.
        if bytes.len() == MAX_FILE_BYTES {
            return whole_file(FindingKind::Unreadable, &text);
        }
        if text.trim().is_empty() {
            return Vec::new();
        }
        if let Some(kind) = self.whole {
            let Some(CataloguePattern(pattern)) = &self.matching else {
                return whole_file(kind, &text);
            };
            let parts: Vec<_> = pattern.find_iter(&text).map(|part| part.as_str()).collect();
            return if parts.is_empty() { Vec::new() } else { whole_file(kind, &parts.join("\n")) };
        }
        match parse(&text, path.extension().is_some_and(|extension| extension == "toml")) {
            Some(settings) => self.read_keys(&settings),
            None => whole_file(FindingKind::Unreadable, &text),
        }
    }

    fn read_keys(&self, settings: &Value) -> Vec<FoundSetting> {
        let mut found = Vec::new();
        for (kind, paths) in &self.keys {
            for (key, value) in paths.iter().flat_map(|path| values_at(settings, path)) {
                let text =
                    format!("{value:#}").lines().map(str::trim).collect::<Vec<_>>().join(" ");
                let is_empty = ["null", "false", "[]", "{}", "\"\""].contains(&text.as_str());
                if !is_empty && self.matching.as_ref().is_none_or(|it| it.0.is_match(&text)) {
                    found.push(FoundSetting { kind: *kind, key, text });
                }
            }
        }
        found
    }
}

fn whole_file(kind: FindingKind, text: &str) -> Vec<FoundSetting> {
    vec![FoundSetting { kind, key: String::new(), text: text.trim().to_owned() }]
}
