//! The program that git in a sandbox runs in place of `gpg`, `gpgsm` or `ssh-keygen`.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::foreground::shell_status;

/// Holds the proxy's address and then the path at which it signs.
pub(crate) const SIGNER_VARIABLE: &str = "SIGHTLINE_SIGNER";

/// Whether git has started this process, with this first argument, to sign or to verify.
pub(crate) fn is_signing_call(first: &str) -> bool {
    ["-Y", "--status-fd=1", "--status-fd=2", "--keyid-format=long"].contains(&first)
        && env::var_os(SIGNER_VARIABLE).is_some()
}

pub(crate) fn run_client(args: &[OsString]) -> i32 {
    let outcome = match args {
        [first, second, .., file] if first == "-Y" && second == "sign" => sign_file(file),
        [first, ..] if first == "--status-fd=2" => sign_input(),
        [first, ..] if first == "-Y" => return verify("ssh-keygen", args),
        _ => return verify("gpg", args),
    };
    if let Err(error) = &outcome {
        eprintln!("sightline: {error}");
    }
    i32::from(outcome.is_err())
}

fn sign_file(file: &OsString) -> io::Result<()> {
    let signature = request_signature(&fs::read(file)?)?;
    fs::write(Path::new(file).with_added_extension("sig"), signature)
}

fn sign_input() -> io::Result<()> {
    let mut object = Vec::new();
    io::stdin().read_to_end(&mut object)?;
    print!("{}", request_signature(&object)?);
    // Git takes this line as the proof of success.
    eprintln!("\n[GNUPG:] SIG_CREATED ");
    Ok(())
}

/// Verifying needs no secret, so the usual program does it inside the sandbox.
fn verify(program: &str, args: &[OsString]) -> i32 {
    #[expect(clippy::disallowed_methods, reason = "this process is in a sandbox")]
    let status = Command::new(program).args(args).status();
    status.map_or(127, |status| shell_status(status).into())
}

fn request_signature(object: &[u8]) -> io::Result<String> {
    let signer = env::var(SIGNER_VARIABLE).map_err(io::Error::other)?;
    let (proxy, path) = signer.split_once('/').ok_or(io::ErrorKind::InvalidInput)?;
    let mut stream = TcpStream::connect(proxy)?;
    let head = format!("POST /{path} HTTP/1.0\r\nContent-Length: {}\r\n\r\n", object.len());
    stream.write_all(&[head.as_bytes(), object].concat())?;
    let response = io::read_to_string(stream)?;
    let (head, body) = response.split_once("\r\n\r\n").ok_or(io::ErrorKind::UnexpectedEof)?;
    if head.split(' ').nth(1) == Some("200") {
        Ok(body.to_owned())
    } else {
        Err(io::Error::other(body.trim()))
    }
}
