//! Starts, holds and shuts down everything that the clients share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::Connection;
use sightline_acp::{Launcher, Roster};
use sightline_git::Git;
use sightline_model::{DeviceId, Project, ProjectId, Result};
use sightline_processes::{ProcessTools, Processes};
use sightline_protocol::Event;
use sightline_store::{Store, projects};
use sightline_support::{blocking, within};
use sightline_threads::{Services, Threads};
use sightline_undo::{History, ScanEnvironment};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use crate::clients::Clients;
use crate::config::Config;
use crate::deletion::Deleter;
use crate::device::{Device, Devices};
use crate::maintenance::Maintenance;
use crate::observer::HostObserver;
use crate::process_events::announce_processes;
use crate::services::HostServices;
use crate::warnings::Warnings;
use crate::{notes, startup};

/// How long the host waits at its end for a refresh, which has spent the saved refresh token.
const SECONDS_TO_SAVE_TOKENS: u32 = 3;

pub struct Host {
    config: Config,
    services: Arc<dyn HostServices>,
    clients: Arc<Clients>,
    devices: Arc<Devices>,
    desktop: Arc<Device>,
    warnings: Arc<Warnings>,
    store: Store,
    launcher: Arc<Launcher>,
    roster: Arc<Roster>,
    history: Arc<History>,
    deleter: Arc<Deleter>,
    threads: Arc<Threads>,
    maintenance: Arc<Maintenance>,
    _maintenance_task: AbortOnDropHandle<()>,
    /// The token that is cancelled when the host shuts down. Every client's jobs descend from it.
    lifetime: CancellationToken,
}

impl Host {
    /// Opens the data folder and recovers from a kill, without starting any agent. The caller must
    /// hold the folder's `Instance`.
    #[tracing::instrument(name = "host_start", skip_all)]
    pub async fn start(config: Config, services: Arc<dyn HostServices>) -> Result<Arc<Self>> {
        startup::check_data_folder(&config.data).await?;
        let clients = Arc::new(Clients::default());
        let devices = Arc::new(Devices::new(config.data.clone()));
        let desktop = devices.load(DeviceId::default()).await?;
        let warnings = Arc::new(Warnings::new(clients.clone()));
        let store = startup::open_store(&config.data, &warnings).await?;

        let launcher = Arc::new(config.launcher(services.keychain()));
        launcher.gateway().set_own_tools(Arc::new(ProcessTools::new(launcher.processes().clone())));
        let roster = Arc::new(Roster::new(launcher.clone(), {
            let clients = clients.clone();
            move |standings| clients.broadcast(&Event::Agents { standings })
        }));
        tokio::spawn(announce_sign_ins(launcher.authenticator().state_changes(), clients.clone()));
        let surroundings = ScanEnvironment::new(launcher.spawner().clone(), config.data.clone());
        let history = History::new(surroundings, History::BUDGET_BYTES, {
            let clients = clients.clone();
            move || clients.broadcast(&Event::Changes)
        });
        for error in history.run(History::recover).await.unwrap_or_else(|error| vec![error]) {
            warnings.add(error, None);
        }
        let deleter =
            Arc::new(Deleter::new(store.clone(), history.clone(), launcher.clone()).await);

        let threads = Threads::restore(Services {
            store: store.clone(),
            launcher: launcher.clone(),
            roster: roster.clone(),
            history: history.clone(),
            observer: Arc::new(HostObserver::new(
                clients.clone(),
                devices.clone(),
                services.clone(),
            )),
        })
        .await?;
        while let Some(recording) = history.take_interrupted_turn(None) {
            recording.end(true).await;
        }
        if let Err(error) = deleter.purge().await {
            warnings.add(error, None);
        }

        let maintenance = Maintenance::new(
            config.data.clone(),
            store.clone(),
            history.clone(),
            deleter.clone(),
            warnings.clone(),
        );
        let maintenance = Arc::new(maintenance.await);
        let span = tracing::info_span!(parent: None, "maintenance");
        let maintenance_task = tokio::spawn(maintenance.clone().run().instrument(span));
        tokio::spawn(sightline_git::recover(launcher.spawner().clone(), config.data.clone(), {
            let warnings = warnings.clone();
            move |error| warnings.add(error, None)
        }));
        tokio::spawn(announce_processes(launcher.processes(), clients.clone()));
        notes::deliver(&history, &threads).await;

        Ok(Arc::new(Self {
            config,
            services,
            clients,
            devices,
            desktop,
            warnings,
            store,
            launcher,
            roster,
            history,
            deleter,
            threads,
            maintenance,
            _maintenance_task: AbortOnDropHandle::new(maintenance_task),
            lifetime: CancellationToken::new(),
        }))
    }

