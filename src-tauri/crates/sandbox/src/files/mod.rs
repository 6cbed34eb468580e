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
mod stray_secrets;

pub use git::SigningSettings;
pub use layout::FileLayout;
pub(crate) use layout::lay_out;
pub use plan::{FilePlan, PlanEntry, PlanPin};
pub(crate) use real_path::read_start;
pub use real_path::{MAX_FILE_BYTES, PathKind, RealPath, Symlink};
#[cfg(target_os = "linux")]
pub(crate) use repository::GitFolders;
pub use rule::{PathAccess, PathRule, RuleReason};
#[cfg(target_os = "linux")]
pub(crate) use search::is_searched;
pub use secret_files::SecretFiles;
pub use stand_in::StandInFormat;
pub(crate) use standing_rules::NamedPath;
