//! Finds the records, changes and diffs of a review scope, and reverts or undoes them.

use std::path::PathBuf;
use std::sync::Arc;

use sightline_diff::Diff;
use sightline_model::{ChangeList, ChangeRecordId, ProjectId, ProjectPath, Result, ThreadId};
use sightline_protocol::Scope;
use sightline_store as store;
use sightline_undo::{History, RecordKind, RecordSummary, UndoChoice};

use crate::host::Host;
use crate::notes;
use crate::workflows::edits;

/// The thread's turns, undos and reverts that are still kept, oldest first.
pub async fn records(host: &Host, thread: ThreadId) -> Result<Vec<RecordSummary>> {
    let root = thread_root(host, &thread).await?;
    let read = move |history: &History| {
        // On a full disk the records are still listed, with the marks that they had.
        let _ = history.refresh_undone_flags(&thread, &root);
        history.records_of(&thread)
    };
    host.history().run(read).await
}

pub async fn changed_files(host: &Host, scope: &Scope) -> Result<ChangeList> {
    if let Scope::Uncommitted { project, .. } = scope {
        return host.git(*project).await?.uncommitted().await;
    }
    let turns = turns_in(host, scope).await?;
    let is_one_turn = matches!(scope, Scope::Turn { .. });
    host.history().run(move |history| history.list(&turns, is_one_turn)).await
}

pub async fn diff(host: &Host, scope: Scope, path: ProjectPath) -> Result<Diff> {
    match scope {
        Scope::Uncommitted { project, .. } => host.git(project).await?.diff(path).await,
        Scope::Undo { project, records, way: resolution, .. } => {
            let root = records_root(host, &records, project).await?;
            host.history()
                .run(move |history| history.diff_of_undo(&root, &records, &path, resolution))
                .await
        }
        Scope::Turn { .. } | Scope::Thread { .. } => {
            let turns = turns_in(host, &scope).await?;
            let is_one_turn = matches!(scope, Scope::Turn { .. });
            host.history().run(move |history| history.diff(&turns, is_one_turn, &path)).await
        }
    }
}

/// Reverts one hunk of a diff, or with no hunk, the whole file. Returns the record of the revert.
pub async fn revert(
    host: &Host,
    scope: Scope,
    diff: Arc<Diff>,
    hunk: Option<usize>,
) -> Result<ChangeRecordId> {
    let turns = turns_in(host, &scope).await?;
    let (root, thread) = match scope {
        Scope::Uncommitted { project, thread } | Scope::Undo { project, thread, .. } => {
            (host.project_root(project).await?, thread)
        }
        Scope::Turn { thread, .. } | Scope::Thread { thread } => {
            (thread_root(host, &thread).await?, Some(thread))
        }
    };
    let revert =
        move |history: &History| history.revert(thread.as_ref(), &root, (&diff, hunk), &turns);
    let record = edits::carry_across(host, host.history().run(revert)).await?;
    notes::deliver(host.history(), host.threads()).await;
    Ok(record)
}

/// Undoes all of the picked files, or none. Returns how many of them were changed on disk.
pub async fn undo(
    host: &Host,
    project: ProjectId,
    thread: Option<ThreadId>,
    records: Vec<ChangeRecordId>,
    picks: Vec<UndoChoice>,
) -> Result<usize> {
    let root = records_root(host, &records, project).await?;
    let undo = move |history: &History| history.undo(thread.as_ref(), &root, &records, &picks);
    let changed = edits::carry_across(host, host.history().run(undo)).await?;
    notes::deliver(host.history(), host.threads()).await;
    Ok(changed)
}

/// The folder in which the records' own thread works, also after its project has moved. Only a revert
/// that was made with no chat selected has no thread, and its folder is that of `project`.
pub async fn records_root(
    host: &Host,
    records: &[ChangeRecordId],
    project: ProjectId,
) -> Result<PathBuf> {
    let records = records.to_vec();
    match host.history().run(move |history| history.thread_of(&records)).await? {
        Some(thread) => thread_root(host, &thread).await,
        None => host.project_root(project).await,
    }
}

/// The root of the thread's project.
pub async fn thread_root(host: &Host, thread: &ThreadId) -> Result<PathBuf> {
    let thread = thread.clone();
    host.store().run(move |db| Ok(store::threads::summary(db, &thread)?.project.path.0)).await
}

async fn turns_in(host: &Host, scope: &Scope) -> Result<Vec<ChangeRecordId>> {
    match scope {
        Scope::Turn { thread, turn } => {
            // Listing the records brings their marks up to date, which the turn's files need too.
            records(host, thread.clone()).await?;
            Ok(vec![*turn])
        }
        Scope::Thread { thread } => {
            let records = records(host, thread.clone()).await?;
            let turns = records.into_iter().filter(|record| record.kind == RecordKind::Turn);
            Ok(turns.map(|record| record.id).collect())
        }
        Scope::Uncommitted { .. } | Scope::Undo { .. } => Ok(Vec::new()),
    }
}
