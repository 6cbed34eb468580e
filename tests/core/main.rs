//! The host's tests, with real folders, real SQLite, and the scripted agent as a real child
//! process.

mod rig;

mod approvals;
mod attachments;
mod attention;
mod authorship;
#[cfg(unix)]
mod authorship_property;
#[cfg(unix)]
mod background_processes;
mod changes;
mod choices;
#[cfg(unix)]
mod committing;
mod connection;
mod context;
mod coverage;
#[cfg(unix)]
mod data_folder;
mod deletion;
mod documents;
mod drafts;
mod export;
mod failures;
mod fake_agent;
mod fuzz;
#[cfg(unix)]
mod git;
#[cfg(unix)]
mod git_hooks;
mod grants;
mod guardrails;
mod hostile_project;
mod idle;
#[cfg(unix)]
mod ignoring;
mod importing;
#[cfg(unix)]
mod installing;
mod instance;
#[cfg(unix)]
mod launching;
mod links;
mod listing;
mod message_search;
mod misbehaving;
#[cfg(unix)]
mod moving;
mod operations;
mod other_apps;
mod own_rules;
mod picker;
#[cfg(unix)]
mod processes;
mod project_rules;
mod questions;
mod queue;
mod recovery;
mod restore;
mod review;
mod risk;
#[cfg(target_os = "linux")]
mod sandbox_files;
#[cfg(target_os = "linux")]
mod sandbox_network;
mod sandbox_rules;
#[cfg(target_os = "linux")]
mod sandbox_way_out;
mod search;
mod secrets;
mod sessions;
mod settings;
mod settings_form;
mod signing_in;
mod storage;
mod subagents;
mod tabs;
#[cfg(unix)]
mod terminals;
mod trust;
mod turn_rows;
mod turns;
mod undo;
mod undo_doubts;
mod undo_labels;
mod undo_property;
mod unprompted;
mod updates;
mod view;
mod watching;
#[cfg(unix)]
mod worktrees;

#[test]
fn the_generated_types_are_current() {
    let committed = include_str!("../../ui/src/ipc/generated.ts");
    assert!(committed == sightline_protocol::typescript(), "run `cargo xtask types`");
}
