//! What the user puts together in the composer: a message, and what goes with it.

mod attachment;
mod chips;
mod comment;
mod message;

pub use attachment::{Accepts, Attachment, AttachmentId, AttachmentKind};
pub use chips::{Chip, Chips, ContextFile};
pub use comment::Comment;
pub use message::{Message, Pair, Queued, Sight, View, check_text, is_slash_command};
