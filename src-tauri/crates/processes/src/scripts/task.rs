//! One command that a file defines, as that file's reader returns it.

use sightline_exec::quote_word;

#[derive(Debug, PartialEq, Eq)]
pub struct ScriptTask {
    pub name: String,
    pub command: String,
    /// The task's body, or its comment.
    pub detail: Option<String>,
}

impl ScriptTask {
    /// The task that `runner` runs when it is given `name`. Returns `None` for a name that would be
    /// taken for an option, or that can't be shown as it is.
    pub fn named(runner: &str, name: &str, detail: Option<&str>) -> Option<Self> {
        let is_garbled =
            name.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER);
        if name.trim().is_empty() || name.starts_with('-') || is_garbled {
            return None;
        }
        Some(Self {
            name: name.to_owned(),
            command: format!("{runner} {}", quote_word(name)),
            detail: detail.map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned),
        })
    }
}
