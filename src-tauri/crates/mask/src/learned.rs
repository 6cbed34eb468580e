//! The secrets that this process has handled: keys, and the values of secret variables. They are
//! masked wherever they turn up, whatever they look like, and are kept in memory only.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aho_corasick::AhoCorasick;

use crate::names::{Name, Secrecy};
use crate::values::{digits, is_placeholder, is_reference, looks_random};
use crate::{Span, is_among, rules};

/// A shorter value would be found in ordinary text. With a digit, it may have two bytes less.
const SHORTEST: usize = 8;
/// A shorter value is masked only where it is a word of its own.
const UNMISTAKABLE: usize = 16;
/// What local servers take for a password or a key. Masking these words would garble code.
const DEFAULTS: &str = "changeme development lm-studio localhost password postgres production";
/// So much of a value must have come before the end of a text is held back for it.
const SHORTEST_START: usize = 4;

struct Learned {
    values: BTreeSet<String>,
    /// It is made again when it is next needed after a change.
    searcher: Option<Arc<Searcher>>,
}

struct Searcher {
    values: Vec<String>,
    automaton: AhoCorasick,
}

fn learned() -> MutexGuard<'static, Learned> {
    static LEARNED: Mutex<Learned> =
        Mutex::new(Learned { values: BTreeSet::new(), searcher: None });
    LEARNED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on `secret` is masked, unless it is so short or so common that it is no secret.
pub fn learn(secret: &str) {
    let mut learned = learned();
    if learned.values.insert(secret.trim().to_owned()) {
        learned.searcher = None;
    }
}

/// Learns the value of a variable of the environment, if its name says that it is a secret.
pub fn learn_variable(name: &str, value: &str) {
    let Some(name) = Name::read(name) else { return };
    if (name.secrecy >= Secrecy::Likely || looks_random(value)) && !is_reference(value) {
        learn(value);
    }
}

fn searcher() -> Arc<Searcher> {
    let Learned { values, searcher } = &mut *learned();
    let build = || {
        let mut forms = BTreeSet::new();
        for value in values.iter().filter(|value| is_distinctive(value)) {
            let json = serde_json::Value::from(value.as_str()).to_string();
            forms.insert(json[1..json.len() - 1].to_owned());
            forms.insert(value.clone());
        }
        let automaton = AhoCorasick::new(&forms).expect("few enough secrets");
        Arc::new(Searcher { values: forms.into_iter().collect(), automaton })
    };
    searcher.get_or_insert_with(build).clone()
}

fn is_distinctive(value: &str) -> bool {
    let is_mixed = (1..value.len()).contains(&digits(value));
    value.len() >= if is_mixed { SHORTEST - 2 } else { SHORTEST }
        && !(is_placeholder(value) || is_among(value, DEFAULTS) || rules::is_common_word(value))
}

pub(crate) fn find(text: &str) -> Vec<Span> {
    let searcher = searcher();
    if searcher.values.is_empty() {
        return Vec::new();
    }
    let stands_alone = |span: &Span| {
        let before = &text[..span.start];
        let is_in_word = |c: char| c.is_ascii_alphanumeric();
        let follows_word = before.ends_with(is_in_word)
            && ![r"\n", r"\t", "-p"].iter().any(|sign| before.ends_with(sign));
        !follows_word && !text[span.end..].starts_with(is_in_word)
    };
    let found = searcher.automaton.find_overlapping_iter(text).map(|found| found.range());
    found.filter(|span| span.len() >= UNMISTAKABLE || stands_alone(span)).collect()
}

/// Where a value begins that the end of `text` has cut short.
pub(crate) fn unfinished(text: &str) -> Option<usize> {
    let begins = |value: &String| {
        let earliest = text.ceil_char_boundary(text.len().saturating_sub(value.len()));
        let mut starts = earliest..=text.len().checked_sub(SHORTEST_START)?;
        starts.find(|start| text.get(*start..).is_some_and(|rest| value.starts_with(rest)))
    };
    searcher().values.iter().filter_map(begins).min()
}
