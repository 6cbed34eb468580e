//! Finds and reads the files in which an agent keeps its settings.
//!
//! The catalogue names them by patterns, in which a part can begin with `*`:
//!
//! | pattern           | is                                                           |
//! | ----------------- | ------------------------------------------------------------ |
//! | `~/a`, `/a`       | below the home folder, or absolute                           |
//! | `${NAME:-~/a}/b`  | below the folder that a variable names, or else its default  |
//! | `a`               | in the project, or above it up to the top of its repository  |
//! | `{main}/a`        | in the main checkout, if the project is a worktree           |
//! | `env:NAME`        | no file, but the value of a variable                         |

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use serde_json::Value;
use sightline_exec::Environment;
use sightline_model::from_typed;

use crate::catalogue::Agent;

/// Nothing reads further into a file of settings than this.
pub(crate) const MAX_FILE_BYTES: usize = 1 << 20;

/// Where an agent runs, which decides where it looks for its settings.
#[derive(Debug, Clone)]
pub struct Locations {
    pub root: PathBuf,
    pub home: PathBuf,
    pub environment: Environment,
    /// The agent's command line, on which the user can name more files.
    pub args: Vec<String>,
}

/// A file of settings, or a variable that holds some.
pub(crate) struct Source {
    /// The user is shown this: a path, relative if it is inside the project, or a variable's name.
    pub name: String,
    pub text: String,
}

impl Locations {
    pub fn new(agent: &Agent, environment: Environment, root: &Path, home: &Path) -> Self {
        Self { root: root.to_owned(), home: home.to_owned(), environment, args: agent.args.clone() }
    }

    /// A file that several patterns name is read once.
    pub(crate) fn sources(&self, patterns: &[String]) -> Vec<Source> {
        let mut sources = Vec::new();
        let mut seen = BTreeSet::new();
        for pattern in patterns {
            if let Some(name) = pattern.strip_prefix("env:") {
                let value = self.variable(name);
                sources.extend(value.map(|text| Source { name: name.to_owned(), text }));
                continue;
            }
            for path in self.files(pattern).into_iter().filter(|path| seen.insert(path.clone())) {
                sources.push(Source { name: self.name_of(&path), text: read_text(&path) });
            }
        }
        sources
    }

    /// The files that exist, the outermost first.
    pub(crate) fn files(&self, pattern: &str) -> Vec<PathBuf> {
        let (folders, rest) = self.split(pattern);
        folders.iter().flat_map(|folder| expand(folder, rest)).collect()
    }

    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).display().to_string()
    }

    /// Whether `path`, with its links resolved, fits the pattern. Here `*` also spans folders.
    pub fn covers(&self, pattern: &str, path: &Path) -> bool {
        let (folders, rest) = self.split(pattern);
        let fixed = rest.split('*').next().unwrap_or_default();
        let (fixed, open) = rest.split_at(fixed.rfind('/').map_or(0, |slash| slash + 1));
        folders.iter().any(|folder| {
            let below = path.strip_prefix(resolved(&folder.join(fixed)));
            below.is_ok_and(|below| sightline_risk::matches_glob(open, &slashed(below)))
        })
    }

    fn variable(&self, name: &str) -> Option<String> {
        let value = self.environment.get(name).filter(|value| !value.is_empty())?;
        Some(value.to_string_lossy().into_owned())
    }

    /// Gives the folders in which a pattern starts, and the rest of it.
    fn split<'p>(&self, pattern: &'p str) -> (Vec<PathBuf>, &'p str) {
        if let Some((inside, rest)) = pattern.strip_prefix("${").and_then(|it| it.split_once('}')) {
            let (name, default) = inside.split_once(":-").unwrap_or((inside, ""));
            let start = self.variable(name).unwrap_or_else(|| default.to_owned());
            if start.is_empty() {
                return (Vec::new(), "");
            }
            let start = self.root.join(from_typed(&start, &self.home));
            return (vec![start], rest.trim_start_matches('/'));
        }
        if let Some(rest) = pattern.strip_prefix("~/") {
            return (vec![self.home.clone()], rest);
        }
        if let Some(rest) = pattern.strip_prefix("{main}/") {
            return (Vec::from_iter(self.main_checkout()), rest);
        }
        if Path::new(pattern).has_root()
            && let Some((top, rest)) = pattern.split_once('/')
        {
            return (vec![format!("{top}/").into()], rest);
        }
        (self.project_folders(), pattern)
    }

    fn project_folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for folder in self.root.ancestors() {
            folders.insert(0, folder.to_owned());
            if folder.join(".git").exists() {
                break;
            }
        }
        folders
    }

    /// A worktree's `.git` is a file that names `MAIN/.git/worktrees/NAME`.
    fn main_checkout(&self) -> Option<PathBuf> {
        let top = self.project_folders().into_iter().next()?;
        let text = read_text(&expand(&top, ".git").pop()?);
        let private = top.join(text.strip_prefix("gitdir:")?.trim());
        let worktrees = private.parent().filter(|it| it.ends_with(".git/worktrees"))?;
        Some(worktrees.parent()?.parent()?.to_owned())
    }
}

impl Source {
    /// Reads TOML, or else JSON with comments.
    pub fn parsed(&self) -> Option<Value> {
        if self.text.trim().is_empty() {
            Some(Value::Null)
        } else if self.name.ends_with(".toml") {
            toml::from_str(&self.text).ok()
        } else {
            crate::shallow::json5(&self.text)
        }
    }
}

/// Gives at most [`MAX_FILE_BYTES`], and nothing if the file can't be read.
pub(crate) fn read_bytes(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|it| it.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes));
    if read.is_ok() { bytes } else { Vec::new() }
}

pub(crate) fn decoded(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n")
}

fn read_text(path: &Path) -> String {
    decoded(&read_bytes(path))
}

/// Gives only regular files, because a link to a pipe would never end.
pub(crate) fn expand(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut paths = vec![folder.to_owned()];
    for part in pattern.split('/').filter(|part| !part.is_empty()) {
        let Some(ending) = part.strip_prefix('*') else {
            paths = paths.iter().map(|folder| folder.join(part)).collect();
            continue;
        };
        let entries = paths.iter().flat_map(fs::read_dir).flatten().flatten();
        let entries = entries.map(|entry| entry.path());
        paths = entries.filter(|path| path.to_string_lossy().ends_with(ending)).collect();
    }
    paths.retain(|path| path.is_file());
    paths.sort();
    paths
}

/// Takes `.` and `..` out of a path without looking at the disk.
pub fn normalised(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            _ => normal.push(component),
        }
    }
    normal
}

/// Follows the links in as much of a path as exists.
pub fn resolved(path: &Path) -> PathBuf {
    // Merely looking at a network share makes Windows sign in to its host.
    if cfg!(windows) && slashed(path).starts_with("//") {
        return normalised(path);
    }
    let real = path.ancestors().find_map(|start| {
        Some(dunce::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?))
    });
    normalised(real.as_deref().unwrap_or(path))
}

pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
