//! A message as its reader sees it, which is what a search looks in and quotes.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub(crate) struct Readable {
    pub text: String,
    /// Where its links and images lead.
    pub addresses: String,
}

impl Readable {
    /// `kind` is the entry's type. Only the user's messages and the agents' replies are searched.
    pub fn of(kind: &str, text: String) -> Option<Self> {
        match kind {
            "user" => Some(Self { text, ..Self::default() }),
            "reply" => Some(Self::of_markdown(&text)),
            _ => None,
        }
    }

    fn of_markdown(markdown: &str) -> Self {
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
        let mut readable = Self::default();
        for event in Parser::new_ext(markdown, options) {
            match event {
                // The chat shows HTML as text.
                Event::Text(text)
                | Event::Code(text)
                | Event::Html(text)
                | Event::InlineHtml(text) => {
                    readable.text.push_str(&text);
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    readable.addresses.push_str(&dest_url);
                    readable.addresses.push(' ');
                }
                Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough)
                | Event::End(
                    TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
                ) => {}
                _ => readable.text.push(' '),
            }
        }
        readable
    }
}
