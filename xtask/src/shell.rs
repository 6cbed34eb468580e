//! Runs commands at the top of the checkout.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Shell {
    pub root: PathBuf,
    pub target: PathBuf,
    path: OsString,
}

impl Shell {
    pub fn new() -> Self {
        // Read now, not when compiled: a build folder can serve several checkouts.
        let own = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
        let root = Path::new(&own).parent().expect("xtask is inside the checkout").to_owned();
        // This program is TARGET/debug/xtask.
        let target =
            env::current_exe().ok().and_then(|it| it.ancestors().nth(2).map(Path::to_owned));
        Self {
            target: target.unwrap_or(root.join("target")),
            root,
            path: env::var_os("PATH").unwrap_or_default(),
        }
    }

    pub fn prepend_to_path(&mut self, folder: PathBuf) -> Result<()> {
        self.path = env::join_paths([folder].into_iter().chain(env::split_paths(&self.path)))?;
        Ok(())
    }

    pub fn find(&self, program: impl AsRef<OsStr>) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), &self.root).ok()
    }

    pub fn command(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Command {
        let mut command = outside_cargo(self.find(&program).unwrap_or(program.as_ref().into()));
        command.args(args).current_dir(&self.root).env("PATH", &self.path);
        command
    }

    pub fn run(&self, program: &str, args: &[&str]) -> Result<()> {
        run(&mut self.command(program, args))
    }

    /// What the command printed, if it ran and succeeded.
    pub fn output(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Option<String> {
        let output = self.command(program, args).stdin(Stdio::null()).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

pub fn announce(step: &str) {
    eprintln!("==> {step}");
}

pub fn run(command: &mut Command) -> Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let shown = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
    let status = command.status().with_context(|| format!("can't run `{shown}`"))?;
    ensure!(status.success(), "`{shown}` failed ({status})");
    Ok(())
}

/// Runs the app in the user's own working folder and environment, and passes on its status.
pub fn hand_over(app: &Path, args: &[OsString]) -> Result<ExitCode> {
    announce("Starting Sightline");
    let status =
        outside_cargo(app.to_owned()).args(args).status().context("can't start the app")?;
    Ok(ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)))
}

/// Without what `cargo run` set for xtask. Build scripts watch those variables, so a nested
/// build would start over.
fn outside_cargo(program: PathBuf) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let prefixes = ["CARGO_PKG_", "CARGO_MANIFEST_", "RUST_RECURSION_COUNT"];
        if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}
