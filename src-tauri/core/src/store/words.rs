//! How a search's words match a text.
//!
//! A word is found by its beginning, and a name like `addToCart` by that of any part. In scripts
//! that have no spaces between words, each character is indexed as a word and a query is a phrase of
//! them, so one of any length finds its text.

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

/// What has more is no name, but something like Base64.
const MAX_HUMPS: usize = 8;
const CHARACTERS_BEFORE: usize = 16;
const CHARACTERS_AFTER: usize = 120;

/// For `addToCart`: `ToCart` and `Cart`.
pub(super) fn inner_words(text: &str) -> Vec<&str> {
    let mut inner = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        let pairs = word.chars().zip(word.char_indices().skip(1));
        let humps = pairs.filter(|&(before, (_, character))| is_hump(before, character));
        if humps.clone().nth(MAX_HUMPS).is_none() {
            inner.extend(humps.map(|(_, (at, _))| &word[at..]));
        }
    }
    inner
}

fn is_hump(before: char, character: char) -> bool {
    before.is_lowercase() && character.is_uppercase()
}

/// In quotes, so that nothing in it is read as the query language.
pub(super) fn phrase(word: &str) -> String {
    let word = spaced(word);
    // A single letter begins too many words to be of use.
    let open_end = word.chars().rev().take(2).filter(|c| c.is_alphanumeric()).count() == 2;
    format!("\"{}\"{}", word.replace('"', " "), if open_end { "*" } else { "" })
}

pub(super) fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for character in ComposingNormalizerBorrowed::new_nfkc().normalize(text).chars() {
        match character {
            '\0' => spaced.push(' '),
            _ if is_unspaced(character) => spaced.extend([' ', character, ' ']),
            _ => spaced.push(character),
        }
    }
    spaced
}

/// Thai, Lao, Myanmar, Khmer, the CJK scripts, and Hangul, whose words take their particles on.
fn is_unspaced(character: char) -> bool {
    matches!(character as u32,
        0xE00..=0xEFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x2E80..=0x9FFF | 0xAC00..=0xD7FF
        | 0xF900..=0xFAFF | 0x20000..=0x3FFFF)
}

/// The first place where `word` begins a word. A single letter must be the whole of one.
pub(super) fn place_of(word: &str, text: &str) -> Option<usize> {
    let plain = DecomposingNormalizerBorrowed::new_nfkd();
    let fold = |character: char| match character {
        _ if character.is_ascii() => character.to_ascii_lowercase(),
        _ if is_unspaced(character) => character,
        _ => plain.normalize_iter(character.to_lowercase()).next().unwrap_or(character),
    };
    let word: Vec<char> = word.chars().map(fold).collect();
    let parts = |before: char, after: char| {
        [before, after].into_iter().any(|it| !it.is_alphanumeric() || is_unspaced(it))
            || is_hump(before, after)
    };
    let mut previous = ' ';
    let found = text.char_indices().find(|&(at, character)| {
        parts(std::mem::replace(&mut previous, character), character)
            && text[at..].chars().map(fold).take(word.len()).eq(word.iter().copied())
            && (word.len() > 1 || parts(character, text[at..].chars().nth(1).unwrap_or(' ')))
    });
    found.map(|(at, _)| at)
}

/// Around `word`, or else the text's start.
pub(super) fn excerpt(text: &str, word: &str) -> (String, String, String) {
    let (start, length) = place_of(word, text).map_or((0, 0), |at| (at, word.chars().count()));
    let flat = |character: char| if character.is_whitespace() { ' ' } else { character };
    let before = match text[..start].char_indices().nth_back(CHARACTERS_BEFORE) {
        Some((at, _)) => format!("…{}", text[at..start].trim_start()),
        None => text[..start].to_owned(),
    };
    let mut rest = text[start..].chars().map(flat);
    let matched = rest.by_ref().take(length).collect();
    (before.chars().map(flat).collect(), matched, rest.take(CHARACTERS_AFTER).collect())
}
