//! Compares one file on disk with its version in the last commit.

use std::ffi::{OsStr, OsString};

use sightline_diff::{BlobId, Diff, DiffSide, FileState, MAX_FILE_MEBIBYTES};
use sightline_model::{Error, ProjectPath, Result};
use sightline_support::blocking;

use crate::cli::GitCli;
use crate::paths::{path_argument, records};

/// Git's mode for a symbolic link.
const LINK_MODE: &str = "120000";
/// Git's mode for an executable file.
const EXECUTABLE_MODE: &str = "100755";

pub(crate) async fn against_head(git: &GitCli, path: ProjectPath) -> Result<Diff> {
    let root = git.root().to_owned();
    let file = path.clone();
    let on_disk = blocking(move || FileState::at(&root, &file)).await?;
    let committed = committed_side(git, &path, &on_disk).await?;
    Ok(blocking(move || Diff::new(path, None, committed, on_disk)).await)
}

/// Reads the committed file as a checkout would write it. Where git sees no difference in line
/// ends or permissions, the result has those of the file `on_disk`.
async fn committed_side(git: &GitCli, path: &ProjectPath, on_disk: &DiffSide) -> Result<DiffSide> {
    if !git.has_revision("HEAD").await? {
        return Ok(None);
    }
    let name = path_argument(path);
    let args = ["--literal-pathspecs", "ls-tree", "--long", "-z", "HEAD", "--"].map(OsStr::new);
    let listing = git.query(&[&args[..], &[&*name]].concat()).await?;
    let listing = String::from_utf8_lossy(&listing);
    let [mode, "blob", object, size] = listing.split_whitespace().take(4).collect::<Vec<_>>()[..]
    else {
        // The commit has nothing at this path, or has a folder or a submodule there.
        return Ok(on_disk.clone().filter(|(state, _)| !listing.is_empty() && state.is_folder()));
    };
    if size.parse().is_ok_and(|size: u64| size > MAX_FILE_MEBIBYTES << 20) {
        return Err(Error::FileTooLarge {
            path: path.to_display_string(),
            mebibytes: MAX_FILE_MEBIBYTES,
        });
    }
    let stored = git.query(&["cat-file", "blob", object]).await?;
    if mode == LINK_MODE {
        return Ok(Some((FileState::Link { id: BlobId::of(&stored) }, stored)));
    }

    refuse_if_filtered(git, path).await?;
    let mut revision = OsString::from("HEAD:./");
    revision.push(&name);
    let converted = git.query(&["cat-file".as_ref(), "--filters".as_ref(), &*revision]).await?;
    // Where git converts line ends, it takes either kind for the same.
    let has_cr = |bytes: &[u8]| bytes.contains(&b'\r');
    let is_lf_on_disk = on_disk.as_ref().is_some_and(|(_, bytes)| !has_cr(bytes));
    let keeps_lf = is_lf_on_disk && has_cr(&converted) && !has_cr(&stored);
    let bytes = if keeps_lf { stored } else { converted };

    let mode = permissions(git, mode == EXECUTABLE_MODE, on_disk).await?;
    Ok(Some((FileState::File { id: BlobId::of(&bytes), mode }, bytes)))
}

/// Works out the committed file's permissions, of which git knows only whether it is executable.
async fn permissions(git: &GitCli, is_executable: bool, on_disk: &DiffSide) -> Result<u32> {
    let current = on_disk.as_ref().filter(|(state, _)| !state.is_folder());
    let current = current.and_then(|(state, _)| state.mode());
    let tracks_modes = cfg!(unix)
        && git.query_text(&["config", "--bool", "--default=true", "core.fileMode"]).await?
            == "true";
    Ok(match current {
        Some(mode) if !tracks_modes || (mode & 0o100 != 0) == is_executable => mode,
        _ if is_executable && cfg!(unix) => current.unwrap_or(0o644) | 0o111,
        _ => current.unwrap_or(0o644) & !0o111,
    })
}

/// Refuses a file whose filter is the repository's own, and so is switched off in a query. Without
/// the filter, the stored form of the file, such as git-crypt's, would pass for its contents.
async fn refuse_if_filtered(git: &GitCli, path: &ProjectPath) -> Result<()> {
    let args = ["check-attr", "-z", "filter", "--"].map(OsStr::new);
    let attribute = git.query(&[&args[..], &[&*path_argument(path)]].concat()).await?;
    let filter = String::from_utf8_lossy(records(&attribute).last().unwrap_or_default());
    let keys = git.query_lines(&["config", "--list", "--name-only", "--show-scope"]).await?;
    if keys.iter().any(|key| key.starts_with(&format!("command\tfilter.{filter}."))) {
        return Err(Error::FileFiltered { path: path.to_display_string(), filter: filter.into() });
    }
    Ok(())
}
