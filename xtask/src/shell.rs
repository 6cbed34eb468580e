//! Runs commands at the top of the checkout.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Shell {
    root: PathBuf,
    /// The `PATH` of every command, which can gain the tools that xtask installs.
    search_path: OsString,
}

impl Shell {
    pub fn new() -> Self {
        // .cargo/config.toml sets the variable, and says why it is read when xtask is compiled.
        let manifest = Path::new(env!("SIGHTLINE_WORKSPACE_MANIFEST"));
        Self::at(manifest.parent().expect("a file has a folder").to_owned())
    }

    pub fn at(root: PathBuf) -> Self {
        Self { root, search_path: env::var_os("PATH").unwrap_or_default() }
    }

    /// The absolute form of a path that is relative to the top of the checkout.
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    pub fn prepend_to_search_path(&mut self, folder: PathBuf) -> Result<()> {
        let folders = [folder].into_iter().chain(env::split_paths(&self.search_path));
        self.search_path = env::join_paths(folders)?;
        Ok(())
    }

    pub fn find(&self, program: impl AsRef<OsStr>) -> Option<PathBuf> {
        which::which_in(program, Some(&self.search_path), &self.root).ok()
    }

    pub fn command(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Command {
        let program = self.find(&program).unwrap_or(program.as_ref().into());
        let mut command = without_cargo_variables(&program);
        command.args(args).current_dir(&self.root).env("PATH", &self.search_path);
        command
    }

    pub fn run(&self, program: &str, args: &[&str]) -> Result<()> {
        run(&mut self.command(program, args))
    }

    /// Returns what the command printed, or `None` if it could not run or failed.
    pub fn output(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Option<String> {
        let output = self.command(program, args).stdin(Stdio::null()).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

pub fn announce(step: &str) {
    eprintln!("==> {step}");
}

pub fn run(command: &mut Command) -> Result<()> {
    let description = describe(command);
    let status = command.status().with_context(|| format!("can't run `{description}`"))?;
    ensure_success(&description, status)
}

/// The program and its arguments, for a message.
pub fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}

pub fn ensure_success(description: &str, status: ExitStatus) -> Result<()> {
    ensure!(status.success(), "`{description}` failed ({status})");
    Ok(())
}

/// Runs the app in the user's own working folder and environment, and returns its exit status.
pub fn run_app(app: &Path, args: &[OsString]) -> Result<ExitCode> {
    announce("Starting Sightline");
    let status = without_cargo_variables(app).args(args).status().context("can't start the app")?;
    Ok(ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)))
}

/// Makes a command without the variables that `cargo run` set for xtask. Build scripts watch those
/// variables, so a nested build would start over.
fn without_cargo_variables(program: &Path) -> Command {
    const PREFIXES: [&str; 3] = ["CARGO_PKG_", "CARGO_MANIFEST_", "RUST_RECURSION_COUNT"];
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        if PREFIXES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}
