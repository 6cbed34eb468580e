//! A thread's socket, in a private folder with the file that tells a shim how to get in.
//!
//! The token is in that file, and not in a variable, because Claude puts each server's variables on
//! a command line.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;

use interprocess::local_socket::ListenerOptions;
use interprocess::local_socket::tokio::Listener;
use sightline_shim::{FLAG, program_beside, socket_name};
use sightline_support::sha256_hex;
use tempfile::TempDir;
use uuid::Uuid;

/// macOS allows a socket's path 104 bytes, and Linux 108.
const MAX_PATH_BYTES: usize = 100;

/// How an agent starts the shim for one server.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ShimCommand {
    /// The server's name.
    pub name: String,
    pub program: PathBuf,
    pub args: Vec<String>,
}

/// The place for the threads' folders.
pub struct SocketFolders {
    preferred: PathBuf,
    cleared: Once,
}

pub struct ThreadSocket {
    pub listener: Listener,
    pub access: ShimAccess,
}

/// What a shim needs to reach one thread. Dropping this removes the thread's folder.
pub struct ShimAccess {
    token: String,
    program: PathBuf,
    /// The arguments that come before the server's number.
    args: Vec<String>,
    folder: TempDir,
}

impl SocketFolders {
    pub fn new(preferred: PathBuf) -> Self {
        Self { preferred, cleared: Once::new() }
    }

    /// Makes a socket for one thread. This blocks, and must be called inside the async runtime.
    pub fn bind(&self, host_program: &Path) -> io::Result<ThreadSocket> {
        self.cleared.call_once(|| {
            // Whatever is there was left by a host that was killed.
            let _ = std::fs::remove_dir_all(&self.preferred);
        });
        // The data folder's path may be too long for a socket, or its drive may have no sockets.
        std::fs::create_dir_all(&self.preferred)
            .and_then(|()| bind_in(&self.preferred, host_program))
            .or_else(|_| bind_in(&std::env::temp_dir(), host_program))
            .or_else(
                |error| {
                    if cfg!(unix) { bind_in(Path::new("/tmp"), host_program) } else { Err(error) }
                },
            )
    }
}

fn bind_in(parent: &Path, host_program: &Path) -> io::Result<ThreadSocket> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix("sightline-").tempdir_in(parent)?;
    let as_text = |path: PathBuf| {
        path.into_os_string()
            .into_string()
            .map_err(|_| io::Error::from(io::ErrorKind::InvalidFilename))
    };
    let address = if cfg!(windows) {
        format!("sightline-gateway-{}", Uuid::new_v4().simple())
    } else {
        as_text(folder.path().join("socket"))?
    };
    if address.len() > MAX_PATH_BYTES {
        return Err(io::ErrorKind::InvalidFilename.into());
    }
    let listener = ListenerOptions::new().name(socket_name(&address)?).create_tokio()?;
    let token = format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple());
    let access_file = as_text(folder.path().join("access"))?;
    std::fs::write(&access_file, format!("{token}\n{address}"))?;

    let program = program_beside(host_program);
    let args = vec![FLAG.to_owned(), access_file];
    Ok(ThreadSocket { listener, access: ShimAccess { token, program, args, folder } })
}

impl ShimAccess {
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Returns the command for a server. A number stands for its name, which an agent might expand.
    pub fn command(&self, name: &str, number: usize) -> ShimCommand {
        let args = self.args.iter().cloned().chain([number.to_string()]).collect();
        ShimCommand { name: name.to_owned(), program: self.program.clone(), args }
    }

    /// Reads a shim's first line, and returns the number of its server if it has the token.
    pub fn admit(&self, line: &str) -> Option<usize> {
        let (token, number) = line.trim_end().split_once(' ')?;
        // The time that it takes to compare two hashes says nothing about the token.
        let is_right = sha256_hex(token.as_bytes()) == sha256_hex(self.token.as_bytes());
        number.parse().ok().filter(|_| is_right)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[tokio::test]
    async fn the_folder_is_private_short_and_gone_afterwards_and_only_its_token_admits() {
        let data = tempfile::tempdir_in("/tmp").unwrap();
        let stale = data.path().join("short/stale");
        std::fs::create_dir_all(&stale).unwrap();
        for (preferred, is_used) in [("short".to_owned(), true), ("long".repeat(30), false)] {
            let folders = SocketFolders::new(data.path().join(preferred));
            let socket = folders.bind(Path::new("/nowhere/host")).unwrap();
            let other = folders.bind(Path::new("/nowhere/host")).unwrap();
            let command = socket.access.command("db", 3);
            let folder = Path::new(&command.args[1]).parent().unwrap();
            let written = std::fs::read_to_string(&command.args[1]).unwrap();
            let token = written.lines().next().unwrap();

            assert_eq!(command.program, Path::new("/nowhere/host"));
            assert_eq!(folder.starts_with(data.path()), is_used);
            assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
            assert_eq!(socket.access.admit(&format!("{token} 3\n")), Some(3));
            assert_eq!(other.access.admit(&format!("{token} 3\n")), None);
            assert_eq!(socket.access.admit(" 3\n"), None);
            drop(socket);
            assert!(!folder.exists() && !stale.exists());
        }
    }
}
