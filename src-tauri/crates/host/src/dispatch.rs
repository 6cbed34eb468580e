//! Takes a client's command from JSON to its handler, and refuses one outside the client's scopes.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use sightline_model::{Cause, Error, Result};
use sightline_protocol::CommandScope;
use sightline_protocol::commands::types::*;
use tracing::Instrument;

use crate::client::Client;
use crate::commands;

macro_rules! define_dispatch {
    ($($name:literal: $scope:ident, $module:ident::$handler:ident($($arg:ident: $type:ty),*) -> $reply:ty;)*) => {
        /// Runs the command `name` and returns its reply. `args` has a member for each argument.
        pub async fn dispatch(client: &Client, name: &str, args: Value) -> Result<Box<RawValue>> {
            // The span is given only names from the table, so no client's text reaches the log.
            let (command, scope) = match name {
                $($name => ($name, CommandScope::$scope),)*
                _ => return Err(bad_request(name)),
            };
            if !client.handle().has_scope(scope) {
                return Err(Error::CommandForbidden { command, scope: scope.name() });
            }
            let run = async {
                match command {
                    $($name => {
                        #[derive(Deserialize)]
                        struct Args { $($arg: $type),* }
                        let Args { $($arg),* } = serde_json::from_value(args).map_err(bad_request)?;
                        let reply: $reply = commands::$module::$handler(client, $($arg),*).await?;
                        to_raw_value(&reply).map_err(bad_request)
                    })*
                    _ => Err(bad_request(name)),
                }
            };
            run.instrument(tracing::info_span!("command", command, client = client.handle().id().0)).await
        }
    };
}

sightline_protocol::with_commands!(define_dispatch);

fn bad_request(cause: impl Into<Cause>) -> Error {
    Error::BadRequest { cause: cause.into() }
}
