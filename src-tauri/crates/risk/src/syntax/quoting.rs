//! What backslashes and braces stand for in a POSIX shell.

use super::{Piece, Text, windows_words};
use crate::paths::starts_with_drive;

/// Reads a word whose backslashes are plainly separators, since a line doesn't say which shell it
/// is for. A POSIX shell would drop them, and `C:\Users` would pass for a file of the project.
pub fn windows_path(word: &str) -> Option<Text> {
    let plain = word.contains('\\') && !word.contains(['\'', '"', '`', '(', ' ']);
    let starts = [".\\", "..\\", "~\\", "%", "$env:", "$HOME\\", ".git\\", ".sightline\\"];
    let is_path = starts_with_drive(word) || starts.iter().any(|start| word.starts_with(start));
    (plain && is_path).then(|| windows_words::lone_word(word))
}

pub fn unescape_bare(word: &str) -> Text {
    let mut text = Vec::new();
    let mut rest = word;
    while let Some((before, after)) = rest.split_once('\\') {
        let escaped = after.chars().next().map_or(0, char::len_utf8);
        text.push(Piece::Bare(before.to_owned()));
        text.push(Piece::Quoted(after[..escaped].replace('\n', "")));
        rest = &after[escaped..];
    }
    text.push(Piece::Bare(rest.to_owned()));
    text
}

pub fn unescape_quoted(text: &str) -> String {
    let mut plain = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letters.next_if(|next| letter == '\\' && "$`\"\\\n".contains(*next)) {
            Some('\n') => {}
            escaped => plain.push(escaped.unwrap_or(letter)),
        }
    }
    plain
}

/// The escapes of `$'…'`, which `printf` and most languages share.
pub fn decode(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        plain.push_str(before);
        let number = |skip: usize, radix: u32, longest: usize| {
            let digits = after[skip..].chars().take(longest).take_while(|c| c.is_digit(radix));
            let end = skip + digits.count();
            (u32::from_str_radix(&after[skip..end], radix).ok().and_then(char::from_u32), end)
        };
        let (letter, used) = match after.chars().next() {
            Some('n') => (Some('\n'), 1),
            Some('t') => (Some('\t'), 1),
            Some('r') => (Some('\r'), 1),
            Some('x') => number(1, 16, 2),
            Some('u') => number(1, 16, 4),
            Some('U') => number(1, 16, 8),
            Some('0'..='7') => number(0, 8, 3),
            Some(letter @ ('\\' | '\'' | '"')) => (Some(letter), 1),
            _ => (Some('\\'), 0),
        };
        plain.extend(letter);
        rest = &after[used..];
    }
    plain + rest
}

/// `a{b,c}` gives `ab` and `ac`. Nothing when that makes more than `most` words.
pub fn expand_braces(word: &str, most: usize) -> Option<Vec<String>> {
    let (mut done, mut waiting) = (Vec::new(), vec![word.to_owned()]);
    while let Some(word) = waiting.pop() {
        let (mut open, mut comma) = (None, false);
        let group = word.bytes().enumerate().find_map(|(at, byte)| {
            match byte {
                b'{' => (open, comma) = (Some(at), false),
                b',' => comma = true,
                b'}' => return open.take().filter(|_| comma).map(|open| (open, at)),
                _ => {}
            }
            None
        });
        let Some((open, close)) = group else {
            done.push(word);
            continue;
        };
        for choice in word[open + 1..close].rsplit(',') {
            waiting.push([&word[..open], choice, &word[close + 1..]].concat());
            if done.len() + waiting.len() > most {
                return None;
            }
        }
    }
    Some(done)
}
