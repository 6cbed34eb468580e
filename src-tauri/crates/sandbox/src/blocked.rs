//! Something that the sandbox kept from an agent, with the reason and the setting that would allow it.

use std::path::Path;

use sightline_locale::Phrase;
use sightline_settings::SandboxItem;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Blocked {
    /// A real path, or `$NAME` for a variable.
    pub subject: String,
    pub kind: BlockedKind,
    /// What to offer the user. With `None`, the work can only be done outside the sandbox.
    pub grant: Option<SandboxGrant>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockedKind {
    ReadOnly,
    /// Read-only, because something outside the sandbox runs it later.
    Protected,
    Hidden,
    /// A file that reads as a stand-in.
    Masked,
    /// The hidden socket of a program outside. Allowing it can give all of that program's rights.
    Socket,
    Variable,
}

/// An entry for `writable` or `visible` in the settings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SandboxGrant {
    Writable(String),
    Visible(SandboxItem),
}

impl Blocked {
    pub(crate) fn masked(path: &Path) -> Self {
        let grant = path.to_str().map(|path| SandboxGrant::Visible(SandboxItem::Path(path.into())));
        Self { subject: path.display().to_string(), kind: BlockedKind::Masked, grant }
    }

    /// Says why, in words that suit both the agent and the user.
    pub fn phrase(&self) -> Phrase {
        let phrase = match self.kind {
            BlockedKind::ReadOnly => Phrase::new("sandbox-blocked-read-only"),
            BlockedKind::Protected => Phrase::new("sandbox-blocked-protected"),
            BlockedKind::Hidden => Phrase::new("sandbox-blocked-hidden"),
            BlockedKind::Masked => Phrase::new("sandbox-blocked-masked"),
            BlockedKind::Socket => Phrase::new("sandbox-blocked-socket"),
            BlockedKind::Variable => Phrase::new("sandbox-blocked-variable"),
        };
        phrase.with("subject", &self.subject)
    }
}
