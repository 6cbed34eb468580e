//! Keeps an agent's Markdown from reaching into whatever follows it in an export.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::export::text::fenced;

/// The most rounds of escaping HTML. Escaped HTML is read as Markdown, which can reveal more HTML.
const MAX_ROUNDS: usize = 8;

/// Returns `markdown` with its last code block closed and its HTML as text, as the chat shows it. An
/// open comment or `<details>` would hide the next messages, just as an open code block does.
pub(super) fn self_contained(markdown: &str) -> String {
    let mut text = markdown.trim().to_owned();
    for _ in 0..MAX_ROUNDS {
        let tags = html_starts(&text);
        if tags.is_empty() {
            return match open_fence(&text) {
                Some(fence) => format!("{text}\n{fence}"),
                None => text,
            };
        }
        let mut escaped = String::with_capacity(text.len() + tags.len());
        let mut copied = 0;
        for tag in tags {
            escaped.push_str(&text[copied..tag]);
            escaped.push('\\');
            copied = tag;
        }
        text = escaped + &text[copied..];
    }
    fenced("markdown", markdown)
}

fn parse(text: &str) -> impl Iterator<Item = (Event<'_>, std::ops::Range<usize>)> {
    Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter()
}

/// The offset of the `<` that begins each block or span of HTML.
fn html_starts(text: &str) -> Vec<usize> {
    let html = parse(text).filter_map(|(event, range)| match event {
        Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
            Some(range.start + text[range].find('<')?)
        }
        _ => None,
    });
    html.collect()
}

/// The fence of a code block that would take in a following paragraph.
fn open_fence(text: &str) -> Option<String> {
    let followed = format!("{text}\n\nnext");
    let (_, block) = parse(&followed).find(|(event, range)| {
        matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
            && range.end == followed.len()
    })?;
    let opening = followed[block].trim_start();
    let mark = opening.chars().next()?;
    Some(opening.chars().take_while(|&character| character == mark).collect())
}
