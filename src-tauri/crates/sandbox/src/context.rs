//! Everything that one sandboxed process is planned from, and the expansion of paths in it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_exec::Environment;
use sightline_files::{DataFolder, find_repository_root};
use sightline_model::{Cause, Error};

use crate::known::PathTable;
use crate::owner::SandboxOwner;
use crate::request::SandboxRequest;

/// Where a system keeps its programs, for a PATH that lacks these.
const SYSTEM_PROGRAMS: [&str; 3] = ["/usr/bin", "/bin", "/usr/local/bin"];

/// The facts about this machine that every sandbox needs. All paths are real ones.
#[derive(Clone)]
pub(crate) struct SandboxMachine {
    pub home: PathBuf,
    pub data: DataFolder,
    /// A program that calls `run_if_asked`.
    pub helper: PathBuf,
}

#[derive(Clone)]
pub(crate) struct RunContext {
    pub machine: SandboxMachine,
    pub request: Arc<SandboxRequest>,
    pub owner: Arc<dyn SandboxOwner>,
    /// The process's environment before any variable is removed.
    pub environment: Environment,
}

impl RunContext {
    /// Replaces a leading `${NAME}` or `${NAME:-default}`. Returns `None` if that gives nothing.
    pub fn substitute(&self, template: &str) -> Option<OsString> {
        self.alternatives(template).into_iter().next()
    }

    /// The path that a template stands for.
    pub fn expand(&self, template: &str) -> Option<PathBuf> {
        Some(self.locate(Path::new(&self.substitute(template)?), &self.request.project))
    }

    /// Every path of a table, with both the variable and the default of each folder. A variable may
    /// hold a list of paths, as `KUBECONFIG` does.
    pub fn expand_table(&self, table: &PathTable) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (folder, templates) in table {
            for folder in self.alternatives(folder) {
                let folder = self.locate(Path::new(&folder), &self.machine.home);
                for list in templates.iter().filter_map(|template| self.substitute(template)) {
                    let listed = env::split_paths(&list).filter(|path| path.file_name().is_some());
                    paths.extend(listed.map(|path| self.locate(&path, &folder)));
                }
            }
        }
        paths
    }

    /// Makes a path absolute: `~` is the home folder, and a relative path starts at `base`.
    pub fn locate(&self, path: &Path, base: &Path) -> PathBuf {
        match path.strip_prefix("~") {
            Ok(rest) => self.machine.home.join(rest),
            Err(_) => base.join(path),
        }
    }

    /// Finds a program that runs outside the sandbox. A folder on PATH that lies in the repository
    /// is passed over, because a sandbox can create one that is missing.
    pub fn find_tool(&self, name: impl AsRef<OsStr>) -> Option<PathBuf> {
        let project = &self.request.project;
        let top = find_repository_root(project).filter(|top| !self.machine.home.starts_with(top));
        let top = top.as_deref().unwrap_or(project);
        let search_path = self.environment.search_path();
        let outside = env::split_paths(&search_path)
            .filter(|folder| dunce::canonicalize(folder).is_ok_and(|real| !real.starts_with(top)));
        let folders = env::join_paths(outside.chain(SYSTEM_PROGRAMS.map(PathBuf::from))).ok()?;
        which::which_in(name, Some(folders), &self.machine.home).ok()
    }

    /// The template with its variable's value, if that is set, and then with its default.
    fn alternatives(&self, template: &str) -> Vec<OsString> {
        let variable = template.strip_prefix("${").and_then(|rest| rest.split_once('}'));
        let Some((variable, rest)) = variable else { return vec![template.into()] };
        let (name, default) = variable.split_once(":-").unwrap_or((variable, ""));
        let starts = [self.environment.get(name).unwrap_or_default(), default.as_ref()];
        let starts = starts.into_iter().filter(|start| !start.is_empty());
        starts.map(|start| [start, rest.as_ref()].into_iter().collect()).collect()
    }
}

/// The error of a sandbox that could not be set up.
pub(crate) fn start_failed(cause: impl Into<Cause>) -> Error {
    Error::SandboxFailed { cause: cause.into() }
}
