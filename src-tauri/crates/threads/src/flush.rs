//! Saves a thread's changes to the database, and publishes them to clients.
//!
//! Flushing changes nothing in the thread: it starts no turn and ends none.

use std::sync::Arc;
use std::time::Duration;

use futures::future::OptionFuture;
use sightline_model::{Result, ThreadId, ThreadRecord, TranscriptPage};
use sightline_store as store;
use tokio::sync::OwnedMutexGuard;
use tokio::time::{Instant, sleep_until};

use crate::data::ThreadData;
use crate::observer::ThreadEvent;
use crate::services::ThreadServices;
use crate::view::types::{Change, ThreadState};

/// Streamed output is gathered for this long before clients get it.
const PUBLISH_DELAY: Duration = Duration::from_millis(16);
/// Streamed output is gathered for this long before it is saved.
const SAVE_DELAY: Duration = Duration::from_millis(250);
/// A reply is saved whole, so each further part of this size makes it wait one more `SAVE_DELAY`.
const BYTES_PER_SAVE_DELAY: usize = 256 << 10;
const MAX_SAVE_DELAYS: usize = 20;
/// The time between attempts to save on a full disk.
const RETRY_DELAY: Duration = Duration::from_secs(2);

/// The number of a thread's last change. An actor holds this lock for as long as it runs, so a
/// thread has one actor at a time, and the next one continues the numbers.
pub(crate) type Sequence = OwnedMutexGuard<u32>;

pub(crate) struct Flush {
    services: Arc<ThreadServices>,
    seq: Sequence,
    saved: ThreadRecord,
    published: Option<ThreadState>,
    /// When clients last got a change to the transcript. Output after a pause is published at once.
    published_at: Instant,
    publish_due: Option<Instant>,
    save_due: Option<Instant>,
    is_failing: bool,
}

/// How soon clients need to see what an event has changed.
pub(crate) enum Urgency {
    PublishNow,
    /// The event may be one of many, such as a chunk of a reply.
    CanWait,
}

pub(crate) enum Due {
    Save,
    Publish,
}

impl Flush {
    pub fn new(services: Arc<ThreadServices>, seq: Sequence, saved: ThreadRecord) -> Self {
        Self {
            services,
            seq,
            saved,
            published: None,
            published_at: Instant::now(),
            publish_due: None,
            save_due: None,
            is_failing: false,
        }
    }

    pub fn seq(&self) -> u32 {
        *self.seq
    }

    pub fn into_sequence(self) -> Sequence {
        self.seq
    }

    /// Whether the last attempt to save failed.
    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Whether anything outside the transcript is unsaved. Only the transcript may wait.
    pub fn must_save_now(&self, data: &ThreadData) -> bool {
        data.to_record() != self.saved
    }

    /// Sets the timer for publishing, and for saving if anything is unsaved, unless they run already.
    pub fn schedule(&mut self, data: &ThreadData) {
        self.publish_due.get_or_insert(self.published_at + PUBLISH_DELAY);
        if !data.transcript.has_unsaved() {
            return;
        }
        let streamed = data.transcript.last_reply().map_or(0, str::len);
        let delays = (1 + streamed / BYTES_PER_SAVE_DELAY).min(MAX_SAVE_DELAYS);
        self.save_due.get_or_insert(Instant::now() + SAVE_DELAY * delays as u32);
    }

    /// Waits for the next timer, and for ever if none runs.
    pub async fn due(&self) -> Due {
        tokio::select! {
            biased;
            Some(()) = OptionFuture::from(self.save_due.map(sleep_until)) => Due::Save,
            Some(()) = OptionFuture::from(self.publish_due.map(sleep_until)) => Due::Publish,
            else => std::future::pending().await,
        }
    }

