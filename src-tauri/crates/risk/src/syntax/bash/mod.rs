//! Parses a script for a POSIX shell, with tree-sitter's grammar for bash.

mod converter;
mod grammar;
mod interpolation;
mod redirections;

pub use converter::parse;
