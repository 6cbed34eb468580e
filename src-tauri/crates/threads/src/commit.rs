//! When a thread's changes are saved, and when they are shown.

use std::time::Duration;

use sightline_model::{Record, Result};
use sightline_store as store;
use tokio::sync::OwnedMutexGuard;
use tokio::time::Instant;

use crate::observer::ThreadEvent;
use crate::task::Thread;
use crate::view::{Change, ThreadState};

/// Streamed output is gathered for this long before the UI gets it, and the disk.
const SHOW_DELAY: Duration = Duration::from_millis(16);
const SAVE_DELAY: Duration = Duration::from_millis(250);
/// A reply is saved whole, so one that is this much longer waits that long again.
const BYTES_PER_SAVE_DELAY: usize = 256 << 10;
const MOST_SAVE_DELAYS: usize = 20;

/// Between attempts to save on a full disk.
const RETRY_DELAY: Duration = Duration::from_secs(2);

/// What the disk and the UI have so far.
pub(crate) struct Outlet {
    /// The number of the last change. It is held while the task runs, so a thread has one at a time.
    pub seq: OwnedMutexGuard<u32>,
    saved: Record,
    shown: Option<ThreadState>,
    /// When the transcript last changed on screen. What comes after a pause is shown at once.
    shown_at: Instant,
    pub show_at: Option<Instant>,
    pub save_at: Option<Instant>,
    /// So that a full disk is reported once, not four times a second.
    pub saving_fails: bool,
}

impl Outlet {
    pub fn new(seq: OwnedMutexGuard<u32>, saved: Record) -> Self {
        let shown_at = Instant::now();
        Self {
            seq,
            saved,
            shown: None,
            shown_at,
            show_at: None,
            save_at: None,
            saving_fails: false,
        }
    }
}

impl Thread {
    /// Saves, then shows. What couldn't be saved is still shown, and is tried again.
    /// The queue moves first, so that the chat is never seen at rest between two of its messages.
    pub async fn commit(&mut self) -> Result<()> {
        self.conclude().await;
        self.settle_drafts();
        let drained = self.drain().await;
        self.tell_of_activity();
        let saved = self.save().await;
        self.show();
        drained.and(saved)
    }

    /// Streamed text can wait a moment. Anything else can't.
    pub async fn commit_soon(&mut self) {
        if self.record == self.outlet.saved {
            self.outlet.show_at.get_or_insert(self.outlet.shown_at + SHOW_DELAY);
            let streamed = self.transcript.last_reply().map_or(0, str::len);
            let delays = (1 + streamed / BYTES_PER_SAVE_DELAY).min(MOST_SAVE_DELAYS);
            self.outlet.save_at.get_or_insert(Instant::now() + SAVE_DELAY * delays as u32);
        } else {
            self.commit_unasked().await;
        }
    }

    pub async fn commit_unasked(&mut self) {
        let reported = self.outlet.saving_fails;
        if let Err(error) = self.commit().await
            && !reported
        {
            tracing::error!(%error, "a thread was not saved");
            self.services.observer.emit(ThreadEvent::Failed(error.into()));
        }
    }

    pub async fn save(&mut self) -> Result<()> {
        self.outlet.save_at = None;
        let (record, entries) = (self.record.clone(), self.transcript.unsaved());
        if record == self.outlet.saved && entries.is_empty() {
            self.outlet.saving_fails = false;
            return Ok(());
        }
        let (length, discarded) = (self.transcript.len(), self.discarded.clone());
        let on_tab = |it: &Record| {
            (
                it.title.clone(),
                it.activity,
                it.agent.id.clone(),
                it.place,
                it.unread,
                it.subject.production,
            )
        };
        let tab_changes = on_tab(&record) != on_tab(&self.outlet.saved);
        let has_cards = entries.iter().any(|(_, entry)| entry.card().is_some());
        let write = move |db: &_| {
            store::threads::save(db, &record)?;
            if tab_changes {
                store::tabs::refresh(db, &record.id)?;
            }
            store::entries::truncate(db, &record.id, length)?;
            for (position, entry) in &entries {
                store::entries::put(db, &record.id, *position, entry)?;
            }
            for id in &discarded {
                store::attachments::delete(db, id)?;
            }
            if !entries.is_empty() {
                store::threads::touch(db, &record.id)?;
            }
            if tab_changes && !record.activity.is_busy() {
                store::search::index(db)?;
            }
            Ok(record)
        };
        let written = self.services.store.run(write).await;
        self.outlet.saving_fails = written.is_err();
        self.outlet.save_at = written.is_err().then(|| Instant::now() + RETRY_DELAY);

        self.outlet.saved = written?;
        self.transcript.mark_saved();
        self.discarded.clear();
        if tab_changes {
            self.services.observer.emit(ThreadEvent::SummaryChanged);
        }
        if has_cards {
            self.services.observer.emit(ThreadEvent::CardsChanged);
        }
        Ok(())
    }

    pub fn show(&mut self) {
        self.outlet.show_at = None;
        let mut changes = self.transcript.take_changes();
        if !changes.is_empty() {
            self.outlet.shown_at = Instant::now();
        }
        changes.append(&mut self.unshown);
        let state = self.state();
        if self.outlet.shown.as_ref() != Some(&state) {
            self.outlet.shown = Some(state.clone());
            changes.push(Change::State { state: Box::new(state) });
        }
        for change in changes {
            *self.outlet.seq += 1;
            self.services.observer.emit(ThreadEvent::Changed {
                thread: self.record.id.clone(),
                seq: *self.outlet.seq,
                change,
            });
        }
    }
}
