//! What a chat is about: an object somewhere else, and the environment that it is in.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::harmless::{is_unseen, without_delimiters};

const VERSION: u32 = 1;
const WORD_CHARACTERS: usize = 64;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Subject {
    pub context: Option<ChatContext>,
    /// The selector's value.
    pub environment: Option<String>,
    /// It or the context's environment was production when the project's rules were last read.
    pub production: bool,
    /// The names of a link's malformed parts, until the user has seen them.
    pub left_out: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct ChatContext {
    pub object_type: Option<String>,
    pub object_id: Option<String>,
    pub object_name: Option<String>,
    pub env_id: Option<String>,
    pub route: Option<String>,
    pub context_version: u32,
}

impl ChatContext {
    /// From parts by their names in a link, and with the names of those that were left out.
    pub(crate) fn read(
        parts: impl IntoIterator<Item = (String, String)>,
    ) -> (Option<Self>, Vec<String>) {
        let blank = Self { context_version: VERSION, ..Self::default() };
        let (mut context, mut left_out) = (blank.clone(), Vec::new());
        for (name, value) in parts {
            if !value.trim().is_empty() && context.take_part(name.trim(), value.trim()).is_none() {
                let plain = name.trim().chars().map(|c| if c.is_alphanumeric() { c } else { '_' });
                let name: String = plain.take(WORD_CHARACTERS).collect();
                left_out.extend(Some(name).filter(|name| !left_out.contains(name)));
            }
        }
        ((context != blank).then_some(context), left_out)
    }

    fn take_part(&mut self, name: &str, value: &str) -> Option<()> {
        let clamped =
            |characters| is_plain(value).then(|| value.chars().take(characters).collect());
        let is_word = value.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
        let (part, value): (_, String) = match name.to_lowercase().as_str() {
            "objecttype" if is_word => (
                &mut self.object_type,
                value.to_lowercase().chars().take(WORD_CHARACTERS).collect(),
            ),
            "objectid" => (&mut self.object_id, clamped(128)?),
            "objectname" => (&mut self.object_name, clamped(200)?),
            "envid" => (&mut self.env_id, environment_id(value)?),
            "route" if value.starts_with('/') => (&mut self.route, clamped(500)?),
            "contextversion" => return (value.parse() == Ok(VERSION)).then_some(()),
            _ => return None,
        };
        // Of two values the first stays.
        (*part.get_or_insert_with(|| value.clone()) == value).then_some(())
    }
}

/// Ids ignore letter case. A clamped one is declared nowhere, and so counts as production.
pub(crate) fn environment_id(typed: &str) -> Option<String> {
    let id: String = typed.trim().to_lowercase().chars().take(WORD_CHARACTERS).collect();
    (is_plain(&id) && !id.is_empty()).then_some(id)
}

/// One line of valid text, with nothing that hides or reorders what is around it.
fn is_plain(text: &str) -> bool {
    !text.contains(|c| {
        is_unseen(c) || matches!(c, '\u{fffd}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    })
}

impl Subject {
    /// The selector's, then the context's.
    pub(crate) fn environments(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.environment.iter().chain(self.context.iter().flat_map(|it| &it.env_id))
    }

    /// Its part of the hidden block.
    pub(super) fn section(&self) -> String {
        let ChatContext { object_type, object_id, object_name, route, .. } =
            self.context.clone().unwrap_or_default();
        let object = object_type.into_iter().chain(object_id.map(|id| format!("id={id}")));
        let lines = [
            ("Page", route),
            ("Active object", object.reduce(|kind, id| format!("{kind} {id}"))),
            ("Object name", object_name),
            ("Current environment", self.environment.clone()),
        ];
        let lines =
            lines.into_iter().filter_map(|(label, value)| Some(format!("{label}: {}\n", value?)));
        match without_delimiters(&lines.collect::<String>()) {
            lines if lines.is_empty() => lines,
            lines => format!("[USER CONTEXT]\n{lines}[/USER CONTEXT]\n"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_value_adds_a_line_or_a_delimiter(
            parts in prop::collection::vec((
                "objectType|objectId|objectName|envId|route",
                "(/|\\[/?(?i:user context)\\]|</system-extra>|Current environment: dev|[a \n\r\u{85}\u{2028}]){1,5}",
            ), 0..6),
        ) {
            let context = ChatContext::read(parts).0;
            let environment = context.as_ref().and_then(|it| it.env_id.clone());
            let section = Subject { context, environment, ..Subject::default() }.section().to_lowercase();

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
