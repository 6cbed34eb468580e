//! The languages, and the words that Rust shows in each.

mod catalogue;
mod language;
mod translate;

pub use language::{Language, Locale};
pub use translate::{Phrase, process_language, set_language, translate, translate_error};
