//! Threads as text, for `sightline threads`, `sightline export` and the Export menu item.

mod entry_text;
mod json;
mod markdown;
mod self_contained;
mod text;
mod thread;

pub(crate) use thread::render;
pub use thread::{by_id, list};
