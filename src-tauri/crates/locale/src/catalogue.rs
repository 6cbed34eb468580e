//! The words that Rust shows: on the command line, in notifications and for errors. The UI reads
//! the same files. A catalogue is parsed when it is first spoken from.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_support::locked;
use ts_rs::TS;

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

macro_rules! catalogue {
    ($tag:literal) => {
        Catalogue {
            tag: $tag,
            errors: include_str!(concat!("../../../../locales/", $tag, "/errors.ftl")),
            risk: include_str!(concat!("../../../../locales/", $tag, "/risk.ftl")),
            shell: include_str!(concat!("../../../../locales/", $tag, "/shell.ftl")),
            bundle: OnceLock::new(),
        }
    };
}

/// In the order of `Language::ALL`.
static CATALOGUES: [Catalogue; 4] =
    [catalogue!("en-US"), catalogue!("es"), catalogue!("ru"), catalogue!("zh-CN")];
static SPOKEN: Mutex<Language> = Mutex::new(Language::English);

impl Language {
    const ALL: [Self; 4] = [Self::English, Self::Spanish, Self::Russian, Self::Chinese];

    /// The message `id` in this language, with its arguments filled in.
    pub fn say(self, id: &str, args: &[(&str, &str)]) -> String {
        self.catalogue().say(id, args)
    }

    /// The wording of the error with this code. An argument is a number, a text or a [`Phrase`].
    pub fn describe(self, code: &str, arguments: &BTreeMap<String, Value>) -> String {
        let mut args = FluentArgs::new();
        for (name, value) in arguments {
            match value {
                Value::Number(number) => args.set(name, number.as_f64()),
                Value::String(text) => args.set(name, text.as_str()),
                other => args.set(name, Phrase::deserialize(other).map(|it| it.to_string()).ok()),
            }
        }
        self.catalogue().format(&format!("error-{code}"), &args)
    }

    fn catalogue(self) -> &'static Catalogue {
        &CATALOGUES[self as usize]
    }

    /// Whatever its region or script. The C locale is English.
    fn of(tag: &str) -> Option<Self> {
        let base = tag.split('-').next()?.to_lowercase();
        let base = if matches!(base.as_str(), "c" | "posix") { "en" } else { &base };
        Self::ALL.into_iter().find(|it| it.catalogue().tag.split('-').next() == Some(base))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Locale {
    pub language: Language,
    /// The language tag for dates and numbers, with the system's region if it has that language.
    pub formats: String,
}

impl Locale {
    /// With no choice, the system's.
    pub fn of(chosen: Option<Language>) -> Self {
        Self::among(chosen, &sys_locale::get_locales().collect::<Vec<_>>())
    }

    fn among(chosen: Option<Language>, system: &[String]) -> Self {
        let usual = || system.iter().find_map(|tag| Language::of(tag));
        let language = chosen.or_else(usual).unwrap_or(Language::English);
        let is_regional = |tag: &&str| {
            let region = tag.split_once('-').map_or("", |(_, region)| region);
            region.len() == 2 && region.bytes().all(|it| it.is_ascii_alphabetic())
        };
        let own = system.iter().map(String::as_str).find(|it| Language::of(it) == Some(language));
        let formats = own.filter(is_regional).unwrap_or(language.catalogue().tag).to_owned();
        Self { language, formats }
    }
}

/// The whole process speaks it from now on. Until the first call it speaks English.
pub fn speak(chosen: Option<Language>) {
    *locked(&SPOKEN) = Locale::of(chosen).language;
}

/// The message `id`, with its arguments filled in. They are text, but for `count`, which chooses
/// a plural.
pub fn say(id: &str, args: &[(&str, &str)]) -> String {
    spoken().say(id, args)
}

/// The wording of the error with this code. An argument is a number, a text or a [`Phrase`].
pub fn describe(code: &str, arguments: &BTreeMap<String, Value>) -> String {
    let mut args = FluentArgs::new();
    for (name, value) in arguments {
        match value {
            Value::Number(number) => args.set(name, number.as_f64()),
            Value::String(text) => args.set(name, text.as_str()),
            other => args.set(name, Phrase::deserialize(other).map(|it| it.to_string()).ok()),
        }
    }
    spoken().format(&format!("error-{code}"), &args)
}

/// A message of the catalogue with its arguments, to be worded in its reader's language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Phrase {
    pub id: String,
    #[ts(type = "Record<string, string>")]
    pub args: BTreeMap<String, String>,
}

impl Phrase {
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), args: BTreeMap::new() }
    }

    pub fn with(mut self, name: &str, value: impl Into<String>) -> Self {
        self.args.insert(name.to_owned(), value.into());
        self
    }
}

/// Words the phrase in the language of the process.
impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let args: Vec<_> = self.args.iter().map(|(name, value)| (&**name, &**value)).collect();
        out.write_str(&say(&self.id, &args))
    }
}

impl std::error::Error for Phrase {}

pub fn process_language() -> Language {
    *locked(&SPOKEN)
}

fn spoken() -> &'static Catalogue {
    locked(&SPOKEN).catalogue()
}

struct Catalogue {
    tag: &'static str,
    errors: &'static str,
    risk: &'static str,
    shell: &'static str,
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

impl Catalogue {
    fn say(&self, id: &str, args: &[(&str, &str)]) -> String {
        let typed = args.iter().map(|&(name, value)| match name {
            "count" => (name, FluentValue::try_number(value)),
            _ => (name, value.into()),
        });
        self.format(id, &typed.collect())
    }

    fn format(&self, id: &str, args: &FluentArgs<'_>) -> String {
        let bundle = self.bundle.get_or_init(|| self.parse());
        match bundle.get_message(id).and_then(|message| message.value()) {
            Some(it) => bundle.format_pattern(it, Some(args), &mut Vec::new()).into_owned(),
            None => id.to_owned(),
        }
    }

    fn parse(&self) -> FluentBundle<FluentResource> {
        let language = self.tag.parse().expect("a valid language tag");
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // Isolation marks would end up in paths that people copy from a terminal.
        bundle.set_use_isolating(false);
        for source in [self.errors, self.risk, self.shell] {
            let resource = FluentResource::try_new(source.to_owned()).expect("a valid catalogue");
            bundle.add_resource_overriding(resource);
        }
        bundle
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
        let said = |language: Language, count| {
            language.catalogue().say("built-in-reset", &[("unit", "seconds"), ("count", count)])
        };
        assert_eq!(
            Language::ALL.map(|language| said(language, "1")),
            ["in 1 second", "dentro de 1 segundo", "через 1 секунду", "1 秒后"]
        );
        assert_eq!(
            ["21", "3", "11"].map(|count| said(Russian, count)),
            ["через 21 секунду", "через 3 секунды", "через 11 секунд"]
        );
    }
}
