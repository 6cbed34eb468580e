//! Reads attachments and turns them into blocks of a prompt. An attachment's contents go with the
//! message, where a chip sends only a path.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use agent_client_protocol::v1::schema as acp;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use encoding_rs::UTF_8;
use sightline_model::{
    AcceptedAttachments, Attachment, AttachmentId, AttachmentKind, Error, Result,
};
use url::Url;

pub const MAX_ATTACHMENTS: usize = 10;
const MAX_MEBIBYTES: u64 = 20;
/// The formats that the models' providers take as images.
const IMAGES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/// An attachment on its way into the database.
pub struct Upload {
    pub attachment: Attachment,
    pub bytes: Vec<u8>,
}

impl Upload {
    pub fn check_size(name: &str, size: u64) -> Result<()> {
        if size > MAX_MEBIBYTES << 20 {
            return Err(Error::AttachmentTooLarge { name: name.into(), mebibytes: MAX_MEBIBYTES });
        }
        Ok(())
    }

    /// Makes an attachment, whose kind is detected from its bytes.
    pub fn new(name: String, bytes: Vec<u8>) -> Result<Self> {
        let size = bytes.len() as u64;
        Self::check_size(&name, size)?;
        let (text, _, malformed) = UTF_8.decode(&bytes);
        let (kind, mime) = match infer::get(&bytes).map(|detected| detected.mime_type()) {
            Some(mime) if IMAGES.contains(&mime) => (AttachmentKind::Image, mime),
            Some(mime @ "application/pdf") => (AttachmentKind::Pdf, mime),
            _ if !malformed && !text.contains('\0') => (AttachmentKind::Text, "text/plain"),
            Some(mime) if mime.starts_with("audio/") => (AttachmentKind::Audio, mime),
            mime => (AttachmentKind::Binary, mime.unwrap_or("application/octet-stream")),
        };
        let id = AttachmentId(uuid::Uuid::new_v4().to_string());
        Ok(Self { attachment: Attachment { id, name, kind, mime: mime.into(), size }, bytes })
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let failed = Error::file_failed("read", path);
        let metadata = path.metadata().map_err(&failed)?;
        if !metadata.is_file() {
            return Err(Error::AttachmentNotFile { name });
        }
        Self::check_size(&name, metadata.len())?;
        let mut bytes = Vec::new();
        let limit = (MAX_MEBIBYTES << 20) + 1;
        File::open(path)
            .and_then(|file| file.take(limit).read_to_end(&mut bytes))
            .map_err(failed)?;
        Self::new(name, bytes)
    }
}

/// Turns a prompt's images and sounds into embedded resources if it already embeds a file, for an
/// agent that can't take both kinds of block at once.
pub fn embed_media_beside_files(prompt: Vec<acp::ContentBlock>) -> Vec<acp::ContentBlock> {
    if !prompt.iter().any(|block| matches!(block, acp::ContentBlock::Resource(_))) {
        return prompt;
    }
    let embedded = |(index, block)| match block {
        acp::ContentBlock::Image(acp::ImageContent { data, mime_type, .. })
        | acp::ContentBlock::Audio(acp::AudioContent { data, mime_type, .. }) => {
            let blob = acp::BlobResourceContents::new(data, format!("attachment:///{index}"));
            let blob =
                acp::EmbeddedResourceResource::BlobResourceContents(blob.mime_type(mime_type));
            acp::ContentBlock::Resource(acp::EmbeddedResource::new(blob))
        }
        block => block,
    };
    prompt.into_iter().enumerate().map(embedded).collect()
}

/// Returns the kinds of attachment that an agent takes, given its capabilities.
pub fn accepted_attachments(
    agent: String,
    offered: &acp::PromptCapabilities,
    reads_binary: bool,
) -> AcceptedAttachments {
    let kinds = [
        (AttachmentKind::Image, offered.image),
        (AttachmentKind::Audio, offered.audio),
        (AttachmentKind::Text, offered.embedded_context),
        (AttachmentKind::Pdf, offered.embedded_context),
        (AttachmentKind::Binary, offered.embedded_context && reads_binary),
    ];
    let accepted = kinds.into_iter().filter(|(_, is_accepted)| *is_accepted);
    AcceptedAttachments { agent, kinds: accepted.map(|(kind, _)| kind).collect() }
}

pub fn attachment_block(attachment: &Attachment, bytes: &[u8]) -> acp::ContentBlock {
    use acp::EmbeddedResourceResource::{BlobResourceContents, TextResourceContents};

    let base64 = || BASE64_STANDARD.encode(bytes);
    let resource = match attachment.kind {
        AttachmentKind::Image => {
            return acp::ContentBlock::Image(acp::ImageContent::new(base64(), &attachment.mime));
        }
        AttachmentKind::Audio => {
            return acp::ContentBlock::Audio(acp::AudioContent::new(base64(), &attachment.mime));
        }
        AttachmentKind::Text => TextResourceContents(
            acp::TextResourceContents::new(UTF_8.decode(bytes).0, address(attachment))
                .mime_type(attachment.mime.clone()),
        ),
        AttachmentKind::Pdf | AttachmentKind::Binary => BlobResourceContents(
            acp::BlobResourceContents::new(base64(), address(attachment))
                .mime_type(attachment.mime.clone()),
        ),
    };
    acp::ContentBlock::Resource(acp::EmbeddedResource::new(resource))
}

/// Returns an attachment's address, which holds only its name. The agent isn't told where the file
/// was.
fn address(attachment: &Attachment) -> String {
    let mut address = Url::parse("attachment:///").expect("a valid address");
    if let Ok(mut names) = address.path_segments_mut() {
        names.clear().push(&attachment.name);
    }
    address.into()
}
