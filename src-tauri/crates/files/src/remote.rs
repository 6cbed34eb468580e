//! Recognises folders on other machines, in which no agent can be started.

use std::path::Path;

use sightline_model::{Error, Result};

/// Fails with `FolderRemote` if `path` names a folder on another machine or in WSL.
pub fn refuse(path: &Path) -> Result<()> {
    let path = path.to_string_lossy().into_owned();
    match remote_kind(&path, cfg!(windows)) {
        Some(place) => Err(Error::FolderRemote { path, place }),
        None => Ok(()),
    }
}

/// The kind of remote folder that `path` names, if any. This works on text, so that the rule is
/// tested on every platform.
fn remote_kind(path: &str, on_windows: bool) -> Option<&'static str> {
    const SCHEMES: [&str; 8] = ["afp", "dav", "davs", "ftp", "nfs", "sftp", "smb", "ssh"];
    let path = path.to_ascii_lowercase();
    // Only on Windows do two slashes start the name of a server.
    let path =
        if on_windows && path.starts_with(['/', '\\']) { path.replace('/', "\\") } else { path };
    let server = match path.strip_prefix(r"\\?\") {
        Some(verbatim) => verbatim.strip_prefix(r"unc\"),
        None => path.strip_prefix(r"\\"),
    };
    match server.and_then(|rest| rest.split('\\').next()) {
        Some("" | ".") => None,
        Some("wsl$" | "wsl.localhost") => Some("wsl"),
        Some(_) if on_windows => Some("share"),
        Some(_) => Some("unmounted"),
        None if !SCHEMES.contains(&path.split_once("://")?.0) => None,
        None => Some(if on_windows { "share" } else { "unmounted" }),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_remote_path_is_recognised_by_how_it_starts() {
        for (path, on_windows, elsewhere) in [
            (r"\\wsl$\Debian\home\me", Some("wsl"), Some("wsl")),
            (r"\\?\UNC\WSL.localhost\Debian", Some("wsl"), Some("wsl")),
            ("//wsl.localhost/Debian", Some("wsl"), None),
            (r"\\nas\code", Some("share"), Some("unmounted")),
            (r"\\?\UNC\nas\code", Some("share"), Some("unmounted")),
            ("//nas/code", Some("share"), None),
            ("SMB://nas/code", Some("share"), Some("unmounted")),
            (r"C:\wsl$\code", None, None),
            (r"\\?\C:\code", None, None),
            (r"\\.\C:\code", None, None),
            ("/mnt/nas/smb://code", None, None),
            ("", None, None),
        ] {
            assert_eq!(
                [true, false].map(|is_windows| super::remote_kind(path, is_windows)),
                [on_windows, elsewhere],
                "{path}"
            );
        }
    }
}
