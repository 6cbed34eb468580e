//! Splits a program in any general language into names, strings and punctuation, and drops its
//! comments.

use crate::syntax::quoting;

#[derive(Default)]
pub struct Outline<'a> {
    pub names: Vec<Identifier<'a>>,
    /// The string literals. Strings that only commas separate are grouped, because they may be the
    /// words of one command.
    pub string_groups: Vec<Vec<String>>,
    /// Every character outside the names, strings and comments, without spaces.
    pub punctuation: String,
    /// Whether a string stands in backticks, which Perl, Ruby and PHP run as a command.
    pub has_backticks: bool,
}

/// A dotted name, such as `shutil.rmtree` or `.unlink`.
pub struct Identifier<'a> {
    pub text: &'a str,
    /// Whether a `(` follows the name.
    pub is_called: bool,
}

pub fn outline(source: &str) -> Outline<'_> {
    let is_name_char = |c: char| c.is_alphanumeric() || "_.:$".contains(c);
    let mut outline = Outline::default();
    let mut rest = source.trim_start();
    let mut is_in_group = false;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if rest.starts_with("# ") || rest.starts_with("// ") {
            length = rest.find('\n').unwrap_or(rest.len());
        } else if let Some((contents, literal_length)) = leading_string(rest) {
            length = literal_length;
            outline.has_backticks |= first == '`';
            let string = quoting::decode_escapes(contents);
            match outline.string_groups.last_mut() {
                Some(group) if is_in_group => group.push(string),
                _ => outline.string_groups.push(vec![string]),
            }
            is_in_group = true;
        } else if is_name_char(first) {
            length = rest.find(|c| !is_name_char(c)).unwrap_or(rest.len());
            let is_called = rest[length..].trim_start().starts_with('(');
            outline.names.push(Identifier { text: &rest[..length], is_called });
            is_in_group = false;
        } else {
            outline.punctuation.push(first);
            is_in_group &= ",[".contains(first);
        }
        rest = rest[length..].trim_start();
    }
    outline
}

/// The contents of the string literal that opens the text, and the literal's length with its
/// quotes.
fn leading_string(text: &str) -> Option<(&str, usize)> {
    let quote =
        ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|quote| text.starts_with(quote))?;
    let inner = &text[quote.len()..];
    let mut is_escaped = false;
    for (offset, character) in inner.char_indices() {
        if !is_escaped && inner[offset..].starts_with(quote) {
            return Some((&inner[..offset], offset + 2 * quote.len()));
        }
        // An apostrophe in a comment or a regular expression mustn't hide the lines after it.
        if character == '\n' && matches!(quote, "'" | "\"") {
            return None;
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    None
}
