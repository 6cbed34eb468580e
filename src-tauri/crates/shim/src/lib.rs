//! The shim, which an agent starts as if it were an MCP server. It only copies bytes between its
//! stdio and its thread's socket in the host.
//!
//! An agent runs one for each server, so the shim is a small program of its own. Where that is
//! missing, the host's binary runs this code in its place.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::exit;

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{Name, Stream};

/// The name of the shim's own program, which stands beside the host's.
pub const PROGRAM: &str = "sightline-shim";
/// The first argument of a shim. The access file and the server's number follow it.
pub const FLAG: &str = "--mcp-shim";

/// Runs the shim and exits, if this process was started as one. Call this first in `main`.
pub fn run_if_asked() {
    let mut args = std::env::args_os().skip(1);
    if args.next().is_some_and(|flag| flag == FLAG)
        && let Some(access_file) = args.next()
        && let Some(server) = args.next()
    {
        match connect(&access_file, &server) {
            Ok(stream) => relay(&stream),
            Err(error) => {
                eprintln!("{PROGRAM}: this chat's gateway in Sightline can't be reached: {error}");
                exit(1);
            }
        }
    }
}

/// The shim's own program if it stands beside the host's, and otherwise the host's.
pub fn program_beside(host: &Path) -> PathBuf {
    let shim = host.with_file_name(format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX));
    if shim.is_file() { shim } else { host.to_owned() }
}

/// Returns the name of the socket with this path, or on Windows of the pipe with this name.
pub fn socket_name(address: &str) -> io::Result<Name<'_>> {
    if cfg!(windows) {
        address.to_ns_name::<interprocess::local_socket::GenericNamespaced>()
    } else {
        address.to_fs_name::<interprocess::local_socket::GenericFilePath>()
    }
}

/// Connects as the access file says, which holds the token and then the address.
fn connect(access_file: &OsStr, server: &OsStr) -> io::Result<Stream> {
    let access = std::fs::read_to_string(access_file)?;
    let (token, address) = access.split_once('\n').ok_or(io::ErrorKind::InvalidData)?;
    let mut stream = Stream::connect(socket_name(address)?)?;
    stream.write_all(format!("{token} {}\n", server.display()).as_bytes())?;
    Ok(stream)
}

/// Copies in both directions, and exits as soon as either side has gone.
fn relay(stream: &Stream) {
    std::thread::scope(|scope| {
        scope.spawn(|| copy_and_exit(io::stdin().lock(), stream));
        copy_and_exit(stream, io::stdout().lock());
    });
}

fn copy_and_exit(mut from: impl Read, mut to: impl Write) {
    let mut buffer = vec![0; 64 << 10];
    loop {
        match from.read(&mut buffer) {
            Ok(length @ 1..) if to.write_all(&buffer[..length]).and(to.flush()).is_ok() => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => exit(0),
        }
    }
}
