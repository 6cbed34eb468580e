//! Sightline's chores. Each first installs what it needs and says so.

mod bench;
mod cross;
mod demo;
mod faults;
mod node;
mod product;
mod shell;
mod system;
mod test;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;

use crate::product::Profile;
use crate::shell::Shell;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", about)]
enum Task {
    /// Build and start the app
    Run {
        /// Open a sample project with a scripted agent, which needs no account
        #[arg(long)]
        demo: bool,
        /// Build without optimisation, which is quicker after an edit
        #[arg(long)]
        debug: bool,
        /// Arguments for the app
        #[arg(last = true)]
        args: Vec<OsString>,
    },
    /// Lint, then run every test
    Test {
        /// Test against all five published agents (1.7 GB) instead of one
        #[arg(long)]
        all_agents: bool,
    },
    /// Kill the core at random moments, and check what it has stored (Linux)
    Kill {
        #[arg(long, default_value_t = 200)]
        rounds: u32,
        /// Of the first round
        #[arg(long, default_value_t = 1)]
        seed: u32,
    },
    /// Feed damaged input to the parsers of framing, links, risk and paths
    Fuzz {
        /// For each parser
        #[arg(long, default_value_t = 180)]
        seconds: u32,
        #[arg(long, default_value_t = 1)]
        seed: u32,
    },
    /// Type-check and lint the Windows and macOS builds (Linux)
    Cross,
    /// Run the core's tests, built for Windows, under Wine (Linux)
    Wine {
        /// Only the tests with one of these in their name
        filter: Vec<String>,
    },
    /// Leave the release binary at target/release/sightline
    Build,
    /// Leave this platform's installers under target/release/bundle/
    Package {
        /// Which to make, in place of the usual ones: deb,rpm,appimage for example
        #[arg(long)]
        bundles: Option<String>,
    },
    /// Write the licences of the dependencies and fonts, which the installers carry
    Notices,
    /// Print each figure of speed beside its baseline, with the ratio (Linux)
    Bench {
        /// How many times the usual size
        #[arg(long, default_values_t = [1, 10], value_parser = clap::value_parser!(u32).range(1..=10))]
        scale: Vec<u32>,
        /// Only the measures in tests/bench whose name matches this pattern
        only: Option<String>,
    },
    /// Take the docs' screenshots again (Linux)
    Screenshots,
    /// Write the UI's types from the core's command table
    Types,
}

fn main() -> ExitCode {
    perform(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn perform(task: Task) -> Result<ExitCode> {
    if matches!(task, Task::Run { .. }) && !system::has_display() {
        bail!(
            "there is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set.\n\
             Run this in a desktop session. `cargo xtask test` and `cargo xtask build` need no display."
        );
    }
    let mut shell = Shell::new();
    system::ensure(
        &shell,
        matches!(task, Task::Test { .. } | Task::Bench { .. } | Task::Screenshots),
    )?;
    node::ensure(&mut shell)?;
    node::ensure_packages(&shell, ".", node::Packages::All)?;

    match task {
        Task::Run { demo, debug, mut args } => {
            let profile = if debug { Profile::Debug } else { Profile::Release };
            let app = product::app(&shell, profile)?;
            let demo = demo.then(|| demo::prepare(&shell)).transpose()?;
            args.extend(demo.iter().flat_map(|(more, _model)| more.clone()));
            return shell::hand_over(&app, &args);
        }
        Task::Test { all_agents } => test::all(&shell, all_agents)?,
        Task::Kill { rounds, seed } => faults::kill(&shell, rounds, seed)?,
        Task::Fuzz { seconds, seed } => faults::fuzz(&shell, seconds, seed)?,
        Task::Cross => cross::check(&shell)?,
        Task::Wine { filter } => cross::wine(&shell, &filter)?,
        Task::Build => println!("{}", product::app(&shell, Profile::Release)?.display()),
        Task::Package { bundles } => product::package(&shell, bundles.as_deref())?,
        Task::Notices => println!("{}", product::notices(&shell)?.display()),
        Task::Bench { scale, only } => bench::all(&shell, &scale, only.as_deref())?,
        Task::Screenshots => test::screenshots(&shell)?,
        Task::Types => product::types(&shell)?,
    }
    Ok(ExitCode::SUCCESS)
}
