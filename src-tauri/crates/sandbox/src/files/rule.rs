//! One reason to treat a path specially, and what that reason does to the path's access.

use std::path::Path;

use crate::files::real_path::RealPath;
use crate::files::stand_in::StandInFormat;

/// What a sandboxed process finds at a path, and at everything below it that has no access of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathAccess {
    ReadOnly,
    Writable,
    /// The real contents, under a private layer that takes the writes.
    Cache,
    /// A private, writable folder in place of the real one.
    Temporary,
    /// An empty, read-only file or folder.
    Hidden,
    /// A read-only stand-in.
    Masked(StandInFormat),
    /// The read-only file, or a stand-in whenever it holds a secret.
    Scrubbed(StandInFormat),
}

/// Why a path has a rule. Rules for one path apply in this order, so a later one wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RuleReason {
    /// A folder in a temporary one, on the way to something real.
    Passage,
    /// What every process reads: the home folder, the helper and the folders on PATH.
    Surroundings,
    Temporary,
    Project,
    /// The home folder, or what one of its dotfiles links to.
    Dotfile,
    Cache,
    /// Code or settings that something outside the sandbox runs later.
    Protected,
    /// A protected file in which people also keep secrets.
    ToolSettings(StandInFormat),
    SecretFile(StandInFormat),
    Credential,
    /// What the agent, or the user's `visible`, asks to read.
    Needed,
    /// The agent's own state.
    State,
    UserWritable,
    /// The user's `hidden`, and Sightline's own data.
    Private,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PathRule {
    pub target: RealPath,
    pub reason: RuleReason,
}

impl PathAccess {
    /// Whether the real contents are out of sight.
    pub fn is_concealed(self) -> bool {
        matches!(self, Self::Hidden | Self::Temporary)
    }
}

impl RuleReason {
    /// The access of a path that would otherwise have `before`.
    pub(crate) fn apply(self, before: PathAccess) -> PathAccess {
        use PathAccess::{Cache, Hidden, ReadOnly, Temporary, Writable};
        match (self, before) {
            (Self::Temporary, _) => Temporary,
            (Self::Project | Self::State | Self::UserWritable, _) => Writable,
            (Self::Passage, Temporary) => Hidden,
            (Self::Surroundings | Self::Needed, Hidden | Temporary) => ReadOnly,
            (_, Hidden | Temporary) => before,
            (Self::Dotfile | Self::Protected, Writable | Cache) => ReadOnly,
            (Self::Cache, ReadOnly | Writable) => Cache,
            (Self::ToolSettings(format), _) => PathAccess::Scrubbed(format),
            (Self::SecretFile(format), _) => PathAccess::Masked(format),
            (Self::Credential | Self::Private, _) => Hidden,
            _ => before,
        }
    }

    pub(crate) fn makes_writable(self) -> bool {
        matches!(self, Self::Project | Self::State | Self::UserWritable)
    }

    /// Whether the rule can give a process more than it would have without it.
    pub(crate) fn widens(self) -> bool {
        self.makes_writable() || matches!(self, Self::Surroundings | Self::Needed | Self::Cache)
    }
}

impl PathRule {
    pub(crate) fn resolve(path: &Path, reason: RuleReason) -> Self {
        Self { target: RealPath::resolve(path), reason }
    }
}
