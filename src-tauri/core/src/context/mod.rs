//! What goes to the agent beside the user's words.

mod attachment;
mod block;
mod chips;
mod harmless;
mod message;
mod secrets;
mod subject;
mod view;

pub(crate) use attachment::{Accepts, MAX_ATTACHMENTS, Upload, unmixed};
pub use attachment::{Attachment, AttachmentId, AttachmentKind};
pub(crate) use block::without_hidden;
pub use block::{Hidden, Told};
pub use chips::{Chip, Chips, ContextFile};
pub use message::{Message, Sight};
pub(crate) use message::{check_text, is_slash_command};
pub(crate) use subject::environment_id;
pub use subject::{ChatContext, Subject};
pub use view::{Pair, View};
