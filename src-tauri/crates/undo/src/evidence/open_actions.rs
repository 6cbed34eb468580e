//! The write actions that are under way, or have ended and aren't stored yet.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use sightline_model::{OsPath, Result};
use sightline_support::locked;

use crate::clock::LogicalClock;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::{StoredReplacement, WriteAction, WriteActionKind};
use crate::storage::{evidence, records};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ActionKey(i64);

pub struct OpenActions {
    store: Arc<BlobStore>,
    clock: Arc<LogicalClock>,
    actions: Mutex<HashMap<ActionKey, WriteAction>>,
}

impl OpenActions {
    pub fn new(store: &Arc<BlobStore>, clock: &Arc<LogicalClock>) -> Self {
        Self { store: store.clone(), clock: clock.clone(), actions: Mutex::default() }
    }

    /// Adds an action that has been under way since `start_tick`.
    pub fn open(&self, start_tick: i64, kind: WriteActionKind) -> ActionKey {
        let key = ActionKey(self.clock.tick());
        locked(&self.actions).insert(key, WriteAction { ticks: start_tick..i64::MAX, kind });
        key
    }

    /// Notes that the action has ended. The action stays here until `persist` or `discard`.
    pub fn end(&self, key: ActionKey) {
        if let Some(action) = locked(&self.actions).get_mut(&key) {
            action.ticks.end = self.clock.tick();
        }
    }

    /// Sets when a command ended, in milliseconds since 1970.
    pub fn set_command_end(&self, key: ActionKey, end: i64) {
        if let Some(WriteAction { kind: WriteActionKind::Command { wall_time, .. }, .. }) =
            locked(&self.actions).get_mut(&key)
        {
            wall_time.end = end;
        }
    }

    pub fn set_edited_paths(&self, key: ActionKey, edited: &[PathBuf]) {
        if let Some(WriteAction { kind: WriteActionKind::Edit { paths, .. }, .. }) =
            locked(&self.actions).get_mut(&key)
        {
            *paths = edited.iter().cloned().map(OsPath).collect();
        }
    }

    pub fn set_replacements(&self, key: ActionKey, reported: Vec<StoredReplacement>) {
        if let Some(WriteAction { kind: WriteActionKind::Edit { replacements, .. }, .. }) =
            locked(&self.actions).get_mut(&key)
        {
            *replacements = reported;
        }
    }

    /// Stores an action that has ended, if an open record may need it, and then removes it here.
    pub fn persist(&self, key: ActionKey) -> Result<()> {
        let action = locked(&self.actions).get(&key).cloned();
        let stored = self.store.transaction(|db| match action {
            Some(action) if !records::open_records(db)?.is_empty() => {
                evidence::add_action(db, &action)
            }
            _ => Ok(()),
        });
        self.discard(key);
        stored
    }

    pub fn discard(&self, key: ActionKey) {
        locked(&self.actions).remove(&key);
    }

    pub fn all(&self) -> Vec<WriteAction> {
        locked(&self.actions).values().cloned().collect()
    }
}
