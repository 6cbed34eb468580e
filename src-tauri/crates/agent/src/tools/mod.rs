//! The tools: the agent's own, which `own.json` describes to the model, and those of MCP servers.

mod command;
mod files;
mod job;
mod masks;
mod toolbox;

use std::sync::LazyLock;

pub(crate) use files::Seen;
pub(crate) use job::{Job, Prepared};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) use toolbox::{Offer, Toolbox};

use crate::memory::Part;

#[derive(Debug, Clone, PartialEq)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// What it says of itself.
    pub effect: Option<Effect>,
    /// Running it twice does no more than running it once.
    pub(crate) repeatable: bool,
    pub(crate) schema: Value,
    pub(crate) action: Action,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Reads,
    /// It only reads, but can carry its arguments anywhere.
    ReadsAnywhere,
    Destroys,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Action {
    Own(Own),
    /// With the server's name.
    Remote(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Own {
    ReadFile,
    ListFolder,
    FindFiles,
    SearchFiles,
    EditFile,
    WriteFile,
    RunCommand,
    Plan,
    Subagent,
    ShowCapabilities,
}

/// What the model is told of a call.
#[derive(Default)]
pub(crate) struct Outcome {
    pub text: String,
    pub images: Vec<Part>,
}

pub(crate) struct Mishap {
    pub text: String,
    /// Another attempt may well work.
    pub passing: bool,
}

pub fn own_tools() -> &'static [Tool] {
    static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| {
        let listed: Vec<Value> =
            serde_json::from_str(include_str!("own.json")).expect("valid JSON");
        let tool = |it: &Value| {
            let own = Own::deserialize(&it["name"]).expect("a tool of ours");
            // What a sub-agent does is judged call by call.
            let reads = !matches!(own, Own::EditFile | Own::WriteFile | Own::RunCommand);
            Tool {
                name: it["name"].as_str().unwrap_or_default().to_owned(),
                description: it["description"].as_str().unwrap_or_default().to_owned(),
                effect: reads.then_some(Effect::Reads),
                repeatable: reads,
                schema: json!({ "type": "object", "properties": it["properties"], "required": it["required"] }),
                action: Action::Own(own),
            }
        };
        listed.iter().map(tool).collect()
    });
    &TOOLS
}

impl Tool {
    pub fn server(&self) -> Option<&str> {
        match &self.action {
            Action::Own(_) => None,
            Action::Remote(server) => Some(server),
        }
    }

    pub fn full_name(&self) -> String {
        self.server().map_or(self.name.clone(), |server| format!("{server}/{}", self.name))
    }

    /// `name` is `TOOL` or `SERVER/TOOL`, as someone typed it.
    pub fn is_named(&self, name: &str) -> bool {
        let parts: Vec<_> = name.split('/').map(str::trim).collect();
        let name = parts.join("/").to_lowercase();
        name == self.name.to_lowercase() || name == self.full_name().to_lowercase()
    }

    pub(crate) fn only_reads(&self) -> bool {
        matches!(self.effect, Some(Effect::Reads | Effect::ReadsAnywhere))
    }
}

impl<Text: Into<String>> From<Text> for Outcome {
    fn from(text: Text) -> Self {
        Self { text: text.into(), images: Vec::new() }
    }
}

impl From<String> for Mishap {
    fn from(text: String) -> Self {
        Self { text, passing: false }
    }
}

/// Its start and its end, in about `bytes`.
pub(crate) fn clipped(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    let head = text.floor_char_boundary(bytes / 3);
    let tail = text.ceil_char_boundary(text.len() - (bytes - bytes / 3));
    format!("{}\n[{} bytes left out]\n{}", &text[..head], tail - head, &text[tail..])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn clipping_keeps_both_ends_and_counts_the_rest(text in "[a设😀]{0,40}", bytes in 0..120usize) {
            let clipped = clipped(&text, bytes);
            match clipped.split('\n').collect::<Vec<_>>()[..] {
                [whole] => prop_assert!(whole == text && text.len() <= bytes),
                [head, note, tail] => {
                    prop_assert!(text.starts_with(head) && text.ends_with(tail));
                    prop_assert!(head.len() + tail.len() <= bytes);
                    prop_assert_eq!(note, format!("[{} bytes left out]", text.len() - head.len() - tail.len()));
                }
                _ => prop_assert!(false, "{clipped}"),
            }
        }
    }
}
