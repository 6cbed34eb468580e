//! Prepares the second place of a state file that an agent can't replace where it lies.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use crate::context::RunContext;
use crate::files::{FilePlan, PathAccess, PathKind, RealPath};

pub(super) struct Relocation {
    /// The file's real path.
    pub file: PathBuf,
    /// The real path at which the sandbox has the file too.
    pub alias: PathBuf,
    /// The variable that tells the agent, and the folder that is its value.
    pub variable: (String, PathBuf),
}

/// Returns the relocations that apply, and creates the empty file that each is mounted on.
pub(super) fn prepare(context: &RunContext, plan: &FilePlan) -> io::Result<Vec<Relocation>> {
    let mut relocations = Vec::new();
    for relocated in &context.request.agent.relocated {
        let is_set = context.environment.get(&relocated.variable).is_some_and(|it| !it.is_empty());
        let paths = context.expand(&relocated.file).zip(context.expand(&relocated.folder));
        let Some((file, folder)) = paths.filter(|_| !is_set) else { continue };
        let alias = RealPath::resolve(&folder).path.join(file.file_name().unwrap_or_default());
        let RealPath { path: file, kind, .. } = RealPath::resolve(&file);
        let is_writable = |path| plan.access(path) == PathAccess::Writable;
        if kind != PathKind::File || !is_writable(&file) || !is_writable(&alias) {
            continue;
        }
        if let Err(error) = File::create_new(&alias)
            && error.kind() != io::ErrorKind::AlreadyExists
        {
            return Err(error);
        }
        // Nothing is mounted on a link, and the agent would then be sent to the wrong file.
        if alias.symlink_metadata()?.is_file() {
            let variable = (relocated.variable.clone(), folder);
            relocations.push(Relocation { file, alias, variable });
        }
    }
    Ok(relocations)
}
