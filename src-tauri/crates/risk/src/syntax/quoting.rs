//! What backslashes and braces stand for in a POSIX shell.

use super::ast::{RawWord, WordPart};

/// Parses a word outside quotes, where a backslash quotes the next character.
pub fn unescape_unquoted(text: &str) -> RawWord {
    let mut word = Vec::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        let escaped_length = after.chars().next().map_or(0, char::len_utf8);
        word.push(WordPart::Unquoted(before.to_owned()));
        word.push(WordPart::Quoted(after[..escaped_length].replace('\n', "")));
        rest = &after[escaped_length..];
    }
    word.push(WordPart::Unquoted(rest.to_owned()));
    word
}

/// Removes the backslashes that have a meaning between double quotes.
pub fn unescape_double_quoted(text: &str) -> String {
    let mut unescaped = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match characters.next_if(|next| character == '\\' && "$`\"\\\n".contains(*next)) {
            Some('\n') => {}
            Some(escaped) => unescaped.push(escaped),
            None => unescaped.push(character),
        }
    }
    unescaped
}

/// Decodes the escapes of `$'…'`, which `printf` and most languages share.
pub fn decode_escapes(text: &str) -> String {
    let mut decoded = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        decoded.push_str(before);
        let code_point = |start: usize, radix: u32, max_digits: usize| {
            let digits = after[start..].chars().take(max_digits).take_while(|c| c.is_digit(radix));
            let end = start + digits.count();
            (u32::from_str_radix(&after[start..end], radix).ok().and_then(char::from_u32), end)
        };
        let (character, length) = match after.chars().next() {
            Some('n') => (Some('\n'), 1),
            Some('t') => (Some('\t'), 1),
            Some('r') => (Some('\r'), 1),
            Some('x') => code_point(1, 16, 2),
            Some('u') => code_point(1, 16, 4),
            Some('U') => code_point(1, 16, 8),
            Some('0'..='7') => code_point(0, 8, 3),
            Some(character @ ('\\' | '\'' | '"')) => (Some(character), 1),
            _ => (Some('\\'), 0),
        };
        decoded.extend(character);
        rest = &after[length..];
    }
    decoded + rest
}

/// Expands `a{b,c}` to `ab` and `ac`. The result is `None` if it would be more than `max_words`.
pub fn expand_braces(word: &str, max_words: usize) -> Option<Vec<String>> {
    let mut expanded = Vec::new();
    let mut stack = vec![word.to_owned()];
    while let Some(word) = stack.pop() {
        let Some((open, close)) = find_brace_group(&word) else {
            expanded.push(word);
            continue;
        };
        for choice in word[open + 1..close].rsplit(',') {
            stack.push([&word[..open], choice, &word[close + 1..]].concat());
            if expanded.len() + stack.len() > max_words {
                return None;
            }
        }
    }
    Some(expanded)
}

/// The offsets of the first innermost pair of braces that has a comma between them.
fn find_brace_group(word: &str) -> Option<(usize, usize)> {
    let mut open = None;
    let mut has_comma = false;
    for (offset, byte) in word.bytes().enumerate() {
        match (byte, open) {
            (b'{', _) => {
                open = Some(offset);
                has_comma = false;
            }
            (b',', _) => has_comma = true,
            (b'}', Some(open)) if has_comma => return Some((open, offset)),
            (b'}', _) => open = None,
            _ => {}
        }
    }
    None
}