    /// Cancels every job, saves what is still streaming, ends every agent and process, and backs the database up.
    #[tracing::instrument(name = "host_shut_down", skip_all)]
    pub async fn shut_down(&self) {
        self.lifetime.cancel();
        tokio::join!(self.threads.close_all(), self.processes().stop_where(|_| true));
        within(SECONDS_TO_SAVE_TOKENS, self.launcher.authenticator().wait_for_refreshes()).await;
        sightline_git::wait_for_cleanup(&self.config.data).await;
        self.history.close();
        self.maintenance.shut_down().await;
        self.devices.save_all().await;
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The device of the desktop app, which is also the one that the command line acts on.
    pub fn desktop(&self) -> &Arc<Device> {
        &self.desktop
    }

    pub(crate) fn services(&self) -> &Arc<dyn HostServices> {
        &self.services
    }

    pub(crate) fn clients(&self) -> &Clients {
        &self.clients
    }

    pub(crate) fn devices(&self) -> &Devices {
        &self.devices
    }

    pub(crate) fn warnings(&self) -> &Warnings {
        &self.warnings
    }

    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    pub(crate) fn launcher(&self) -> &Arc<Launcher> {
        &self.launcher
    }

    pub(crate) fn processes(&self) -> &Arc<Processes> {
        self.launcher.processes()
    }

    pub(crate) fn roster(&self) -> &Arc<Roster> {
        &self.roster
    }

    pub(crate) fn history(&self) -> &Arc<History> {
        &self.history
    }

    pub(crate) fn deleter(&self) -> &Deleter {
        &self.deleter
    }

    pub(crate) fn threads(&self) -> &Arc<Threads> {
        &self.threads
    }

    pub(crate) fn lifetime(&self) -> &CancellationToken {
        &self.lifetime
    }

    pub(crate) async fn project(&self, project: ProjectId) -> Result<Project> {
        self.store.run(move |db| projects::get(db, project)).await
    }

    pub(crate) async fn project_root(&self, project: ProjectId) -> Result<PathBuf> {
        Ok(self.project(project).await?.path.0)
    }

    /// Runs disk work that is given the project's root.
    pub(crate) async fn in_project<T: Send + 'static>(
        &self,
        project: ProjectId,
        work: impl FnOnce(&Path) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let root = self.project_root(project).await?;
        blocking(move || work(&root)).await
    }

    pub(crate) async fn git(&self, project: ProjectId) -> Result<Git> {
        Git::find(self.launcher.spawner(), &self.config.data, self.project_root(project).await?)
            .await
    }

    /// Runs a transaction that changes tabs or projects, and tells every client.
    pub(crate) async fn change_workspace<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let value = self.store.run(change).await?;
        self.clients.broadcast(&Event::Workspace);
        Ok(value)
    }
}

/// Tells the clients of each change of a sign-in to an MCP server, until the host has gone.
async fn announce_sign_ins(mut changes: watch::Receiver<()>, clients: Arc<Clients>) {
    while changes.changed().await.is_ok() {
        clients.broadcast(&Event::SignIns);
    }
}
