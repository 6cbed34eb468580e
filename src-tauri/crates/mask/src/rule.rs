//! One rule in the format of gitleaks, which knows a kind of token by a regular expression.

use std::sync::OnceLock;

use regex::bytes::{Captures, Regex, RegexBuilder};
use serde::Deserialize;

use crate::spans::Span;
use crate::values;

/// The start of every gitleaks rule that knows a value by the name before it. This part only widens
/// gitleaks' report, and is slow, so it is removed.
pub(crate) const ANY_NAME_PREFIX: &str = r"[\w.-]{0,50}?";
/// How gitleaks expects a token to end, which fits code. It is replaced with [`END_IN_PROSE`].
pub(crate) const END_IN_CODE: &str = r#"(?:[\x60'"\s;]|\\[nr]|$)"#;
/// In a sentence, any punctuation may follow a token.
const END_IN_PROSE: &str = r"(?:[^\w-]|$)";
/// The most bytes by which a match or a search window is extended to the end of its word.
pub(crate) const MAX_WORD_LENGTH: usize = 8 << 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TokenRule {
    id: String,
    #[serde(default)]
    regex: String,
    #[serde(default)]
    keywords: Vec<String>,
    /// The least entropy that a secret has, in bits per byte.
    #[serde(default)]
    entropy: f64,
    /// The number of the capture group that holds the secret.
    secret_group: Option<usize>,
    /// A pattern for the paths of the files that the rule is meant for.
    path: Option<String>,
    #[serde(default)]
    allowlists: Vec<Allowlist>,
    #[serde(skip)]
    compiled: OnceLock<CompiledRule>,
}

/// The matches of a rule that are no secrets.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Allowlist {
    #[serde(default)]
    regexes: Vec<String>,
    /// The text that the expressions are tried on. Without a target, they are tried on the secret.
    regex_target: Option<String>,
    #[serde(default)]
    stopwords: Vec<String>,
}

struct CompiledRule {
    token: Regex,
    allowed: Vec<Regex>,
}

impl TokenRule {
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The rule can only match near one of these words.
    pub fn keywords(&self) -> &[String] {
        &self.keywords
    }

    /// Whether the rule is meant only for files of certain paths.
    pub fn needs_path(&self) -> bool {
        self.path.is_some()
    }

    /// Removes and returns the words that the rule's allowlists name as common in code.
    pub fn take_stopwords(&mut self) -> Vec<String> {
        self.allowlists.iter_mut().flat_map(|list| std::mem::take(&mut list.stopwords)).collect()
    }

    /// The tokens that the rule finds in one window of the text. The first call compiles the rule.
    pub fn find_tokens(&self, text: &str, window: &Span) -> Vec<Span> {
        let mut tokens = Vec::new();
        for captures in self.compiled().token.captures_iter(&text.as_bytes()[window.clone()]) {
            let secret = self.secret_range(&captures);
            let start = text.floor_char_boundary(window.start + secret.start);
            let end = text.ceil_char_boundary(window.start + secret.end);
            if self.is_secret(&text[start..end]) {
                // A token may be longer than its rule expects.
                let is_token_char = |c: &char| c.is_ascii_alphanumeric() || "_-".contains(*c);
                let overhang = text[end..].chars().take(MAX_WORD_LENGTH).take_while(is_token_char);
                tokens.push(start..end + overhang.count());
            }
        }
        tokens
    }

    fn compiled(&self) -> &CompiledRule {
        // The rules are written for Go, where `\w` and `\b` know only ASCII.
        let compile = |source: &String| {
            RegexBuilder::new(source).unicode(false).build().expect("a valid rule")
        };
        self.compiled.get_or_init(|| {
            let source = self.regex.replace(ANY_NAME_PREFIX, "").replace(END_IN_CODE, END_IN_PROSE);
            let allowlists = self.allowlists.iter().filter(|list| list.regex_target.is_none());
            CompiledRule {
                token: compile(&source),
                allowed: allowlists.flat_map(|list| &list.regexes).map(compile).collect(),
            }
        })
    }

    /// The secret in a match. By default it is the first group, unless that group is only a small
    /// part of a long token.
    fn secret_range(&self, captures: &Captures<'_>) -> Span {
        let whole = captures.get_match();
        let group = match self.secret_group {
            Some(number) => captures.get(number),
            None if self.matches_by_name() => captures.get(1),
            None => captures.get(1).filter(|group| group.len() * 4 > whole.len()),
        };
        group.unwrap_or(whole).range()
    }

    /// Whether the rule knows a value by the name before it, and not by a prefix of its own.
    fn matches_by_name(&self) -> bool {
        self.regex.contains(ANY_NAME_PREFIX)
    }

    fn is_secret(&self, candidate: &str) -> bool {
        // A rule that goes by name also matches `twitterCard = summaryWithLargeImageCard`.
        let is_code = self.matches_by_name()
            && !values::looks_random(candidate)
            && values::count_digits(candidate) < 4;
        !is_code
            && !values::is_placeholder(candidate)
            && shannon_entropy(candidate) >= self.entropy
            && !self.compiled().allowed.iter().any(|allowed| allowed.is_match(candidate.as_bytes()))
    }
}

/// The text's entropy, in bits per byte.
fn shannon_entropy(text: &str) -> f64 {
    let mut counts = [0_u32; 256];
    for byte in text.bytes() {
        counts[usize::from(byte)] += 1;
    }
    let frequencies = counts
        .iter()
        .filter(|count| **count > 0)
        .map(|count| f64::from(*count) / text.len() as f64);
    frequencies.map(|frequency| -frequency * frequency.log2()).sum()
}
