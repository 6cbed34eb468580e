//! `sightline-shim`: the small program that an agent starts in place of each MCP server. It is also
//! the sandbox's helper, because the app takes long to load.
//!
//! This is a binary of the app's package, so that whatever installs the app installs it too. It
//! must use nothing of the app's own, or it would link the GUI toolkit.

#![windows_subsystem = "windows"]

use std::process::ExitCode;

fn main() -> ExitCode {
    sightline_shim::run_if_asked();
    sightline_sandbox::run_if_asked();
    eprintln!(
        "{} is started by Sightline's agents, and has no other use.",
        sightline_shim::PROGRAM
    );
    ExitCode::from(2)
}
