//! The core's tests: real folders, real SQLite, and the scripted agent as a real child process.

mod rig;

mod approvals;
mod context;
mod failures;
mod instance;
#[cfg(unix)]
mod launching;
mod listing;
mod picker;
#[cfg(unix)]
mod processes;
mod sessions;
mod settings;
mod storage;
mod tabs;
mod turns;

#[test]
fn the_generated_types_are_current() {
    let committed = include_str!("../../ui/src/ipc/generated.ts");
    assert!(committed == sightline_core::commands::typescript(), "run `cargo xtask types`");
}
