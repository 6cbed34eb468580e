//! Reads and changes the user's `settings.toml`.

mod agents;
pub mod form;
mod models;
mod reader;
mod settings;
mod tools;
pub mod writer;

pub use form::{SettingAt, SettingsForm};
pub use models::{Model, Provider};
pub use settings::Settings;
pub use tools::{McpServerSettings, ToolLimits};
pub use writer::NewAgent;
