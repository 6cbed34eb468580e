//! The warnings about closed tabs and damaged data, which every client shows until one dismisses them.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use sightline_model::{Error, ErrorInfo, ThreadId, ThreadSummary};
use sightline_protocol::{Event, Warning};
use sightline_support::locked;

use crate::clients::Clients;

/// The list of warnings. Every method that changes the list tells the clients.
pub(crate) struct Warnings {
    list: Mutex<WarningList>,
    clients: Arc<Clients>,
}

#[derive(Default)]
struct WarningList {
    shown: Vec<Warning>,
    /// Each thread and error code that has had a warning in this run, and so gets no second one.
    reported: HashSet<(Option<ThreadId>, String)>,
    last_id: u32,
}

impl Warnings {
    pub fn new(clients: Arc<Clients>) -> Self {
        Self { list: Mutex::default(), clients }
    }

    pub fn shown(&self) -> Vec<Warning> {
        locked(&self.list).shown.clone()
    }

    /// Adds a warning, with the thread whose tab the error has closed, if there is one.
    pub fn add(&self, error: Error, thread: Option<ThreadSummary>) {
        self.change(|list| list.add(error, thread));
    }

    /// Adds a warning that can recur in one run, in place of an earlier one with the same code.
    pub fn replace(&self, error: Error) {
        self.change(|list| {
            list.withdraw(&ErrorInfo::from(error.clone()).code);
            list.add(error, None);
        });
    }

    /// Removes the warnings with this error code, because their cause has gone.
    pub fn withdraw(&self, code: &str) {
        self.change(|list| list.withdraw(code));
    }

    pub fn dismiss(&self, id: u32) {
        self.change(|list| list.shown.retain(|warning| warning.id != id));
    }

    /// Takes a thread out of the warnings, because it has its tab again or was archived or deleted.
    pub fn remove_thread(&self, thread: &ThreadId) {
        let mut changed = false;
        locked(&self.list).shown.retain_mut(|warning| {
            let removed = warning.threads.extract_if(.., |other| other.id == *thread).count();
            changed |= removed > 0;
            removed == 0 || !warning.threads.is_empty()
        });
        if changed {
            self.clients.broadcast(&Event::Workspace);
        }
    }

    fn change(&self, change: impl FnOnce(&mut WarningList)) {
        change(&mut locked(&self.list));
        self.clients.broadcast(&Event::Workspace);
    }
}

impl WarningList {
    fn add(&mut self, error: Error, thread: Option<ThreadSummary>) {
        let is_folder_missing = matches!(error, Error::ProjectUnavailable { .. });
        let error = ErrorInfo::from(error);
        let thread_id = thread.as_ref().map(|thread| thread.id.clone());
        if !self.reported.insert((thread_id, error.code.clone())) {
            return;
        }
        if let Some(same) = self.shown.iter_mut().find(|warning| warning.error == error) {
            same.threads.extend(thread);
            return;
        }
        self.last_id += 1;
        let missing =
            thread.as_ref().filter(|_| is_folder_missing).map(|thread| thread.project.clone());
        let threads = thread.into_iter().collect();
        self.shown.push(Warning { id: self.last_id, error, threads, missing });
    }

    fn withdraw(&mut self, code: &str) {
        self.reported.remove(&(None, code.to_owned()));
        self.shown.retain(|warning| warning.error.code != code);
    }
}
