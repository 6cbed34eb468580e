//! A second checkout for a chat to work in: making it, bringing its work back, and removing it.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use sightline_files::copy;
use sightline_model::{Error, NewWorktree, Result, Worktree};
use sightline_support::{blocking, sha256_hex};
use ts_rs::TS;

use crate::index::Unclean;
use crate::job::Console;
use crate::program::{Git, failed, file_with, path_from, records};

const INCLUDE: &str = ".worktreeinclude";
const MAX_INCLUDE_BYTES: u64 = 1 << 20;

/// What removing a worktree takes with it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Losses {
    pub uncommitted: Vec<String>,
    pub ignored: Vec<String>,
    /// In Sightline's editor.
    pub unsaved: Vec<String>,
    /// The commits that only its branch has. With any, the branch is kept.
    pub unmerged: Vec<String>,
    /// Those on no branch at all.
    pub stranded: Vec<String>,
    /// So that only what was shown is lost.
    pub version: String,
}

impl Git {
    /// The local ones first, and the latest first among them.
    pub async fn branches(&self) -> Result<Vec<String>> {
        let mut branches = Vec::new();
        for place in ["refs/heads", "refs/remotes"] {
            let format = "--format=%(refname:lstrip=2)";
            branches.extend(
                self.lines(&["for-each-ref", "--sort=-committerdate", format, place]).await?,
            );
        }
        branches.retain(|it| !it.ends_with("/HEAD"));
        Ok(branches)
    }

    /// Gives the new checkout's top, which is below `parent`.
    pub async fn add_worktree(
        &self,
        console: &Console,
        parent: &Path,
        new: &NewWorktree,
    ) -> Result<PathBuf> {
        let NewWorktree { base, branch, .. } = new;
        let checked =
            self.answer(&["check-ref-format", &format!("refs/heads/{branch}")], &[0]).await;
        if checked.is_err() || branch.starts_with('-') || branch == "HEAD" {
            return Err(Error::BranchInvalid { name: branch.clone() });
        }
        if self.has(&format!("refs/heads/{branch}")).await? {
            return Err(Error::BranchExists { name: branch.clone() });
        }
        let mut start = format!("refs/heads/{base}");
        if !self.has(&start).await? {
            start = format!("refs/remotes/{base}");
        }
        let plain = |name: &str| -> String {
            name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
        };
        let parent =
            parent.join(plain(&self.top.file_name().unwrap_or_default().to_string_lossy()));
        let name = plain(branch);
        let names =
            (1..).map(|n| parent.join(if n == 1 { name.clone() } else { format!("{name}-{n}") }));
        let folder = names.into_iter().find(|it| !it.exists()).unwrap_or_default();

        let added = self
            .run(
                console,
                &[&"worktree", &"add", &"--no-track", &"-b", branch, &"--", &folder, &start],
            )
            .await;
        match added {
            // A hook that fails after the checkout leaves a whole worktree.
            Err(error @ Error::CommandFailed { .. }) if folder.join(".git").exists() => {
                console.say(format!("{error}\n"))
            }
            Err(error) => {
                // Git makes the branch first.
                let _ = self.ask(&["branch", "-D", branch]).await;
                return Err(error);
            }
            Ok(()) => {}
        }
        Ok(folder)
    }

    /// Copies the untracked files that `.worktreeinclude` lists. It gives what failed.
    pub async fn copy_included(&self, folder: &Path) -> Result<Vec<Error>> {
        let list = self.top.join(INCLUDE);
        if !list
            .metadata()
            .is_ok_and(|it| it.is_file() && (1..=MAX_INCLUDE_BYTES).contains(&it.len()))
        {
            return Ok(Vec::new());
        }
        let bytes = tokio::fs::read(&list).await.map_err(Error::file_failed("read", &list))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let patterns =
            file_with(text.lines().map(str::trim).collect::<Vec<_>>().join("\n").as_bytes())?;
        let args = ["ls-files", "--others", "--ignored", "--full-name", "-z", "--exclude-from"]
            .map(AsRef::as_ref);
        let listed = self
            .ask(&[&args[..], &[patterns.as_os_str(), "--".as_ref(), ":/".as_ref()]].concat())
            .await?;

        let (top, folder) = (self.top.clone(), folder.to_owned());
        let copy = move |path: PathBuf| {
            let (source, target) = (top.join(&path), folder.join(&path));
            let parent = target.parent().unwrap_or(&folder);
            // The branch may have a link where the main checkout has a folder.
            let existing = parent.ancestors().find_map(|it| dunce::canonicalize(it).ok());
            if !existing.is_some_and(|it| it.starts_with(&folder)) {
                return Err(Error::OutsideProject { path: path.display().to_string() });
            }
            if target.symlink_metadata().is_err() {
                fs::create_dir_all(parent).map_err(Error::file_failed("create", parent))?;
                copy::copy_into(&source, parent, &Default::default())?;
            }
            Ok(())
        };
        Ok(blocking(move || {
            records(&listed).map(path_from).filter_map(|it| copy(it).err()).collect()
        })
        .await)
    }

