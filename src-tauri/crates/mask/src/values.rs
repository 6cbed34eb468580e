//! What a value looks like: random, a stand-in for another value, or a piece of code.

use std::sync::LazyLock;

use regex::Regex;

use crate::{is_among, pattern};

/// No shorter text holds a secret together with what shows it to be one.
pub(crate) const SHORTEST: usize = 4;
const RANDOM_RUN: usize = 16;

const KEYWORDS: &str = "true false null none nil undefined yes no on off empty unset redacted hidden \
    masked required optional include omit same-origin inherit disabled enabled todo";
const TYPES: &str = "any array bool boolean buffer byte bytes char data dict field float hash input \
    int integer number object option param str string text type uint unknown usize utf value varchar";

/// Whether it stands for a value that is elsewhere, or for none.
pub(crate) fn is_placeholder(value: &str) -> bool {
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?x-u)
            ^\$[A-Za-z_] | ^\$[0-9]$ | \$[{(] | \{\{ | \#\{ | \{[\w.]*\} | ^%[\w()]+%?$
            | ^< | ^\[[\x20-\x7e]*\]$ | ^\[masked | ^(?i:your)[-_\x20A-Z] | \.\.\.$ | ^[-*xX._\#?]+$
            | ^(?:process|os|env|import|settings|config|self|this|var|secrets)\.[A-Za-z_]",
        )
    });
    if value.strip_prefix('$').is_some_and(|rest| !rest.starts_with(['{', '(']) && is_jumbled(rest))
    {
        return false;
    }
    is_among(value, KEYWORDS) || value.contains(['…', '•']) || PLACEHOLDER.is_match(value)
}

/// Whether it says where something is, or which version: such a value is no secret by itself.
pub(crate) fn is_reference(value: &str) -> bool {
    static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?-u)^(?:[~.]{0,2}/|[A-Za-z]:[\\/]|[a-z][a-z0-9+.-]*://|[~^>=]*\d+\.\d+(?:\.|$))")
    });
    // Base64 can begin with a slash too.
    let is_base64 = value.len() >= 32
        && !value.contains(['.', '-', '_', ':'])
        && looks_random(&value.replace('/', ""));
    REFERENCE.is_match(value) && !is_base64
}

/// Whether it names a type, as `string`, `u32` and `SecretStr` do, or an ordinary variable.
pub(crate) fn is_type(word: &str) -> bool {
    is_among(word, TYPES)
}

/// Whether it holds a long run of letters and digits that reads as no words.
pub(crate) fn looks_random(value: &str) -> bool {
    let mut runs = value.split(|c: char| !c.is_ascii_alphanumeric() && c != '+' && c != '/');
    runs.any(|run| {
        // Base64 of plain text has few digits, and long stretches of capitals.
        let capitals = run.bytes().filter(u8::is_ascii_uppercase).count();
        let is_base64 = digits(run) > 0 && capitals * 2 > run.len();
        run.len() >= RANDOM_RUN && (digits(run) >= 8 || pieces(run) * 3 > run.len() || is_base64)
    })
}

/// Whether it changes between capitals, small letters and digits more often than a name does.
pub(crate) fn is_jumbled(value: &str) -> bool {
    let has_both_cases = value.contains(char::is_uppercase) && value.contains(char::is_lowercase);
    value.len() >= 8 && has_both_cases && pieces(value) * 3 > value.len()
}

pub(crate) fn digits(value: &str) -> usize {
    value.bytes().filter(u8::is_ascii_digit).count()
}

/// The number of words and numbers in it: `getOAuth2Token` has four.
pub(crate) fn pieces(run: &str) -> usize {
    let begins_piece = |pair: &&[u8]| {
        pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
            || pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()
    };
    1 + run.as_bytes().windows(2).filter(begins_piece).count()
}
