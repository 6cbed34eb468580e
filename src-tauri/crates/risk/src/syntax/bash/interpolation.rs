//! Finds the variables and substitutions in text that the grammar leaves unparsed, such as the body
//! of a here-document.

use crate::syntax::ast::{RawWord, ScriptStep, WordPart};

/// Whether the text has a command substitution in it.
pub fn has_substitution(text: &str) -> bool {
    text.replace("\\`", "").contains('`') || text.contains("$(")
}

/// Parses text in which quotes mean nothing. `parse_script` parses the inside of a substitution.
pub fn interpolate(text: &str, parse_script: impl Fn(&str) -> ScriptStep) -> RawWord {
    let mut word = Vec::new();
    let mut rest = text;
    while let Some(offset) = rest.find(['\\', '$', '`']) {
        word.push(WordPart::Quoted(rest[..offset].to_owned()));
        let (sigil, after) = rest[offset..].split_at(1);
        let name = leading_name(after.strip_prefix('{').unwrap_or(after));
        let (part, length) = match sigil {
            "\\" if after.starts_with(['\\', '$', '`']) => {
                (WordPart::Quoted(after[..1].to_owned()), 1)
            }
            "`" => {
                let end = after.find('`').unwrap_or(after.len());
                (WordPart::substitution(parse_script(&after[..end])), end + 1)
            }
            "$" if after.starts_with("((") => (WordPart::Computed(Vec::new()), 0),
            "$" if after.starts_with('(') => {
                let end = closing_parenthesis(after);
                (WordPart::substitution(parse_script(&after[1..end])), end + 1)
            }
            "$" if !name.is_empty() => {
                let has_open_brace = after.starts_with('{');
                let has_close_brace = has_open_brace && after[1 + name.len()..].starts_with('}');
                let length =
                    name.len() + usize::from(has_open_brace) + usize::from(has_close_brace);
                (WordPart::Variable { name: name.to_owned(), splits: false }, length)
            }
            _ => (WordPart::Quoted(sigil.to_owned()), 0),
        };
        word.push(part);
        rest = after.get(length..).unwrap_or_default();
    }
    word.push(WordPart::Quoted(rest.to_owned()));
    word
}

fn leading_name(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())]
}

/// The offset at which the text's opening parenthesis is closed, or else the text's length.
fn closing_parenthesis(text: &str) -> usize {
    let mut depth = 0;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => depth += 1,
            b')' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return offset;
        }
    }
    text.len()
}
