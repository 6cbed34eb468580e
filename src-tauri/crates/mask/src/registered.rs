//! The secrets that this process has handled: keys, and the values of secret variables. They are
//! masked wherever they turn up, whatever they look like, and are kept in memory only.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aho_corasick::AhoCorasick;

use crate::names::{Secrecy, SecretName};
use crate::patterns::is_in_list;
use crate::rule_set;
use crate::spans::Span;
use crate::values::{count_digits, is_placeholder, is_reference, looks_random};

/// A value shorter than this would be found in ordinary text, so it isn't masked.
const MIN_LENGTH: usize = 8;
/// The minimum length of a value that mixes digits with other characters.
const MIN_MIXED_LENGTH: usize = 6;
/// A value shorter than this is masked only where it is a word of its own.
const MIN_UNMISTAKABLE_LENGTH: usize = 16;
/// Words that local servers take for a password or a key. Masking them would garble code.
const DEFAULT_PASSWORDS: &str =
    "changeme development lm-studio localhost password postgres production";
/// How many bytes of a value must end a growing text before that end is held back.
const MIN_PREFIX_LENGTH: usize = 4;

struct SecretRegistry {
    values: BTreeSet<String>,
    /// The cached searcher for `values`, which is rebuilt on its next use after a change.
    searcher: Option<Arc<SecretSearcher>>,
}

struct SecretSearcher {
    /// Each distinctive value, both as it is and as it is escaped in a JSON string.
    spellings: Vec<String>,
    automaton: AhoCorasick,
}

fn registry() -> MutexGuard<'static, SecretRegistry> {
    static REGISTRY: Mutex<SecretRegistry> =
        Mutex::new(SecretRegistry { values: BTreeSet::new(), searcher: None });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has `secret` masked for the rest of this process, unless it is too short or too common.
pub fn register_secret(secret: &str) {
    let mut registry = registry();
    let is_new = registry.values.insert(secret.trim().to_owned());
    if is_new {
        registry.searcher = None;
    }
}

/// Registers the value of an environment variable, if the variable's name says that it is a secret.
pub fn register_variable(name: &str, value: &str) {
    if is_secret_variable(name, value) {
        register_secret(value);
    }
}

/// Whether the name of an environment variable says that its value is a secret.
pub fn is_secret_variable(name: &str, value: &str) -> bool {
    SecretName::parse(name).is_some_and(|name| {
        (name.secrecy >= Secrecy::Likely || looks_random(value)) && !is_reference(value)
    })
}

/// The occurrences of registered values in the text.
pub(crate) fn find_values(text: &str) -> Vec<Span> {
    let searcher = searcher();
    if searcher.spellings.is_empty() {
        return Vec::new();
    }
    let spans = searcher.automaton.find_overlapping_iter(text).map(|found| found.range());
    spans
        .filter(|span| span.len() >= MIN_UNMISTAKABLE_LENGTH || is_whole_word(text, span))
        .collect()
}

/// The offset at which the text ends in the first part of a registered value.
pub(crate) fn find_partial_value(text: &str) -> Option<usize> {
    let latest_start = text.len().checked_sub(MIN_PREFIX_LENGTH)?;
    let find_start = |value: &String| {
        let earliest_start = text.ceil_char_boundary(text.len().saturating_sub(value.len()));
        (earliest_start..=latest_start)
            .find(|start| text.get(*start..).is_some_and(|rest| value.starts_with(rest)))
    };
    searcher().spellings.iter().filter_map(find_start).min()
}

fn searcher() -> Arc<SecretSearcher> {
    let SecretRegistry { values, searcher } = &mut *registry();
    searcher.get_or_insert_with(|| Arc::new(build_searcher(values))).clone()
}

fn build_searcher(values: &BTreeSet<String>) -> SecretSearcher {
    let mut spellings = BTreeSet::new();
    for value in values.iter().filter(|value| is_distinctive(value)) {
        let json_string = serde_json::Value::from(value.as_str()).to_string();
        spellings.insert(json_string[1..json_string.len() - 1].to_owned());
        spellings.insert(value.clone());
    }
    let automaton = AhoCorasick::new(&spellings).expect("few enough secrets");
    SecretSearcher { spellings: spellings.into_iter().collect(), automaton }
}

/// Whether the value is unlikely to occur in a text by chance.
fn is_distinctive(value: &str) -> bool {
    let is_mixed = (1..value.len()).contains(&count_digits(value));
    let min_length = if is_mixed { MIN_MIXED_LENGTH } else { MIN_LENGTH };
    value.len() >= min_length
        && !is_placeholder(value)
        && !is_in_list(value, DEFAULT_PASSWORDS)
        && !rule_set::is_common_word(value)
}

/// Whether no letter or digit touches the span. The letter of an escape, or of `-p`, doesn't count.
fn is_whole_word(text: &str, span: &Span) -> bool {
    let is_word_char = |c: char| c.is_ascii_alphanumeric();
    let before = &text[..span.start];
    let follows_word = before.ends_with(is_word_char)
        && ![r"\n", r"\t", "-p"].iter().any(|prefix| before.ends_with(prefix));
    !follows_word && !text[span.end..].starts_with(is_word_char)
}
