//! Reads and changes the user's `settings.toml`.

mod agents;
mod field_reader;
pub mod form;
mod header;
mod host_pattern;
mod models;
mod reader;
mod sandbox;
mod server_reader;
mod settings;
mod tools;
pub mod writer;

pub use form::{SettingAt, SettingsForm};
pub use header::HeaderTemplate;
pub use host_pattern::{Endpoint, HostPattern};
pub use models::{Model, Provider};
pub use sandbox::{SandboxItem, SandboxSettings, parse_sandbox_path};
pub use settings::Settings;
pub use tools::{McpServerSettings, OAuthSettings, RemoteServer, ToolLimits};
pub use writer::NewAgent;
