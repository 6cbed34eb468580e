//! The core as one value, and what it is started with.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use sightline_acp::install::copies;
use sightline_acp::{AgentConfig, Keychain, Launcher, LocalServer, Roster};
use sightline_exec::{Environment, Spawner};
use sightline_files::{DataFolder, Job, NewWatcher, PathIndex, Watch, system_watcher};
use sightline_locale::{Locale, Phrase};
use sightline_model::{Error, Result, ThreadId};
use sightline_store::{self as store, Store, recovery};
use sightline_support::{blocking, locked};
use sightline_threads::{Caller, Services, Threads};
use sightline_undo::{History, Surroundings};
use tokio_util::task::AbortOnDropHandle;

use crate::commands::guard::Links;
use crate::commands::review::Diffs;
use crate::deletion::Deleter;
use crate::desktop::Desktop;
use crate::desktop::event::Event;
use crate::desktop::observer::Observer;
use crate::upkeep::Upkeep;
use crate::warnings::Warnings;

/// Everything that the core takes from the machine, so that tests can give it their own.
#[derive(Clone)]
pub struct Config {
    pub data: DataFolder,
    pub home: PathBuf,
    /// What the login shell, named by its `SHELL`, starts from.
    pub environment: Environment,
    /// A program that calls `agents::supervisor::run_if_asked`.
    pub supervisor: PathBuf,
    pub new_watcher: NewWatcher,
    pub keychain: Option<Arc<dyn Keychain>>,
    /// Where set-up looks for models.
    pub local_servers: Vec<LocalServer>,
}

impl Config {
    /// With no keychain and no local servers, which only the window has.
    pub fn of_this_process(data: DataFolder) -> Result<Self> {
        Ok(Self {
            home: std::env::home_dir()
                .ok_or_else(|| data.unusable(Phrase::new("cause-no-home")))?,
            environment: Environment::inherited(),
            supervisor: std::env::current_exe().map_err(|error| data.unusable(error))?,
            new_watcher: system_watcher,
            keychain: None,
            local_servers: Vec::new(),
            data,
        })
    }

    pub(crate) fn spawner(&self) -> Arc<Spawner> {
        Arc::new(Spawner::new(self.home.clone(), self.environment.clone(), self.supervisor.clone()))
    }

    pub(crate) fn launcher(&self) -> Launcher {
        let Self { data, home, supervisor, keychain, local_servers, .. } = self.clone();
        Launcher::new(
            AgentConfig { data, home, supervisor, keychain, local_servers },
            self.spawner(),
        )
    }
}

/// Its methods are the commands in `commands`.
pub struct Core {
    pub(crate) config: Config,
    pub(crate) store: Store,
    pub(crate) launcher: Arc<Launcher>,
    pub(crate) roster: Arc<Roster>,
    pub(crate) desktop: Arc<dyn Desktop>,
    pub(crate) threads: Arc<Threads>,
    pub(crate) history: Arc<History>,
    pub(crate) deleter: Arc<Deleter>,
    pub(crate) diffs: Mutex<Diffs>,
    pub(crate) eye: Arc<AtomicBool>,
    pub(crate) watched: Arc<Mutex<Option<ThreadId>>>,
    pub(crate) warnings: Arc<Mutex<Warnings>>,
    pub(crate) links: Arc<Mutex<Links>>,
    upkeep: Arc<Upkeep>,
    _upkeep_task: AbortOnDropHandle<()>,
    /// These serve the project that is on screen.
    pub(crate) watch: Arc<Mutex<Option<Watch>>>,
    pub(crate) index: Mutex<Option<Arc<PathIndex>>>,
    pub(crate) indexing: Job,
    pub(crate) searching: Job,
    pub(crate) copying: Job,
    pub(crate) git_work: Job,
}

