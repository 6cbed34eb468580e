//! Images and files whose contents go with a message, and which kinds an agent takes.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct AttachmentId(pub String);

/// The bytes are in the database, under `id`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Attachment {
    pub id: AttachmentId,
    pub name: String,
    pub kind: AttachmentKind,
    pub mime: String,
    /// In bytes.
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

/// The kinds that an agent takes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accepts {
    pub agent: String,
    pub kinds: Vec<AttachmentKind>,
}

impl Accepts {
    /// Its name.
    pub fn agent(&self) -> &str {
        &self.agent
    }

    pub fn check(&self, attachments: &[Attachment]) -> Result<()> {
        let Some(refused) = attachments.iter().find(|it| !self.kinds.contains(&it.kind)) else {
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
