//! What a chat is about: an object somewhere else, and the environment that it is in.

use sightline_model::{ChatContext, Subject};

use crate::harmless::{is_unseen, without_delimiters};

const VERSION: u32 = 1;
const WORD_CHARACTERS: usize = 64;

/// Ids ignore letter case. A clamped one is declared nowhere, and so counts as production.
pub fn environment_id(typed: &str) -> Option<String> {
    let id: String = typed.trim().to_lowercase().chars().take(WORD_CHARACTERS).collect();
    (is_plain(&id) && !id.is_empty()).then_some(id)
}

/// One line of valid text, with nothing that hides or reorders what is around it.
fn is_plain(text: &str) -> bool {
    !text.contains(|c| {
        is_unseen(c) || matches!(c, '\u{fffd}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    })
}

/// From parts by their names in a link, and with the names of those that were left out.
pub fn read_chat_context(
    parts: impl IntoIterator<Item = (String, String)>,
) -> (Option<ChatContext>, Vec<String>) {
    let blank = ChatContext { context_version: VERSION, ..ChatContext::default() };
    let (mut context, mut left_out) = (blank.clone(), Vec::new());
    for (name, value) in parts {
        if !value.trim().is_empty() && take_part(&mut context, name.trim(), value.trim()).is_none()
        {
            let plain = name.trim().chars().map(|c| if c.is_alphanumeric() { c } else { '_' });
            let name: String = plain.take(WORD_CHARACTERS).collect();
            left_out.extend(Some(name).filter(|name| !left_out.contains(name)));
        }
    }
    ((context != blank).then_some(context), left_out)
}

fn take_part(context: &mut ChatContext, name: &str, value: &str) -> Option<()> {
    let clamped = |characters| is_plain(value).then(|| value.chars().take(characters).collect());
    let is_word = value.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
    let (part, value): (_, String) = match name.to_lowercase().as_str() {
        "objecttype" if is_word => {
            (&mut context.object_type, value.to_lowercase().chars().take(WORD_CHARACTERS).collect())
        }
        "objectid" => (&mut context.object_id, clamped(128)?),
        "objectname" => (&mut context.object_name, clamped(200)?),
        "envid" => (&mut context.env_id, environment_id(value)?),
        "route" if value.starts_with('/') => (&mut context.route, clamped(500)?),
        "contextversion" => return (value.parse() == Ok(VERSION)).then_some(()),
        _ => return None,
    };
    // Of two values the first stays.
    (*part.get_or_insert_with(|| value.clone()) == value).then_some(())
}

/// Its part of the hidden block.
pub(crate) fn section(subject: &Subject) -> String {
    let ChatContext { object_type, object_id, object_name, route, .. } =
        subject.context.clone().unwrap_or_default();
    let object = object_type.into_iter().chain(object_id.map(|id| format!("id={id}")));
    let lines = [
        ("Page", route),
        ("Active object", object.reduce(|kind, id| format!("{kind} {id}"))),
        ("Object name", object_name),
        ("Current environment", subject.environment.clone()),
    ];
    let lines =
        lines.into_iter().filter_map(|(label, value)| Some(format!("{label}: {}\n", value?)));
    match without_delimiters(&lines.collect::<String>()) {
        lines if lines.is_empty() => lines,
        lines => format!("[USER CONTEXT]\n{lines}[/USER CONTEXT]\n"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn no_value_adds_a_line_or_a_delimiter(
            parts in prop::collection::vec((
                "objectType|objectId|objectName|envId|route",
                "(/|\\[/?(?i:user context)\\]|</system-extra>|Current environment: dev|[a \n\r\u{85}\u{2028}]){1,5}",
            ), 0..6),
        ) {
            let context = read_chat_context(parts).0;
            let environment = context.as_ref().and_then(|it| it.env_id.clone());
            let section = section(&Subject { context, environment, ..Subject::default() }).to_lowercase();

            let lines: Vec<_> = section.split_terminator(['\n', '\r', '\u{85}', '\u{2028}']).collect();
            let inner = lines.get(1..lines.len().saturating_sub(1)).unwrap_or_default();
            let mut labels: Vec<_> = inner.iter().map(|line| line.split(':').next()).collect();
            labels.dedup();
            prop_assert!(labels.len() == inner.len() && inner.len() <= 4);
            for forged in ["[user context]", "[/user context]", "</system-extra>"] {
                prop_assert!(!inner.concat().contains(forged));
            }
        }
    }
}
