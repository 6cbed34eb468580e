//! Reads the languages that commands carry in their arguments.

pub mod code;
pub mod filters;
pub mod patch;
pub mod sql;
mod writes;

use crate::knowledge::effect::Verb;
use crate::reasons::Why;

/// What a text in such a language would do.
#[derive(Default)]
pub struct Reading {
    /// Each with the words that show it, or nothing to name the program instead.
    pub reasons: Vec<(Why, String)>,
    pub files: Vec<(Verb, String)>,
    /// Lines that it may hand to a shell.
    pub commands: Vec<String>,
    /// It runs text as code.
    pub evaluates: bool,
    /// It replaces values in the database that it is run on.
    pub overwrites_rows: bool,
}

impl Reading {
    fn note(&mut self, why: Why, detail: &str) {
        if !self.reasons.iter().any(|(known, _)| *known == why) {
            self.reasons.push((why, detail.to_owned()));
        }
    }
}
