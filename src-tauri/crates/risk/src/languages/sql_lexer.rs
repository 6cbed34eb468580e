//! Splits SQL of any dialect into statements of tokens, and drops its comments.

use super::sql_statement::SqlStatement;

/// The result of splitting a text.
#[derive(Default)]
pub struct LexedSql<'a> {
    pub statements: Vec<SqlStatement>,
    /// What the lexer met besides statements, in the order of the text.
    pub extras: Vec<SqlExtra<'a>>,
}

pub enum SqlExtra<'a> {
    /// A quote that is never closed.
    UnclosedQuote,
    /// A command to the client itself, such as psql's `\dt` or SQLite's `.tables`, with the index
    /// of the statement that it ends.
    ClientCommand { text: &'a str, statement: usize },
}

/// Splits the text. With `backslash_escapes`, a backslash in a string escapes the next character.
pub fn lex(text: &str, backslash_escapes: bool) -> LexedSql<'_> {
    let mut lexed = LexedSql::default();
    let mut current = SqlStatement::default();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let line_length = || rest.find('\n').unwrap_or(rest.len());
        let mut length = first.len_utf8();
        match first {
            '-' if rest.starts_with("--")
                && !rest[2..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                length = line_length();
            }
            // MySQL runs what stands in `/*! … */`.
            '/' if rest.starts_with("/*!") => length = 3,
            '/' if rest.starts_with("/*") => {
                length = rest.find("*/").map_or(rest.len(), |offset| offset + 2);
            }
            '\'' | '"' | '`' => {
                match quoted_contents(&rest[1..], first, backslash_escapes) {
                    Some(contents) => {
                        length = contents.len() + 2;
                        current.push_string(contents);
                    }
                    None => lexed.extras.push(SqlExtra::UnclosedQuote),
                }
                current.push_token(if first == '\'' { "'" } else { "\"" }.to_owned());
            }
            '\\' | '.' if first == '\\' || current.is_empty() => {
                length = if rest.starts_with("\\!") {
                    line_length()
                } else {
                    rest[1..].find(['\n', ';', '\\']).map_or(rest.len(), |offset| offset + 1)
                };
                let statement = lexed.statements.len();
                lexed.extras.push(SqlExtra::ClientCommand { text: &rest[..length], statement });
                lexed.statements.push(std::mem::take(&mut current));
            }
            ';' => lexed.statements.push(std::mem::take(&mut current)),
            _ if first.is_alphanumeric() || first == '_' => {
                length =
                    rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
                current.push_token(rest[..length].to_uppercase());
            }
            _ => current.push_token(first.to_string()),
        }
        rest = rest[length..].trim_start();
    }
    lexed.statements.push(current);
    lexed
}

/// The text up to the closing quote, or `None` if the quote is never closed.
fn quoted_contents(text: &str, quote: char, backslash_escapes: bool) -> Option<&str> {
    let mut is_escaped = false;
    for (offset, character) in text.char_indices() {
        if character == quote && !is_escaped {
            return Some(&text[..offset]);
        }
        is_escaped = backslash_escapes && character == '\\' && !is_escaped;
    }
    None
}