    /// Writes the thread's row, its entries and its turns in one transaction. After an error, a
    /// timer is set for another attempt.
    pub async fn save(&mut self, data: &mut ThreadData) -> Result<()> {
        self.save_due = None;
        let record = data.to_record();
        let entries = data.transcript.unsaved_entries();
        let turns = data.transcript.unsaved_turns().to_vec();
        if record == self.saved && entries.is_empty() && turns.is_empty() {
            self.is_failing = false;
            return Ok(());
        }
        let length = data.transcript.len();
        let discarded = data.composer.discarded().to_vec();
        let summary_changes = summaries_differ(&record, &self.saved);
        let cards_change = entries.iter().any(|(_, entry)| entry.card_state().is_some());
        let write = move |db: &_| {
            store::threads::save(db, &record)?;
            if summary_changes {
                store::tabs::refresh(db, &record.id)?;
            }
            store::entries::truncate(db, &record.id, length)?;
            for (position, entry) in &entries {
                store::entries::put(db, &record.id, *position, entry)?;
            }
            for turn in &turns {
                store::turns::write(db, &record.id, turn)?;
            }
            for id in &discarded {
                store::attachments::delete(db, id)?;
            }
            if !entries.is_empty() {
                store::threads::touch(db, &record.id)?;
            }
            if summary_changes && !record.activity.is_busy() {
                store::search::index(db)?;
            }
            Ok(record)
        };
        let written = self.services.store.run(write).await;
        self.is_failing = written.is_err();
        if self.is_failing {
            self.save_due = Some(Instant::now() + RETRY_DELAY);
        }

        self.saved = written?;
        data.transcript.mark_saved();
        data.composer.mark_saved();
        if summary_changes {
            self.services.observer.emit(ThreadEvent::SummaryChanged);
        }
        if cards_change {
            self.services.observer.emit(ThreadEvent::CardsChanged);
        }
        Ok(())
    }

    /// Publishes every change, and then `state` if clients have another.
    pub fn publish(&mut self, data: &mut ThreadData, state: ThreadState) {
        self.publish_due = None;
        self.publish_changes(data);
        if self.published.as_ref() != Some(&state) {
            self.published = Some(state.clone());
            self.emit(&data.header.id, Change::State { state: Box::new(state) });
        }
    }

    /// Publishes every change but the state's.
    pub fn publish_changes(&mut self, data: &mut ThreadData) {
        let mut changes = data.transcript.take_changes();
        if !changes.is_empty() {
            self.published_at = Instant::now();
        }
        changes.append(&mut data.take_other_changes());
        for change in changes {
            self.emit(&data.header.id, change);
        }
    }

    fn emit(&mut self, thread: &ThreadId, change: Change) {
        *self.seq += 1;
        let event = ThreadEvent::Changed { thread: thread.clone(), seq: *self.seq, change };
        self.services.observer.emit(event);
    }

    /// Reads the last `count` entries before position `end`. While saving fails, the database
    /// lacks the latest entries, so those come from memory.
    pub async fn read_page(
        &self,
        data: &ThreadData,
        end: u32,
        count: u32,
    ) -> Result<TranscriptPage> {
        let mut latest = if self.is_failing {
            data.transcript.page_in_memory(end, count)
        } else {
            TranscriptPage { start: end, entries: Vec::new() }
        };
        let id = data.header.id.clone();
        let stored_end = latest.start;
        let missing = count - latest.entries.len() as u32;
        let read = move |db: &_| store::entries::page(db, &id, stored_end, missing);
        let mut page = self.services.store.run(read).await?;
        if page.entries.is_empty() && !latest.entries.is_empty() {
            return Ok(latest);
        }
        page.entries.append(&mut latest.entries);
        Ok(page)
    }
}

/// Whether the thread's tab, or its line in a list, shows the two records differently.
fn summaries_differ(one: &ThreadRecord, other: &ThreadRecord) -> bool {
    one.title != other.title
        || one.activity != other.activity
        || one.agent.id != other.agent.id
        || one.place != other.place
        || one.unread != other.unread
        || one.subject.production != other.subject.production
}
