//! Works with recorded changes: reverses and combines their edits, and lists them for review.
//! Nothing here touches a project's files.

pub mod items;
pub mod journals;
pub mod removed_text;
pub mod reversal;
pub mod review;
