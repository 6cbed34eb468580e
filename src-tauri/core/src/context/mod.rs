//! What goes to the agent beside the user's words.

mod attachment;
mod block;
mod chips;
mod comments;
mod harmless;
mod message;
mod secrets;
mod subject;
mod view;

pub(crate) use attachment::{Accepts, MAX_ATTACHMENTS, Upload, unmixed};
pub use attachment::{Attachment, AttachmentId, AttachmentKind};
pub use block::{Hidden, Told};
pub(crate) use block::{listed_paths, quoted_start, without_hidden};
pub use chips::{Chip, Chips, ContextFile};
pub use comments::Comment;
pub(crate) use comments::{MAX_COMMENTS, with_comments};
pub use message::{Message, Sight};
pub(crate) use message::{check_text, is_slash_command};
pub(crate) use subject::environment_id;
pub use subject::{ChatContext, Subject};
pub use view::{Pair, View};
