//! Reduces a message to the text that its reader sees, which is what a search looks in and quotes.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub(crate) struct PlainText {
    pub text: String,
    /// The addresses of the message's links and images, separated by spaces.
    pub addresses: String,
}

impl PlainText {
    /// Reduces the text of an entry whose stored `type` is `kind`. Returns `None` unless it is a
    /// user's message or an agent's reply, as only those are searched.
    pub fn from_entry(kind: &str, text: String) -> Option<Self> {
        match kind {
            "user" => Some(Self { text, ..Self::default() }),
            "reply" => Some(Self::from_markdown(&text)),
            _ => None,
        }
    }

    fn from_markdown(markdown: &str) -> Self {
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
        let mut plain = Self::default();
        for event in Parser::new_ext(markdown, options) {
            match event {
                // The chat shows HTML as text.
                Event::Text(text)
                | Event::Code(text)
                | Event::Html(text)
                | Event::InlineHtml(text) => {
                    plain.text.push_str(&text);
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    plain.addresses.push_str(&dest_url);
                    plain.addresses.push(' ');
                }
                Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough)
                | Event::End(
                    TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
                ) => {}
                _ => plain.text.push(' '),
            }
        }
        plain
    }
}
