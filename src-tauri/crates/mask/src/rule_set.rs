//! The rules that know a token by its format: those of gitleaks, and a few more like them.
//!
//! One pass over a text finds the keywords of all detectors. A rule is compiled when one of its
//! keywords first turns up, and is tried only on the text around that keyword.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use serde::Deserialize;

use crate::rule::{MAX_WORD_LENGTH, TokenRule};
use crate::spans::Span;
use crate::{names, private_keys};

const GITLEAKS_RULES: &str = include_str!("../data/gitleaks/gitleaks.toml");
const OWN_RULES: &str = include_str!("../data/more.toml");

/// The gitleaks rules that are left out, because other rules and detectors here do their jobs.
/// gitleaks looks for leaks in a repository, where a false alarm costs little. Here these rules
/// would mask code, the ids of commits, or whole lines of a command.
const REPLACED_RULES: [&str; 5] = [
    "curl-auth-header",
    "curl-auth-user",
    "generic-api-key",
    "private-key",
    "sourcegraph-access-token",
];
/// A rule sees this many bytes on either side of its keyword, and the rest of the words there.
const WINDOW_MARGIN: usize = 256;

static RULE_SET: LazyLock<RuleSet> = LazyLock::new(load_rule_set);

#[derive(Deserialize)]
struct TokenRulesFile {
    rules: Vec<TokenRule>,
}

struct RuleSet {
    rules: Vec<TokenRule>,
    keywords: AhoCorasick,
    /// The detector of each keyword, in the order of the automaton's patterns.
    detectors: Vec<Detector>,
    common_words: HashSet<String>,
}

/// The detector that a keyword belongs to.
enum Detector {
    /// The rule at this index.
    Rule(usize),
    SecretName,
    PrivateKey,
}

/// Where the keywords stand in one text.
#[derive(Default)]
pub(crate) struct KeywordHits {
    /// The parts of the text to try each rule on, by the rule's index.
    pub windows_by_rule: BTreeMap<usize, Vec<Span>>,
    /// The offsets of the keywords of secret names.
    pub secret_names: Vec<usize>,
    /// The offsets of the headers and footers of private keys.
    pub key_boundaries: Vec<usize>,
}

fn load_rule_set() -> RuleSet {
    let parse = |text| toml::from_str::<TokenRulesFile>(text).expect("valid rules").rules;
    let mut rules: Vec<_> = [GITLEAKS_RULES, OWN_RULES].into_iter().flat_map(parse).collect();
    let common_words = rules.iter_mut().flat_map(TokenRule::take_stopwords).collect();
    // A text has no path here, so a rule for certain files can't apply.
    rules.retain(|rule| !rule.needs_path() && !REPLACED_RULES.contains(&rule.id()));

    let mut keywords = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        keywords.extend(rule.keywords().iter().map(|word| (word.as_str(), Detector::Rule(index))));
    }
    keywords.extend(names::KEYWORDS.map(|word| (word, Detector::SecretName)));
    keywords.extend(private_keys::KEYWORDS.map(|word| (word, Detector::PrivateKey)));
    let (words, detectors): (Vec<_>, _) = keywords.into_iter().unzip();
    let automaton = AhoCorasick::builder().ascii_case_insensitive(true).build(words);
    RuleSet { rules, keywords: automaton.expect("few enough keywords"), detectors, common_words }
}

/// Whether the word is one that gitleaks has found to be common in code.
pub(crate) fn is_common_word(word: &str) -> bool {
    RULE_SET.common_words.contains(&word.to_lowercase())
}

pub(crate) fn find_keywords(text: &str) -> KeywordHits {
    let mut hits = KeywordHits::default();
    for hit in RULE_SET.keywords.find_overlapping_iter(text) {
        match RULE_SET.detectors[hit.pattern()] {
            Detector::SecretName => hits.secret_names.push(hit.start()),
            Detector::PrivateKey => hits.key_boundaries.push(hit.start()),
            Detector::Rule(index) => {
                let windows = hits.windows_by_rule.entry(index).or_default();
                add_window(windows, text.as_bytes(), hit.range());
            }
        }
    }
    hits
}

/// Adds the window around a keyword, or extends the last window if the two touch.
fn add_window(windows: &mut Vec<Span>, text: &[u8], keyword: Span) {
    let start = keyword.start.saturating_sub(WINDOW_MARGIN);
    let end = text.len().min(keyword.end + WINDOW_MARGIN);
    if windows.last().is_some_and(|last| end <= last.end) {
        return;
    }
    let is_in_word = |byte: &&u8| byte.is_ascii_graphic();
    let word_end = end + text[end..].iter().take(MAX_WORD_LENGTH).take_while(is_in_word).count();
    match windows.last_mut() {
        Some(last) if start <= last.end => last.end = word_end,
        _ => {
            let word_before = text[..start].iter().rev().take(WINDOW_MARGIN).take_while(is_in_word);
            windows.push(start - word_before.count()..word_end);
        }
    }
}

/// The tokens that the rules find near their keywords.
pub(crate) fn find_tokens(text: &str, hits: &KeywordHits) -> Vec<Span> {
    let mut tokens = Vec::new();
    for (index, windows) in &hits.windows_by_rule {
        for window in windows {
            tokens.extend(RULE_SET.rules[*index].find_tokens(text, window));
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::{GITLEAKS_RULES, REPLACED_RULES};
    use crate::rule::{ANY_NAME_PREFIX, END_IN_CODE};

    #[test]
    fn the_rules_that_are_replaced_or_rewritten_are_still_in_gitleaks() {
        for id in REPLACED_RULES {
            assert!(GITLEAKS_RULES.contains(&format!("id = \"{id}\"")), "{id}");
        }
        assert!(GITLEAKS_RULES.contains(ANY_NAME_PREFIX));
        assert!(GITLEAKS_RULES.contains(END_IN_CODE));
    }
}
