//! Asks git something, without running anything of the project's.
//!
//! A repository's configuration can name programs that even `git status` would run. A project is
//! not trusted, so each way of doing that is switched off.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sightline_exec::{Environment, Spawner};
use sightline_files::{DataFolder, top_of};
use sightline_locale::Phrase;
use sightline_model::{Cause, Error, ProjectPath, Result};
use sightline_support::blocking;
use tempfile::{NamedTempFile, TempPath};
use tokio::process::Command;
use tokio::sync::OnceCell;

const TIME_LIMIT: Duration = Duration::from_secs(20);

const INERT: [(&str, &str); 4] = [
    ("core.fsmonitor", "false"),
    ("core.hooksPath", "/dev/null"),
    ("log.showSignature", "false"),
    ("safe.bareRepository", "explicit"),
];
/// These would point git at another repository than the project's.
const ELSEWHERE: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// Git, in one project.
#[derive(Clone)]
pub struct Git {
    pub(crate) program: PathBuf,
    pub environment: Environment,
    pub root: PathBuf,
    /// Of the repository, which may be above the project.
    pub top: PathBuf,
    /// The keys of the programs that the repository itself names.
    pub(crate) own_programs: OnceCell<Vec<String>>,
    /// A file that stands in for the repository's index.
    pub(crate) index: Option<PathBuf>,
    /// Where commits and merges are noted while they run.
    pub(crate) journals: PathBuf,
}

impl Git {
    pub async fn find(spawner: &Spawner, data: &DataFolder, root: PathBuf) -> Result<Self> {
        let folder = root.clone();
        let top = blocking(move || top_of(&folder)).await;
        let top = top.ok_or_else(|| Error::NoRepository { path: root.display().to_string() })?;
        let (environment, home) = (spawner.environment().await, spawner.home().to_owned());
        let (program, environment) =
            blocking(move || (environment.find("git", &home), environment)).await;
        let program = program.ok_or(Error::GitMissing)?;
        let journals = data.git_journals();
        Ok(Self {
            program,
            environment,
            root,
            top,
            own_programs: OnceCell::new(),
            index: None,
            journals,
        })
    }

    /// Its output, if it succeeds.
    pub async fn ask(&self, args: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        self.answer(args, &[0]).await.map(|it| it.1)
    }

