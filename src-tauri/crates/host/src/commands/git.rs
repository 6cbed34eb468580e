//! Commands that go through the user's own git: commits and worktrees. Each that takes a `job`
//! shows its output under that number, and can be cancelled.

use std::path::PathBuf;

use serde::Serialize;
use sightline_git::{CommitPlan, Console, Git, Losses, Merged};
use sightline_model::{
    Error, NewWorktree, Place, ProjectId, ProjectPath, Result, ThreadId, Worktree,
};
use sightline_store::{projects, worktrees};
use sightline_support::{blocking, locked};
use ts_rs::TS;

use crate::app::Core;
use crate::desktop::event::Event;

/// Of a project and its worktrees together.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Repository {
    pub branches: Vec<String>,
    /// The one that the main checkout is on.
    pub main_branch: Option<String>,
    pub setup: String,
    pub remote: Option<String>,
    pub has_gh: bool,
}

impl Core {
    /// `None` outside a repository, and without git.
    pub async fn repository(&self, project: ProjectId) -> Result<Option<Repository>> {
        let read = move |db: &_| {
            let main = worktrees::main_of(db, project)?.id;
            Ok((main, worktrees::setup(db, main)?))
        };
        let (main, setup) = self.store.run(read).await?;
        let Ok(git) = self.git(main).await else { return Ok(None) };
        let (branches, main_branch, remote) =
            (git.branches().await?, git.branch().await?, git.remote().await?);
        let has_gh = self.gh(&git).await.is_some();
        Ok(Some(Repository { branches, main_branch, setup, remote, has_gh }))
    }

    /// The project's, or if it is a worktree, those of its main project.
    pub async fn worktrees(&self, project: ProjectId) -> Result<Vec<Worktree>> {
        self.store.run(move |db| worktrees::family(db, project)).await
    }

    pub async fn commit_plan(&self, project: ProjectId) -> Result<CommitPlan> {
        self.git(project).await?.commit_plan().await
    }

    pub async fn commit(
        &self,
        project: ProjectId,
        job: u32,
        paths: Vec<ProjectPath>,
        message: String,
    ) -> Result<()> {
        self.git(project).await?.commit(&self.console(job), &paths, &message).await
    }

    /// Brings a chat in the new worktree to the front: `thread` if nothing was said in it yet, or a
    /// new one. The worktree stays if its set-up fails.
    pub async fn add_worktree(
        &self,
        project: ProjectId,
        job: u32,
        new: NewWorktree,
        thread: Option<ThreadId>,
    ) -> Result<()> {
        let new =
            NewWorktree { branch: new.branch.trim().into(), setup: new.setup.trim().into(), ..new };
        let main = self.store.run(move |db| worktrees::main_of(db, project)).await?.id;
        let (git, console) = (self.git(main).await?, self.console(job));
        let folder = git.add_worktree(&console, &self.config.data.worktrees(), &new).await?;
        let inside = git
            .root
            .strip_prefix(&git.top)
            .map(|it| folder.join(it).components().collect::<PathBuf>());
        let root = inside.ok().filter(|it| dunce::canonicalize(it).is_ok_and(|real| real == *it));
        let (place, record) =
            ((folder.clone(), root.unwrap_or_else(|| folder.clone())), new.clone());
        let own = self.store.run(move |db| worktrees::add(db, main, place, &record)).await?.id;

        let ready = async {
            let failures = git.copy_included(&folder).await?;
            failures.iter().for_each(|error| console.say(format!("{error}\n")));
            if !new.setup.is_empty() {
                self.git(own).await?.set_up(&console, &new.setup).await?;
            }
            failures.into_iter().next().map_or(Ok(()), Err)
        };
        let ready = ready.await.map_err(|error| Error::SetupFailed { cause: error.into() });

        let mut moving = None;
        if let Some(thread) = thread {
            let view = self.threads.view(&thread).await?;
            if view.page.entries.is_empty() && !view.state.begun && view.state.place == Place::Chat
            {
                self.threads.close(&thread).await?;
                moving = Some(thread);
            }
        }
        let chat = self.rearrange(move |db| {
            let chat = match moving {
                Some(thread) => {
                    sightline_store::threads::set_project(db, &thread, own).map(|()| thread)?
                }
                None => sightline_store::threads::create(db, own, Place::Chat, None, None)?,
            };
            sightline_store::tabs::select(db, &chat).map(|()| chat)
        });
        // A task that started meanwhile would still have the old folder.
        self.threads.close(&chat.await?).await.and(ready)
    }

