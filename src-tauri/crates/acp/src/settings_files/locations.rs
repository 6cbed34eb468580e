//! Resolves the patterns by which the catalogue names the files of an agent's settings.
//!
//! A component of a pattern can begin with `*`.
//!
//! | pattern           | is                                                           |
//! | ----------------- | ------------------------------------------------------------ |
//! | `~/a`, `/a`       | below the home folder, or absolute                           |
//! | `${NAME:-~/a}/b`  | below the folder that a variable names, or else its default  |
//! | `a`               | in the project, or above it up to the top of its repository  |
//! | `{main}/a`        | in the main checkout, if the project is a worktree           |
//! | `env:NAME`        | no file, but the value of a variable                         |

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;
use sightline_exec::Environment;
use sightline_model::parse_typed_path;

use crate::catalogue::definition::AgentDefinition;
use crate::settings_files::paths::{resolved, slashed};
use crate::settings_files::reading::{expand, parse, read_text};

/// Where an agent runs, which decides where it looks for its settings.
#[derive(Debug, Clone)]
pub struct SettingsLocations {
    /// The project's folder.
    pub root: PathBuf,
    pub home: PathBuf,
    pub environment: Environment,
    /// The agent's command line, on which the user can name more files.
    pub args: Vec<String>,
}

/// A file of settings, or a variable that holds some.
pub(crate) struct SettingsSource {
    /// The name that the user is shown: a path, relative if it is inside the project, or a
    /// variable's name.
    pub name: String,
    pub text: String,
}

impl SettingsLocations {
    pub fn new(
        agent: &AgentDefinition,
        environment: Environment,
        root: &Path,
        home: &Path,
    ) -> Self {
        Self { root: root.to_owned(), home: home.to_owned(), environment, args: agent.args.clone() }
    }

    /// Reads what the patterns name. A file that several patterns name is read once.
    pub(crate) fn sources(&self, patterns: &[String]) -> Vec<SettingsSource> {
        let mut sources = Vec::new();
        let mut seen = BTreeSet::new();
        for pattern in patterns {
            if let Some(name) = pattern.strip_prefix("env:") {
                if let Some(text) = self.variable(name) {
                    sources.push(SettingsSource { name: name.to_owned(), text });
                }
                continue;
            }
            for path in self.files(pattern) {
                if seen.insert(path.clone()) {
                    sources
                        .push(SettingsSource { name: self.name_of(&path), text: read_text(&path) });
                }
            }
        }
        sources
    }

    /// Lists the existing files that a pattern names, the outermost first.
    pub(crate) fn files(&self, pattern: &str) -> Vec<PathBuf> {
        self.files_through(pattern, &|folder| Some(folder.to_owned()))
    }

    /// Like `files`, but `locate` says where the folder in which the pattern starts really is. The
    /// paths are returned as the agent sees them.
    pub(crate) fn files_through(
        &self,
        pattern: &str,
        locate: &dyn Fn(&Path) -> Option<PathBuf>,
    ) -> Vec<PathBuf> {
        let (folders, rest) = self.split(pattern);
        let mut files = Vec::new();
        for folder in folders {
            let Some(real) = locate(&folder) else { continue };
            for path in expand(&real, rest) {
                let below = path.strip_prefix(&real).unwrap_or(&path);
                files.push(folder.components().chain(below.components()).collect());
            }
        }
        files
    }

    /// The path that a pattern without `*` names, whether or not it exists.
    pub(crate) fn path_of(&self, pattern: &str) -> Option<PathBuf> {
        let (mut folders, rest) = self.split(pattern);
        Some(folders.pop()?.join(rest))
    }

    /// Spells a path for the user, relative to the project if it lies inside.
    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).display().to_string()
    }

    /// Whether `path`, with its links resolved, fits the pattern. Here `*` also spans folders.
    pub fn covers(&self, pattern: &str, path: &Path) -> bool {
        let (folders, rest) = self.split(pattern);
        let fixed = rest.split('*').next().unwrap_or_default();
        let (fixed, glob) = rest.split_at(fixed.rfind('/').map_or(0, |slash| slash + 1));
        folders.iter().any(|folder| {
            let below = path.strip_prefix(resolved(&folder.join(fixed)));
            below.is_ok_and(|below| sightline_risk::matches_glob(glob, &slashed(below)))
        })
    }

    fn variable(&self, name: &str) -> Option<String> {
        let value = self.environment.get(name).filter(|value| !value.is_empty())?;
        Some(value.to_string_lossy().into_owned())
    }

    /// Returns the folders in which a pattern starts, and the rest of the pattern.
    fn split<'p>(&self, pattern: &'p str) -> (Vec<PathBuf>, &'p str) {
        if let Some((inside, rest)) = pattern.strip_prefix("${").and_then(|it| it.split_once('}')) {
            let (name, default) = inside.split_once(":-").unwrap_or((inside, ""));
            let start = self.variable(name).unwrap_or_else(|| default.to_owned());
            if start.is_empty() {
                return (Vec::new(), "");
            }
            let start = self.root.join(parse_typed_path(&start, &self.home));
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

    /// The project, the top of its repository, and a worktree's main checkout.
    pub(crate) fn checkout_folders(&self) -> Vec<PathBuf> {
        let mut folders = self.project_folders();
        folders.retain(|folder| *folder == self.root || folder.join(".git").exists());
        folders.extend(self.main_checkout());
        folders
    }

    /// Lists the folders from the top of the project's repository down to the project.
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

    /// Finds the main checkout, if the project is a worktree. A worktree's `.git` is a file that
    /// names `MAIN/.git/worktrees/NAME`.
    fn main_checkout(&self) -> Option<PathBuf> {
        let top = self.project_folders().into_iter().next()?;
        let text = read_text(&expand(&top, ".git").pop()?);
        let git_folder = top.join(text.strip_prefix("gitdir:")?.trim());
        let worktrees = git_folder.parent().filter(|it| it.ends_with(".git/worktrees"))?;
        Some(worktrees.parent()?.parent()?.to_owned())
    }
}

impl SettingsSource {
    /// Parses the text as TOML or as JSON with comments, according to the source's name.
    pub fn parse(&self) -> Option<Value> {
        if self.text.trim().is_empty() {
            return Some(Value::Null);
        }
        parse(&self.text, self.name.ends_with(".toml"))
    }
}
