//! What goes to the agent beside the user's words.

mod block;
mod chips;

pub use block::{hidden_block, is_slash_command};
pub use chips::{Chip, Chips, ContextFile};
