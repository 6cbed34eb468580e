//! Starts processes, on pipes or in a terminal, and sees that none outlives the host.

mod colours;
pub mod descendants;
mod environment;
#[cfg(unix)]
mod login_shell;
mod process;
mod pty;
mod quoting;
mod spawner;
pub mod supervisor;
mod terminal_output;

pub use colours::without_colours;
pub use descendants::Offspring;
pub use environment::{Environment, shell};
pub use process::{Lease, Process};
pub use pty::{Pty, Report, Size};
pub use quoting::{check_path, quoted};
pub use spawner::Spawner;
pub use terminal_output::Scrollback;
