//! What a host and its clients say to each other. The table in `commands.rs` is the place to start.

pub mod commands;
mod event;
mod frame;
mod handshake;
mod preferences;
mod replies;
mod review;
mod scope;
mod typescript;
mod window;

pub use event::Event;
pub use frame::{ClientFrame, ClientRequest, HostFrame};
pub use handshake::{Hello, VERSION, Welcome};
pub use preferences::{Density, Preferences, Theme};
pub use replies::{
    About, AddedCommand, DeletionPlan, Format, GitJob, Repository, WaitingRequest, Warning,
    Workspace,
};
pub use review::{OpenDiff, PAGE_ROWS, Scope};
pub use scope::CommandScope;
pub use typescript::typescript;
pub use window::{Menu, MenuEntry, MenuRole, Notification, Window};
