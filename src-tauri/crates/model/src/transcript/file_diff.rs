//! The change that a tool call makes to one file.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct FileDiff {
    pub path: String,
    /// Hunks in the unified format, without the file header.
    pub hunks: String,
    /// Whether the call deletes the file.
    pub removes: bool,
    /// How many more lines followed those in `hunks`.
    pub lines_left_out: u32,
}
