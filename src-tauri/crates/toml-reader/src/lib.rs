//! What `settings.toml` and `project.toml` share: any encoding with a byte order mark, keys that
//! ignore letter case, and a line for each mistake.

use std::borrow::Cow;
use std::collections::HashSet;

pub use toml::de::{DeTable, DeValue};

pub struct Source<'b> {
    text: Cow<'b, str>,
    /// The encoding that it isn't valid in.
    malformed: Option<&'static str>,
}

pub enum Unreadable {
    NotText { encoding: String },
    Syntax { message: String },
}

impl<'b> Source<'b> {
    pub fn decode(bytes: &'b [u8]) -> Self {
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        Self { text, malformed: malformed.then(|| encoding.name()) }
    }

    /// A mistake comes with its offset.
    pub fn parse(&self) -> Result<DeTable<'_>, (usize, Unreadable)> {
        if let Some(encoding) = self.malformed.map(str::to_owned) {
            let offset = self.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err((offset, Unreadable::NotText { encoding }));
        }
        DeTable::parse(&self.text).map(|table| table.into_inner()).map_err(|error| {
            let message = error.message().to_owned();
            (error.span().map_or(0, |span| span.start), Unreadable::Syntax { message })
        })
    }

    /// From 1.
    pub fn line(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

/// A key and its value.
pub struct Field<'t> {
    /// Trimmed and in lower case.
    pub name: String,
    /// As written.
    pub key: &'t str,
    pub offset: usize,
    pub value: &'t DeValue<'t>,
}

/// In the file's order.
pub fn all_fields<'t>(table: &'t DeTable<'t>) -> Vec<Field<'t>> {
    let all = table.iter().map(|(key, value)| Field {
        name: key.get_ref().trim().to_lowercase(),
        key: key.get_ref(),
        offset: key.span().start,
        value: value.get_ref(),
    });
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|field| field.offset);
    all
}

/// The first of each name, and then those that repeat one in another spelling.
pub fn fields<'t>(table: &'t DeTable<'t>) -> (Vec<Field<'t>>, Vec<Field<'t>>) {
    let mut seen = HashSet::new();
    all_fields(table).into_iter().partition(|field| seen.insert(field.name.clone()))
}
