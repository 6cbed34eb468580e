//! A thread in short, as the first message to another agent. No model writes it: it is the first
//! and the latest exchanges, the files that were edited and the plan.

use sightline_locale::say;
use sightline_model::{Accepts, Entry, PlanStatus, Result, ToolState};
use sightline_store as store;

use crate::task::Thread;

const LATEST_EXCHANGES: usize = 5;
const PASSAGE_CHARACTERS: usize = 1500;
const MAX_FILES: usize = 100;

impl Thread {
    pub(crate) async fn summary(&mut self) -> Result<String> {
        self.save().await?;
        let id = self.record.id.clone();
        let read = move |db: &_| store::entries::page(db, &id, u32::MAX, u32::MAX);
        let (entries, agent) = (self.services.store.run(read).await?.entries, &self.record.agent);
        let name = agent.accepts.as_ref().map(Accepts::agent).or(agent.id.as_deref());
        Ok(summary(name.unwrap_or_default(), &entries))
    }
}

fn summary(agent: &str, entries: &[Entry]) -> String {
    let (mut exchanges, mut files, mut plan) = (Vec::new(), Vec::new(), &[][..]);
    for entry in entries {
        match (entry, exchanges.last_mut()) {
            (Entry::User(sent), _) => exchanges.push((sent.text.as_str(), "")),
            (Entry::Reply { text }, Some((_, reply))) => *reply = text,
            (Entry::Tool { call }, _) if call.state == ToolState::Done => {
                for path in call.diffs.iter().map(|diff| &diff.path) {
                    files.extend(Some(path).filter(|path| !files.contains(path)));
                }
            }
            (Entry::Plan { items }, _) => plan = items,
            _ => {}
        }
    }

    let named = [("agent", agent)];
    let mut parts = vec![say("summary-opening", &named)];
    let left_out = exchanges.len().saturating_sub(1 + LATEST_EXCHANGES);
    for (number, (asked, reply)) in exchanges.into_iter().enumerate() {
        if number == 0 || number > left_out {
            parts.push(format!("{}\n{}", say("summary-asked", &[]), passage(asked)));
            if !reply.is_empty() {
                parts.push(format!("{}\n{}", say("summary-replied", &named), passage(reply)));
            }
        } else if number == 1 {
            parts.push(say("summary-left-out", &[("count", &left_out.to_string())]));
        }
    }
    let steps = plan.iter().map(|item| {
        format!(
            "[{}] {}",
            if item.status == PlanStatus::Completed { 'x' } else { ' ' },
            item.content
        )
    });
    parts.extend(list("summary-files", files.into_iter().take(MAX_FILES).cloned()));
    parts.extend(list("summary-plan", steps));
    parts.push(say("summary-closing", &[]));
    parts.join("\n\n")
}

/// Quoted, so that nothing in it reads as the user's own words.
fn passage(text: &str) -> String {
    let text = sightline_mask::mask(text.trim());
    let start: String = text.chars().take(PASSAGE_CHARACTERS).collect();
    let lines: Vec<_> = start.lines().map(|line| format!("> {line}")).collect();
    lines.join("\n") + if start.len() < text.len() { "…" } else { "" }
}

fn list(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let lines: String =
        items.map(|item| format!("\n- {}", item.replace(char::is_control, " "))).collect();
    (!lines.is_empty()).then(|| say(heading, &[]) + &lines)
}
