//! The diffs that one client opened last, kept so that their rows and hunks stay as the user sees them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use sightline_diff::Diff;
use sightline_model::{Error, Result};
use sightline_support::locked;

const CAPACITY: usize = 4;

/// Diffs with their ids, the most recently opened first.
#[derive(Default)]
pub(crate) struct DiffCache(Mutex<VecDeque<(String, Arc<Diff>)>>);

impl DiffCache {
    pub fn get(&self, id: &str) -> Result<Arc<Diff>> {
        let diffs = locked(&self.0);
        let (_, diff) = diffs.iter().find(|(known, _)| known == id).ok_or(Error::DiffGone)?;
        Ok(diff.clone())
    }

    /// Adds a diff. If the cache has one with the same id, that one stays and is returned.
    pub fn insert(&self, id: &str, diff: Diff) -> Arc<Diff> {
        let diff = self.get(id).unwrap_or_else(|_| Arc::new(diff));
        let mut diffs = locked(&self.0);
        diffs.retain(|(known, _)| known != id);
        diffs.push_front((id.to_owned(), diff.clone()));
        diffs.truncate(CAPACITY);
        diff
    }
}
