//! The undo history as one value: its vault, its order of events, and what it knows of each project.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use sightline_exec::Spawner;
use sightline_files::DataFolder;
use sightline_model::{OsPath, Problem, Result};
use sightline_support::{blocking, locked, now};
use tokio_util::sync::CancellationToken;

use crate::coverage::{ProjectCoverage, Room};
use crate::evidence::{self, Act, ActKind};
use crate::observing::Watch;
use crate::records::{self, Record, RecordKind};
use crate::repositories::{Repositories, Repository};
use crate::vault::Vault;

pub struct History {
    pub(crate) vault: Vault,
    /// What `prune` brings the vault down to.
    pub(crate) budget: u64,
    pub(crate) surroundings: Arc<Surroundings>,
    pub(crate) on_change: Box<dyn Fn() + Send + Sync>,
    clock: AtomicI64,
    pub(crate) watches: Mutex<HashMap<PathBuf, Arc<Watch>>>,
    /// The acts that are under way, or aren't stored yet.
    pub(crate) open_acts: Mutex<HashMap<ActKey, Act>>,
    /// Pruning takes it alone, so that it never removes what is about to be referred to.
    pub(crate) in_use: RwLock<()>,
    /// One undo at a time.
    pub(crate) writing: Mutex<()>,
    /// The turns that were running when the app was killed, each with the time of the restart,
    /// until their threads take them.
    pub(crate) left_open: Mutex<Vec<(Record, i64)>>,
    /// When a thread was last deleted while another's turn ran in its folder, until that is purged.
    pub(crate) owed_purge: Mutex<Option<i64>>,
    pub(crate) closing: CancellationToken,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ActKey(i64);

/// What decides, outside a project, which of its files are covered.
#[derive(Default)]
pub struct Surroundings {
    pub(crate) home: PathBuf,
    /// Sightline's own folder, which a project can hold.
    pub(crate) data: PathBuf,
    pub(crate) repositories: Repositories,
}

impl Surroundings {
    pub fn new(spawner: Arc<Spawner>, data: DataFolder) -> Self {
        Self {
            home: spawner.home().to_owned(),
            data: data.path().to_owned(),
            repositories: Repositories::new(spawner, data),
        }
    }

    pub(crate) fn repository(&self, top: &Path) -> Arc<Repository> {
        self.repositories.at(top, &self.home)
    }
}

impl History {
    pub fn new(
        surroundings: Surroundings,
        budget: u64,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self {
            vault: Vault::new(surroundings.data.join("undo.db"), 2 * budget),
            budget,
            surroundings: Arc::new(surroundings),
            on_change: Box::new(on_change),
            clock: AtomicI64::new(0),
            watches: Mutex::default(),
            open_acts: Mutex::default(),
            in_use: RwLock::default(),
            writing: Mutex::default(),
            left_open: Mutex::default(),
            owed_purge: Mutex::default(),
            closing: CancellationToken::new(),
        })
    }

    /// Ends every scan.
    pub fn close(&self) {
        self.closing.cancel();
    }

