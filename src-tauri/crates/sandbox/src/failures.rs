//! Reads a command's output for the failures that a sandbox can cause, and for what each names.
//!
//! The kernel tells nobody else of a refused read or write. Having it report every `open` would slow
//! builds down, and would list what tools try and do without.

use crate::known::{KNOWN, KnownLogin};

/// The error messages, in lower case. Seatbelt refuses both reads and writes as not permitted.
const WRITE_SIGNS: [&str; 4] = ["read-only file system", "erofs", "resource busy", "ebusy"];
const READ_SIGNS: [&str; 6] =
    ["no such file", "enoent", "not found", "not exist", "cannot connect", "failed to connect"];
const SEATBELT_SIGNS: [&str; 2] = ["operation not permitted", "eperm"];
const UNSET_SIGNS: [&str; 10] = [
    "not set",
    "be set",
    "unset",
    "unbound",
    "undefined",
    "not defined",
    "missing",
    "required",
    "keyerror",
    "replace env",
];
/// Only this many of the last lines are read, and none that is longer than a message can be.
const MAX_LINES: usize = 2000;
const MAX_LINE_BYTES: usize = 2000;
/// An error's cause may stand this many lines below its path, as Cargo prints it.
const CAUSE_DISTANCE: usize = 3;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum OutputFailure<'a> {
    /// The words that may be the path, the likeliest first.
    Write {
        words: Vec<&'a str>,
        is_folder: bool,
    },
    Read(Vec<&'a str>),
    /// The words that may be the variable's name.
    Unset(Vec<&'a str>),
    /// A registry has asked for a login.
    Login(&'static KnownLogin),
}

/// Whether `SandboxFiles::find_blocked` could find anything in this output. This reads no file.
pub fn may_be_blocked(output: &str) -> bool {
    !find_failures(output).is_empty()
}

pub(crate) fn find_failures(output: &str) -> Vec<OutputFailure<'_>> {
    let mut lines: Vec<_> = output.lines().rev().take(MAX_LINES).collect();
    lines.retain(|line| line.len() <= MAX_LINE_BYTES);
    lines.reverse();
    let mut failures = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let lower = line.to_lowercase();
        let has = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
        let is_by_seatbelt = cfg!(target_os = "macos") && has(&SEATBELT_SIGNS);
        if has(&READ_SIGNS) || is_by_seatbelt {
            let mut words = path_words(line);
            words.retain(|word| word.contains('/') || is_by_seatbelt);
            failures.extend((!words.is_empty()).then_some(OutputFailure::Read(words)));
        }
        if has(&WRITE_SIGNS) || is_by_seatbelt {
            let nearby = lines[index.saturating_sub(CAUSE_DISTANCE)..index].iter().rev();
            let is_cause = line.starts_with(' ') && !line.contains('/');
            let named = nearby.filter(|_| is_cause).find(|line| line.contains('/')).unwrap_or(line);
            let is_folder = named.contains("mkdir") || named.contains("directory");
            failures.push(OutputFailure::Write { words: path_words(named), is_folder });
        }
        if has(&UNSET_SIGNS) {
            let mut words: Vec<_> =
                line.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            words.retain(|word| word.len() > 3 && !word.contains(char::is_lowercase));
            failures.extend((!words.is_empty()).then_some(OutputFailure::Unset(words)));
        }
        let is_shown = |login: &&KnownLogin| login.signs.iter().any(|sign| line.contains(sign));
        failures.extend(KNOWN.logins.iter().filter(is_shown).map(OutputFailure::Login));
    }
    failures
}

/// What is quoted in a line, then its fields, and then its words, each from last to first. The
/// program's own name, with which a message starts, is left out.
fn path_words(line: &str) -> Vec<&str> {
    let has_program = line.matches(": ").count() > 1;
    let message = line.split_once(": ").filter(|(first, _)| has_program && !first.contains(' '));
    let message = message.map_or(line, |(_, rest)| rest);
    let is_quote = |c| "'\"`‘’“”".contains(c);
    let mut words: Vec<_> = message.split(is_quote).skip(1).step_by(2).collect();
    words.reverse();
    words.extend(message.rsplit(": ").filter(|field| field.starts_with('/')));
    let bare = message.rsplit(|c: char| c.is_whitespace() || is_quote(c) || "()[],;".contains(c));
    words.extend(bare.map(|word| word.trim_end_matches([':', '.']).trim_start_matches("unix://")));
    words.retain(|word| !word.is_empty() && !word.contains("://"));
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_of_a_failed_write_is_the_first_word_with_a_slash() {
        for (output, path, expected_folder) in [
            ("/usr/bin/bash: line 1: /a b/c: Read-only file system", "/a b/c", false),
            ("/bin/mkdir: cannot create directory ‘/a/b’: Read-only file system", "/a/b", true),
            ("Error: EROFS: read-only file system, open '/a/b'", "/a/b", false),
            ("OSError: [Errno 30] Read-only file system: '../b'", "../b", false),
            ("error: could not write config file a/b: Device or resource busy", "a/b", false),
            ("mkdir /a/b: read-only file system", "/a/b", true),
            ("error: failed to open `/a/b`\n\nCaused by:\n  Read-only file system", "/a/b", false),
        ] {
            let [OutputFailure::Write { words, is_folder }] = &find_failures(output)[..] else {
                panic!("{output}");
            };
            let found = words.iter().find(|word| word.contains('/'));
            assert_eq!((found, *is_folder), (Some(&path), expected_folder), "{output}");
        }
    }

    #[test]
    fn an_ordinary_failure_is_not_worth_a_plan() {
        for output in ["", "sh: cargo: not found", "error: missing field `id`", "401 tests passed"]
        {
            assert!(!may_be_blocked(output), "{output}");
        }
    }
}
