//! The system's temporary folder, where a command may keep files of its own.

use std::path::{Path, PathBuf};

use crate::knowledge::lists;
use crate::paths::{self, Project};
use crate::reach::slashed;

/// The temporary folder, as a shell would spell it.
pub fn folder() -> String {
    slashed(&std::env::temp_dir()).trim_end_matches('/').to_owned()
}

/// Stands for the new file or folder whose name `mktemp` prints.
pub fn fresh_path() -> String {
    format!("{}/tmp.XXXXXXXXXX", folder())
}

/// Whether the path lies in the temporary folder, and there in nothing that someone works in: not
/// beside the project or the home folder, and not in a repository.
pub fn holds(project: &Project, path: &Path) -> bool {
    let folders = [std::env::temp_dir(), PathBuf::from("/tmp"), PathBuf::from("/var/tmp")];
    folders.iter().map(|folder| paths::resolve(&project.cwd, folder)).any(|folder| {
        let first = path.strip_prefix(&folder).ok().and_then(|inner| inner.iter().next());
        let Some(top) = first.map(|first| folder.join(first)) else { return false };
        let mut inner = path.ancestors().take_while(|above| above.starts_with(&top));
        !project.root.starts_with(&top)
            && !project.home.starts_with(&top)
            && !inner.any(|above| paths::exists(&above.join(".git")))
    })
}

/// Whether nothing is lost with it: it doesn't exist, is empty, or is named as a command's output.
pub fn is_disposable(path: &Path) -> bool {
    let Ok(found) = path.symlink_metadata() else { return true };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    found.is_file() && (found.len() == 0 || lists::has("output-files", &name))
}
