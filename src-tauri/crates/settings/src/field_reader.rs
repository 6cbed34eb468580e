//! Reads single fields of the file, and records each mistake with its line.

use std::collections::BTreeMap;

use sightline_model::Error;
use sightline_toml_reader::{DeTable, DeValue, TomlField, TomlSource, all_fields};

pub(crate) struct FieldReader<'a> {
    file: &'a str,
    source: &'a TomlSource<'a>,
    mistakes: Vec<(usize, Error)>,
}

impl<'a> FieldReader<'a> {
    pub fn new(file: &'a str, source: &'a TomlSource<'a>) -> Self {
        Self { file, source, mistakes: Vec::new() }
    }

    pub fn mistake_count(&self) -> usize {
        self.mistakes.len()
    }

    /// Returns the mistakes in line order.
    pub fn into_mistakes(mut self) -> Vec<Error> {
        self.mistakes.sort_by_key(|(line, _)| *line);
        self.mistakes.into_iter().map(|(_, error)| error).collect()
    }

    /// Returns the fields of a value that must be a table.
    pub fn section<'t>(&mut self, section: &TomlField<'t>) -> Vec<TomlField<'t>> {
        let table = self.expect(section, "table", DeValue::as_table);
        table.map(|table| self.fields(table)).unwrap_or_default()
    }

    /// Returns a table's fields. Keys ignore letter case, so of two that differ only in that, the
    /// first counts and the second is a mistake.
    pub fn fields<'t>(&mut self, table: &'t DeTable<'t>) -> Vec<TomlField<'t>> {
        let (fields, repeated) = sightline_toml_reader::split_repeated_fields(table);
        for field in repeated {
            let key = field.key.to_owned();
            self.add_mistake(&field, |file, line| Error::SettingsRepeatedKey { file, line, key });
        }
        fields
    }

    /// Reads a text that must not be blank, and trims it.
    pub fn word(&mut self, field: &TomlField<'_>) -> Option<String> {
        let word = self.expect(field, "text", |value| {
            value.as_str().map(str::trim).filter(|word| !word.is_empty())
        });
        word.map(str::to_owned)
    }

    /// Reads a value with `read`, and records a mistake if that fails. `expected` chooses the
    /// mistake's wording.
    pub fn expect<'t, T>(
        &mut self,
        field: &TomlField<'t>,
        expected: &'static str,
        read: impl FnOnce(&'t DeValue<'t>) -> Option<T>,
    ) -> Option<T> {
        let value = read(field.value);
        if value.is_none() {
            let key = field.key.to_owned();
            self.add_mistake(field, |file, line| Error::SettingsWrongType {
                file,
                line,
                key,
                expected,
            });
        }
        value
    }

    /// Reads a list of texts with `parse`, and records a mistake for each that it refuses.
    pub fn entries<T>(
        &mut self,
        field: &TomlField<'_>,
        expected: &'static str,
        parse: fn(&str) -> Option<T>,
    ) -> Vec<T> {
        let mut entries = Vec::new();
        for entry in self.expect(field, "list", texts).unwrap_or_default() {
            match parse(&entry) {
                Some(parsed) => entries.push(parsed),
                None => self.add_mistake(field, |file, line| Error::SettingsWrongEntry {
                    file,
                    line,
                    entry,
                    expected,
                }),
            }
        }
        entries
    }

    pub fn unknown(&mut self, field: &TomlField<'_>) {
        let key = field.key.to_owned();
        self.add_mistake(field, |file, line| Error::SettingsUnknownKey { file, line, key });
    }

    /// Records the mistake that `mistake` makes of the file's name and the field's line.
    pub fn add_mistake(
        &mut self,
        field: &TomlField<'_>,
        mistake: impl FnOnce(String, usize) -> Error,
    ) {
        let line = self.source.line_at(field.offset);
        self.mistakes.push((line, mistake(self.file.to_owned(), line)));
    }

    /// Reads an `env` table. Letter case matters in a variable's name, and spaces matter in its
    /// value.
    pub fn environment(&mut self, section: &TomlField<'_>) -> BTreeMap<String, String> {
        let table = self.expect(section, "table", DeValue::as_table);
        let fields = table.into_iter().flat_map(all_fields);
        fields
            .filter_map(|field| {
                let value = self.expect(&field, "text", DeValue::as_str)?;
                Some((field.key.trim().to_owned(), value.to_owned()))
            })
            .collect()
    }
}

pub(crate) fn texts(value: &DeValue<'_>) -> Option<Vec<String>> {
    value.as_array()?.iter().map(|item| item.get_ref().as_str().map(str::to_owned)).collect()
}

pub(crate) fn web_address(value: &DeValue<'_>) -> Option<String> {
    let url = url::Url::parse(value.as_str()?).ok()?;
    matches!(url.scheme(), "http" | "https").then(|| url.into())
}

/// Reads a variable's name. An API key that was put here by mistake is rejected, and so is never
/// repeated in a message.
pub(crate) fn variable_name(value: &DeValue<'_>) -> Option<String> {
    let name = value.as_str()?.trim();
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    (is_name && !name.is_empty()).then(|| name.to_owned())
}

pub(crate) fn count(value: &DeValue<'_>) -> Option<usize> {
    let integer = value.as_integer()?;
    usize::from_str_radix(integer.as_str(), integer.radix()).ok().filter(|&count| count > 0)
}
