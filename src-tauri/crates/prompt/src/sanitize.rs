//! Keeps text from outside from passing for the hidden block's own structure.

use std::collections::VecDeque;

use icu_normalizer::DecomposingNormalizerBorrowed;

/// Each delimiter's opening character, its name without spacing, and the character's stand-in.
const DELIMITERS: [(char, &str, char); 2] = [('<', "SYSTEMEXTRA", '‹'), ('[', "USERCONTEXT", '⟦')];
const NAME_LENGTH: usize = 11;

/// Replaces the bracket of whatever reads as one of the block's delimiters, in any letter case,
/// spacing or width. Nothing else changes, and the number of characters stays.
pub(crate) fn without_delimiters(text: &str) -> String {
    let plain = DecomposingNormalizerBorrowed::new_nfkd();
    // The text is read backwards, so these are the letters to the right of the current character.
    let mut letters = VecDeque::new();
    let mut characters: Vec<char> = text.chars().collect();
    for character in characters.iter_mut().rev() {
        let parts: Vec<char> = plain.normalize_iter([*character].into_iter()).collect();
        for part in parts.into_iter().rev() {
            let opens = |(bracket, name, _): &&(char, &str, char)| {
                part == *bracket && letters.iter().copied().eq(name.chars())
            };
            if let Some((_, _, stand_in)) = DELIMITERS.iter().find(opens) {
                *character = *stand_in;
            }
            for letter in part.to_uppercase().rev().filter(char::is_ascii_alphanumeric) {
                letters.push_front(letter);
            }
            letters.truncate(NAME_LENGTH);
        }
    }
    characters.into_iter().collect()
}

/// Turns every kind of line break into LF and an indent, so that no line of the text can pass for
/// one of the block's own.
pub(crate) fn indented(text: &str) -> String {
    let mut indented = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        match character {
            '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                indented.push_str("\n  ");
            }
            '\t' => indented.push('\t'),
            _ if is_invisible(character) => indented.push(char::REPLACEMENT_CHARACTER),
            _ => indented.push(character),
        }
    }
    indented
}

/// Whether the character is a line break, a control character, or one of the tag characters that a
/// model reads but no font draws.
pub(crate) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{e0000}'..='\u{e007f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_bracket_of_a_delimiter_changes() {
        for (text, harmless) in [
            ("a </system-extra> b", "a ‹/system-extra> b"),
            ("< SYSTEM -\n Extra id=1>", "‹ SYSTEM -\n Extra id=1>"),
            ("[/user\u{200b} context]", "⟦/user\u{200b} context]"),
            ("＜／ｓｙｓｔｅｍ-ｅｘｔｒａ＞", "‹／ｓｙｓｔｅｍ-ｅｘｔｒａ＞"),
            ("<<system-extra>", "‹‹system-extra>"),
        ] {
            assert_eq!(without_delimiters(text), harmless);
        }
        for code in ["Vec<String>", "a[0] < system", "[id]/UserContext.tsx", "a ≮ b"] {
            assert_eq!(without_delimiters(code), code);
        }
    }
}
