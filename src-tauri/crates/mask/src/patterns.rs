//! Helpers for the regular expressions and the word lists that are written in this crate's source.

use regex::Regex;

pub(crate) fn compile(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Whether `word` is in `list`, whose words are separated by white space. Letter case is ignored.
pub(crate) fn is_in_list(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}
