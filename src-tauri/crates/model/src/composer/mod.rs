//! What the user puts together in the composer: a message, and what goes with it.

mod attachment;
mod chips;
mod comment;
mod message;

pub use attachment::{AcceptedAttachments, Attachment, AttachmentId, AttachmentKind};
pub use chips::{Chip, Chips, ContextFile};
pub use comment::Comment;
pub use message::{
    Message, QueuedMessage, View, ViewCapture, ViewField, check_message_text, is_slash_command,
};
