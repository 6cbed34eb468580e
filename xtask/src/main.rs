//! Sightline's development tasks. Each first installs what it needs, and says so.

mod bench;
mod cache;
mod cross;
mod demo;
mod faults;
mod node;
mod phases;
mod product;
#[cfg(test)]
mod sample;
mod shell;
mod system;
mod test;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;

use crate::cache::Profile;
use crate::phases::Phases;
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
    /// Build as `test` does, then run only Rust tests
    RustTest {
        /// Arguments for the test binaries, such as a part of a test's name
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Build as `test` does, then run only Vitest
    Vitest {
        /// Arguments for Vitest, such as a part of a file's name
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Kill the host at random moments, and check what it has stored (Linux)
    Kill {
        #[arg(long, default_value_t = 200)]
        rounds: u32,
        /// The seed of the first round
        #[arg(long, default_value_t = 1)]
        seed: u32,
    },
    /// Feed damaged input to the parsers of framing, links, risk and paths
    Fuzz {
        /// How long each parser is fuzzed
        #[arg(long, default_value_t = 180)]
        seconds: u32,
        #[arg(long, default_value_t = 1)]
        seed: u32,
    },
    /// Type-check and lint the Windows and macOS builds (Linux)
    Cross,
    /// Run the Rust tests, built for Windows, under Wine (Linux)
    Wine {
        /// Run only the tests with one of these words in their name
        filter: Vec<String>,
    },
    /// Leave the release binary at target/release/sightline
    Build,
    /// Leave this platform's installers under target/release/bundle/
    Package {
        /// The installers to make in place of the usual ones, such as deb,rpm,appimage
        #[arg(long)]
        bundles: Option<String>,
    },
    /// Write the licences of the dependencies and fonts, which the installers carry
    Notices,
    /// Print each figure of speed beside its baseline, with the ratio (Linux)
    Bench {
        /// The workload's size, as a multiple of the usual one
        #[arg(long, default_values_t = [1, 10], value_parser = clap::value_parser!(u32).range(1..=10))]
        scale: Vec<u32>,
        /// Run only the benchmarks in tests/bench whose name matches this pattern
        only: Option<String>,
    },
    /// Take the docs' screenshots again (Linux)
    Screenshots,
    /// Write the UI's types from the command table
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
    let phases = Phases::new();
    let shell = &phases.time("set-up", || set_up(&task))?;

    match task {
        Task::Run { demo, debug, args } => return run(shell, demo, debug, args),
        Task::Test { all_agents } => {
            let result = test::all(shell, &phases, all_agents);
            phases.print_summary();
            result?;
        }
        Task::RustTest { args } => test::rust(shell, &args, &[])?,
        Task::Vitest { args } => test::vitest(shell, &args, &[])?,
        Task::Kill { rounds, seed } => faults::kill(shell, rounds, seed)?,
        Task::Fuzz { seconds, seed } => faults::fuzz(shell, seconds, seed)?,
        Task::Cross => cross::check(shell)?,
        Task::Wine { filter } => cross::wine(shell, &filter)?,
        Task::Build => println!("{}", product::app(shell, Profile::Release)?.display()),
        Task::Package { bundles } => product::package(shell, bundles.as_deref())?,
        Task::Notices => println!("{}", product::notices(shell)?.display()),
        Task::Bench { scale, only } => bench::all(shell, &scale, only.as_deref())?,
        Task::Screenshots => {
            test::vitest(shell, &["--project=screenshots"], &[("SIGHTLINE_SCREENSHOTS", "1")])?;
        }
        Task::Types => product::types(shell)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Installs the system's packages, Node.js and the npm packages, as far as they are missing.
fn set_up(task: &Task) -> Result<Shell> {
    let mut shell = Shell::new();
    let runs_tests = matches!(
        task,
        Task::Test { .. }
            | Task::RustTest { .. }
            | Task::Vitest { .. }
            | Task::Kill { .. }
            | Task::Fuzz { .. }
            | Task::Bench { .. }
            | Task::Screenshots
    );
    system::ensure(&shell, runs_tests)?;
    node::ensure(&mut shell)?;
    node::ensure_packages(&shell, ".", node::Packages::All)?;
    Ok(shell)
}

fn run(shell: &Shell, demo: bool, debug: bool, mut args: Vec<OsString>) -> Result<ExitCode> {
    let app = product::app(shell, if debug { Profile::Debug } else { Profile::Release })?;
    if !demo {
        return shell::run_app(&app, &args);
    }
    let (demo_args, _model) = demo::prepare(shell)?;
    args.extend(demo_args);
    shell::run_app(&app, &args)
}
