//! The program that a script starts inside the sandbox, and that stands in for the command outside.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::net::UnixStream;

use crate::way_out::frame::{DoorRequest, EXIT, FLAG, NO_PERMIT, STDOUT};

/// Runs the client and exits, if this process was started as one.
pub fn run_if_asked() {
    let mut args = std::env::args_os().skip(1);
    if args.next().is_some_and(|flag| flag == FLAG) {
        // An agent's own sandbox can forbid the connection.
        let status = connect(args).map_or(NO_PERMIT, |door| relay(door).unwrap_or(1));
        std::process::exit(status.into());
    }
}

fn connect(mut args: impl Iterator<Item = OsString>) -> Option<UnixStream> {
    let mut door = UnixStream::connect(args.next()?).ok()?;
    let words = args.map(|word| word.into_string().ok()).collect::<Option<_>>()?;
    let as_text = |(name, value): (OsString, OsString)| {
        Some((name.into_string().ok()?, value.to_string_lossy().into_owned()))
    };
    let output = pipe_or_file(io::stdout());
    let request = DoorRequest {
        folder: std::env::current_dir().ok()?,
        words,
        variables: std::env::vars_os().filter_map(as_text).collect(),
        has_input: pipe_or_file(io::stdin()).is_some(),
        is_redirected: output.is_some() && output != pipe_or_file(io::stderr()),
    };
    writeln!(door, "{}", serde_json::to_string(&request).ok()?).ok()?;
    Some(door)
}

/// The device and the inode of a stream that is a pipe or a file.
fn pipe_or_file(stream: impl AsFd) -> Option<(u64, u64)> {
    let found = File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?;
    (found.is_file() || found.file_type().is_fifo()).then(|| (found.dev(), found.ino()))
}

/// Prints the command's output, and returns its exit status.
fn relay(mut door: UnixStream) -> io::Result<u8> {
    loop {
        let mut header = [0; 5];
        door.read_exact(&mut header)?;
        let [kind, length @ ..] = header;
        let mut data = vec![0; u32::from_be_bytes(length) as usize];
        door.read_exact(&mut data)?;
        match kind {
            EXIT => return Ok(data.first().copied().unwrap_or(1)),
            STDOUT => io::stdout().write_all(&data).and_then(|()| io::stdout().flush())?,
            _ => io::stderr().write_all(&data)?,
        }
    }
}
