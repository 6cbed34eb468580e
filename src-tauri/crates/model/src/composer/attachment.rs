//! Images and files whose contents go with a message, and which kinds an agent takes.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct AttachmentId(pub String);

/// Describes an attached file. Its bytes are in the database, under `id`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Attachment {
    pub id: AttachmentId,
    pub name: String,
    pub kind: AttachmentKind,
    pub mime: String,
    /// The size in bytes.
    pub size: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum AttachmentKind {
    Image,
    Audio,
    Text,
    Pdf,
    Binary,
}

/// The kinds of attachment that an agent accepts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AcceptedAttachments {
    /// The agent's display name.
    pub agent: String,
    pub kinds: Vec<AttachmentKind>,
}

impl AcceptedAttachments {
    /// Returns the agent's display name.
    pub fn agent(&self) -> &str {
        &self.agent
    }

    /// Fails for the first attachment whose kind the agent doesn't accept.
    pub fn check(&self, attachments: &[Attachment]) -> Result<()> {
        let Some(refused) = attachments.iter().find(|file| !self.kinds.contains(&file.kind)) else {
            return Ok(());
        };
        let kind = match refused.kind {
            AttachmentKind::Image => "image",
            AttachmentKind::Audio => "audio",
            AttachmentKind::Text | AttachmentKind::Pdf => "file",
            AttachmentKind::Binary => "binary",
        };
        Err(Error::AttachmentRefused {
            agent: self.agent.clone(),
            name: refused.name.clone(),
            kind,
        })
    }
}
