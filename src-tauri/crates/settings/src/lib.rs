//! Reads and changes the user's `settings.toml`.

mod agents;
mod field_reader;
pub mod form;
mod header;
mod models;
mod reader;
mod server_reader;
mod settings;
mod tools;
pub mod writer;

pub use form::{SettingAt, SettingsForm};
pub use header::HeaderTemplate;
pub use models::{Model, Provider};
pub use settings::Settings;
pub use tools::{McpServerSettings, OAuthSettings, RemoteServer, ToolLimits};
pub use writer::NewAgent;
