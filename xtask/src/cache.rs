//! The build cache: one Cargo target folder in the user's cache folder, which all checkouts share.
//!
//! Cargo judges a workspace's own crates by modification times and relative paths, so it can take
//! one checkout's build for another's. The cache therefore records which checkout used it last,
//! and keeps only the registry's crates when that changes.

use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, io};

use anyhow::{Context, Result};

use crate::shell::{self, Shell, announce};

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Debug => "dev",
            Self::Release => "release",
        }
    }

    /// The name of the profile's folder in a target folder.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Release => "release",
        }
    }
}

/// The use of one profile of the cache. Any other xtask that wants it waits until this is dropped.
pub struct Cache<'a> {
    shell: &'a Shell,
    target: PathBuf,
    profile: Profile,
    _lock: File,
}

impl<'a> Cache<'a> {
    pub fn claim(shell: &'a Shell, profile: Profile) -> Result<Self> {
        Self::claim_at(target_folder(shell)?, shell, profile)
    }

    pub fn claim_at(target: PathBuf, shell: &'a Shell, profile: Profile) -> Result<Self> {
        let outputs = target.join(profile.folder());
        fs::create_dir_all(&outputs)
            .with_context(|| format!("can't make {}", outputs.display()))?;
        // Cargo marks only a folder that it made itself. Backup programs skip a marked one.
        fs::write(target.join("CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55\n")?;
        let cache = Self { shell, target, profile, _lock: lock(&outputs.join(".xtask-lock"))? };

        let owner_file = outputs.join(".checkout");
        let checkout = checkout_identity(shell)?;
        if fs::read_to_string(&owner_file).ok().as_ref() != Some(&checkout) {
            // While the cache is half cleaned, it belongs to nobody.
            fs::write(&owner_file, "")?;
            cache.remove_workspace_builds()?;
            fs::write(&owner_file, checkout)?;
        }
        Ok(cache)
    }

    /// Makes a Cargo command that builds into the cache, with the claimed profile.
    pub fn cargo(&self, subcommand: &str, args: &[&str]) -> Command {
        let mut cargo = self.shell.command("cargo", &[subcommand, "--locked"]);
        cargo.args(["--profile", self.profile.name()]).args(args);
        cargo.env("CARGO_TARGET_DIR", &self.target);
        cargo
    }

    /// The folder in which Cargo leaves the binaries.
    pub fn outputs(&self) -> PathBuf {
        self.target.join(self.profile.folder())
    }

    /// Makes the next build run the app's build script if its output, `ui/dist`, has been deleted.
    /// Cargo doesn't watch what a build script writes.
    pub fn rebuild_ui_if_missing(&self) -> Result<()> {
        if self.shell.path("ui/dist/index.html").exists() {
            return Ok(());
        }
        shell::run(&mut self.cargo("clean", &["--quiet", "--package", "sightline"]))
    }

    fn remove_workspace_builds(&self) -> Result<()> {
        let list = ["tree", "--locked", "--workspace", "--depth=0", "--prefix=none"];
        let members = self.shell.command("cargo", &list).stderr(io::stderr()).output()?;
        shell::ensure_success("cargo tree", members.status)?;
        let members = String::from_utf8(members.stdout)?;
        let names = members.lines().filter_map(|line| line.split_whitespace().next());

        // xtask may be running from this folder. .cargo/config.toml keeps it fresh.
        let mut clean = self.cargo("clean", &["--quiet"]);
        for name in names.filter(|name| *name != "xtask") {
            clean.args(["--package", name]);
        }
        shell::run(&mut clean)?;

        // The other checkout may have had binaries that this one doesn't build.
        for entry in fs::read_dir(self.outputs())? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.file_type()?.is_file() && !name.starts_with('.') && !name.starts_with("xtask")
            {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

/// `CARGO_TARGET_DIR`, or else `sightline/target` in the user's cache folder, or else the
/// checkout's `target` for a user without a home.
pub fn target_folder(shell: &Shell) -> Result<PathBuf> {
    if let Some(folder) = path_variable("CARGO_TARGET_DIR") {
        return Ok(path::absolute(folder)?);
    }
    let user_cache = match env::consts::OS {
        "windows" => path_variable("LOCALAPPDATA"),
        "macos" => env::home_dir().map(|home| home.join("Library/Caches")),
        _ => path_variable("XDG_CACHE_HOME")
            .filter(|folder| folder.is_absolute())
            .or_else(|| env::home_dir().map(|home| home.join(".cache"))),
    };
    Ok(user_cache.map_or(shell.path("target"), |folder| folder.join("sightline").join("target")))
}

fn path_variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn lock(path: &Path) -> Result<File> {
    let file = File::create(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            announce("Waiting for another xtask, which is using the build cache");
            file.lock()?;
        }
        Err(TryLockError::Error(error)) => return Err(error).context("can't lock the build cache"),
    }
    Ok(file)
}

/// A text that is unique to this checkout. The path tells a copy from its original, and the time of
/// first use tells a checkout from an earlier one at the same path.
fn checkout_identity(shell: &Shell) -> Result<String> {
    let file = shell.path("target/.first-use");
    if !file.exists() {
        fs::create_dir_all(shell.path("target"))?;
        fs::write(&file, SystemTime::UNIX_EPOCH.elapsed()?.as_nanos().to_string())?;
    }
    Ok(format!("{}\n{}\n", shell.path("").display(), fs::read_to_string(&file)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample::SampleCheckout;

    const PRINT_ORIGIN: &str = r#"fn main() { print!("WORD in {}", env!("CARGO_MANIFEST_DIR")); }"#;

    fn build_and_run(checkout: &SampleCheckout, target: &Path) -> String {
        let cache = Cache::claim_at(target.to_owned(), &checkout.shell, Profile::Debug).unwrap();
        shell::run(&mut cache.cargo("build", &["--quiet"])).unwrap();
        checkout.shell.output(cache.outputs().join("sample"), &[]).unwrap()
    }

    #[test]
    fn an_older_checkout_never_gets_the_binary_of_another() {
        let target = tempfile::tempdir().unwrap();
        let older = SampleCheckout::new(&PRINT_ORIGIN.replace("WORD", "older"));
        let newer = SampleCheckout::new(&PRINT_ORIGIN.replace("WORD", "newer"));
        assert!(build_and_run(&newer, target.path()).starts_with("newer"));
        let leftover = target.path().join("debug/only-in-newer");
        fs::write(&leftover, "").unwrap();

        let printed = build_and_run(&older, target.path());

        assert!(printed.starts_with("older") && printed.ends_with(&older.name()), "{printed}");
        assert!(!leftover.exists());
    }

    #[test]
    fn the_same_checkout_keeps_its_build() {
        let target = tempfile::tempdir().unwrap();
        let checkout = SampleCheckout::new(PRINT_ORIGIN);
        build_and_run(&checkout, target.path());

        let cache = Cache::claim_at(target.path().into(), &checkout.shell, Profile::Debug).unwrap();

        assert!(checkout.shell.find(cache.outputs().join("sample")).is_some());
    }
}