    /// Runs disk work on the history.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let history = self.clone();
        blocking(move || {
            let _in_use = history.in_use.read().unwrap_or_else(PoisonError::into_inner);
            work(&history).map_err(|error| history.vault.noting_damage(error))
        })
        .await
    }

    /// A number above every earlier one. It starts from the machine's clock, so that ids differ even
    /// after the history has been deleted, but it tells only the order of events and never their age.
    pub(crate) fn tick(&self) -> i64 {
        self.clock.fetch_max(now(), Relaxed);
        self.clock.fetch_add(1, Relaxed) + 1
    }

    pub(crate) fn set_clock_past(&self, time: i64) {
        self.clock.fetch_max(time, Relaxed);
    }

    /// Takes the folder's first snapshot, which reads every file, ahead of a message.
    pub fn prepare(self: &Arc<Self>, root: &Path) {
        if !locked(&self.watches).contains_key(root) {
            let (history, root) = (self.clone(), root.to_owned());
            self.watch(&root);
            tokio::spawn(
                async move { history.run(move |it| it.snapshot(&root, |_| Ok(()))).await },
            );
        }
    }

    /// What the guardrails are told about the files at `root`.
    pub fn coverage(&self, root: &Path) -> ProjectCoverage {
        ProjectCoverage::new(root, self.surroundings.clone(), self.room_in(root))
    }

    pub(crate) fn room_in(&self, root: &Path) -> Room {
        locked(&self.watches).get(root).map(|it| locked(&it.room).clone()).unwrap_or_default()
    }

    /// For the user's own work on `places`, so that no turn that runs meanwhile takes it for its own.
    pub async fn as_user<T>(
        self: &Arc<Self>,
        places: Vec<PathBuf>,
        work: impl Future<Output = T>,
    ) -> T {
        let before = places.clone();
        self.note(move |history| history.look_at(&before)).await;
        // The act ends even if the caller stops waiting.
        let act = UsersAct { history: self, key: self.open_users_act(&places) };
        let done = work.await;
        let key = act.key;
        self.note(move |history| history.close_users_act(key, &places)).await;
        done
    }

    /// The same for new files and folders, whose places aren't known beforehand.
    pub async fn made_by_user(self: &Arc<Self>, places: Vec<PathBuf>) {
        let act = UsersAct { history: self, key: self.open_users_act(&places) };
        let key = act.key;
        self.note(move |history| history.close_users_act(key, &places)).await;
    }

    pub(crate) fn open_users_act(&self, places: &[PathBuf]) -> ActKey {
        let places = places.iter().cloned().map(OsPath).collect();
        self.open_act(self.tick(), ActKind::User { places })
    }

    pub(crate) fn close_users_act(&self, key: ActKey, places: &[PathBuf]) -> Result<()> {
        self.end_act(key);
        self.look_at(places).and(self.store_act(key))
    }

    pub(crate) fn open_act(&self, since: i64, kind: ActKind) -> ActKey {
        let key = ActKey(self.tick());
        locked(&self.open_acts).insert(key, Act { during: since..i64::MAX, kind });
        key
    }

    pub(crate) fn end_act(&self, key: ActKey) {
        if let Some(act) = locked(&self.open_acts).get_mut(&key) {
            act.during.end = self.tick();
        }
    }

    /// Stores an act that has ended, if a turn runs that may need it.
    pub(crate) fn store_act(&self, key: ActKey) -> Result<()> {
        let act = locked(&self.open_acts).get(&key).cloned();
        let stored = self.vault.run(|db| match act {
            Some(act) if !records::unended(db)?.is_empty() => evidence::add_act(db, &act),
            _ => Ok(()),
        });
        self.drop_act(key);
        stored
    }

    pub(crate) fn drop_act(&self, key: ActKey) {
        locked(&self.open_acts).remove(&key);
    }

    pub(crate) fn roots_in_turns(&self) -> Result<BTreeSet<PathBuf>> {
        let open = self.vault.run(records::unended)?.into_iter();
        Ok(open.filter(|it| it.summary.kind == RecordKind::Turn).map(|it| it.root).collect())
    }

    /// Gathers evidence. Where that fails, a change ends up as one that nothing explains.
    async fn note(self: &Arc<Self>, work: impl FnOnce(&Self) -> Result<()> + Send + 'static) {
        if self.vault.exists()
            && let Err(error) = self.run(work).await
        {
            tracing::warn!(code = Problem::from(error).code, "a change was not attributed");
        }
    }
}

/// Takes the act out of the open ones when it is dropped.
struct UsersAct<'a> {
    history: &'a History,
    key: ActKey,
}

impl Drop for UsersAct<'_> {
    fn drop(&mut self) {
        self.history.drop_act(self.key);
    }
}
