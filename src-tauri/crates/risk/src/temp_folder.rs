//! The system's temporary folder, where a command may keep files of its own.

use std::path::{Path, PathBuf};

use crate::project::ProjectPaths;
use crate::{lists, paths};

/// The temporary folder, as a shell would spell it.
pub fn shell_path() -> String {
    paths::with_slashes(&std::env::temp_dir()).trim_end_matches('/').to_owned()
}

/// A placeholder for the path of the new file or folder that `mktemp` prints.
pub fn mktemp_path() -> String {
    format!("{}/tmp.XXXXXXXXXX", shell_path())
}

/// Whether the path lies in a part of the temporary folder that nobody works in: not beside the
/// project or the home folder, and not in a repository.
pub fn is_scratch_area(project: &ProjectPaths, path: &Path) -> bool {
    let temp_folders = [std::env::temp_dir(), PathBuf::from("/tmp"), PathBuf::from("/var/tmp")];
    temp_folders.iter().any(|temp_folder| {
        let temp_folder = paths::resolve(project.cwd(), temp_folder);
        let Ok(relative) = path.strip_prefix(&temp_folder) else { return false };
        let Some(first_name) = relative.iter().next() else { return false };
        let top_entry = temp_folder.join(first_name);
        let mut ancestors = path.ancestors().take_while(|folder| folder.starts_with(&top_entry));
        !project.root().starts_with(&top_entry)
            && !project.home().starts_with(&top_entry)
            && !ancestors.any(|folder| paths::exists(&folder.join(".git")))
    })
}

/// Whether destroying the file loses nothing: it doesn't exist, is empty, or is named like a
/// command's output.
pub fn is_disposable(path: &Path) -> bool {
    let Ok(metadata) = path.symlink_metadata() else { return true };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    metadata.is_file() && (metadata.len() == 0 || lists::matches("output-files", &name))
}
