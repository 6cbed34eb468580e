//! What the user is told, without being stopped, about tabs that were closed and data that was damaged.

use std::collections::HashSet;

use serde::Serialize;
use sightline_model::{Error, Problem, Project, ThreadId, ThreadSummary};
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Warning {
    pub id: u32,
    pub problem: Problem,
    /// The threads whose tabs it closed. They share a warning, so that one click reopens them all.
    pub threads: Vec<ThreadSummary>,
    /// The project whose folder wasn't there.
    pub missing: Option<Project>,
}

#[derive(Default)]
pub struct Warnings {
    shown: Vec<Warning>,
    /// Each tab and reason that has been warned of in this run.
    told: HashSet<(Option<ThreadId>, String)>,
    last_id: u32,
}

impl Warnings {
    pub fn shown(&self) -> &[Warning] {
        &self.shown
    }

    /// For what can happen more than once in a run. It takes the place of an earlier one like it.
    pub fn add_again(&mut self, error: Error) {
        self.withdraw(&Problem::from(error.clone()).code);
        self.add(error, None);
    }

    /// What the warning with this code said is no longer true.
    pub fn withdraw(&mut self, code: &str) {
        self.told.remove(&(None, code.to_owned()));
        self.shown.retain(|it| it.problem.code != code);
    }

    pub fn add(&mut self, error: Error, thread: Option<ThreadSummary>) {
        let unavailable = matches!(error, Error::ProjectUnavailable { .. });
        let problem = Problem::from(error);
        if !self.told.insert((thread.as_ref().map(|it| it.id.clone()), problem.code.clone())) {
            return;
        }
        if let Some(same) = self.shown.iter_mut().find(|it| it.problem == problem) {
            return same.threads.extend(thread);
        }
        self.last_id += 1;
        let missing = thread.as_ref().filter(|_| unavailable).map(|it| it.project.clone());
        let threads = thread.into_iter().collect();
        self.shown.push(Warning { id: self.last_id, problem, threads, missing });
    }

    pub fn remove(&mut self, id: u32) {
        self.shown.retain(|it| it.id != id);
    }

    /// The thread has its tab again, or is put away.
    pub fn settle(&mut self, thread: &ThreadId) {
        self.shown.retain_mut(|warning| {
            let settled = warning.threads.extract_if(.., |it| it.id == *thread).count();
            settled == 0 || !warning.threads.is_empty()
        });
    }
}
