//! What a sandbox asks and tells whoever has opened it.

use std::path::{Path, PathBuf};

use async_trait::async_trait;
use sightline_locale::Phrase;
use sightline_model::Cause;
use sightline_settings::Endpoint;

use crate::blocked::Blocked;

#[async_trait]
pub trait SandboxOwner: Send + Sync {
    /// Decides on a host or a loopback port that isn't free. The sandbox remembers no answer, so
    /// this is called for each connection, and for several at once. The future is dropped when the
    /// process has ended.
    async fn may_connect(&self, endpoint: &Endpoint) -> bool;

    /// Whether the agent itself wrote what this secret file holds. Such a file gets no stand-in.
    async fn is_own_file(&self, path: &Path) -> bool;

    /// Takes something that the user should know. This must not block.
    fn notify(&self, notice: SandboxNotice);

    /// Whether a command may be running, so that a new file is taken for its work and not the user's.
    fn runs_commands(&self) -> bool {
        true
    }

    /// Takes a file that got its stand-in while a command ran, which may be that command's own.
    fn note_stand_in(&self, _blocked: Blocked) {}
}

/// The owner where nobody can be asked. It refuses every connection, and prints its notices.
pub struct RefusingOwner;

#[async_trait]
impl SandboxOwner for RefusingOwner {
    async fn may_connect(&self, _: &Endpoint) -> bool {
        false
    }

    async fn is_own_file(&self, _: &Path) -> bool {
        false
    }

    fn notify(&self, notice: SandboxNotice) {
        // The helper prints why it has stopped a process.
        if !matches!(notice, SandboxNotice::Stopped(_)) {
            eprintln!("sightline: {}", notice.phrase());
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SandboxNotice {
    /// A protected path was missing at the start, and so could not be made read-only. Someone has
    /// created it since.
    Appeared(PathBuf),
    /// A command has created a hook or permission file, which now has this harmless name.
    SetAside(PathBuf),
    /// A file that would redirect git was created, and has been removed again.
    Removed(PathBuf),
    /// The search for secret files reached its limit in this project.
    Unsearched(PathBuf),
    /// The project's own folder is on PATH, and is writable all the same.
    ProjectOnPath(PathBuf),
    /// The process was killed, because a protection could not be renewed.
    Stopped(Cause),
}

impl SandboxNotice {
    pub fn phrase(&self) -> Phrase {
        let (phrase, path) = match self {
            Self::Appeared(path) => (Phrase::new("sandbox-appeared"), path),
            Self::SetAside(path) => (Phrase::new("sandbox-set-aside"), path),
            Self::Removed(path) => (Phrase::new("sandbox-removed"), path),
            Self::Unsearched(path) => (Phrase::new("sandbox-unsearched"), path),
            Self::ProjectOnPath(path) => (Phrase::new("sandbox-project-on-path"), path),
            Self::Stopped(cause) => {
                return Phrase::new("sandbox-stopped").with("cause", cause.to_string());
            }
        };
        phrase.with("path", path.to_string_lossy())
    }
}
