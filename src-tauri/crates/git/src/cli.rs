//! Runs the `git` program in one project.
//!
//! A repository's configuration can name programs that even `git status` would run. A project is
//! not trusted, so a query switches off each way of doing that.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sightline_exec::{Environment, Lifetime, SpawnSpec, Spawner};
use sightline_files::{DataFolder, find_repository_root};
use sightline_locale::Phrase;
use sightline_model::{Cause, Error, Result};
use sightline_support::blocking;
use tokio::sync::OnceCell;

const QUERY_TIMEOUT: Duration = Duration::from_secs(20);

/// The settings that keep a query from running a repository's programs.
const SAFE_CONFIG: [(&str, &str); 4] = [
    ("core.fsmonitor", "false"),
    ("core.hooksPath", "/dev/null"),
    ("log.showSignature", "false"),
    ("safe.bareRepository", "explicit"),
];
/// The variables that would point git at another repository than the project's.
const REPOSITORY_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

#[derive(Clone)]
pub(crate) struct GitCli {
    program: PathBuf,
    environment: Environment,
    root: PathBuf,
    top: PathBuf,
    /// The configuration keys under which the repository itself names a program.
    program_keys: OnceCell<Vec<String>>,
    /// A file that stands in for the repository's index.
    index: Option<PathBuf>,
    journals: PathBuf,
}

/// What a query that ended as expected has printed.
pub(crate) struct QueryOutput {
    pub status: i32,
    pub stdout: Vec<u8>,
}

impl GitCli {
    pub async fn find(spawner: &Spawner, data: &DataFolder, root: PathBuf) -> Result<Self> {
        let folder = root.clone();
        let top = blocking(move || find_repository_root(&folder)).await;
        let top = top.ok_or_else(|| Error::NoRepository { path: root.display().to_string() })?;
        let environment = spawner.environment().await;
        let searched = environment.clone();
        let home = spawner.home().to_owned();
        let program = blocking(move || searched.find_program("git", &home)).await;
        Ok(Self {
            program: program.ok_or(Error::GitMissing)?,
            environment,
            root,
            top,
            program_keys: OnceCell::new(),
            index: None,
            journals: data.git_journals(),
        })
    }

    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    /// The project's folder, in which git runs.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The top folder of the repository, which may be above the project.
    pub fn top(&self) -> &Path {
        &self.top
    }

    /// The folder in which commits and merges are recorded while they run.
    pub fn journals(&self) -> &Path {
        &self.journals
    }

    /// Returns a git that uses `file` in place of the repository's index.
    pub fn with_index(&self, file: PathBuf) -> Self {
        Self { index: Some(file), ..self.clone() }
    }

    /// Describes a run of git with nothing switched off, so the repository's hooks will run.
    pub fn spawn_spec(&self, lifetime: Lifetime) -> SpawnSpec {
        let mut spec = SpawnSpec::new(&self.program, &self.environment, &self.root, lifetime);
        for name in REPOSITORY_VARIABLES {
            spec = spec.env_remove(name);
        }
        if let Some(index) = &self.index {
            spec = spec.env("GIT_INDEX_FILE", index);
        }
        spec.env("GIT_TERMINAL_PROMPT", "0")
    }

    /// Runs a query that must succeed, and returns its stdout.
    pub async fn query(&self, args: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        Ok(self.query_expecting(args, &[0]).await?.stdout)
    }

