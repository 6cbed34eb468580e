//! What is stored about a thread, split into the parts that own it. No part does any I/O.

pub mod composer;
pub mod options;
pub mod queue;
pub mod session;
pub mod transcript;
pub mod updates;

use std::path::Path;

use sightline_model::{
    Activity, Drafts, Project, ThreadId, ThreadKind, ThreadRecord, ThreadSubject, TranscriptPage,
};

use self::composer::Composer;
use self::options::AgentOptions;
use self::queue::Queue;
use self::session::SessionState;
use self::transcript::Transcript;
use crate::view::types::Change;

pub(crate) struct ThreadData {
    pub header: Header,
    pub composer: Composer,
    pub queue: Queue,
    pub options: AgentOptions,
    pub session: SessionState,
    pub transcript: Transcript,
}

/// What names a thread and shows on its tab.
pub(crate) struct Header {
    pub id: ThreadId,
    pub project: Project,
    /// The thread whose sub-agent this is.
    pub parent: Option<ThreadId>,
    pub place: ThreadKind,
    pub title: Option<String>,
    pub activity: Activity,
    pub unread: bool,
    pub subject: ThreadSubject,
}

impl Header {
    pub fn root(&self) -> &Path {
        self.project.root()
    }
}

impl ThreadData {
    /// `last_turn` is the end of the stored transcript.
    pub fn new(record: &ThreadRecord, last_turn: TranscriptPage) -> Self {
        Self {
            header: Header {
                id: record.id.clone(),
                project: record.project.clone(),
                parent: record.parent.clone(),
                place: record.place,
                title: record.title.clone(),
                activity: record.activity,
                unread: record.unread,
                subject: record.subject.clone(),
            },
            composer: Composer::from_record(record),
            queue: Queue::from_record(record),
            options: AgentOptions::new(record.agent.clone()),
            session: SessionState::from_record(record),
            transcript: if record.parent.is_some() {
                Transcript::of_subagent(last_turn)
            } else {
                Transcript::new(last_turn)
            },
        }
    }

    /// Puts the parts together as the thread's row.
    pub fn to_record(&self) -> ThreadRecord {
        let header = &self.header;
        ThreadRecord {
            id: header.id.clone(),
            project: header.project.clone(),
            parent: header.parent.clone(),
            place: header.place,
            title: header.title.clone(),
            activity: header.activity,
            unread: header.unread,
            subject: header.subject.clone(),
            agent: self.options.stored().clone(),
            session: self.session.stored().cloned(),
            in_terminal_since: self.session.in_terminal_since(),
            notes: self.session.notes().to_vec(),
            draft: self.composer.draft().to_owned(),
            chips: self.composer.chips().clone(),
            attachments: self.composer.attachments().to_vec(),
            comments: self.composer.comments().to_vec(),
            queue: self.queue.messages().to_vec(),
            drafts: Drafts {
                queued: self.queue.edits().clone(),
                rewordings: self.composer.rewordings().clone(),
                cards: self.composer.card_drafts().clone(),
                returned: self.composer.returned().cloned(),
            },
        }
    }

    /// Takes the changes outside the transcript and the state that clients have yet to get.
    pub fn take_other_changes(&mut self) -> Vec<Change> {
        let mut changes = self.composer.take_changes();
        changes.extend(self.options.take_change());
        changes
    }
}
