//! Decides what a value looks like: random, a placeholder for another value, or a piece of code.

use std::sync::LazyLock;

use regex::Regex;

use crate::patterns::{compile, is_in_list};

/// The least length of a secret. A text that is shorter than this isn't scanned.
pub(crate) const MIN_SECRET_LENGTH: usize = 4;
/// A run of letters and digits that is shorter than this never counts as random.
const MIN_RANDOM_LENGTH: usize = 16;

/// Values that stand for no secret, or for a setting's state.
const PLACEHOLDER_WORDS: &str = "true false null none nil undefined yes no on off empty unset \
    redacted hidden masked required optional include omit same-origin inherit disabled enabled todo";
const TYPE_WORDS: &str = "any array bool boolean buffer byte bytes char data dict field float hash \
    input int integer number object option param str string text type uint unknown usize utf value \
    varchar";

/// Whether the value stands for one that is elsewhere, or for none: `$TOKEN`, `<key>` or `null`.
pub(crate) fn is_placeholder(value: &str) -> bool {
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
        compile(
            r"(?x-u)
            ^\$[A-Za-z_] | ^\$[0-9]$ | \$[{(] | \{\{ | \#\{ | \{[\w.]*\} | ^%[\w()]+%?$
            | ^< | ^\[[\x20-\x7e]*\]$ | ^\[masked | ^(?i:your)[-_\x20A-Z] | \.\.\.$ | ^[-*xX._\#?]+$
            | ^(?:process|os|env|import|settings|config|self|this|var|secrets)\.[A-Za-z_]",
        )
    });
    // A generated password may begin with `$` too.
    if value.strip_prefix('$').is_some_and(|rest| !rest.starts_with(['{', '(']) && is_jumbled(rest))
    {
        return false;
    }
    is_in_list(value, PLACEHOLDER_WORDS)
        || value.contains(['…', '•'])
        || PLACEHOLDER.is_match(value)
}

/// Whether the value is a path, a URL or a version, none of which is a secret by itself.
pub(crate) fn is_reference(value: &str) -> bool {
    static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
        compile(r"(?-u)^(?:[~.]{0,2}/|[A-Za-z]:[\\/]|[a-z][a-z0-9+.-]*://|[~^>=]*\d+\.\d+(?:\.|$))")
    });
    // Base64 can begin with a slash too.
    let is_base64 = value.len() >= 32
        && !value.contains(['.', '-', '_', ':'])
        && looks_random(&value.replace('/', ""));
    REFERENCE.is_match(value) && !is_base64
}

/// Whether the word is typical of a type's name, such as `string`, or of an ordinary variable's.
pub(crate) fn is_type_word(word: &str) -> bool {
    is_in_list(word, TYPE_WORDS)
}

/// Whether the value is spelled like a constant's name, such as `DEFAULT_TOKEN`.
pub(crate) fn is_constant_name(value: &str) -> bool {
    value.contains('_') && !value.contains(char::is_lowercase)
}

/// Whether the value holds a long run of letters and digits that doesn't read as words.
pub(crate) fn looks_random(value: &str) -> bool {
    let mut runs = value.split(|c: char| !c.is_ascii_alphanumeric() && c != '+' && c != '/');
    runs.any(|run| {
        // Base64 of plain text has few digits, and long stretches of capitals.
        let capitals = run.bytes().filter(u8::is_ascii_uppercase).count();
        let is_base64 = count_digits(run) > 0 && capitals * 2 > run.len();
        run.len() >= MIN_RANDOM_LENGTH
            && (count_digits(run) >= 8 || count_segments(run) * 3 > run.len() || is_base64)
    })
}

/// Whether the value changes between capitals, small letters and digits more often than a name
/// does.
pub(crate) fn is_jumbled(value: &str) -> bool {
    let has_both_cases = value.contains(char::is_uppercase) && value.contains(char::is_lowercase);
    value.len() >= 8 && has_both_cases && count_segments(value) * 3 > value.len()
}

pub(crate) fn count_digits(value: &str) -> usize {
    value.bytes().filter(u8::is_ascii_digit).count()
}

/// The number of words and numbers in a run of letters and digits. `getOAuth2Token` has four.
pub(crate) fn count_segments(run: &str) -> usize {
    let begins_segment = |pair: &&[u8]| {
        pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
            || (pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
    };
    1 + run.as_bytes().windows(2).filter(begins_segment).count()
}
