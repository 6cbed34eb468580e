//! Parses a command line for any shell into the steps of [`ast`].

pub mod ast;
pub mod bash;
pub mod quoting;
pub mod windows;
