//! The core's tests: real folders, real SQLite, and the scripted agent as a real child process.

mod rig;

mod approvals;
mod attachments;
mod context;
mod documents;
mod failures;
#[cfg(unix)]
mod git;
mod instance;
#[cfg(unix)]
mod launching;
mod listing;
mod operations;
mod other_apps;
mod picker;
#[cfg(unix)]
mod processes;
mod queue;
mod search;
mod sessions;
mod settings;
mod storage;
mod tabs;
mod turns;
mod view;
mod watching;

#[test]
fn the_generated_types_are_current() {
    let committed = include_str!("../../ui/src/ipc/generated.ts");
    assert!(committed == sightline_core::commands::typescript(), "run `cargo xtask types`");
}
