//! Reads a chat's subject from the parameters of a link, and writes it into the hidden block.

use sightline_model::{ChatContext, ThreadSubject};

use crate::sanitize::{is_invisible, without_delimiters};

const VERSION: u32 = 1;
const MAX_WORD_CHARACTERS: usize = 64;

/// Normalises an environment's id, which ignores letter case. An id that had to be cut is declared
/// nowhere, and so counts as production.
pub fn environment_id(typed: &str) -> Option<String> {
    let id: String = typed.trim().to_lowercase().chars().take(MAX_WORD_CHARACTERS).collect();
    (is_plain(&id) && !id.is_empty()).then_some(id)
}

/// Whether the text is one valid line, with nothing that hides or reorders what is around it.
fn is_plain(text: &str) -> bool {
    !text.contains(|c| {
        is_invisible(c)
            || matches!(c, '\u{fffd}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    })
}

/// Reads a link's parameters. Returns the context, and the names of the parameters that were left
/// out.
pub fn read_chat_context(
    parts: impl IntoIterator<Item = (String, String)>,
) -> (Option<ChatContext>, Vec<String>) {
    let blank = ChatContext { context_version: VERSION, ..ChatContext::default() };
    let mut context = blank.clone();
    let mut left_out = Vec::new();
    for (name, value) in parts {
        if value.trim().is_empty() || set_part(&mut context, name.trim(), value.trim()).is_some() {
            continue;
        }
        let plain = name.trim().chars().map(|c| if c.is_alphanumeric() { c } else { '_' });
        let name: String = plain.take(MAX_WORD_CHARACTERS).collect();
        if !left_out.contains(&name) {
            left_out.push(name);
        }
    }
    ((context != blank).then_some(context), left_out)
}

/// Sets one part of the context. Returns `None` if the name is unknown or the value can't be used.
fn set_part(context: &mut ChatContext, name: &str, value: &str) -> Option<()> {
    let clamped = |characters| is_plain(value).then(|| value.chars().take(characters).collect());
    let is_word = value.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
    let (part, value): (_, String) = match name.to_lowercase().as_str() {
        "objecttype" if is_word => (
            &mut context.object_type,
            value.to_lowercase().chars().take(MAX_WORD_CHARACTERS).collect(),
        ),
        "objectid" => (&mut context.object_id, clamped(128)?),
        "objectname" => (&mut context.object_name, clamped(200)?),
        "envid" => (&mut context.env_id, environment_id(value)?),
        "route" if value.starts_with('/') => (&mut context.route, clamped(500)?),
        "contextversion" => return (value.parse() == Ok(VERSION)).then_some(()),
        _ => return None,
    };
    // If a part is given two different values, the first stays.
    (*part.get_or_insert_with(|| value.clone()) == value).then_some(())
}

/// Returns the subject's section of the hidden block.
pub(crate) fn section(subject: &ThreadSubject) -> String {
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
            let environment = context.as_ref().and_then(|context| context.env_id.clone());
            let section = section(&ThreadSubject { context, environment, ..ThreadSubject::default() }).to_lowercase();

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
