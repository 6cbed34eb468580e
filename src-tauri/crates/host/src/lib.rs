//! The host, which owns everything shared and carries out its clients' commands.
//!
//! A command goes from a transport (the desktop shell, or `stdio`) through `dispatch` to its handler
//! in `commands`. A handler that has more than a step or two to do calls one of the `workflows`.

mod cancellation;
pub mod cli;
mod client;
mod clients;
pub mod commands;
mod config;
mod deletion;
mod device;
mod diff_cache;
mod dispatch;
pub mod export;
mod folder_guard;
mod host;
mod instance;
mod launch_request;
pub mod log;
mod maintenance;
mod notes;
mod observer;
mod other_apps;
mod pending;
mod preference_file;
mod process_events;
mod project_view;
mod services;
mod split_keychain;
mod startup;
mod stdio;
pub mod system;
mod warnings;
mod workflows;

pub use client::Client;
pub use config::Config;
pub use device::Device;
pub use dispatch::dispatch;
pub use host::Host;
pub use instance::{Claim, Instance, claim};
pub use launch_request::LaunchRequest;
pub use preference_file::desktop_language;
pub use services::{ClientServices, EventSink, HostServices, NoScreen};
pub use sightline_processes::run_if_asked as run_way_out_if_asked;
pub use split_keychain::SplitKeychain;
