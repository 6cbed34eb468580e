//! Carries out the steps of a deletion, and finishes the ones that an earlier run left undone.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use sightline_acp::Launcher;
use sightline_files::DataFolder;
use sightline_model::{BUILT_IN_AGENT, Error, Result, ThreadId};
use sightline_store::{DeletedSession, DeletedThread, SpareCopies, Store, deleted, sessions};
use sightline_support::{blocking, locked};
use sightline_undo::History;

use crate::deletion::files;
use crate::deletion::plan::SessionOwner;

pub(crate) struct Deleter {
    data: DataFolder,
    store: Store,
    history: Arc<History>,
    launcher: Arc<Launcher>,
    spares: Arc<Mutex<SpareCopies>>,
    /// The lock that keeps a purge from starting while a deleted thread's agent can still write.
    purging: tokio::sync::Mutex<()>,
    /// The lock that keeps an agent from being asked twice to delete one session.
    asking: tokio::sync::Mutex<()>,
}

impl Deleter {
    /// Makes the deleter, and removes half-written memories. No chat may be running yet.
    pub async fn new(store: Store, history: Arc<History>, launcher: Arc<Launcher>) -> Self {
        let data = launcher.config().data.clone();
        let folder = data.memories();
        blocking(move || files::remove_half_written_memories(&folder)).await;
        Self {
            spares: Arc::new(Mutex::new(SpareCopies::new(data.clone()))),
            data,
            store,
            history,
            launcher,
            purging: Default::default(),
            asking: Default::default(),
        }
    }

    /// The spare copies of the data folder's files. A purge removes a file from them too.
    pub fn spares(&self) -> Arc<Mutex<SpareCopies>> {
        self.spares.clone()
    }

    /// Deletes threads that have no actor. `rows_gone` is awaited once their rows are deleted, and must
    /// last until their agents can write nothing more. A thread that is already gone is no error.
    pub async fn delete(
        &self,
        threads: Vec<ThreadId>,
        rows_gone: impl Future<Output = ()>,
    ) -> Result<()> {
        let purging = self.purging.lock().await;
        self.store.run(move |db| deleted::delete(db, &threads)).await?;
        rows_gone.await;
        drop(purging);
        let purged = self.purge().await;
        purged.and(self.delete_agent_sessions().await)
    }

    /// Takes the text of every deleted thread out of the data folder's files.
    pub async fn purge(&self) -> Result<()> {
        let _purging = self.purging.lock().await;
        let threads = self.store.run(deleted::threads).await?;
        if threads.is_empty() {
            return Ok(());
        }
        let _files = self.store.lock_copies().await;
        let ids: Vec<_> = threads.iter().map(|it| it.id.clone()).collect();
        let data = self.data.clone();
        let history = self.history.clone();

        // Each part is tried even if another fails. The parts that free disk space come first.
        let memories = self.purge_memories(&threads).await;
        let copies = blocking(move || files::purge_copies(&data, &threads)).await;
        let records = blocking(move || history.forget_threads(&ids)).await;
        let database = self.store.outside_transaction(|db| deleted::purge(db)).await;
        let purged = memories.and(copies).and(records).and(database);
        purged.map_err(|error| Error::DeletionUnfinished { cause: error.into() })?;
        self.store.run(deleted::mark_threads_erased).await
    }

    async fn purge_memories(&self, threads: &[DeletedThread]) -> Result<()> {
        // The files are listed first. A session is recorded before it has a file, so no listed file
        // wrongly looks unowned.
        let folder = self.data.memories();
        let listed = blocking(move || files::files_in(&folder)).await?;
        let (owned, deleted_sessions) =
            self.store.run(|db| Ok((sessions::all(db)?, deleted::sessions(db)?))).await?;
        let earliest_created = threads.iter().map(|it| it.created).min().unwrap_or(i64::MAX);
        let spares = self.spares.clone();
        blocking(move || {
            for file in
                files::memories_to_remove(listed, &deleted_sessions, &owned, earliest_created)
            {
                files::remove(&file)?;
                locked(&spares).forget(&file)?;
            }
            Ok(())
        })
        .await
    }

    /// Has each agent delete its own copies. An agent that fails is reported, and isn't asked again.
    pub async fn delete_agent_sessions(&self) -> Result<()> {
        let _asking = self.asking.lock().await;
        let mut by_agent = BTreeMap::<_, Vec<DeletedSession>>::new();
        for session in self.store.run(deleted::sessions).await? {
            by_agent.entry(session.agent.clone()).or_default().push(session);
        }
        // The built-in agent's copies are in `memory/`.
        by_agent.remove(&Some(BUILT_IN_AGENT.to_owned()));

        let mut errors = Vec::new();
        for (agent, sessions) in by_agent {
            let owner = SessionOwner::find(&self.launcher, agent.as_deref()).await;
            if owner.is_installed {
                let ids: Vec<_> = sessions.iter().map(|it| it.id.clone()).collect();
                if let Err(error) = self.launcher.delete_sessions(&owner.id, &ids).await {
                    errors.push((owner.name, error.to_string()));
                }
            }
            let mark_erased = move |db: &_| {
                for session in &sessions {
                    deleted::mark_session_erased(db, session)?;
                }
                Ok(())
            };
            self.store.run(mark_erased).await?;
        }
        if errors.is_empty() {
            return Ok(());
        }
        let (agents, causes): (Vec<_>, Vec<_>) = errors.into_iter().unzip();
        Err(Error::AgentCopyKept { agent: agents.join(", "), cause: causes.join("\n").into() })
    }
}
