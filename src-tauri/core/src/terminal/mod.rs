//! A program in a real pseudo-terminal: an agent's own terminal UI, or the user's shell.

mod output;
mod program;
mod pty;
mod quoting;

pub use output::Scrollback;
pub(crate) use program::{Program, shell};
pub use pty::Size;
pub(crate) use pty::{Pty, Report};
pub(crate) use quoting::{check_path, quoted};
