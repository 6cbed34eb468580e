//! Commands on what has changed: lists, diffs, comments, reverting and undoing.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sightline_diff::{Diff, DiffRow, DiffShape, Layout, Way};
use sightline_model::{
    ChangeList, Comment, Error, Project, ProjectId, ProjectPath, RecordId, Result, ThreadId,
};
use sightline_prompt::comment_without_secrets;
use sightline_store as store;
use sightline_support::{blocking, locked};
use sightline_threads::Action;
use sightline_undo::{History, Note, Pick, RecordKind, RecordSummary, UndoPlan};
use ts_rs::TS;

use crate::app::Core;

pub(super) const PAGE_ROWS: usize = 100;
const DIFFS_KEPT: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Scope {
    Turn {
        thread: ThreadId,
        turn: RecordId,
    },
    Thread {
        thread: ThreadId,
    },
    /// `thread` is the chat that hears of a revert.
    Uncommitted {
        project: ProjectId,
        thread: Option<ThreadId>,
    },
    /// What undoing would do.
    Undo {
        project: ProjectId,
        thread: Option<ThreadId>,
        records: Vec<RecordId>,
        way: Way,
    },
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct OpenDiff {
    /// The same for the same two versions.
    pub id: String,
    pub shape: DiffShape,
    /// The first page.
    pub rows: Vec<DiffRow>,
    /// The hunks that the file is now without.
    pub reverted: Vec<usize>,
}

/// The latest diffs, by their ids. Their rows and hunks stay as the user sees them.
#[derive(Default)]
pub(crate) struct Diffs(VecDeque<(String, Arc<Diff>)>);

impl Core {
    /// The thread's turns, undos and reverts that are still kept, the oldest first.
    pub async fn records(&self, thread: ThreadId) -> Result<Vec<RecordSummary>> {
        let root = self.project_of(&thread).await?.path.0;
        let read = move |history: &History| {
            // On a full disk the marks stay as they are.
            let _ = history.refresh_marks(&thread, &root);
            history.records_of(&thread)
        };
        self.history.run(read).await
    }

    pub async fn changed_files(&self, scope: Scope) -> Result<ChangeList> {
        if let Scope::Uncommitted { project, .. } = scope {
            return self.git(project).await?.uncommitted().await;
        }
        let (turns, single) = (self.turns_in(&scope).await?, matches!(scope, Scope::Turn { .. }));
        self.history.run(move |history| history.list(&turns, single)).await
    }

    pub async fn open_diff(
        &self,
        scope: Scope,
        path: ProjectPath,
        layout: Layout,
    ) -> Result<OpenDiff> {
        let root = match &scope {
            Scope::Turn { thread, .. } | Scope::Thread { thread } => {
                Some(self.project_of(thread).await?.path.0)
            }
            Scope::Uncommitted { .. } | Scope::Undo { .. } => None,
        };
        let diff = Arc::new(match scope {
            Scope::Uncommitted { project, .. } => self.git(project).await?.diff(path).await?,
            Scope::Undo { project, records, way, .. } => {
                let root = self.root_of(&records, project).await?;
                self.history.run(move |it| it.diff_of_undo(&root, &records, &path, way)).await?
            }
            _ => {
                let (turns, single) =
                    (self.turns_in(&scope).await?, matches!(scope, Scope::Turn { .. }));
                self.history.run(move |history| history.diff(&turns, single, &path)).await?
            }
        });
        let id = diff.id();
        let diff = locked(&self.diffs).keep(&id, diff);
        Ok(blocking(move || OpenDiff {
            id,
            shape: diff.shape(layout),
            rows: diff.rows(layout, 0..PAGE_ROWS),
            reverted: root.map(|root| diff.hunks_missing_in(&root)).unwrap_or_default(),
        })
        .await)
    }

    pub async fn diff_rows(
        &self,
        diff: String,
        layout: Layout,
        page: usize,
    ) -> Result<Vec<DiffRow>> {
        let (diff, start) = (locked(&self.diffs).get(&diff)?, page.saturating_mul(PAGE_ROWS));
        Ok(blocking(move || diff.rows(layout, start..start.saturating_add(PAGE_ROWS))).await)
    }

    /// One hunk, or the whole file.
    pub async fn revert(
        &self,
        scope: Scope,
        diff: String,
        hunk: Option<usize>,
    ) -> Result<RecordId> {
        let turns = self.turns_in(&scope).await?;
        let diff = locked(&self.diffs).get(&diff)?;
        let (root, thread) = match scope {
            Scope::Uncommitted { project, thread } | Scope::Undo { project, thread, .. } => {
                (self.root(project).await?, thread)
            }
            Scope::Turn { thread, .. } | Scope::Thread { thread } => {
                (self.project_of(&thread).await?.path.0, Some(thread))
            }
        };
        let revert =
            self.history.run(move |it| it.revert(thread.as_ref(), &root, (&diff, hunk), &turns));
        let revert = self.carrying_edits(revert).await?;
        self.deliver_notes().await;
        Ok(revert)
    }

    pub async fn plan_undo(&self, project: ProjectId, records: Vec<RecordId>) -> Result<UndoPlan> {
        let root = self.root_of(&records, project).await?;
        self.history.run(move |history| history.preview(&root, &records)).await
    }

    /// All of the picks, or none. Gives how many of them have changed on disk.
    pub async fn undo(
        &self,
        project: ProjectId,
        thread: Option<ThreadId>,
        records: Vec<RecordId>,
        picks: Vec<Pick>,
    ) -> Result<usize> {
        let root = self.root_of(&records, project).await?;
        let undo = move |history: &History| history.undo(thread.as_ref(), &root, &records, &picks);
        let changed = self.carrying_edits(self.history.run(undo)).await?;
        self.deliver_notes().await;
        Ok(changed)
    }

    /// It replaces the one on the same line.
    pub async fn comment(&self, thread: ThreadId, comment: Comment) -> Result<()> {
        let root = self.project_of(&thread).await?.path.0;
        let comment = blocking(move || comment_without_secrets(comment, &root)).await;
        self.threads.act(&self.caller(), &thread, Action::Comment(comment)).await
    }

    /// For the user's own work on `places`, so that no turn that runs meanwhile takes it for its own.
    pub(super) async fn as_user<T>(
        &self,
        places: Vec<PathBuf>,
        work: impl Future<Output = T>,
    ) -> T {
        self.history.as_user(places, work).await
    }

    /// A note that can't be handed over now is at the next start.
    pub(crate) async fn deliver_notes(&self) {
        for Note { record, thread, text } in
            self.history.run(|it| it.notes()).await.unwrap_or_default()
        {
            if matches!(
                self.threads.add_note(&thread, text).await,
                Ok(()) | Err(Error::ThreadMissing)
            ) {
                let _ = self.history.run(move |history| history.forget_note(record)).await;
            }
        }
        // The project's rules may be among the files.
        self.threads.reconsider();
    }

    async fn turns_in(&self, scope: &Scope) -> Result<Vec<RecordId>> {
        match scope {
            Scope::Turn { thread, turn } => self.records(thread.clone()).await.map(|_| vec![*turn]),
            Scope::Thread { thread } => {
                let records = self.records(thread.clone()).await?.into_iter();
                Ok(records.filter(|it| it.kind == RecordKind::Turn).map(|it| it.id).collect())
            }
            Scope::Uncommitted { .. } | Scope::Undo { .. } => Ok(Vec::new()),
        }
    }

    /// Where the records' own thread works, also after its project has moved. Only a revert that was
    /// made with no chat in front has no thread, and that is in `project`.
    async fn root_of(&self, records: &[RecordId], project: ProjectId) -> Result<PathBuf> {
        let records = records.to_vec();
        match self.history.run(move |history| history.thread_of(&records)).await? {
            Some(thread) => Ok(self.project_of(&thread).await?.path.0),
            None => self.root(project).await,
        }
    }

    async fn project_of(&self, thread: &ThreadId) -> Result<Project> {
        let thread = thread.clone();
        self.store.run(move |db| Ok(store::threads::summary(db, &thread)?.project)).await
    }
}

impl Diffs {
    fn get(&self, id: &str) -> Result<Arc<Diff>> {
        self.0.iter().find(|it| it.0 == id).map(|it| it.1.clone()).ok_or(Error::DiffGone)
    }

    fn keep(&mut self, id: &str, diff: Arc<Diff>) -> Arc<Diff> {
        let diff = self.get(id).unwrap_or(diff);
        self.0.retain(|it| it.0 != id);
        self.0.push_front((id.to_owned(), diff.clone()));
        self.0.truncate(DIFFS_KEPT);
        diff
    }
}
