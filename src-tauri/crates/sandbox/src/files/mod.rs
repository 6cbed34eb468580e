//! What a sandboxed process may do with each path, worked out from the request and the disk.

mod git;
mod layout;
mod plan;
#[cfg(all(test, unix))]
mod plan_tests;
mod real_path;
mod repository;
mod rule;
mod search;
mod secret_files;
mod stand_in;
mod standing_rules;

pub use git::SigningSettings;
pub use layout::FileLayout;
pub(crate) use layout::lay_out;
pub use plan::{FilePlan, PlanEntry, PlanPin};
pub(crate) use real_path::read_start;
pub use real_path::{MAX_FILE_BYTES, PathKind, RealPath, Symlink};
pub use rule::{PathAccess, PathRule, RuleReason};
pub use secret_files::SecretFiles;
pub use stand_in::StandInFormat;
pub(crate) use standing_rules::NamedPath;
