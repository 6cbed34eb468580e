//! Converts between our paths and git's, which are bytes and start at the top of the repository.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use sightline_model::{ProjectPath, Result};
use tempfile::{NamedTempFile, TempPath};

use crate::cli::{GitCli, git_error};

/// Splits output that was asked for with `-z` into its records.
pub(crate) fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|byte| *byte == 0).filter(|record| !record.is_empty())
}

pub(crate) fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(windows)]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// Converts one of git's paths, or returns `None` if it lies outside the project.
pub(crate) fn project_path(git: &GitCli, path: &[u8]) -> Option<ProjectPath> {
    let absolute: PathBuf = git.top().join(path_from_bytes(path)).components().collect();
    ProjectPath::relative_to(git.root(), &absolute)
}

/// Spells a path for git's command line, relative to the project.
pub(crate) fn path_argument(path: &ProjectPath) -> OsString {
    match path.as_text() {
        Some(text) => text.into(),
        None => path.join_to(Path::new("")).into(),
    }
}

/// Lists git's paths as `--pathspec-file-nul` reads them, so that none is taken for a pattern.
pub(crate) fn literal_pathspecs<'a>(paths: impl IntoIterator<Item = &'a Vec<u8>>) -> Vec<u8> {
    paths.into_iter().flat_map(|path| [b":(top,literal)", &path[..], b"\0"].concat()).collect()
}

/// A temporary file that names paths to git, however many there are.
pub(crate) struct PathspecFile(TempPath);

impl PathspecFile {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Vec<u8>>) -> Result<Self> {
        temporary_file(&literal_pathspecs(paths)).map(Self)
    }

    /// Returns `args`, followed by the options that make git read the paths from this file.
    pub fn after(&self, args: &[&str]) -> Vec<OsString> {
        let mut option = OsString::from("--pathspec-from-file=");
        option.push(&self.0);
        args.iter().map(OsString::from).chain([option, "--pathspec-file-nul".into()]).collect()
    }
}

pub(crate) fn temporary_file(bytes: &[u8]) -> Result<TempPath> {
    let mut file = NamedTempFile::new().map_err(git_error)?;
    file.write_all(bytes).map_err(git_error)?;
    Ok(file.into_temp_path())
}
