//! A small process between the host and each supervised program on Unix, which ends that program's
//! whole tree.
//!
//! A killed host can't clean up, but the system closes its pipes. The supervisor passes its stdin on
//! to the program. When that pipe closes, it ends every descendant, and in most modes also when the
//! program exits. In a terminal the hang-up takes the pipe's place. The supervisor is the host's own
//! binary, started with a private flag.

mod mode;
#[cfg(unix)]
mod process_tree;
#[cfg(unix)]
mod unix;

pub(crate) use mode::{COMMAND_VARIABLE, Mode};
#[cfg(unix)]
pub(crate) use unix::PROCESS_NAME;

/// Runs the supervisor and exits, if this process was started as one. Call this first in `main`.
pub fn run_if_asked() {
    #[cfg(unix)]
    {
        let mut args = std::env::args_os().skip(1);
        if let Some(mode) = args.next().and_then(|flag| Mode::from_flag(&flag))
            && let Some(program) = args.next()
        {
            let status = unix::supervise(mode, &program, args).unwrap_or_else(|error| {
                eprintln!("{}: {error}", program.display());
                127
            });
            std::process::exit(status);
        }
    }
}
