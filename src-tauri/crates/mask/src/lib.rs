//! Finds secrets in text, and puts [`MASK`] in their place.
//!
//! A secret is a value that a rule knows by its form, the value that a text gives to a secret name,
//! a private key, or a value that this process has [learned](learn). Nothing is compiled before its
//! first use. This crate is internal: its interface changes without notice.

mod assignments;
mod cut;
mod learned;
mod names;
mod private_keys;
mod rules;
mod stream;
mod values;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

pub use cut::{head, tail};
pub use learned::{learn, learn_variable};
pub use private_keys::begins_private_key;
use regex::Regex;
use serde_json::Value;
pub use stream::{Stream, mask_unfinished};

/// No code is spelled like this, so it can be told from a file's own text.
pub const MASK: &str = "[masked value]";

/// Where a secret stands in a text, in bytes.
pub type Span = Range<usize>;

/// The secrets in `text`, in order. None touches the next, or holds a line break.
pub fn find(text: &str) -> Vec<Span> {
    tidied(text, [recognised(text), learned::find(text)].concat())
}

/// Whether `text` holds a private key or a token of a known form. Unlike a value that only has a
/// secret name, these are seldom made up for a test.
pub fn holds_token(text: &str) -> bool {
    const SHORTEST_TOKEN: usize = 20;
    let hits = rules::scan(text);
    rules::find(text, &hits).iter().any(|span| span.len() >= SHORTEST_TOKEN)
        || begins_private_key(text)
        || !private_keys::find(text, &hits.key_edges).is_empty()
}

/// The text keeps its lines, and masking it again changes nothing.
pub fn mask(text: &str) -> Cow<'_, str> {
    cover(text, &find(text))
}

/// For what a user is asked to allow. A mask ends where the next word or command could begin, so
/// that nothing can be hidden by making it look like a password.
pub fn mask_command(command: &str) -> Cow<'_, str> {
    let one_word = |span: Span| {
        let value = &command[span.clone()];
        let ends_word = |c: char| c.is_whitespace() || ";|&<>()`'\"".contains(c);
        let ends = [value.find(ends_word), value.find("$("), value.find("${")];
        span.start..span.start + ends.into_iter().flatten().min().unwrap_or(value.len())
    };
    let words = recognised(command).into_iter().map(one_word);
    cover(command, &tidied(command, words.chain(learned::find(command)).collect()))
}

/// For a part of `whole`, which may hold a value without its name, or only half of a key.
pub fn mask_excerpt<'a>(excerpt: &'a str, whole: &str) -> Cow<'a, str> {
    const MOST_PLACES: usize = 1000;
    let secrets = find(whole);
    let mut spans = find(excerpt);
    let mut is_found = false;
    for (start, _) in whole.match_indices(excerpt).take(MOST_PLACES) {
        is_found = true;
        let end = start + excerpt.len();
        let first = secrets.partition_point(|secret| secret.end <= start);
        for secret in secrets[first..].iter().take_while(|secret| secret.start < end) {
            spans.push(secret.start.max(start) - start..secret.end.min(end) - start);
        }
    }
    // It was edited or rendered since, so its place is unknown.
    if !is_found {
        for secret in secrets.into_iter().take(MOST_PLACES) {
            let places = excerpt.match_indices(&whole[secret]);
            spans.extend(places.map(|(start, value)| start..start + value.len()));
        }
    }
    cover(excerpt, &tidied(excerpt, spans))
}

/// Masks every string in `json` with `mask_text`, and those whole that a secret name holds. Says
/// whether there was a secret.
pub fn mask_json(json: &mut Value, mask_text: fn(&str) -> Cow<'_, str>) -> bool {
    let mut has_changed = false;
    match json {
        Value::String(text) => {
            if let Cow::Owned(masked) = mask_text(text) {
                *text = masked;
                has_changed = true;
            }
        }
        Value::Array(items) => {
            for item in items {
                has_changed |= mask_json(item, mask_text);
            }
        }
        Value::Object(members) => {
            // A list of variables or headers gives each as a name and a value.
            let listed = members.get("name").and_then(Value::as_str).map(str::to_owned);
            for (key, member) in members {
                let name = listed.as_ref().filter(|_| key == "value").unwrap_or(key);
                if member.as_str().is_some_and(|text| assignments::is_secret_member(name, text)) {
                    *member = MASK.into();
                    has_changed = true;
                } else {
                    has_changed |= mask_json(member, mask_text);
                }
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
    has_changed
}

/// Puts a mask over each of `spans`, which are in order and apart.
pub fn cover<'a>(text: &'a str, spans: &[Span]) -> Cow<'a, str> {
    if spans.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut masked = String::with_capacity(text.len());
    let mut copied = 0;
    for span in spans {
        masked.push_str(&text[copied..span.start]);
        masked.push_str(MASK);
        copied = span.end;
    }
    masked.push_str(&text[copied..]);
    Cow::Owned(masked)
}

/// The secrets that the text itself gives away.
fn recognised(text: &str) -> Vec<Span> {
    if text.len() < values::SHORTEST {
        return Vec::new();
    }
    let text = without_escapes(text);
    let hits = rules::scan(&text);
    let mut spans = rules::find(&text, &hits);
    spans.extend(assignments::find(&text, &hits.names));
    spans.extend(private_keys::find(&text, &hits.key_edges));
    spans
}

/// Blanks stand for `\n` in a string and for colour codes, whose last letter would otherwise pass
/// for the start of the next word. Every byte keeps its place.
fn without_escapes(text: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\[nrt]|\x1b\[[0-9;]*m"));
    ESCAPE.replace_all(text, |found: &regex::Captures<'_>| match &found[0] {
        r"\n" | r"\r" => "\n\n".to_owned(),
        other => " ".repeat(other.len()),
    })
}

/// Sorts the spans, joins those that touch, and splits them at line breaks.
fn tidied(text: &str, mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| span.start);
    let mut joined: Vec<Span> = Vec::new();
    for span in spans {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        match joined.last_mut() {
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => joined.push(span),
        }
    }
    let mut lines = Vec::new();
    for span in joined {
        let mut start = span.start;
        for line in text[span].split(['\n', '\r']) {
            if !line.is_empty() {
                lines.push(start..start + line.len());
            }
            start += line.len() + 1;
        }
    }
    lines
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Whether `word` is in `list`, whose words are parted by white space. Letter case doesn't count.
fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}
