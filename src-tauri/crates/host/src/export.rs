//! Threads as text, for `sightline threads`, `sightline export` and the Export menu item.

pub mod contained;

use rusqlite::Connection;
use serde::Serialize;
use serde_json::{Value, json};
use sightline_files::DataFolder;
use sightline_locale::say;
use sightline_model::{
    Entry, Error, Notice, Place, PlanItem, PlanStatus, Question, Result, Sent, ThreadId,
    ThreadSummary, ToolCall,
};
use sightline_store::{self as store, entries};

use crate::export::contained::contained;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// A line a thread, or one thread as Markdown.
    Text,
    Json,
}

#[derive(Serialize)]
struct Exported {
    id: String,
    agent: String,
    title: String,
    project: String,
    updated: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<Vec<Value>>,
}

/// Newest first, with archived threads and without sub-agents. It works beside a running app.
pub fn list(data: &DataFolder, format: Format) -> Result<String> {
    let read = |db: &_| {
        let own = sightline_store::threads::all(db)?.into_iter().filter(|it| it.parent.is_none());
        own.map(|thread| Exported::new(db, thread)).collect::<Result<Vec<_>>>()
    };
    let threads = store::read(data, read)?.unwrap_or_default();
    let line = |it: &Exported| {
        [&it.id, &it.agent, &it.title, &it.project, &it.updated].map(|it| one_line(it)).join("\t")
    };
    Ok(match format {
        Format::Text => threads.iter().map(|it| line(it) + "\n").collect(),
        Format::Json => format!("{:#}\n", json!(threads)),
    })
}

pub fn by_id(data: &DataFolder, id: &str, format: Format) -> Result<String> {
    let thread = ThreadId::typed(id);
    match store::read(data, |db| render(db, &thread, format)) {
        Ok(Some((_, text))) => Ok(text),
        Ok(None) | Err(Error::ThreadMissing) => Err(Error::ThreadUnknown { id: id.to_owned() }),
        Err(error) => Err(error),
    }
}

/// A name for its file, and the text.
pub(crate) fn render(db: &Connection, id: &ThreadId, format: Format) -> Result<(String, String)> {
    let mut thread = Exported::new(db, sightline_store::threads::summary(db, id)?)?;
    let mut entries = entries::page(db, id, u32::MAX, u32::MAX)?.entries;
    // Earlier versions stored secrets.
    entries.iter_mut().for_each(Entry::mask);
    let name = thread.title.chars().map(|c| if c.is_alphanumeric() { c } else { ' ' }).take(50);
    let name = format!("sightline {}", name.collect::<String>());
    let name = name.split_whitespace().collect::<Vec<_>>().join("-");
    Ok(match format {
        Format::Text => (name + ".md", thread.markdown(&entries)),
        Format::Json => {
            thread.messages = Some(messages(&entries));
            (name + ".json", format!("{:#}\n", json!(thread)))
        }
    })
}

impl Exported {
    fn new(db: &Connection, thread: ThreadSummary) -> Result<Self> {
        let sql = "SELECT strftime('%Y-%m-%dT%H:%M:%fZ', ?1 / 1000.0, 'unixepoch')";
        let unnamed = if thread.place == Place::Shell { "shell" } else { "default" };
        Ok(Self {
            id: thread.id.0,
            agent: thread.agent.unwrap_or(unnamed.into()),
            title: thread.title.unwrap_or_else(|| say("chat-untitled", &[])),
            project: thread.project.root().display().to_string(),
            updated: db.prepare_cached(sql)?.query_row([thread.updated], |row| row.get(0))?,
            messages: None,
        })
    }

    fn markdown(&self, entries: &[Entry]) -> String {
        let facts = [&self.agent, &self.project, &self.updated].map(|it| escaped(it)).join(" · ");
        let mut parts = vec![format!("# {}", escaped(&self.title)), facts];
        let mut after_user = true;
        for entry in entries {
            let part = match entry {
                Entry::User(sent) => user_markdown(sent),
                Entry::Reply { text } => contained(&printable(text)),
                Entry::Thought { text } => {
                    format!("*{}*\n\n{}", say("export-thought", &[]), quoted(text))
                }
                Entry::Tool { call } => tool_markdown(call),
                Entry::Subagent { thread, title, .. } => {
                    say("export-subagent", &[("title", &escaped(title)), ("id", &thread.0)])
                }
                Entry::Failure { problem, .. } => quoted(&problem.to_string()),
                Entry::Plan { items } => plan_markdown(items),
                Entry::Question { question } => quoted(&question_text(question)),
                Entry::Notice { notice } => match notice_text(*notice) {
                    Some(text) => format!("*{text}*"),
                    None => continue,
                },
                Entry::Changes(_) | Entry::Warning { .. } | Entry::Unknown { .. } => continue,
            };
            let is_user = matches!(entry, Entry::User(_));
            if std::mem::replace(&mut after_user, is_user) && !is_user {
                parts.push(format!("## {}", escaped(&self.agent)));
            }
            parts.push(part);
        }
        printable(&parts.join("\n\n")) + "\n"
    }
}

