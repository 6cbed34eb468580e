//! Looks up messages in the Fluent catalogues: for the command line, notifications and errors.
//! The UI reads the same files. Each catalogue is parsed on first use.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// Builds the [`Catalogue`] of a language tag from the files in `locales/`.
macro_rules! catalogue {
    ($tag:literal) => {
        Catalogue {
            tag: $tag,
            sources: [
                include_str!(concat!("../../../../locales/", $tag, "/errors.ftl")),
                include_str!(concat!("../../../../locales/", $tag, "/risk.ftl")),
                include_str!(concat!("../../../../locales/", $tag, "/shell.ftl")),
            ],
            bundle: OnceLock::new(),
        }
    };
}

pub(crate) static ENGLISH: Catalogue = catalogue!("en-US");
pub(crate) static SPANISH: Catalogue = catalogue!("es");
pub(crate) static RUSSIAN: Catalogue = catalogue!("ru");
pub(crate) static CHINESE: Catalogue = catalogue!("zh-CN");

/// The messages of one language.
pub(crate) struct Catalogue {
    tag: &'static str,
    sources: [&'static str; 3],
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

impl Catalogue {
    pub fn tag(&self) -> &'static str {
        self.tag
    }

    /// Formats the message `id`. Every argument is text, except `count`, which chooses a plural.
    pub fn format_with_text(&self, id: &str, args: &[(&str, &str)]) -> String {
        let typed = args.iter().map(|&(name, value)| match name {
            "count" => (name, FluentValue::try_number(value)),
            _ => (name, value.into()),
        });
        self.format(id, &typed.collect())
    }

    /// Formats the message `id`, or returns the id itself if there is no such message.
    pub fn format(&self, id: &str, args: &FluentArgs<'_>) -> String {
        let bundle = self.bundle.get_or_init(|| self.parse());
        match bundle.get_message(id).and_then(|message| message.value()) {
            Some(pattern) => {
                bundle.format_pattern(pattern, Some(args), &mut Vec::new()).into_owned()
            }
            None => id.to_owned(),
        }
    }

    fn parse(&self) -> FluentBundle<FluentResource> {
        let language = self.tag.parse().expect("a valid language tag");
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // Isolation marks would end up in paths that people copy from a terminal.
        bundle.set_use_isolating(false);
        for source in self.sources {
            let resource = FluentResource::try_new(source.to_owned()).expect("a valid catalogue");
            bundle.add_resource_overriding(resource);
        }
        bundle
    }
}
