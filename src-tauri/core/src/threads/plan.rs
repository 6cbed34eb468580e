//! A turn's plan: one entry, which the agent keeps up to date.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::Entry;
use super::task::Thread;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PlanItem {
    pub content: String,
    pub status: PlanStatus,
}

/// Spelled as in ACP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PlanStatus {
    Pending,
    InProgress,
    Completed,
}

impl Thread {
    /// With its position.
    pub(super) fn plan(&self) -> Option<(u32, &[PlanItem])> {
        self.transcript.this_turn().find_map(|(position, entry)| match entry {
            Entry::Plan { items } => Some((position, items.as_slice())),
            _ => None,
        })
    }

    /// `listed` is a plan's entries, or the `todos` of a tool call, which is how some agents say it.
    pub(super) fn note_plan(&mut self, listed: &Value) {
        let Some(listed) = listed.as_array() else { return };
        let mut items: Vec<_> =
            listed.iter().filter_map(|it| PlanItem::deserialize(it).ok()).collect();
        // The thread's state shows these too, without the transcript's masking.
        for item in &mut items {
            item.content = sightline_mask::mask(&item.content).into_owned();
        }
        let position = self.plan().map(|(position, _)| position);
        if position.is_some() || !items.is_empty() {
            self.transcript.put(position, Entry::Plan { items });
        }
    }
}
