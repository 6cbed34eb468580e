//! A turn's plan: one entry, which the agent keeps up to date.

use serde::Deserialize;
use serde_json::Value;
use sightline_model::{Entry, PlanItem};

use crate::task::Thread;

impl Thread {
    /// With its position.
    pub(crate) fn plan(&self) -> Option<(u32, &[PlanItem])> {
        self.transcript.this_turn().find_map(|(position, entry)| match entry {
            Entry::Plan { items } => Some((position, items.as_slice())),
            _ => None,
        })
    }

    /// `listed` is a plan's entries, or the `todos` of a tool call, which is how some agents say it.
    pub(crate) fn note_plan(&mut self, listed: &Value) {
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
