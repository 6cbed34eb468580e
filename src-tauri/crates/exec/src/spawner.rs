//! What every process is started with: the user's login environment, and the supervisor.

use std::path::{Path, PathBuf};

use sightline_model::Result;
use tokio::sync::Mutex;

use crate::environment::Environment;

pub struct Spawner {
    home: PathBuf,
    /// The environment that the login shell, named by its `SHELL`, starts from.
    inherited: Environment,
    /// A program that calls `supervisor::run_if_asked`.
    supervisor: PathBuf,
    /// The login shell's answer. Asking can take seconds, so the shell is asked once.
    login: Mutex<Option<Result<Environment>>>,
}

impl Spawner {
    pub fn new(home: PathBuf, inherited: Environment, supervisor: PathBuf) -> Self {
        Self { home, inherited, supervisor, login: Mutex::default() }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn supervisor(&self) -> &Path {
        &self.supervisor
    }

    /// The environment that the user's programs start with. If the login shell fails, that is the
    /// inherited one.
    pub async fn environment(&self) -> Environment {
        self.login_environment().await.unwrap_or_else(|_| self.inherited.clone())
    }

    /// The lock is held while the shell runs, so that callers at the same time share one run.
    pub async fn login_environment(&self) -> Result<Environment> {
        let mut login = self.login.lock().await;
        if let Some(known) = &*login {
            return known.clone();
        }
        login.insert(self.inherited.after_login(&self.home).await).clone()
    }

    /// Has the login shell asked again, for when the user may have installed something.
    pub async fn forget_environment(&self) {
        *self.login.lock().await = None;
    }
}
