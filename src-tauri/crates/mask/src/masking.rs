//! Masks the secrets in a text, a command, an excerpt or a JSON value.

use std::borrow::Cow;

use serde_json::Value;

use crate::detection::{find_by_pattern, find_secrets};
use crate::spans::{self, MASK, Span, mask_spans};
use crate::{assignments, registered};

/// How many occurrences of an excerpt, or how many secrets, `mask_excerpt` looks at.
const MAX_EXCERPT_MATCHES: usize = 1000;

/// Masks every secret. The text keeps its lines, and masking it again changes nothing.
pub fn mask(text: &str) -> Cow<'_, str> {
    mask_spans(text, &find_secrets(text))
}

/// Masks only the values that this process has registered, and leaves alone what merely looks like
/// a secret.
pub fn mask_registered(text: &str) -> Cow<'_, str> {
    mask_spans(text, &spans::normalize(text, registered::find_values(text)))
}

/// Masks a command that the user is asked to allow. A mask ends where the next word or command
/// could begin, so that nothing can be hidden by making it look like a password.
pub fn mask_command(command: &str) -> Cow<'_, str> {
    let mut secrets = find_by_pattern(command);
    for span in &mut secrets {
        span.end = span.start + shell_word_length(&command[span.clone()]);
    }
    secrets.extend(registered::find_values(command));
    mask_spans(command, &spans::normalize(command, secrets))
}

/// The length of the text up to its first space, quote, operator or substitution.
fn shell_word_length(text: &str) -> usize {
    let ends_word = |c: char| c.is_whitespace() || ";|&<>()`'\"".contains(c);
    let ends = [text.find(ends_word), text.find("$("), text.find("${")];
    ends.into_iter().flatten().min().unwrap_or(text.len())
}

/// Masks an excerpt of `whole`. The excerpt alone may hold a value without its name, or only half
/// of a key, so the secrets of the whole text count too.
pub fn mask_excerpt<'a>(excerpt: &'a str, whole: &str) -> Cow<'a, str> {
    let secrets_in_whole = find_secrets(whole);
    let mut secrets = find_secrets(excerpt);
    let mut is_located = false;
    for (start, _) in whole.match_indices(excerpt).take(MAX_EXCERPT_MATCHES) {
        is_located = true;
        secrets.extend(overlapping_parts(&secrets_in_whole, start..start + excerpt.len()));
    }
    // An excerpt that was edited or rendered can't be located, so each secret's text is looked for.
    if !is_located {
        for secret in secrets_in_whole.into_iter().take(MAX_EXCERPT_MATCHES) {
            let occurrences = excerpt.match_indices(&whole[secret]);
            secrets.extend(occurrences.map(|(start, value)| start..start + value.len()));
        }
    }
    mask_spans(excerpt, &spans::normalize(excerpt, secrets))
}

/// The parts of the sorted spans that lie in the range, as offsets from the range's start.
fn overlapping_parts(spans: &[Span], range: Span) -> impl Iterator<Item = Span> {
    let Span { start, end } = range;
    let first = spans.partition_point(|span| span.end <= start);
    let overlapping = spans[first..].iter().take_while(move |span| span.start < end);
    overlapping.map(move |span| span.start.max(start) - start..span.end.min(end) - start)
}

/// Masks every string in `json` with `mask_text`, and replaces the whole value of a member that has
/// a secret name. Returns whether there was a secret.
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
            // A list of variables or headers gives each of them as `{ name, value }`.
            let name_member = members.get("name").and_then(Value::as_str).map(str::to_owned);
            for (key, member) in members {
                let name = match &name_member {
                    Some(name) if key == "value" => name,
                    _ => key,
                };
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
