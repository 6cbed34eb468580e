//! Reads and parses a file of settings, within limits.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::settings_files::bounded_json5;

/// Nothing reads further into a file of settings than this.
pub(crate) const MAX_FILE_BYTES: usize = 1 << 20;

/// Reads at most [`MAX_FILE_BYTES`], and nothing if the file can't be read.
pub(crate) fn read_bytes(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|it| it.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes));
    if read.is_ok() { bytes } else { Vec::new() }
}

/// Decodes UTF-8 leniently, without a byte order mark and with Unix line ends.
pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n")
}

pub(crate) fn read_text(path: &Path) -> String {
    decode(&read_bytes(path))
}

/// Lists the files below `folder` that match `pattern`, in which a component can hold one `*`. Only
/// regular files are listed, because reading a link to a pipe would never end.
pub(crate) fn expand(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut paths = vec![folder.to_owned()];
    for part in pattern.split('/').filter(|part| !part.is_empty()) {
        let Some((start, ending)) = part.split_once('*') else {
            paths = paths.iter().map(|folder| folder.join(part)).collect();
            continue;
        };
        let entries = paths.iter().flat_map(fs::read_dir).flatten().flatten();
        let fits = |name: &str| name.starts_with(start) && name.ends_with(ending);
        let entries = entries.filter(|entry| fits(&entry.file_name().to_string_lossy()));
        paths = entries.map(|entry| entry.path()).collect();
    }
    paths.retain(|path| path.is_file());
    paths.sort();
    paths
}

/// Parses TOML, or else JSON with comments.
pub(crate) fn parse(text: &str, is_toml: bool) -> Option<Value> {
    if is_toml { toml::from_str(text).ok() } else { bounded_json5::parse(text) }
}

/// Finds the values at a dotted path in which `*` is any key. Each comes with its own dotted path.
pub(crate) fn values_at<'v>(settings: &'v Value, path: &str) -> Vec<(String, &'v Value)> {
    let mut reached = vec![(String::new(), settings)];
    for wanted in path.split('.') {
        let mut children = Vec::new();
        for (parent_path, parent) in reached {
            let separator = if parent_path.is_empty() { "" } else { "." };
            for (key, value) in parent.as_object().into_iter().flatten() {
                if wanted == "*" || key == wanted {
                    children.push((format!("{parent_path}{separator}{key}"), value));
                }
            }
        }
        reached = children;
    }
    reached
}
