//! What is known of each agent beyond where it is, and the one piece of work under way on it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use sightline_model::{Error, Problem, Question, Result};
use sightline_support::{blocking, locked};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use crate::account::Method;
use crate::install::Installer;
use crate::install::copies::Copies;
use crate::launcher::Launcher;
use crate::visit::Introduction;

/// A starting agent takes a core and hundreds of megabytes.
const CHECKED_AT_ONCE: usize = 2;

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Standing {
    pub introduction: Option<Introduction>,
    pub work: Option<Work>,
    /// Why the last piece of work failed.
    pub problem: Option<Problem>,
    #[serde(skip)]
    cancel: CancellationToken,
}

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
        let checks = Semaphore::new(CHECKED_AT_ONCE);
        Self { launcher, on_change: Box::new(on_change), standings: Mutex::default(), checks }
    }

    pub fn standings(&self) -> BTreeMap<String, Standing> {
        locked(&self.standings).clone()
    }

    pub fn method(&self, agent: &str, id: &str) -> Option<Method> {
        let introduction = locked(&self.standings).get(agent)?.introduction.clone()?;
        introduction.methods.into_iter().find(|method| method.offer.id == id)
    }

    pub fn cancel(&self, agent: &str) {
        locked(&self.standings).get(agent).inspect(|it| it.cancel.cancel());
    }

    pub async fn check(&self, agent: &str) {
        self.work(agent, Work::Checking, async |cancel| self.introduce(agent, &cancel).await).await;
    }

    /// `Some(false)` if it is up to date.
    pub async fn install(&self, agent: &str) -> Option<bool> {
        self.work(agent, Work::Packages { fetched: 0 }, async |cancel| {
            let show = |work| self.show(agent, work);
            let installer =
                Installer { launcher: &self.launcher, agent, show: &show, seat: Arc::default() };
            let changed = installer.run(&cancel).await?;
            self.introduce(agent, &cancel).await.map(|()| changed)
        })
        .await
    }

    pub async fn roll_back(&self, agent: &str) {
        self.work(agent, Work::Checking, async |cancel| {
            let (data, id) = (self.launcher.config().data.clone(), agent.to_owned());
            blocking(move || Copies::of(&data, &id).roll_back()).await?;
            self.introduce(agent, &cancel).await
        })
        .await;
    }

    pub async fn remove_copy(&self, agent: &str) {
        self.work(agent, Work::Checking, async |_| {
            let (data, id) = (self.launcher.config().data.clone(), agent.to_owned());
            self.edit(agent, |standing| standing.introduction = None);
            blocking(move || Copies::of(&data, &id).give_up()).await
        })
        .await;
    }

    pub async fn sign_in(&self, agent: &str, method: &str, key: Option<String>) {
        self.work(agent, Work::SigningIn { page: None }, async |cancel| {
            let show =
                |page: Question| self.show(agent, Work::SigningIn { page: Some(page.into()) });
            let signed_in = self.launcher.authenticate(agent, method, key, show);
            cancel.run_until_cancelled(signed_in).await.ok_or(Error::Cancelled)??;
            self.introduce(agent, &cancel).await
        })
        .await;
    }

    async fn introduce(&self, agent: &str, cancel: &CancellationToken) -> Result<()> {
        self.show(agent, Work::Checking);
        let introduced = async {
            let _turn = self.checks.acquire().await;
            self.launcher.introduce(agent).await
        };
        let introduction = cancel.run_until_cancelled(introduced).await.ok_or(Error::Cancelled)?;
        self.edit(agent, |standing| standing.introduction = introduction.clone().ok());
        introduction.map(drop)
    }

    /// Nothing is done while other work is under way. A failure is left in the agent's standing.
    async fn work<T>(
        &self,
        agent: &str,
        first: Work,
        work: impl AsyncFnOnce(CancellationToken) -> Result<T>,
    ) -> Option<T> {
        let cancel = self.edit(agent, |standing| {
            standing.work.is_none().then(|| {
                (standing.work, standing.problem) = (Some(first), None);
                standing.cancel = CancellationToken::new();
                standing.cancel.clone()
            })
        })?;
        let done = work(cancel).await;
        let failure = done.as_ref().err().filter(|error| **error != Error::Cancelled);
        let problem = failure.cloned().map(Problem::from);
        self.edit(agent, |standing| (standing.work, standing.problem) = (None, problem));
        done.ok()
    }

    fn show(&self, agent: &str, work: Work) {
        let shown =
            locked(&self.standings).get(agent).is_some_and(|it| it.work.as_ref() == Some(&work));
        if !shown {
            self.edit(agent, |standing| standing.work = Some(work));
        }
    }

    fn edit<T>(&self, agent: &str, change: impl FnOnce(&mut Standing) -> T) -> T {
        let mut standings = locked(&self.standings);
        let value = change(standings.entry(agent.to_owned()).or_default());
        (self.on_change)(standings.clone());
        value
    }
}
