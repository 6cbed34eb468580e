//! Matches the words of a search against a text.
//!
//! Texts and queries are folded alike, so that letter case and accents make no difference. A word
//! is found by its beginning, and a name like `addToCart` by that of any part. In scripts that have
//! no spaces between words, each character is indexed as a word and a query is a phrase of them, so
//! one of any length finds its text.

use std::ops::Range;

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

/// A word with more letters than this is something like Base64, and is not split into parts.
const MAX_NAME_LETTERS: usize = 128;
/// A word with at most this many parts is split however tiny they are.
const FEW_PARTS: usize = 8;
/// A word with many parts is split only if they have this many letters on average.
const USUAL_PART_LETTERS: usize = 3;
const MAX_MATCH_CHARACTERS: usize = 1000;
const CHARACTERS_BEFORE: usize = 16;
const CHARACTERS_AFTER: usize = 120;

/// The text before a match, the match, and the text after it, on one line.
pub type Excerpt = (String, String, String);

/// One word of a query.
pub(crate) struct Term {
    /// The word as [`Folded`] spells it.
    folded: String,
    /// Whether the term also matches the beginning of a longer word.
    is_prefix: bool,
}

impl Term {
    /// Returns `None` for a word that is only punctuation.
    pub fn new(word: &str) -> Option<Self> {
        let folded = Folded::new(&composed(word)).text.trim_end().to_owned();
        let last = folded.rsplit(' ').next()?;
        // A single letter begins too many words to be of use.
        let is_prefix = !is_unspaced(last.chars().next()?) && last.chars().count() > 1;
        Some(Self { folded, is_prefix })
    }

    /// Writes the term in the index's query language. Folding has left no character that needs
    /// escaping.
    pub fn phrase(&self) -> String {
        format!("\"{}\"{}", self.folded, if self.is_prefix { "*" } else { "" })
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.match_in(&composed(text)).is_some()
    }

    /// Returns the surroundings of the term's first match in `text`.
    pub fn excerpt(&self, text: &str) -> Option<Excerpt> {
        let text = on_one_line(text);
        self.match_in(&text).map(|range| around(&text, range))
    }

    fn match_in(&self, text: &str) -> Option<Range<usize>> {
        let folded = Folded::new(text);
        let matches = |start: &&Offset| {
            let rest = folded.text[start.folded..].strip_prefix(&self.folded);
            rest.is_some_and(|rest| self.is_prefix || rest.starts_with(' '))
        };
        let start = folded.starts.iter().find(matches)?.source;

        // Folding changes lengths, so the match is folded again until it is as long as the term.
        let mut matched = Folded::default();
        let mut end = start;
        for character in text[start..].chars().take(MAX_MATCH_CHARACTERS) {
            if matched.text.len() >= self.folded.len() && !is_ignored(character) {
                break;
            }
            matched.add(character, end);
            end += character.len_utf8();
        }
        Some(start..end)
    }
}

/// Returns what the index holds of `text`: its words, and then `ToCart` and `Cart` for `addToCart`.
pub(crate) fn indexed(text: &str) -> String {
    let mut folded = Folded::default();
    let mut parts = String::new();
    for (at, character) in composed(text).char_indices().chain([(0, ' ')]) {
        folded.add(character, at);
        // The starts are used up as they come, because those of a long text need more memory than
        // the text.
        for start in folded.starts.drain(..) {
            let (before, rest) = folded.text.split_at(start.folded);
            if !before.is_empty() && !before.ends_with(' ') {
                parts.extend(rest.split_inclusive(' ').next());
            }
        }
    }
    folded.text + &parts
}

/// Returns the start of a text, for a message in which no match can be shown.
pub(crate) fn beginning(text: &str) -> Excerpt {
    around(&on_one_line(text), 0..0)
}

fn around(text: &str, range: Range<usize>) -> Excerpt {
    let before = match text[..range.start].char_indices().nth_back(CHARACTERS_BEFORE) {
        Some((at, _)) => format!("…{}", text[at..range.start].trim_start()),
        None => text[..range.start].to_owned(),
    };
    let after = text[range.end..].chars().take(CHARACTERS_AFTER).collect();
    (before, text[range].to_owned(), after)
}

