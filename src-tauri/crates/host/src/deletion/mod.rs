//! Deleting threads for good.
//!
//! One transaction deletes their rows and notes what is left to do. The purge then takes their text
//! out of every file of the data folder, and last the agents are asked to delete their own copies.
//! Both steps can be repeated, so the next start finishes a deletion that a kill has cut short.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use sightline_acp::Launcher;
use sightline_files::DataFolder;
use sightline_model::{BUILT_IN_AGENT, Error, Problem, Result, ThreadId};
use sightline_store::{
    self as store, DeletedSession, DeletedThread, Spares, Store, deleted, sessions,
};
use sightline_support::{blocking, locked};
use sightline_undo::{History, Surroundings};

use crate::app::Config;
use crate::deletion::plan::{DeletionPlan, Facts, Keeper};
use crate::instance::{self, Claim, Start};

pub mod files;
pub mod plan;

/// For the command line: what deleting the threads with these ids would do. It changes nothing.
pub async fn plan(config: &Config, ids: &[String]) -> Result<DeletionPlan> {
    let threads: Vec<_> = ids.iter().map(|id| ThreadId::typed(id)).collect();
    let unknown = || Error::ThreadUnknown { id: ids.join(" ") };
    let facts = store::read(&config.data, |db| Facts::read(db, threads))?;
    Ok(facts.ok_or_else(unknown)?.into_plan(&config.launcher()).await)
}

/// For the command line: has the running app delete the threads, or does it in this process.
pub async fn delete(mut config: Config, threads: Vec<ThreadId>) -> Result<(), Problem> {
    config.data = config.data.create()?;
    let _instance = match instance::claim(&config.data, &Start::Delete(threads.clone())).await? {
        Claim::HandedOver(answer) => return answer,
        Claim::First(instance) => instance,
    };
    // A whole core would also restore the tabs, with warnings that nobody is there to read.
    let data = config.data.clone();
    let (store, _) = blocking(move || Store::open(&data)).await?;
    let launcher = Arc::new(config.launcher());
    let history = History::new(
        Surroundings::new(launcher.spawner().clone(), config.data.clone()),
        History::BUDGET,
        || {},
    );
    let deleter = Deleter::new(store, history, launcher).await;
    Ok(deleter.delete(threads, async {}).await?)
}

pub(crate) struct Deleter {
    data: DataFolder,
    store: Store,
    history: Arc<History>,
    launcher: Arc<Launcher>,
    spares: Arc<Mutex<Spares>>,
    /// Held from the deletion of rows to the end of their purge, so that none is purged too early.
    purging: tokio::sync::Mutex<()>,
    /// Held while the agents are asked, so that none is asked twice.
    asking: tokio::sync::Mutex<()>,
}

impl Deleter {
    /// No chat may be running yet.
    pub async fn new(store: Store, history: Arc<History>, launcher: Arc<Launcher>) -> Self {
        let data = launcher.config().data.clone();
        let folder = data.memories();
        blocking(move || files::remove_half_written_memories(&folder)).await;
        Self {
            spares: Arc::new(Mutex::new(Spares::new(data.clone()))),
            data,
            store,
            history,
            launcher,
            purging: Default::default(),
            asking: Default::default(),
        }
    }

    /// The copies of the data folder's files, from which a purge takes what it removes.
    pub fn spares(&self) -> Arc<Mutex<Spares>> {
        self.spares.clone()
    }

    pub async fn plan(&self, threads: Vec<ThreadId>) -> Result<DeletionPlan> {
        let facts = self.store.run(move |db| Facts::read(db, threads)).await?;
        Ok(facts.into_plan(&self.launcher).await)
    }

    /// The threads must have no task. `rows_gone` is awaited once their rows are deleted, and must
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
        purged.and(self.ask_agents().await)
    }

    /// Takes the text of every deleted thread out of the data folder's files.
    pub async fn purge(&self) -> Result<()> {
        let _purging = self.purging.lock().await;
        let threads = self.store.run(deleted::threads).await?;
        if threads.is_empty() {
            return Ok(());
        }
        let _files = self.store.hold_files().await;
        let ids: Vec<_> = threads.iter().map(|it| it.id.clone()).collect();
        let (data, history) = (self.data.clone(), self.history.clone());

        // Each part is tried whatever becomes of the others. Those that make room come first.
        let memories = self.purge_memories(&threads).await;
        let copies = blocking(move || files::purge_copies(&data, &threads)).await;
        let records = blocking(move || history.forget_threads(&ids)).await;
        let database = self.store.outside_transaction(|db| deleted::purge(db)).await;
        let purged = memories.and(copies).and(records).and(database);
        purged.map_err(|error| Error::DeletionUnfinished { cause: error.into() })?;
        self.store.run(deleted::settle_threads).await
    }

    async fn purge_memories(&self, threads: &[DeletedThread]) -> Result<()> {
        // The files are listed first. A session is recorded before it has one, so none looks unowned.
        let folder = self.data.memories();
        let listed = blocking(move || files::files_in(&folder)).await?;
        let (owned, own) =
            self.store.run(|db| Ok((sessions::all(db)?, deleted::sessions(db)?))).await?;
        let began = threads.iter().map(|it| it.created).min().unwrap_or(i64::MAX);
        let spares = self.spares.clone();
        blocking(move || {
            for file in files::memories_to_remove(listed, &own, &owned, began) {
                files::remove(&file)?;
                locked(&spares).forget(&file)?;
            }
            Ok(())
        })
        .await
    }

    /// Has each agent delete its own copies. One that fails is reported once, and isn't asked again.
    pub async fn ask_agents(&self) -> Result<()> {
        let _asking = self.asking.lock().await;
        let mut by_agent = BTreeMap::<_, Vec<DeletedSession>>::new();
        for session in self.store.run(deleted::sessions).await? {
            by_agent.entry(session.agent.clone()).or_default().push(session);
        }
        // The built-in agent's copies are in `memory/`.
        by_agent.remove(&Some(BUILT_IN_AGENT.to_owned()));

        let mut failures = Vec::new();
        for (agent, sessions) in by_agent {
            let found = Keeper::find(&self.launcher, agent.as_deref()).await;
            if found.is_installed {
                let ids: Vec<_> = sessions.iter().map(|it| it.id.clone()).collect();
                if let Err(error) = self.launcher.delete_sessions(&found.id, &ids).await {
                    failures.push((found.name, error.to_string()));
                }
            }
            let settle =
                move |db: &_| sessions.iter().try_for_each(|it| deleted::settle_session(db, it));
            self.store.run(settle).await?;
        }
        if failures.is_empty() {
            return Ok(());
        }
        let (agents, causes): (Vec<_>, Vec<_>) = failures.into_iter().unzip();
        Err(Error::AgentCopyKept { agent: agents.join(", "), cause: causes.join("\n").into() })
    }
}
