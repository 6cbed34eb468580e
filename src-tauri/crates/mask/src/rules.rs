//! The rules that know a secret by its form: those of gitleaks, and a few more in its format.
//!
//! One pass finds every keyword. A rule is compiled when its keyword first turns up, and is tried
//! only on the text around that.

use std::collections::{BTreeMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use aho_corasick::AhoCorasick;
use regex::bytes::{Captures, Regex, RegexBuilder};
use serde::Deserialize;

use crate::{Span, names, private_keys, values};

const FILES: [&str; 2] =
    [include_str!("../data/gitleaks/gitleaks.toml"), include_str!("../data/more.toml")];

/// gitleaks looks for leaks in a repository, where a false alarm costs little. These of its rules
/// would mask code or commits' ids, or whole lines of a command. Others here do their jobs.
const REPLACED: [&str; 5] = [
    "curl-auth-header",
    "curl-auth-user",
    "generic-api-key",
    "private-key",
    "sourcegraph-access-token",
];
/// It begins the rules that know a value by the name before it. It only widens gitleaks' report,
/// and is slow.
const ANY_NAME: &str = r"[\w.-]{0,50}?";
/// gitleaks wants a token to end as in code. In a sentence any sign may follow it.
const END_IN_CODE: &str = r#"(?:[\x60'"\s;]|\\[nr]|$)"#;
const ANY_END: &str = r"(?:[^\w-]|$)";
/// A rule sees this much on either side of its keyword, and the rest of the words there.
const REACH: usize = 256;
const LONGEST_WORD: usize = 8 << 10;

#[derive(Deserialize)]
struct File {
    rules: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    id: String,
    #[serde(default)]
    regex: String,
    #[serde(default)]
    keywords: Vec<String>,
    /// The least that a secret has, in bits a character.
    #[serde(default)]
    entropy: f64,
    secret_group: Option<usize>,
    /// The files that it is meant for. Text has no path here, so such a rule is left out.
    path: Option<String>,
    #[serde(default)]
    allowlists: Vec<Allowlist>,
    #[serde(skip)]
    compiled: OnceLock<Compiled>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Allowlist {
    #[serde(default)]
    regexes: Vec<String>,
    /// Without one, the expressions are tried on the secret.
    regex_target: Option<String>,
    #[serde(default)]
    stopwords: Vec<String>,
}

struct Compiled {
    secret: Regex,
    allowed: Vec<Regex>,
}

/// What a keyword is a sign of.
enum Sign {
    Rule(usize),
    Name,
    KeyEdge,
}

struct RuleSet {
    rules: Vec<Rule>,
    keywords: AhoCorasick,
    /// For each of the keywords.
    signs: Vec<Sign>,
    common_words: HashSet<String>,
}

/// Where the keywords stand in one text.
#[derive(Default)]
pub(crate) struct Hits {
    /// By rule, the parts of the text to try it on.
    windows: BTreeMap<usize, Vec<Span>>,
    pub names: Vec<usize>,
    pub key_edges: Vec<usize>,
}

static RULE_SET: LazyLock<RuleSet> = LazyLock::new(|| {
    let read = |text| toml::from_str::<File>(text).expect("valid rules").rules;
    let mut rules: Vec<_> = FILES.into_iter().flat_map(read).collect();
    let allowlists = rules.iter_mut().flat_map(|rule| &mut rule.allowlists);
    let common_words = allowlists.flat_map(|list| std::mem::take(&mut list.stopwords)).collect();
    rules.retain(|rule| rule.path.is_none() && !REPLACED.contains(&rule.id.as_str()));

    let mut keywords = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        keywords.extend(rule.keywords.iter().map(|word| (word.as_str(), Sign::Rule(index))));
    }
    keywords.extend(names::KEYWORDS.map(|word| (word, Sign::Name)));
    keywords.extend(private_keys::KEYWORDS.map(|word| (word, Sign::KeyEdge)));
    let (words, signs): (Vec<_>, _) = keywords.into_iter().unzip();
    let keywords = AhoCorasick::builder().ascii_case_insensitive(true).build(words);
    RuleSet { rules, keywords: keywords.expect("few enough keywords"), signs, common_words }
});

/// Whether it is one of the words that gitleaks has found to be common in code.
pub(crate) fn is_common_word(word: &str) -> bool {
    RULE_SET.common_words.contains(&word.to_lowercase())
}

pub(crate) fn scan(text: &str) -> Hits {
    let mut hits = Hits::default();
    for hit in RULE_SET.keywords.find_overlapping_iter(text) {
        match RULE_SET.signs[hit.pattern()] {
            Sign::Name => hits.names.push(hit.start()),
            Sign::KeyEdge => hits.key_edges.push(hit.start()),
            Sign::Rule(index) => {
                add_window(hits.windows.entry(index).or_default(), text.as_bytes(), hit.range());
            }
        }
    }
    hits
}

fn add_window(windows: &mut Vec<Span>, text: &[u8], keyword: Span) {
    let wanted = keyword.start.saturating_sub(REACH)..text.len().min(keyword.end + REACH);
    if windows.last().is_some_and(|last| wanted.end <= last.end) {
        return;
    }
    let is_in_word = |byte: &&u8| byte.is_ascii_graphic();
    let end =
        wanted.end + text[wanted.end..].iter().take(LONGEST_WORD).take_while(is_in_word).count();
    match windows.last_mut() {
        Some(last) if wanted.start <= last.end => last.end = end,
        _ => {
            let before = text[..wanted.start].iter().rev().take(REACH).take_while(is_in_word);
            windows.push(wanted.start - before.count()..end);
        }
    }
}

pub(crate) fn find(text: &str, hits: &Hits) -> Vec<Span> {
    let mut spans = Vec::new();
    for (index, windows) in &hits.windows {
        let rule = &RULE_SET.rules[*index];
        for window in windows {
            for found in rule.compiled().secret.captures_iter(&text.as_bytes()[window.clone()]) {
                let secret = rule.secret_in(&found);
                let start = text.floor_char_boundary(window.start + secret.start);
                let end = text.ceil_char_boundary(window.start + secret.end);
                if rule.accepts(&text[start..end]) {
                    // A token may be longer than its rule knows.
                    let is_in_token = |c: &char| c.is_ascii_alphanumeric() || "_-".contains(*c);
                    spans.push(
                        start
                            ..end
                                + text[end..]
                                    .chars()
                                    .take(LONGEST_WORD)
                                    .take_while(is_in_token)
                                    .count(),
                    );
                }
            }
        }
    }
    spans
}

impl Rule {
    fn compiled(&self) -> &Compiled {
        // As in Go, for which the rules are written, `\w` and `\b` know only ASCII.
        let compile = |source: &String| {
            RegexBuilder::new(source).unicode(false).build().expect("a valid rule")
        };
        self.compiled.get_or_init(|| {
            let on_secret = self.allowlists.iter().filter(|list| list.regex_target.is_none());
            Compiled {
                secret: compile(&self.regex.replace(ANY_NAME, "").replace(END_IN_CODE, ANY_END)),
                allowed: on_secret.flat_map(|list| &list.regexes).map(compile).collect(),
            }
        })
    }

    /// The first group, unless that is only a small part of a long token.
    fn secret_in(&self, found: &Captures<'_>) -> Span {
        let whole = found.get_match();
        let group = match self.secret_group {
            Some(number) => found.get(number),
            None if self.goes_by_name() => found.get(1),
            None => found.get(1).filter(|group| group.len() * 4 > whole.len()),
        };
        group.unwrap_or(whole).range()
    }

    fn goes_by_name(&self) -> bool {
        self.regex.contains(ANY_NAME)
    }

    fn accepts(&self, secret: &str) -> bool {
        // Such a rule also matches `twitterCard = summaryWithLargeImageCard`.
        let is_code =
            self.goes_by_name() && !values::looks_random(secret) && values::digits(secret) < 4;
        !is_code
            && !values::is_placeholder(secret)
            && entropy(secret) >= self.entropy
            && !self.compiled().allowed.iter().any(|allowed| allowed.is_match(secret.as_bytes()))
    }
}

/// Shannon's, in bits a byte.
fn entropy(text: &str) -> f64 {
    let mut counts = [0_u32; 256];
    for byte in text.bytes() {
        counts[usize::from(byte)] += 1;
    }
    let shares = counts
        .iter()
        .filter(|count| **count > 0)
        .map(|count| f64::from(*count) / text.len() as f64);
    shares.map(|share| -share * share.log2()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rules_that_are_replaced_or_rewritten_are_still_in_gitleaks() {
        for id in REPLACED {
            assert!(FILES[0].contains(&format!("id = \"{id}\"")), "{id}");
        }
        assert!(FILES[0].contains(ANY_NAME) && FILES[0].contains(END_IN_CODE));
    }
}
