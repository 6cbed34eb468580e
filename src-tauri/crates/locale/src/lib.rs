//! The languages, and the words that Rust shows in each.

mod catalogue;

pub use catalogue::{Language, Locale, Phrase, describe, say, speak};
