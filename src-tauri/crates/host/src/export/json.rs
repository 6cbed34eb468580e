//! A transcript as the `messages` of a JSON export.

use serde_json::{Value, json};
use sightline_locale::Language;
use sightline_model::Entry;

use crate::export::entry_text::{notice_message, plan_markdown, question_text};

/// Converts the entries. A notice is no message of its own, so it is listed in the one before it.
pub(super) fn messages(entries: &[Entry], language: Language) -> Vec<Value> {
    let mut messages: Vec<Value> = Vec::new();
    for entry in entries {
        match (entry, messages.last_mut().and_then(Value::as_object_mut)) {
            (Entry::Notice { notice }, Some(last)) if notice_message(*notice).is_some() => {
                if let Value::Array(notices) = last.entry("notices").or_insert(json!([])) {
                    notices.push(json!(notice));
                }
            }
            _ => messages.extend(message(entry, language)),
        }
    }
    messages
}

fn message(entry: &Entry, language: Language) -> Option<Value> {
    Some(match entry {
        Entry::User(sent) => {
            let attachments =
                sent.attachments.iter().map(|file| json!({ "name": file.name, "size": file.size }));
            json!({
                "role": "user",
                "text": sent.text,
                "context_files": sent.context_files,
                "attachments": attachments.collect::<Vec<_>>(),
            })
        }
        Entry::Reply { text } => json!({ "role": "assistant", "text": text }),
        Entry::Thought { text } => json!({ "role": "thought", "text": text }),
        Entry::Tool { call } => json!({
            "role": "tool",
            "text": call.command.as_ref().unwrap_or(&call.title),
            "state": call.state,
            "diffs": call.diffs,
            "output": call.output,
        }),
        Entry::Subagent { thread, title, .. } => {
            json!({ "role": "subagent", "text": title, "id": thread })
        }
        Entry::Failure { error, .. } => {
            json!({ "role": "error", "text": language.translate_error(&error.code, &error.args) })
        }
        Entry::Plan { items } => json!({ "role": "plan", "text": plan_markdown(items) }),
        Entry::Question { question } => {
            json!({ "role": "question", "text": question_text(question) })
        }
        Entry::Changes(_)
        | Entry::Notice { .. }
        | Entry::Warning { .. }
        | Entry::Unknown { .. } => return None,
    })
}
