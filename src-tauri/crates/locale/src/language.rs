//! The languages that Sightline is translated into, and how one is chosen from the system's.

use std::collections::BTreeMap;

use fluent_bundle::FluentArgs;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::catalogue::{self, Catalogue};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Language {
    #[serde(rename = "en-US")]
    English,
    #[serde(rename = "es")]
    Spanish,
    #[serde(rename = "ru")]
    Russian,
    #[serde(rename = "zh-CN")]
    Chinese,
}

impl Language {
    const ALL: [Self; 4] = [Self::English, Self::Spanish, Self::Russian, Self::Chinese];

    /// Returns the message `id` in this language, with its arguments filled in.
    pub fn translate(self, id: &str, args: &[(&str, &str)]) -> String {
        self.catalogue().format_with_text(id, args)
    }

    /// Returns the wording of the error with this code. An argument is a number, a text or a
    /// serialised `Phrase`.
    pub fn translate_error(self, code: &str, arguments: &BTreeMap<String, Value>) -> String {
        let mut args = FluentArgs::new();
        for (name, value) in arguments {
            match value {
                Value::Number(number) => args.set(name, number.as_f64()),
                Value::String(text) => args.set(name, text.as_str()),
                phrase => args.set(name, self.translate_phrase(phrase)),
            }
        }
        self.catalogue().format(&format!("error-{code}"), &args)
    }

    fn translate_phrase(self, phrase: &Value) -> Option<String> {
        let mut args = Vec::new();
        for (name, value) in phrase["args"].as_object()? {
            args.push((name.as_str(), value.as_str()?));
        }
        Some(self.translate(phrase["id"].as_str()?, &args))
    }

    fn catalogue(self) -> &'static Catalogue {
        match self {
            Self::English => &catalogue::ENGLISH,
            Self::Spanish => &catalogue::SPANISH,
            Self::Russian => &catalogue::RUSSIAN,
            Self::Chinese => &catalogue::CHINESE,
        }
    }

    /// Finds the language of a tag, whatever its region or script. The C locale is English.
    fn from_tag(tag: &str) -> Option<Self> {
        let base = tag.split('-').next()?.to_lowercase();
        let base = if matches!(base.as_str(), "c" | "posix") { "en" } else { &base };
        Self::ALL
            .into_iter()
            .find(|language| language.catalogue().tag().split('-').next() == Some(base))
    }
}

/// A language, with the conventions for dates and numbers that go with it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Locale {
    pub language: Language,
    /// The language tag for dates and numbers, with the system's region if it has that language.
    pub formats: String,
}

impl Locale {
    /// Returns the locale of the language that the user chose, or else of the system's language.
    pub fn resolve(chosen: Option<Language>) -> Self {
        Self::among(chosen, &sys_locale::get_locales().collect::<Vec<_>>())
    }

    fn among(chosen: Option<Language>, system: &[String]) -> Self {
        let system_language = || system.iter().find_map(|tag| Language::from_tag(tag));
        let language = chosen.or_else(system_language).unwrap_or(Language::English);
        let is_regional = |tag: &&str| {
            let region = tag.split_once('-').map_or("", |(_, region)| region);
            region.len() == 2 && region.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        let system_tag =
            system.iter().map(String::as_str).find(|tag| Language::from_tag(tag) == Some(language));
        let formats =
            system_tag.filter(is_regional).unwrap_or(language.catalogue().tag()).to_owned();
        Self { language, formats }
    }
}

#[cfg(test)]
mod tests {
    use super::Language::*;
    use super::*;

    #[test]
    fn the_choice_comes_first_and_then_the_systems_first_known_language() {
        for (chosen, system, language, formats) in [
            (None, "", English, "en-US"),
            (None, "de-DE", English, "en-US"),
            (None, "en-GB", English, "en-GB"),
            (None, "ca-ES es-MX en-US", Spanish, "es-MX"),
            (None, "es-ES@euro", Spanish, "es"),
            (None, "C ru-RU", English, "en-US"),
            (None, "zh-Hans-CN", Chinese, "zh-CN"),
            (Some(Russian), "es-MX", Russian, "ru"),
        ] {
            let system: Vec<_> = system.split_whitespace().map(str::to_owned).collect();
            let expected = Locale { language, formats: formats.to_owned() };
            assert_eq!(Locale::among(chosen, &system), expected, "{system:?}");
        }
    }

    #[test]
    fn every_catalogue_parses_and_counts_in_its_own_plurals() {
        let translate = |language: Language, count| {
            language.translate("built-in-reset", &[("unit", "seconds"), ("count", count)])
        };
        assert_eq!(
            Language::ALL.map(|language| translate(language, "1")),
            ["in 1 second", "dentro de 1 segundo", "через 1 секунду", "1 秒后"]
        );
        assert_eq!(
            ["21", "3", "11"].map(|count| translate(Russian, count)),
            ["через 21 секунду", "через 3 секунды", "через 11 секунд"]
        );
    }
}
