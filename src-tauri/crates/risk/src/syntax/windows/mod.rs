//! Parses a line for PowerShell or cmd.
//!
//! The parser rejects nothing, so it also serves to look for danger in a line that no grammar
//! accepts.

mod cursor;
mod parser;
mod statements;

pub use parser::{CommandText, command_texts, parse, parse_path};
