//! The handlers of the commands, in one file for each resource.
//!
//! The table in `sightline_protocol::commands` gives each command's name, scope and handler.

pub mod agent;
pub mod app;
pub mod attachment;
pub mod card;
pub mod change;
pub mod chat;
pub mod chip;
pub mod diff;
pub mod draft;
pub mod file;
pub mod folder;
pub mod git;
pub mod grant;
pub mod guard;
pub mod link;
pub mod locale;
pub mod mcp;
pub mod model;
pub mod picker;
pub mod preferences;
pub mod process;
pub mod project;
pub mod queue;
pub mod sandbox;
pub mod search;
pub mod session;
pub mod settings;
pub mod tab;
pub mod terminal;
pub mod thread;
pub mod undo;
pub mod viewer;
pub mod warning;
pub mod window;
pub mod workspace;
pub mod worktree;
