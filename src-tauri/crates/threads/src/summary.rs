//! Sums a thread up, as the first message to another agent. No model writes the summary: it is the
//! first and the latest exchanges, the files that were edited and the plan.

use sightline_locale::Language;
use sightline_model::{AcceptedAttachments, Entry, PlanItem, PlanStatus, Result, ToolState};
use sightline_store as store;

use crate::context::ThreadContext;

const LATEST_EXCHANGES: usize = 5;
const PASSAGE_CHARACTERS: usize = 1500;
const MAX_FILES: usize = 100;

/// Saves the thread, and sums up its whole stored transcript.
pub(crate) async fn summarise(cx: &mut ThreadContext, language: Language) -> Result<String> {
    cx.flush.save(&mut cx.data).await?;
    let id = cx.data.header.id.clone();
    let read = move |db: &_| store::entries::page(db, &id, u32::MAX, u32::MAX);
    let entries = cx.services.store.run(read).await?.entries;
    let agent = cx.data.options.stored();
    let name = agent.accepts.as_ref().map(AcceptedAttachments::agent).or(agent.id.as_deref());
    Ok(Outline::of(&entries).write(name.unwrap_or_default(), language))
}

#[derive(Default)]
struct Outline<'a> {
    /// Each message of the user's, with the last reply to it.
    exchanges: Vec<(&'a str, &'a str)>,
    edited_files: Vec<&'a String>,
    plan: &'a [PlanItem],
}

impl<'a> Outline<'a> {
    fn of(entries: &'a [Entry]) -> Self {
        let mut outline = Self::default();
        for entry in entries {
            match entry {
                Entry::User(sent) => outline.exchanges.push((&sent.text, "")),
                Entry::Reply { text } => {
                    if let Some((_, reply)) = outline.exchanges.last_mut() {
                        *reply = text;
                    }
                }
                Entry::Tool { call } if call.state == ToolState::Done => {
                    for diff in &call.diffs {
                        if !outline.edited_files.contains(&&diff.path) {
                            outline.edited_files.push(&diff.path);
                        }
                    }
                }
                Entry::Plan { items } => outline.plan = items,
                _ => {}
            }
        }
        outline
    }

    fn write(&self, agent: &str, language: Language) -> String {
        let say_with = |id: &str, args: &[(&str, &str)]| language.translate(id, args);
        let say = |id: &str| say_with(id, &[]);
        let say_of_agent = |id: &str| say_with(id, &[("agent", agent)]);
        let mut parts = vec![say_of_agent("summary-opening")];
        let left_out = self.exchanges.len().saturating_sub(1 + LATEST_EXCHANGES);
        for (number, (message, reply)) in self.exchanges.iter().enumerate() {
            if number == 0 || number > left_out {
                parts.push(format!("{}\n{}", say("summary-asked"), quote(message)));
                if !reply.is_empty() {
                    parts.push(format!("{}\n{}", say_of_agent("summary-replied"), quote(reply)));
                }
            } else if number == 1 {
                parts.push(say_with("summary-left-out", &[("count", &left_out.to_string())]));
            }
        }
        let files = self.edited_files.iter().take(MAX_FILES).map(|path| path.to_string());
        parts.extend(list(say("summary-files"), files));
        let steps = self.plan.iter().map(|item| {
            let tick = if item.status == PlanStatus::Completed { 'x' } else { ' ' };
            format!("[{tick}] {}", item.content)
        });
        parts.extend(list(say("summary-plan"), steps));
        parts.push(say("summary-closing"));
        parts.join("\n\n")
    }
}

/// Quotes the start of `text`, so that nothing in it reads as the user's own words.
fn quote(text: &str) -> String {
    let text = sightline_mask::mask(text.trim());
    let start: String = text.chars().take(PASSAGE_CHARACTERS).collect();
    let lines: Vec<_> = start.lines().map(|line| format!("> {line}")).collect();
    lines.join("\n") + if start.len() < text.len() { "…" } else { "" }
}

fn list(heading: String, items: impl Iterator<Item = String>) -> Option<String> {
    let lines: String =
        items.map(|item| format!("\n- {}", item.replace(char::is_control, " "))).collect();
    (!lines.is_empty()).then(|| heading + &lines)
}
