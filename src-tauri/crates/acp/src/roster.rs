//! Keeps what each agent has said of itself, and runs one check, install or sign-in for it at a time.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use sightline_model::{Error, ErrorInfo, Question, Result};
use sightline_support::{blocking, locked};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use crate::install::copies::InstalledCopies;
use crate::install::installer::{InstallProgress, Installer};
use crate::launch::errands::{self, Introduction};
use crate::launch::launcher::Launcher;
use crate::messages::account::Method;

/// A starting agent takes a core and hundreds of megabytes, so only this many are checked at once.
const MAX_CONCURRENT_CHECKS: usize = 2;

/// The state of one agent in the roster.
#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Standing {
    /// What the agent said of itself at the last check.
    pub introduction: Option<Introduction>,
    /// The work that is under way.
    pub work: Option<Work>,
    /// The reason why the last piece of work failed.
    pub error: Option<ErrorInfo>,
    #[serde(skip)]
    cancel: CancellationToken,
}

/// What is being done for an agent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Work {
    Checking,
    Node { percent: u32 },
    Packages { fetched: u32 },
    SigningIn { page: Option<Box<Question>> },
}

pub struct Roster {
    launcher: Arc<Launcher>,
    on_change: Box<dyn Fn(BTreeMap<String, Standing>) + Send + Sync>,
    standings: Mutex<BTreeMap<String, Standing>>,
    checks: Semaphore,
}

impl Roster {
    pub fn new(
        launcher: Arc<Launcher>,
        on_change: impl Fn(BTreeMap<String, Standing>) + Send + Sync + 'static,
    ) -> Self {
        let checks = Semaphore::new(MAX_CONCURRENT_CHECKS);
        Self { launcher, on_change: Box::new(on_change), standings: Mutex::default(), checks }
    }

    /// The state of each agent that has had any work done, by the agent's id.
    pub fn standings(&self) -> BTreeMap<String, Standing> {
        locked(&self.standings).clone()
    }

    /// Looks up a way to sign in that the agent offered at its last check.
    pub fn sign_in_method(&self, agent: &str, id: &str) -> Option<Method> {
        let introduction = locked(&self.standings).get(agent)?.introduction.clone()?;
        introduction.methods.into_iter().find(|method| method.offer.id == id)
    }

    /// Cancels the work that is under way for the agent.
    pub fn cancel(&self, agent: &str) {
        if let Some(standing) = locked(&self.standings).get(agent) {
            standing.cancel.cancel();
        }
    }

    /// Starts the agent to ask for its version, its account and its ways to sign in.
    pub async fn check(&self, agent: &str) {
        self.run(agent, Work::Checking, async |cancel| self.introduce(agent, &cancel).await).await;
    }

    /// Installs or updates the agent. Returns whether the version in use has changed, or `None` if
    /// the install failed or other work was under way.
    pub async fn install(&self, agent: &str) -> Option<bool> {
        self.run(agent, Work::Packages { fetched: 0 }, async |cancel| {
            let on_progress = |progress| match progress {
                InstallProgress::Node { percent } => self.set_work(agent, Work::Node { percent }),
                InstallProgress::Packages { fetched } => {
                    self.set_work(agent, Work::Packages { fetched });
                }
            };
            let described = cancel.run_until_cancelled(self.launcher.describe(Some(agent))).await;
            let (definition, environment) = described.ok_or(Error::Cancelled)??;
            let data = &self.launcher.config().data;
            let installer = Installer::new(self.launcher.spawner(), data, &on_progress);
            let changed = installer.run(definition, environment, &cancel).await?;
            self.introduce(agent, &cancel).await?;
            Ok(changed)
        })
        .await
    }

    /// Goes back to the version that was installed before the current one.
    pub async fn roll_back(&self, agent: &str) {
        self.run(agent, Work::Checking, async |cancel| {
            self.change_copies(agent, InstalledCopies::roll_back).await?;
            self.introduce(agent, &cancel).await
        })
        .await;
    }

    /// Stops using the copy of the agent that Sightline has installed.
    pub async fn remove_copy(&self, agent: &str) {
        self.run(agent, Work::Checking, async |_| {
            self.update(agent, |standing| standing.introduction = None);
            self.change_copies(agent, InstalledCopies::stop_using).await
        })
        .await;
    }

    pub async fn sign_in(&self, agent: &str, method: &str, key: Option<String>) {
        self.run(agent, Work::SigningIn { page: None }, async |cancel| {
            let show_page =
                |page: Question| self.set_work(agent, Work::SigningIn { page: Some(page.into()) });
            let errand =
                errands::authenticate(self.launcher.starter(), agent, method, key, show_page);
            cancel.run_until_cancelled(errand).await.ok_or(Error::Cancelled)??;
            self.introduce(agent, &cancel).await
        })
        .await;
    }

    async fn change_copies(
        &self,
        agent: &str,
        change: fn(InstalledCopies) -> Result<()>,
    ) -> Result<()> {
        let data = self.launcher.config().data.clone();
        let agent = agent.to_owned();
        blocking(move || change(InstalledCopies::read(&data, &agent))).await
    }

    async fn introduce(&self, agent: &str, cancel: &CancellationToken) -> Result<()> {
        self.set_work(agent, Work::Checking);
        let errand = async {
            let _permit = self.checks.acquire().await;
            errands::introduce(self.launcher.starter(), agent).await
        };
        let introduction = cancel.run_until_cancelled(errand).await.ok_or(Error::Cancelled)?;
        self.update(agent, |standing| standing.introduction = introduction.clone().ok());
        introduction.map(drop)
    }

    /// Runs `task` unless other work is under way for the agent. An error is left in its standing.
    async fn run<T>(
        &self,
        agent: &str,
        first_work: Work,
        task: impl AsyncFnOnce(CancellationToken) -> Result<T>,
    ) -> Option<T> {
        let cancel = self.update(agent, |standing| {
            if standing.work.is_some() {
                return None;
            }
            standing.work = Some(first_work);
            standing.error = None;
            standing.cancel = CancellationToken::new();
            Some(standing.cancel.clone())
        })?;
        let result = task(cancel).await;
        let error = result.as_ref().err().filter(|error| **error != Error::Cancelled);
        let error = error.cloned().map(ErrorInfo::from);
        self.update(agent, |standing| {
            standing.work = None;
            standing.error = error;
        });
        result.ok()
    }

    fn set_work(&self, agent: &str, work: Work) {
        let is_current =
            locked(&self.standings).get(agent).is_some_and(|it| it.work.as_ref() == Some(&work));
        if !is_current {
            self.update(agent, |standing| standing.work = Some(work));
        }
    }

    /// Changes one standing and announces them all. The lock keeps the announcements in order.
    fn update<T>(&self, agent: &str, change: impl FnOnce(&mut Standing) -> T) -> T {
        let mut standings = locked(&self.standings);
        let value = change(standings.entry(agent.to_owned()).or_default());
        (self.on_change)(standings.clone());
        value
    }
}
