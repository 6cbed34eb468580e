//! What a script's client and the door say to each other: one line of JSON, and then frames back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The first argument of a client. The door's socket, the program and its arguments follow it.
pub const FLAG: &str = "--sandbox-way-out";
/// A client's exit status when its command has no permit, and so must run inside.
pub const NO_PERMIT: u8 = 199;

/// A frame is one of these bytes, the length of its data as four bytes, and the data.
pub const STDOUT: u8 = 1;
pub const STDERR: u8 = 2;
/// The last frame, whose one byte is the exit status.
pub const EXIT: u8 = 3;

#[derive(Serialize, Deserialize)]
pub struct DoorRequest {
    pub folder: PathBuf,
    pub words: Vec<String>,
    pub variables: BTreeMap<String, String>,
    /// The command's input is a pipe or a file.
    pub has_input: bool,
    /// The command's output goes to a pipe or a file, and its errors go elsewhere.
    pub is_redirected: bool,
}

pub fn encode(kind: u8, data: &[u8]) -> Vec<u8> {
    [&[kind], &(data.len() as u32).to_be_bytes()[..], data].concat()
}