fn on_one_line(text: &str) -> String {
    composed(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn composed(text: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(text).into_owned()
}

/// A text as its words, in lower case and without accents, with a space after each.
#[derive(Default)]
struct Folded {
    text: String,
    /// Where each word begins, and each part of a name.
    starts: Vec<Offset>,
    /// The letters of the word that is being read, as they were written. A word that is too long
    /// for a name keeps only its first letters and its last.
    word: Vec<(char, Offset)>,
}

/// One place, in bytes of the folded text and of its source.
#[derive(Clone, Copy)]
struct Offset {
    folded: usize,
    source: usize,
}

impl Folded {
    fn new(source: &str) -> Self {
        let mut folded = Self::default();
        for (at, character) in source.char_indices() {
            folded.add(character, at);
        }
        folded.end_word();
        folded
    }

    fn add(&mut self, character: char, source: usize) {
        if character.is_ascii() || is_hangul(character) {
            self.add_decomposed(character, source);
            return;
        }
        for part in
            DecomposingNormalizerBorrowed::new_nfkd().normalize_iter([character].into_iter())
        {
            self.add_decomposed(part, source);
        }
    }

    fn add_decomposed(&mut self, character: char, source: usize) {
        // A breve after и makes the letter й, and a voicing mark makes another kana, so both are
        // kept.
        if character == '\u{306}' && self.text.ends_with('и') {
            self.text.pop();
            self.text.push('й');
            return;
        }
        if matches!(character, '\u{3099}' | '\u{309A}') && !self.word.is_empty() {
            self.text.push(character);
            return;
        }
        if is_ignored(character) {
            return;
        }
        if !is_letter(character) {
            self.end_word();
            return;
        }
        if is_unspaced(character) || self.word.last().is_some_and(|&(last, _)| is_unspaced(last)) {
            self.end_word();
        }
        self.word.truncate(MAX_NAME_LETTERS);
        self.word.push((character, Offset { folded: self.text.len(), source }));
        for lower in character.to_lowercase() {
            match plain_spelling(lower) {
                Some(spelling) => self.text.push_str(spelling),
                None => self.text.push(lower),
            }
        }
    }

    fn end_word(&mut self) {
        let Some(&(_, first)) = self.word.first() else { return };
        self.starts.push(first);
        let letters = self.word.len();
        if letters <= MAX_NAME_LETTERS {
            let parts = (1..letters).filter(|&index| self.begins_part(index));
            let parts: Vec<_> = parts.map(|index| self.word[index].1).collect();
            if parts.len() <= FEW_PARTS.max(letters / USUAL_PART_LETTERS) {
                self.starts.extend(parts);
            }
        }
        self.word.clear();
        self.text.push(' ');
    }

    /// Whether a part of a name begins here: at the `C` of `toCart`, the `P` of `HTMLParser`, and
    /// on either side of a number.
    fn begins_part(&self, index: usize) -> bool {
        let before = self.word[index - 1].0;
        let letter = self.word[index].0;
        let lower_follows = self.word.get(index + 1).is_some_and(|(next, _)| next.is_lowercase());
        before.is_numeric() != letter.is_numeric()
            || letter.is_uppercase() && (!before.is_uppercase() || lower_follows)
    }
}

/// Returns what people type in place of a letter that Unicode doesn't decompose.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ς' => "σ",
        _ => return None,
    })
}

/// Whether folding drops the character: an accent, an optional vowel mark of Hebrew or Arabic, or a
/// character that doesn't show.
fn is_ignored(character: char) -> bool {
    matches!(character as u32,
        0x300..=0x36F | 0x1AB0..=0x1AFF | 0x1DC0..=0x1DFF | 0x20D0..=0x20FF | 0xFE20..=0xFE2F
        | 0x591..=0x5BD | 0x5BF | 0x5C1..=0x5C2 | 0x5C4..=0x5C5 | 0x5C7
        | 0x640 | 0x64B..=0x65F | 0x670
        | 0xAD | 0x200C..=0x200F | 0xFE00..=0xFE0F)
}

/// Whether the character belongs to a word. In the scripts of South and Southeast Asia, marks do.
fn is_letter(character: char) -> bool {
    character.is_alphanumeric()
        || matches!(character as u32,
            0x900..=0x963 | 0x966..=0xEFF | 0x102B..=0x103E | 0x17B4..=0x17D3)
}

/// Whether the script is indexed by single characters: Thai, Lao, Myanmar, Khmer, the CJK scripts,
/// and Hangul, whose words have their particles attached.
fn is_unspaced(character: char) -> bool {
    is_hangul(character)
        || matches!(character as u32,
            0xE00..=0xEFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x2E80..=0x9FFF
            | 0xF900..=0xFAFF | 0x20000..=0x3FFFF)
}

fn is_hangul(character: char) -> bool {
    matches!(character as u32, 0xAC00..=0xD7FF)
}