impl Core {
    /// The caller holds the data folder's `Instance`. It starts no agent.
    pub async fn start(config: Config, desktop: Arc<dyn Desktop>) -> Result<Self> {
        let data = config.data.clone();
        let tidy = move || {
            let leftovers = copies::leftovers(&data);
            std::thread::spawn(|| {
                leftovers.into_iter().for_each(|it| drop(std::fs::remove_dir_all(it)))
            });
        };
        blocking(tidy).await;
        let mut warnings = Warnings::default();
        let store = match open_store(&config.data, &mut warnings).await {
            // The damage lay deeper than the first look goes. The second goes all the way.
            Err(Error::DatabaseDamaged { .. }) => open_store(&config.data, &mut warnings).await?,
            opened => opened?,
        };
        let launcher = Arc::new(config.launcher());
        let screen = desktop.clone();
        let roster = Arc::new(Roster::new(launcher.clone(), move |standings| {
            screen.show(Event::Agents { standings })
        }));
        let eye = Arc::new(AtomicBool::new(desktop.preferences().share_view));
        let watched = Arc::<Mutex<_>>::default();

        let screen = desktop.clone();
        let surroundings = Surroundings::new(launcher.spawner().clone(), config.data.clone());
        let history =
            History::new(surroundings, History::BUDGET, move || screen.show(Event::Changes));
        let unfinished = history.run(History::recover).await.unwrap_or_else(|error| vec![error]);
        unfinished.into_iter().for_each(|error| warnings.add(error, None));
        let deleter = Deleter::new(store.clone(), history.clone(), launcher.clone()).await;
        let deleter = Arc::new(deleter);
        let warnings = Arc::new(Mutex::new(warnings));
        let threads = Threads::restore(Services {
            store: store.clone(),
            launcher: launcher.clone(),
            roster: roster.clone(),
            history: history.clone(),
            observer: Arc::new(Observer {
                desktop: desktop.clone(),
                eye: eye.clone(),
                watched: watched.clone(),
            }),
        })
        .await?;
        while let Some(recording) = history.take_left_open(None) {
            recording.end(true).await;
        }

        if let Err(error) = deleter.purge().await {
            locked(&warnings).add(error, None);
        }

        let upkeep =
            Upkeep::new(config.data.clone(), store.clone(), history.clone(), deleter.clone());
        let upkeep = Arc::new(upkeep.await);
        let chores = tokio::spawn(upkeep.clone().run(warnings.clone(), desktop.clone()));
        let (warned, screen) = (warnings.clone(), desktop.clone());
        tokio::spawn(sightline_git::recover(
            launcher.spawner().clone(),
            config.data.clone(),
            move |error| {
                locked(&warned).add(error, None);
                screen.show(Event::Workspace);
            },
        ));
        let core = Self {
            threads,
            history,
            deleter,
            diffs: Mutex::default(),
            watched,
            warnings,
            upkeep,
            _upkeep_task: AbortOnDropHandle::new(chores),
            config,
            store,
            launcher,
            roster,
            desktop,
            eye,
            links: Arc::default(),
            watch: Arc::default(),
            index: Mutex::default(),
            indexing: Job::default(),
            searching: Job::default(),
            copying: Job::default(),
            git_work: Job::default(),
        };
        core.deliver_notes().await;
        Ok(core)
    }

    pub(crate) fn caller(&self) -> Caller {
        let language = Locale::of(self.desktop.preferences().language).language;
        Caller { client: Default::default(), device: Default::default(), language }
    }

    /// Saves what is still streaming, ends every agent, and backs the database up.
    pub async fn shut_down(&self) {
        self.git_work.restart();
        self.threads.close_all().await;
        sightline_git::wait_until_tidy(&self.config.data).await;
        self.history.close();
        self.upkeep.before_quitting().await;
    }
}

/// With its tabs restored.
async fn open_store(data: &DataFolder, warnings: &mut Warnings) -> Result<Store> {
    let data = data.clone();
    let open = move || Result::<_>::Ok((recovery::recover(&data)?, Store::open(&data)?));
    let (damage, (store, frozen)) = blocking(open).await?;
    damage.into_iter().chain(frozen).for_each(|error| warnings.add(error, None));
    match crate::tab_restore::restore(&store, warnings)
        .await
        .and(store.run(store::threads::busy).await)
    {
        Ok(_) => Ok(store),
        // On a full or read-only disk the chats can still be read.
        Err(error @ Error::StorageFailed { .. }) => {
            warnings.add(error, None);
            Ok(store)
        }
        Err(error) => {
            store.abandon().await;
            Err(error)
        }
    }
}
