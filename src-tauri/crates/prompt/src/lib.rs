//! Builds what goes to the agent beside the user's words: attachments, comments and the hidden
//! block.

mod attachment;
mod block;
mod comments;
mod sanitize;
mod secrets;
mod subject;
mod view;

pub use attachment::{MAX_ATTACHMENTS, Upload, accepts_of, attachment_block, unmixed};
pub use block::{Hidden, build_block, listed_paths, quoted_start, without_hidden};
pub use comments::{MAX_COMMENTS, comment_without_secrets, with_comments};
pub use subject::{environment_id, read_chat_context};
pub use view::filtered_view;
