//! Builds what goes to the agent beside the user's words: attachments, comments and the hidden
//! block.

mod attachment;
mod block;
mod comments;
mod sanitize;
mod secrets;
mod subject;
mod view;

pub use attachment::{
    MAX_ATTACHMENTS, Upload, accepted_attachments, attachment_block, embed_media_beside_files,
};
pub use block::{HiddenBlock, build_block, listed_paths, quoted_start, without_hidden};
pub use comments::{MAX_COMMENTS, comment_without_secrets, with_comments};
pub use subject::{environment_id, read_chat_context};
pub use view::filtered_view;