    /// The same as one line.
    pub(crate) async fn line(&self, args: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.ask(args).await?).trim().to_owned())
    }

    pub(crate) async fn lines(&self, args: &[&str]) -> Result<Vec<String>> {
        Ok(self.line(args).await?.lines().map(str::to_owned).collect())
    }

    /// Its exit status, if that is one of `expected`, and its output.
    pub(crate) async fn answer(
        &self,
        args: &[impl AsRef<OsStr>],
        expected: &[i32],
    ) -> Result<(i32, Vec<u8>)> {
        // The user's own filters, such as LFS, stay on: without them every such file looks modified.
        let find = async || {
            let listing = ["config", "--list", "--name-only", "--show-scope", "-z"];
            let keys =
                String::from_utf8(self.output(&listing, &[], &[0]).await?.1).map_err(failed)?;
            let keys: Vec<_> = keys.split('\0').collect();
            // Before 2.31, git doesn't read the variables that switch things off.
            if !keys.chunks_exact(2).any(|it| it == ["command", "core.fsmonitor"]) {
                return Err(Error::GitTooOld);
            }
            let own = keys
                .chunks_exact(2)
                .filter(|it| !matches!(it[0], "system" | "global") && names_a_program(it[1]));
            Result::<_>::Ok(own.map(|it| it[1].to_owned()).collect())
        };
        self.output(args, self.own_programs.get_or_try_init(find).await?, expected).await
    }

    async fn output(
        &self,
        args: &[impl AsRef<OsStr>],
        blank: &[String],
        expected: &[i32],
    ) -> Result<(i32, Vec<u8>)> {
        let mut git = self.command();
        git.args(args).kill_on_drop(true);
        git.envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1"), ("LC_ALL", "C")]);
        // Unlike `protocol.allow`, this also wins over a repository's `protocol.ext.allow`.
        git.env("GIT_ALLOW_PROTOCOL", "none");
        let off = blank
            .iter()
            .map(|key| (key.as_str(), if key.starts_with("merge.") { "false" } else { "" }));
        git.env("GIT_CONFIG_COUNT", (INERT.len() + blank.len()).to_string());
        for (index, (key, value)) in INERT.into_iter().chain(off).enumerate() {
            git.env(format!("GIT_CONFIG_KEY_{index}"), key)
                .env(format!("GIT_CONFIG_VALUE_{index}"), value);
        }
        let output = tokio::time::timeout(TIME_LIMIT, git.output()).await;
        let output = output.map_err(|_| failed(Phrase::new("cause-no-answer")))?.map_err(failed)?;
        match output.status.code().filter(|code| expected.contains(code)) {
            Some(code) => Ok((code, output.stdout)),
            None => Err(failed(String::from_utf8_lossy(&output.stderr).trim())),
        }
    }

    /// With nothing switched off.
    pub(crate) fn command(&self) -> Command {
        let mut git = self.environment.command(&self.program);
        for name in ELSEWHERE {
            git.env_remove(name);
        }
        git.envs(self.index.iter().map(|index| ("GIT_INDEX_FILE", index)));
        git.current_dir(&self.root).env("GIT_TERMINAL_PROMPT", "0");
        git
    }

    /// `None` when HEAD is detached.
    pub async fn branch(&self) -> Result<Option<String>> {
        let (_, name) = self.answer(&["symbolic-ref", "--quiet", "HEAD"], &[0, 1]).await?;
        Ok(String::from_utf8_lossy(&name).trim().strip_prefix("refs/heads/").map(str::to_owned))
    }

    pub(crate) async fn has(&self, revision: &str) -> Result<bool> {
        self.agrees(&["rev-parse", "--quiet", "--verify", "--end-of-options", revision]).await
    }

    /// For a question that git answers with its exit status.
    pub(crate) async fn agrees(&self, args: &[&str]) -> Result<bool> {
        Ok(self.answer(args, &[0, 1]).await?.0 == 0)
    }

    /// The id of the commit that is checked out, which is empty before the first.
    pub(crate) async fn head_commit(&self) -> Result<String> {
        let (_, id) = self.answer(&["rev-parse", "--quiet", "--verify", "HEAD"], &[0, 1]).await?;
        Ok(String::from_utf8_lossy(&id).trim().to_owned())
    }

    /// Git's paths start at the top of the repository.
    pub(crate) fn in_project(&self, path: &[u8]) -> Option<ProjectPath> {
        ProjectPath::below(
            &self.root,
            &self.top.join(path_from(path)).components().collect::<PathBuf>(),
        )
    }
}

/// One that git would run for a question, or that the user's own LFS filter would.
fn names_a_program(key: &str) -> bool {
    let groups = ["filter.", "lfs.extension.", "lfs.customtransfer."];
    groups.iter().any(|group| key.starts_with(group))
        || matches!(key, "core.sshcommand" | "core.askpass")
        || key.starts_with("credential.") && key.ends_with(".helper")
        || key.starts_with("merge.") && key.ends_with(".driver")
}

pub(crate) fn failed(cause: impl Into<Cause>) -> Error {
    Error::GitFailed { cause: cause.into() }
}

/// The records of output that was asked for with `-z`.
pub(crate) fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|byte| *byte == 0).filter(|it| !it.is_empty())
}

pub fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(windows)]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// Paths from the top of the repository, as `--pathspec-file-nul` reads them. None is a pattern.
pub(crate) fn literal_paths<'a>(paths: impl IntoIterator<Item = &'a Vec<u8>>) -> Vec<u8> {
    paths.into_iter().flat_map(|path| [b":(top,literal)", &path[..], b"\0"].concat()).collect()
}

/// The option that names them all, and the file that it points to.
pub(crate) fn pathspec<'a>(
    paths: impl IntoIterator<Item = &'a Vec<u8>>,
) -> Result<(OsString, TempPath)> {
    let file = file_with(&literal_paths(paths))?;
    let mut option = OsString::from("--pathspec-from-file=");
    option.push(&file);
    Ok((option, file))
}

pub(crate) fn file_with(bytes: &[u8]) -> Result<TempPath> {
    let mut file = NamedTempFile::new().map_err(failed)?;
    file.write_all(bytes).map_err(failed)?;
    Ok(file.into_temp_path())
}

/// As git spells it, relative to the project.
pub(crate) fn spelled(path: &ProjectPath) -> OsString {
    match path.as_text() {
        Some(text) => text.into(),
        None => path.unresolved(Path::new("")).into(),
    }
}