    /// In the user's shell.
    pub async fn set_up(&self, console: &Console, line: &str) -> Result<()> {
        let shell = sightline_exec::shell(&self.environment);
        let program =
            self.environment.find(&shell, &self.root).ok_or_else(|| failed(shell.as_str()))?;
        let mut command = self.environment.command(&program);
        command.args([if cfg!(windows) { "-Command" } else { "-c" }, line]).current_dir(&self.root);
        console.say(format!("$ {line}\n"));
        console.run(line, command).await
    }

    /// `origin`, or else the first.
    pub async fn remote(&self) -> Result<Option<String>> {
        Ok(self.lines(&["remote"]).await?.into_iter().min_by_key(|it| it != "origin"))
    }

    /// With `gh`, it also opens a pull request against `base`.
    pub async fn publish(&self, console: &Console, base: &str, gh: Option<&Path>) -> Result<()> {
        let branch = self.branch().await?.ok_or(Error::HeadDetached)?;
        let remote = self.remote().await?.ok_or(Error::NoRemote)?;
        self.run(
            console,
            &[&"push", &"--set-upstream", &"--", &remote, &format!("refs/heads/{branch}")],
        )
        .await?;
        let Some(gh) = gh else { return Ok(()) };
        let base = base.strip_prefix(&format!("{remote}/")).unwrap_or(base);
        let mut command = self.environment.command(gh);
        command.args([
            "pr",
            "create",
            "--fill",
            &format!("--head={branch}"),
            &format!("--base={base}"),
        ]);
        command.current_dir(&self.root).env("GH_PROMPT_DISABLED", "1");
        console.run("gh pr create", command).await
    }

    /// Asked of the main checkout. `own` is git in the worktree, unless its folder has gone.
    pub async fn losses(
        &self,
        worktree: &Worktree,
        own: Option<&Self>,
        unsaved: Vec<String>,
    ) -> Result<Losses> {
        let mut losses = Losses { unsaved, ..Losses::default() };
        let (log, branch) = (["log", "--format=%h %s"], format!("refs/heads/{}", worktree.branch));
        if self.has(&branch).await? {
            let own = format!("--exclude={}", worktree.branch);
            let range = [&branch, "--not", &own, "--branches", "--remotes", "--"];
            losses.unmerged = self.lines(&[&log[..], &range].concat()).await?;
        }
        if let Some(own) = own {
            let range = ["HEAD", "--not", "--branches", "--remotes", "--tags", "--"];
            losses.stranded = own.lines(&[&log[..], &range].concat()).await?;
            for Unclean { status, path } in own.unclean(":/", true).await? {
                let list =
                    if status == *b"!!" { &mut losses.ignored } else { &mut losses.uncommitted };
                list.push(String::from_utf8_lossy(&path).into_owned());
            }
            own.add_hidden_losses(&mut losses).await?;
        }
        losses.version = sha256_hex(format!("{losses:?}").as_bytes());
        Ok(losses)
    }

    /// What `git status` is silent on: files that it was told to skip, and submodules' commits,
    /// which are stored with the worktree.
    async fn add_hidden_losses(&self, losses: &mut Losses) -> Result<()> {
        let mut repositories = vec![self.top.clone()];
        while let Some(folder) = repositories.pop() {
            let ask = async |args: &[&str]| {
                let place = ["-C".as_ref(), folder.as_os_str()].into_iter();
                self.ask(&place.chain(args.iter().map(|it| it.as_ref())).collect::<Vec<_>>()).await
            };
            let shown = |it: &Path| it.strip_prefix(&self.top).unwrap_or(it).display().to_string();
            if folder != self.top {
                let range =
                    ["log", "--format=%h %s", "HEAD", "--branches", "--not", "--remotes", "--"];
                let commits = String::from_utf8_lossy(&ask(&range).await?).into_owned();
                losses
                    .stranded
                    .extend(commits.lines().map(|it| format!("{}: {it}", shown(&folder))));
            }
            for entry in records(&ask(&["ls-files", "--stage", "-v", "-z"]).await?) {
                let Some(name) = entry.splitn(2, |byte| *byte == b'\t').nth(1) else { continue };
                let place = folder.join(path_from(name));
                if entry[2..].starts_with(b"160000") && place.join(".git").exists() {
                    repositories.push(place);
                } else if (entry[0] == b'S' || entry[0].is_ascii_lowercase()) && place.is_file() {
                    losses.ignored.push(shown(&place));
                }
            }
        }
        Ok(())
    }

    pub async fn remove_worktree(
        &self,
        console: &Console,
        worktree: &Worktree,
        keep_branch: bool,
    ) -> Result<()> {
        let removed = self
            .run(console, &[&"worktree", &"remove", &"--force", &"--", &worktree.folder.0])
            .await;
        if worktree.folder.0.exists() {
            return removed;
        }
        if !keep_branch {
            // The user may have deleted it, or checked it out elsewhere.
            let _ = self.ask(&["branch", "-D", &worktree.branch]).await;
        }
        Ok(())
    }
}
