//! The host's services as the operating system provides them.

use std::path::Path;
use std::sync::{Arc, mpsc};

use sightline_locale::translate;
use sightline_model::{Error, Result};
use sightline_support::Keychain;

use crate::services::HostServices;

pub struct SystemServices {
    keychain: Option<Arc<dyn Keychain>>,
}

impl SystemServices {
    pub fn new(keychain: Option<Arc<dyn Keychain>>) -> Self {
        Self { keychain }
    }
}

impl HostServices for SystemServices {
    fn stay_awake(&self) -> Box<dyn Send + Sync> {
        let (guard, released) = mpsc::channel::<()>();
        // The request has a thread of its own, because Windows ties it to the thread that made it.
        std::thread::spawn(move || {
            let mut request = keepawake::Builder::default();
            request
                .idle(true)
                .app_name(translate("app-name", &[]))
                .reason(translate("awake-reason", &[]));
            match request.create() {
                Ok(_awake) => {
                    // Nothing is ever sent, so this returns when the guard is dropped.
                    let _ = released.recv();
                }
                Err(error) => tracing::info!(%error, "the machine can't be kept awake"),
            }
        });
        Box::new(guard)
    }

    fn trash(&self, path: &Path) -> Result<()> {
        trash::delete(path).map_err(Error::file_failed("delete", path))
    }

    fn keychain(&self) -> Option<Arc<dyn Keychain>> {
        self.keychain.clone()
    }
}
