//! The state that all the built-in agent's chats share.

use tokio::sync::watch;

#[derive(Default)]
pub(crate) struct BuiltInState {
    models_changed: watch::Sender<()>,
}

impl BuiltInState {
    pub fn watch_models(&self) -> watch::Receiver<()> {
        self.models_changed.subscribe()
    }

    pub fn notify_models_changed(&self) {
        self.models_changed.send_replace(());
    }
}
