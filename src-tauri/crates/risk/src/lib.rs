//! Rates what an agent asks permission for: read or write, and safe, guarded or dangerous.
//!
//! Start at [`rate`]. The crate may read the disk, but never runs anything.
//!
//! - `syntax` parses a command line into steps.
//! - `analysis` follows the steps as a shell would, and collects findings.
//! - `programs` says what each program does, from the files under `data/`.
//! - `languages` inspects the SQL, scripts and patches that commands carry.
//! - `disk` finds the files that a wildcard, a search or a listing reaches.
//! - `policy` holds a project's own environments and rules.
//! - `rating` turns the findings into the answer.

mod analysis;
mod coverage;
mod credentials;
mod disk;
mod file_operation;
mod git_repository;
mod glob;
mod grants;
mod languages;
mod levels;
mod listing_markers;
mod lists;
mod outside_commands;
mod paths;
mod policy;
mod programs;
mod project;
mod rating;
mod reasons;
mod request;
mod secret_paths;
mod syntax;
mod temp_folder;
mod word;

pub use analysis::rate;
pub use coverage::{Coverage, Recovery};
pub use glob::matches as matches_glob;
pub use levels::{Access, Level, Tier};
pub use outside_commands::{OUTSIDE_PROGRAMS, OutsideCommand};
pub use policy::{
    Alternative, Loosening, Policy, PolicyError, PolicyErrorKind, ProjectEnvironment, Rule,
    SandboxRule,
};
pub use rating::{Containment, Rating, Reason, SplitLine};
pub use request::{DeclaredEffect, RatingContext, RatingRequest};
pub use secret_paths::{is_secret_or_template_path, is_secret_path};
