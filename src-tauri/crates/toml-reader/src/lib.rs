//! Reads TOML the way that `settings.toml` and `project.toml` both need: in any encoding that has a
//! byte order mark, with keys that ignore letter case, and with a line number for each error.

use std::borrow::Cow;
use std::collections::HashSet;

pub use toml::de::{DeTable, DeValue};

/// The decoded text of a TOML file.
pub struct TomlSource<'b> {
    text: Cow<'b, str>,
    /// The name of the file's encoding, if the bytes aren't valid in that encoding.
    invalid_encoding: Option<&'static str>,
}

/// Why a file can't be parsed as TOML.
pub enum TomlError {
    /// The bytes aren't valid in the file's encoding.
    NotText {
        encoding: String,
    },
    Syntax {
        message: String,
    },
}

impl<'b> TomlSource<'b> {
    /// Decodes the bytes as UTF-8, or in the encoding that their byte order mark names.
    pub fn decode(bytes: &'b [u8]) -> Self {
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        Self { text, invalid_encoding: is_malformed.then(|| encoding.name()) }
    }

    /// Parses the text. An error comes with its byte offset in the decoded text.
    pub fn parse(&self) -> Result<DeTable<'_>, (usize, TomlError)> {
        if let Some(encoding) = self.invalid_encoding {
            let offset = self.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err((offset, TomlError::NotText { encoding: encoding.to_owned() }));
        }
        match DeTable::parse(&self.text) {
            Ok(table) => Ok(table.into_inner()),
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                Err((offset, TomlError::Syntax { message: error.message().to_owned() }))
            }
        }
    }

    /// The number of the line that holds the byte offset, counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

/// A key of a table, with its value.
pub struct TomlField<'t> {
    /// The key, trimmed and in lower case.
    pub name: String,
    /// The key as the file spells it.
    pub key: &'t str,
    /// The byte offset of the key in the decoded text.
    pub offset: usize,
    pub value: &'t DeValue<'t>,
}

/// Every field of the table, in the file's order.
pub fn all_fields<'t>(table: &'t DeTable<'t>) -> Vec<TomlField<'t>> {
    let mut fields: Vec<_> = table
        .iter()
        .map(|(key, value)| TomlField {
            name: key.get_ref().trim().to_lowercase(),
            key: key.get_ref(),
            offset: key.span().start,
            value: value.get_ref(),
        })
        .collect();
    fields.sort_by_key(|field| field.offset);
    fields
}

/// Splits the table's fields into the first field of each name, and the fields that repeat a name
/// in another spelling.
pub fn split_repeated_fields<'t>(
    table: &'t DeTable<'t>,
) -> (Vec<TomlField<'t>>, Vec<TomlField<'t>>) {
    let mut seen_names = HashSet::new();
    let mut first = Vec::new();
    let mut repeated = Vec::new();
    for field in all_fields(table) {
        if seen_names.insert(field.name.clone()) {
            first.push(field);
        } else {
            repeated.push(field);
        }
    }
    (first, repeated)
}
