//! A host with one client, on which every command of the protocol's table is a typed method.

use std::ops::Deref;
use std::sync::Arc;

use sightline_host::{Client, Config, Host, commands};
use sightline_model::Result;
use sightline_protocol::Hello;
use sightline_protocol::commands::types::*;

use super::desktop::FakeDesktop;

pub struct Core {
    client: Client,
    had_database: bool,
}

impl Core {
    /// Starts a host, and connects `desktop` to it as an English desktop with every scope.
    pub async fn start(config: Config, desktop: Arc<FakeDesktop>) -> Result<Self> {
        let had_database = config.data.database().exists();
        let host = Host::start(config, desktop.clone()).await?;
        let hello = Hello { language: Some(Language::English), ..Hello::desktop() };
        let (client, _) = Client::connect(&host, hello, desktop.clone(), desktop).await?;
        Ok(Self { client, had_database })
    }

    /// Whether the host may have changed threads as it started, before the client could connect.
    pub fn may_have_missed_changes(&self) -> bool {
        self.had_database
    }

    pub async fn shut_down(&self) {
        self.client.host().shut_down().await;
    }
}

impl Deref for Core {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

macro_rules! define_methods {
    ($($name:literal: $scope:ident, $module:ident::$handler:ident($($arg:ident: $type:ty),*) -> $reply:ty;)*) => {
        #[allow(dead_code, reason = "some commands are tested only through the UI")]
        impl Core {
            $(pub async fn $handler(&self, $($arg: $type),*) -> Result<$reply> {
                commands::$module::$handler(&self.client, $($arg),*).await
            })*
        }
    };
}

sightline_protocol::with_commands!(define_methods);
