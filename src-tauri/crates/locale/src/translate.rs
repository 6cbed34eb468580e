//! Translates messages into the language of the process, at once or later as a [`Phrase`].

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_support::locked;
use ts_rs::TS;

use crate::language::{Language, Locale};

static PROCESS_LANGUAGE: Mutex<Language> = Mutex::new(Language::English);

/// Sets the language of the whole process, which is English until the first call. `None` stands for
/// the system's language.
pub fn set_language(chosen: Option<Language>) {
    *locked(&PROCESS_LANGUAGE) = Locale::resolve(chosen).language;
}

pub fn process_language() -> Language {
    *locked(&PROCESS_LANGUAGE)
}

/// Returns the message `id` with its arguments filled in. Every argument is text, except `count`,
/// which chooses a plural.
pub fn translate(id: &str, args: &[(&str, &str)]) -> String {
    process_language().translate(id, args)
}

/// Returns the wording of the error with this code. An argument is a number, a text or a
/// [`Phrase`].
pub fn translate_error(code: &str, arguments: &BTreeMap<String, Value>) -> String {
    process_language().translate_error(code, arguments)
}

/// A message of the catalogue with its arguments, to be worded in its reader's language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Phrase {
    pub id: String,
    #[ts(type = "Record<string, string>")]
    pub args: BTreeMap<String, String>,
}

impl Phrase {
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), args: BTreeMap::new() }
    }

    pub fn with(mut self, name: &str, value: impl Into<String>) -> Self {
        self.args.insert(name.to_owned(), value.into());
        self
    }
}

/// Words the phrase in the language of the process.
impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let args: Vec<_> = self.args.iter().map(|(name, value)| (&**name, &**value)).collect();
        out.write_str(&translate(&self.id, &args))
    }
}

impl std::error::Error for Phrase {}