    /// Runs a query that must succeed, and returns its stdout as trimmed text.
    pub async fn query_text(&self, args: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.query(args).await?).trim().to_owned())
    }

    pub async fn query_lines(&self, args: &[&str]) -> Result<Vec<String>> {
        Ok(self.query_text(args).await?.lines().map(str::to_owned).collect())
    }

    /// Runs a query that git answers with its exit status: 0 for yes and 1 for no.
    pub async fn query_bool(&self, args: &[&str]) -> Result<bool> {
        Ok(self.query_expecting(args, &[0, 1]).await?.status == 0)
    }

    /// Runs a query. An exit status that is not among `expected` is an error.
    pub async fn query_expecting(
        &self,
        args: &[impl AsRef<OsStr>],
        expected: &[i32],
    ) -> Result<QueryOutput> {
        let program_keys = self.program_keys.get_or_try_init(|| self.read_program_keys()).await?;
        self.run_query(args, program_keys, expected).await
    }

    pub async fn has_revision(&self, revision: &str) -> Result<bool> {
        self.query_bool(&["rev-parse", "--quiet", "--verify", "--end-of-options", revision]).await
    }

    /// The id of the commit that is checked out, which is empty before the first commit.
    pub async fn head_commit(&self) -> Result<String> {
        let args = ["rev-parse", "--quiet", "--verify", "HEAD"];
        let output = self.query_expecting(&args, &[0, 1]).await?;
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Lists the keys under which the repository names a program. The user's own filters, such as
    /// LFS, are not listed and so stay on: without them every filtered file would look modified.
    async fn read_program_keys(&self) -> Result<Vec<String>> {
        let args = ["config", "--list", "--name-only", "--show-scope", "-z"];
        let output = self.run_query(&args, &[], &[0]).await?;
        let listing = String::from_utf8(output.stdout).map_err(git_error)?;
        let fields: Vec<_> = listing.split('\0').collect();
        let entries = fields.chunks_exact(2).map(|pair| (pair[0], pair[1]));
        // Before 2.31, git doesn't read the variables that switch things off.
        if !entries.clone().any(|entry| entry == ("command", "core.fsmonitor")) {
            return Err(Error::GitTooOld);
        }
        Ok(entries
            .filter(|(scope, key)| !matches!(*scope, "system" | "global") && names_a_program(key))
            .map(|(_, key)| key.to_owned())
            .collect())
    }

    async fn run_query(
        &self,
        args: &[impl AsRef<OsStr>],
        disabled_keys: &[String],
        expected: &[i32],
    ) -> Result<QueryOutput> {
        let mut spec = self
            .spawn_spec(Lifetime::Attached { kill_on_drop: true })
            .args(args)
            .env("GIT_OPTIONAL_LOCKS", "0")
            .env("GIT_NO_LAZY_FETCH", "1")
            .env("LC_ALL", "C")
            // Unlike `protocol.allow`, this also wins over a repository's `protocol.ext.allow`.
            .env("GIT_ALLOW_PROTOCOL", "none")
            .env("GIT_CONFIG_COUNT", (SAFE_CONFIG.len() + disabled_keys.len()).to_string());
        let disabled = disabled_keys
            .iter()
            .map(|key| (key.as_str(), if key.starts_with("merge.") { "false" } else { "" }));
        for (index, (key, value)) in SAFE_CONFIG.into_iter().chain(disabled).enumerate() {
            spec = spec
                .env(&format!("GIT_CONFIG_KEY_{index}"), key)
                .env(&format!("GIT_CONFIG_VALUE_{index}"), value);
        }
        let Ok(output) = tokio::time::timeout(QUERY_TIMEOUT, spec.output()).await else {
            tracing::warn!("a git query timed out");
            return Err(git_error(Phrase::new("cause-no-answer")));
        };
        let output = output.map_err(git_error)?;
        match output.status.code().filter(|code| expected.contains(code)) {
            Some(status) => Ok(QueryOutput { status, stdout: output.stdout }),
            None => Err(git_error(String::from_utf8_lossy(&output.stderr).trim())),
        }
    }
}

/// Whether a configuration key names a program that a query, or the user's LFS filter, would run.
fn names_a_program(key: &str) -> bool {
    let groups = ["filter.", "lfs.extension.", "lfs.customtransfer."];
    groups.iter().any(|group| key.starts_with(group))
        || matches!(key, "core.sshcommand" | "core.askpass")
        || key.starts_with("credential.") && key.ends_with(".helper")
        || key.starts_with("merge.") && key.ends_with(".driver")
}

pub(crate) fn git_error(cause: impl Into<Cause>) -> Error {
    Error::GitFailed { cause: cause.into() }
}