/// An export may be printed to a terminal, which would obey an escape sequence.
fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c: char| c.is_control() && !"\n\t".contains(c), "\u{fffd}")
}

/// Words the notices without which a reader would take the conversation for whole.
fn notice_text(notice: Notice) -> Option<String> {
    let id = match notice {
        Notice::Stopped => "export-stopped",
        Notice::NoReply => "export-no-reply",
        Notice::TokenLimit => "export-token-limit",
        Notice::StepLimit => "export-step-limit",
        Notice::Declined => "export-declined",
        Notice::Forgotten => "export-forgotten",
        Notice::ContentNotShown => "export-content-left-out",
        Notice::TerminalUntold => "export-terminal-left-out",
        _ => return None,
    };
    Some(say(id, &[]))
}

/// A notice is no message, so it goes with the one before it.
fn messages(entries: &[Entry]) -> Vec<Value> {
    let mut messages: Vec<Value> = Vec::new();
    for entry in entries {
        match (entry, messages.last_mut().and_then(Value::as_object_mut)) {
            (Entry::Notice { notice }, Some(last)) if notice_text(*notice).is_some() => {
                if let Value::Array(notices) = last.entry("notices").or_insert(json!([])) {
                    notices.push(json!(notice));
                }
            }
            _ => messages.extend(message(entry)),
        }
    }
    messages
}

fn message(entry: &Entry) -> Option<Value> {
    Some(match entry {
        Entry::User(sent) => {
            let attachments =
                sent.attachments.iter().map(|it| json!({ "name": it.name, "size": it.size }));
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
        Entry::Failure { problem, .. } => json!({ "role": "error", "text": problem.to_string() }),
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

fn user_markdown(sent: &Sent) -> String {
    let files = sent.context_files.iter().map(|it| &it.path);
    let names = files.chain(sent.attachments.iter().map(|it| &it.name));
    let list: String = names.map(|name| format!("\n- {}", escaped(name))).collect();
    let text = format!("## {}\n\n{}\n{list}", say("export-user", &[]), fenced("text", &sent.text));
    text.trim_end().to_owned()
}

fn plan_markdown(items: &[PlanItem]) -> String {
    let line = |item: &PlanItem| {
        let mark = if item.status == PlanStatus::Completed { 'x' } else { ' ' };
        format!("- [{mark}] {}", escaped(&item.content))
    };
    items.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// With its answers.
fn question_text(question: &Question) -> String {
    let answered = question.fields.iter().filter_map(|field| {
        let name = |id: &String| {
            field.offered.iter().find(|it| it.id == *id).map_or(id, |it| &it.name).clone()
        };
        let names: Vec<_> = question.answers.get(&field.id)?.iter().map(name).collect();
        Some(format!("{} → {}", field.title, names.join(", ")).trim().to_owned())
    });
    let asked = [Some(&question.message), question.plan.as_ref(), question.address.as_ref()];
    let parts = asked.into_iter().flatten().cloned().chain(answered);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn tool_markdown(call: &ToolCall) -> String {
    let state = json!(call.state);
    let state = state.as_str().unwrap_or_default();
    let mut parts = vec![say("export-tool", &[("title", &escaped(&call.title)), ("state", state)])];
    parts.extend(call.command.iter().map(|command| fenced("sh", command)));
    parts.extend(
        call.diffs.iter().map(|it| fenced("diff", &format!("+++ {}\n{}", it.path, it.hunks))),
    );
    parts.extend((!call.output.is_empty()).then(|| fenced("text", &call.output)));
    parts.join("\n\n")
}

/// The fence is longer than any run of backticks inside, so the text stays text.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

fn quoted(text: &str) -> String {
    let text = contained(&printable(text));
    text.lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n")
}

fn escaped(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>#&~|".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(text).chars().flat_map(escape).collect()
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
