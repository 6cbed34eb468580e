//! The host, which owns everything shared and carries out its clients' commands.

mod app;
pub mod commands;
pub mod deletion;
mod desktop;
pub mod doctor;
pub mod export;
pub mod instance;
mod other_apps;
mod rescue;
pub mod risk;
mod tab_restore;
mod upkeep;
mod warnings;

pub use app::{Config, Core};
pub use commands::review::{OpenDiff, Scope};
pub use desktop::event::Event;
pub use desktop::preferences::{Preferences, Theme};
pub use desktop::{Desktop, FileAction, Menu, MenuEntry, MenuRole, Notification, Window};
pub use export::Format;
pub use instance::{Claim, Instance, Start, claim};
pub use risk::coverage;