    pub async fn merge_worktree(&self, project: ProjectId, job: u32) -> Result<Merged> {
        let worktree = self.worktree(project).await?;
        let branch = self.git(project).await?.branch().await?.ok_or(Error::HeadDetached)?;
        let main = self.git(worktree.main.id).await?;
        let console = self.console(job);
        self.as_user(vec![main.root.clone()], main.merge(&console, &branch)).await
    }

    pub async fn publish_worktree(
        &self,
        project: ProjectId,
        job: u32,
        pull_request: bool,
    ) -> Result<()> {
        let (worktree, git) = (self.worktree(project).await?, self.git(project).await?);
        let gh = self.gh(&git).await.filter(|_| pull_request);
        git.publish(&self.console(job), &worktree.base, gh.as_deref()).await
    }

    pub async fn worktree_losses(&self, project: ProjectId) -> Result<Losses> {
        let (worktree, unsaved) = self
            .store
            .run(move |db| Ok((worktrees::get(db, project)?, worktrees::unsaved(db, project)?)))
            .await?;
        let own = match worktree.folder.0.exists() {
            true => Some(
                Git::find(self.launcher.spawner(), &self.config.data, worktree.folder.0.clone())
                    .await?,
            ),
            false => None,
        };
        self.git(worktree.main.id).await?.losses(&worktree, own.as_ref(), unsaved).await
    }

    /// `version` is that of the losses which the user has seen.
    pub async fn remove_worktree(
        &self,
        project: ProjectId,
        job: u32,
        version: String,
    ) -> Result<()> {
        let worktree = self.worktree(project).await?;
        let own =
            self.store.run(move |db| sightline_store::threads::of_project(db, project)).await?;
        let confirmed = async || {
            let losses = self.worktree_losses(project).await?;
            if losses.version == version { Ok(losses) } else { Err(Error::WorktreeChanged) }
        };
        confirmed().await?;
        for thread in &own {
            self.threads.close(thread).await?;
        }
        // Its agents and terminals could write until now.
        let keep_branch = !confirmed().await?.unmerged.is_empty();
        (*locked(&self.watch), *locked(&self.index)) = (None, None);
        let main = self.git(worktree.main.id).await?;
        main.remove_worktree(&self.console(job), &worktree, keep_branch).await?;

        let root = worktree.project.path.0.clone();
        let _ = self.history.run(move |history| history.forget(&root)).await;
        own.iter().for_each(|thread| locked(&self.warnings).settle(thread));
        let closed = own.clone();
        self.rearrange(move |db| {
            for thread in &closed {
                sightline_store::tabs::forget(db, thread)?;
                sightline_store::threads::delete_if_blank(
                    db,
                    thread,
                    &[Place::Chat, Place::Shell],
                )?;
            }
            worktrees::remove(db, &worktree)?;
            projects::open(db, worktree.main.path.0).map(drop)
        })
        .await?;
        for thread in &own {
            self.threads.close(thread).await?;
        }
        Ok(())
    }

    pub async fn cancel_git(&self) -> Result<()> {
        self.git_work.restart();
        Ok(())
    }

    pub(super) async fn git(&self, project: ProjectId) -> Result<Git> {
        Git::find(self.launcher.spawner(), &self.config.data, self.root(project).await?).await
    }

    async fn gh(&self, git: &Git) -> Option<PathBuf> {
        let (environment, home) = (git.environment.clone(), self.config.home.clone());
        blocking(move || environment.find("gh", &home)).await
    }

    async fn worktree(&self, project: ProjectId) -> Result<Worktree> {
        self.store.run(move |db| worktrees::get(db, project)).await
    }

    fn console(&self, job: u32) -> Console {
        let desktop = self.desktop.clone();
        let on_output = Box::new(move |text| desktop.show(Event::Output { job, text }));
        Console { on_output, cancel: self.git_work.join() }
    }
}
