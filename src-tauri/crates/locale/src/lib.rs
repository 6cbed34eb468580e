//! The languages, and the words that Rust shows in each.

mod catalogue;

pub use catalogue::{Language, Locale, Phrase, describe, process_language, say, speak};
