//! What every process is started with: the user's login environment, and the supervisor.

use std::path::{Path, PathBuf};

use sightline_model::Result;
use tokio::sync::Mutex;

use crate::environment::Environment;
use crate::spawn_spec::Lifetime;

/// The facts about this machine that a `SpawnSpec` is made from.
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

    /// The lifetime of a process that must end with the host.
    pub fn supervised(&self) -> Lifetime {
        Lifetime::Supervised { supervisor: self.supervisor.clone() }
    }

    /// The environment that the user's programs start with. If the login shell fails, that is the
    /// inherited one.
    pub async fn environment(&self) -> Environment {
        self.login_environment().await.unwrap_or_else(|_| self.inherited.clone())
    }

    /// The environment after the login shell's startup files, or why that couldn't be read.
    pub async fn login_environment(&self) -> Result<Environment> {
        // The lock is held while the shell runs, so that concurrent callers share one run.
        let mut login = self.login.lock().await;
        if let Some(cached) = &*login {
            return cached.clone();
        }
        #[cfg(unix)]
        let environment = crate::login_shell::environment(&self.inherited, &self.home).await;
        // Windows gives every program the user's whole environment.
        #[cfg(windows)]
        let environment = Ok(self.inherited.clone());
        login.insert(environment).clone()
    }

    /// Drops the cached environment, for when the user may have installed something.
    pub async fn forget_environment(&self) {
        *self.login.lock().await = None;
    }
}
