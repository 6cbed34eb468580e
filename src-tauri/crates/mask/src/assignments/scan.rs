//! Finds each secret name in a text, and the extent of the value that follows it.

use std::sync::LazyLock;

use regex::Regex;

use super::assignment::Assignment;
use super::operator::{AssignmentForm, parse_operator};
use crate::names::SecretName;
use crate::patterns::compile;
use crate::spans::Span;

/// How many bytes a name may reach to either side of its keyword.
const MAX_NAME_LENGTH: usize = 80;
const MAX_VALUE_LENGTH: usize = 8 << 10;
/// How many bytes of the line before a name are looked at.
const MAX_LINE_PREFIX: usize = 200;
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// The secret values in the text. `keywords` are the offsets of the names' keywords, in order.
pub(crate) fn find_values(text: &str, keywords: &[usize]) -> Vec<Span> {
    let is_name_byte = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    let mut spans = Vec::new();
    let mut scanned_up_to = 0;
    for &keyword in keywords {
        if keyword < scanned_up_to {
            continue;
        }
        let (before, after) = text.as_bytes().split_at(keyword);
        let start =
            keyword - before.iter().rev().take(MAX_NAME_LENGTH).take_while(is_name_byte).count();
        let end = keyword + after.iter().take(MAX_NAME_LENGTH).take_while(is_name_byte).count();
        scanned_up_to = end;
        if let Some(value) = find_value_after(text, start..end) {
            scanned_up_to = value.end;
            spans.push(value);
        }
    }
    spans
}

/// Whether a member of a JSON object holds a secret, by its name and its string value.
pub(crate) fn is_secret_member(name: &str, value: &str) -> bool {
    let Some(name) = SecretName::parse(name) else { return false };
    let form =
        if name.is_uppercase { AssignmentForm::Variable } else { AssignmentForm::QuotedOnly };
    Assignment::new(name, form, "").is_secret_string(value)
}

/// The value that follows the name at this span, if that value is a secret.
fn find_value_after(text: &str, name: Span) -> Option<Span> {
    let name_text = &text[name.clone()];
    let after_name = &text[name.end..text.floor_char_boundary(name.end + MAX_VALUE_LENGTH)];
    let before_name =
        &text[text.ceil_char_boundary(name.start.saturating_sub(MAX_LINE_PREFIX))..name.start];
    let line_prefix = before_name.rsplit('\n').next().unwrap_or(before_name);
    let (form, from_value) = parse_operator(line_prefix, name_text, after_name)?;
    let value_start = name.end + after_name.len() - from_value.len();
    let assignment = Assignment::new(SecretName::parse(name_text)?, form, line_prefix);

    let from_quote = from_value.trim_start_matches('\\');
    let Some(quote) = from_quote.chars().next().filter(|c| QUOTES.contains(c)) else {
        let value = leading_unquoted_value(from_value);
        let is_secret = assignment.is_secret_word(value, &from_value[value.len()..]);
        return is_secret.then_some(value_start..value_start + value.len());
    };
    let backslashes = from_value.len() - from_quote.len();
    let is_quote_escaped = backslashes > 0;
    // In `"password=" + typed`, the quote ends a string. Counting quotes shows that only from the
    // start of a line, and a name that has its own closing quote needs no counting.
    let can_count_quotes = line_prefix.len() < MAX_LINE_PREFIX && !after_name.starts_with(quote);
    let line_start = name.start - line_prefix.len();
    if !is_quote_escaped
        && can_count_quotes
        && ends_inside_string(&text[line_start..value_start], quote)
    {
        return None;
    }
    let string_start = value_start + backslashes + 1;
    let string = string_contents(&from_quote[1..], quote, is_quote_escaped);
    assignment.is_secret_string(string).then_some(string_start..string_start + string.len())
}

/// The word that the text begins with, without the punctuation that ends a sentence or a statement.
fn leading_unquoted_value(text: &str) -> &str {
    static VALUE_END: LazyLock<Regex> = LazyLock::new(|| {
        compile(r#"[\s"'`]|(?-u:[;&,][A-Za-z_][\w.-]*(?: [A-Z]\w+)?[=:])|</|&&|\|\|"#)
    });
    let word = &text[..VALUE_END.find(text).map_or(text.len(), |end| end.start())];
    word.trim_end_matches([',', ';', '.', ')', ']', '}', '\\', ':'])
}

/// Whether the line ends inside a string that this quote character opened.
fn ends_inside_string(line: &str, quote: char) -> bool {
    let is_delimiter = |offset: &usize| {
        let before = &line[..*offset];
        let is_apostrophe = quote == '\''
            && before.ends_with(char::is_alphabetic)
            && line[offset + 1..].starts_with(['s', 't']);
        !before.ends_with('\\') && !is_apostrophe
    };
    line.match_indices(quote).map(|(offset, _)| offset).filter(is_delimiter).count() % 2 == 1
}

/// The contents of the string whose opening quote stands just before `text`. A string that isn't
/// closed ends with its line.
fn string_contents(text: &str, quote: char, is_quote_escaped: bool) -> &str {
    let line = text.lines().next().unwrap_or_default();
    let mut candidates = line.match_indices(quote).map(|(offset, _)| &line[..offset]);
    let contents = candidates.find(|contents| is_quote_escaped || !contents.ends_with('\\'));
    contents.unwrap_or(line).trim_end_matches('\\')
}
