//! A transcript as Markdown.

use serde_json::json;
use sightline_locale::Language;
use sightline_model::{Entry, ToolCall, UserMessage};

use crate::export::entry_text::{notice_message, plan_markdown, question_text};
use crate::export::self_contained::self_contained;
use crate::export::text::{escaped, fenced, printable};

/// The blocks of the transcript, with a heading wherever the user or the agent begins to speak.
pub(super) fn blocks(entries: &[Entry], agent: &str, language: Language) -> Vec<String> {
    let mut blocks = Vec::new();
    let mut follows_user = true;
    for entry in entries {
        let Some(block) = entry_markdown(entry, language) else { continue };
        let is_user = matches!(entry, Entry::User(_));
        if follows_user && !is_user {
            blocks.push(format!("## {}", escaped(agent)));
        }
        follows_user = is_user;
        blocks.push(block);
    }
    blocks
}

/// The entry's block, or `None` for an entry that is left out.
fn entry_markdown(entry: &Entry, language: Language) -> Option<String> {
    Some(match entry {
        Entry::User(sent) => user_markdown(sent, language),
        Entry::Reply { text } => self_contained(&printable(text)),
        Entry::Thought { text } => {
            format!("*{}*\n\n{}", language.translate("export-thought", &[]), quoted(text))
        }
        Entry::Tool { call } => tool_markdown(call, language),
        Entry::Subagent { thread, title, .. } => {
            language.translate("export-subagent", &[("title", &escaped(title)), ("id", &thread.0)])
        }
        Entry::Failure { error, .. } => quoted(&language.translate_error(&error.code, &error.args)),
        Entry::Plan { items } => plan_markdown(items),
        Entry::Question { question } => quoted(&question_text(question)),
        Entry::Notice { notice } => {
            format!("*{}*", language.translate(notice_message(*notice)?, &[]))
        }
        Entry::Changes(_) | Entry::Warning { .. } | Entry::Unknown { .. } => return None,
    })
}

fn user_markdown(sent: &UserMessage, language: Language) -> String {
    let files = sent.context_files.iter().map(|it| &it.path);
    let names = files.chain(sent.attachments.iter().map(|it| &it.name));
    let list: String = names.map(|name| format!("\n- {}", escaped(name))).collect();
    let text = format!(
        "## {}\n\n{}\n{list}",
        language.translate("export-user", &[]),
        fenced("text", &sent.text)
    );
    text.trim_end().to_owned()
}

fn tool_markdown(call: &ToolCall, language: Language) -> String {
    let state = json!(call.state);
    let state = state.as_str().unwrap_or_default();
    let mut parts = vec![
        language.translate("export-tool", &[("title", &escaped(&call.title)), ("state", state)]),
    ];
    parts.extend(call.command.iter().map(|command| fenced("sh", command)));
    parts.extend(
        call.diffs.iter().map(|diff| fenced("diff", &format!("+++ {}\n{}", diff.path, diff.hunks))),
    );
    if !call.output.is_empty() {
        parts.push(fenced("text", &call.output));
    }
    parts.join("\n\n")
}

fn quoted(text: &str) -> String {
    let text = self_contained(&printable(text));
    text.lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n")
}
