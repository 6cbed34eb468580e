//! Works out what the user is told before a deletion: which threads go, and what stays.

use std::collections::BTreeSet;

use rusqlite::Connection;
use sightline_acp::{Launcher, catalogue};
use sightline_locale::Language;
use sightline_model::{BUILT_IN_AGENT, Error, ProjectId, Result, ThreadId, ThreadSummary};
use sightline_protocol::DeletionPlan;
use sightline_store::{DeletedThread, deleted, sessions, worktrees};
use sightline_support::{blocking, within};

use crate::deletion::files;

/// How long the plan waits for an agent that hasn't yet said whether it can delete.
const AGENT_TIMEOUT_SECONDS: u32 = 15;

/// What the database says about the threads that are to be deleted.
pub(crate) struct DeletionFacts {
    language: Language,
    threads: Vec<ThreadId>,
    titles: Vec<String>,
    families: Vec<DeletedThread>,
    remarks: Vec<String>,
    /// Each agent that has a copy, and whether it can delete that, if this is known.
    agents: Vec<(Option<String>, Option<bool>)>,
}

impl DeletionFacts {
    pub fn read(db: &Connection, chosen: Vec<ThreadId>, language: Language) -> Result<Self> {
        let unfinished = deleted::threads(db)?;
        let mut summaries: Vec<ThreadSummary> = Vec::new();
        for id in &chosen {
            match sightline_store::threads::summary(db, id) {
                Ok(ThreadSummary { parent: Some(parent), .. }) if !chosen.contains(&parent) => {
                    return Err(Error::ThreadIsSubagent { id: id.0.clone(), parent: parent.0 });
                }
                Ok(thread) if thread.parent.is_some() || summaries.contains(&thread) => {}
                Ok(thread) => summaries.push(thread),
                // Asking again finishes a deletion that was cut short.
                Err(Error::ThreadMissing) if unfinished.iter().any(|it| it.id == *id) => {}
                Err(Error::ThreadMissing) => return Err(Error::ThreadUnknown { id: id.0.clone() }),
                Err(error) => return Err(error),
            }
        }
        let ids: Vec<_> = summaries.iter().map(|it| it.id.clone()).collect();

        let mut remarks = Vec::new();
        for project in summaries.iter().map(|it| it.project.id.0).collect::<BTreeSet<_>>() {
            let family = worktrees::family(db, ProjectId(project))?;
            if let Some(worktree) = family.iter().find(|it| it.project.id.0 == project) {
                let path = worktree.folder.0.to_string_lossy();
                remarks.push(language.translate(
                    "delete-worktree",
                    &[("path", &path), ("branch", &worktree.branch)],
                ));
            }
        }
        for id in deleted::continuations(db, &ids)? {
            let thread = sightline_store::threads::summary(db, &id)?;
            remarks.push(
                language
                    .translate("delete-continuation", &[("title", &title_of(&thread, language))]),
            );
        }
        let mut agents = Vec::new();
        for (agent, ids_known) in deleted::agents_of(db, &ids)? {
            let deletable = sessions::are_deletable(db, agent.as_deref())?;
            agents.push((agent, if ids_known { deletable } else { Some(false) }));
        }
        Ok(Self {
            language,
            titles: summaries.iter().map(|thread| title_of(thread, language)).collect(),
            families: deleted::with_subagents(db, &ids)?,
            threads: ids,
            remarks,
            agents,
        })
    }

    pub async fn into_plan(self, launcher: &Launcher) -> DeletionPlan {
        let Self { language, threads, titles, families, mut remarks, agents } = self;
        for (agent, deletable) in agents {
            if agent.as_deref() != Some(BUILT_IN_AGENT) {
                let owner = SessionOwner::find(launcher, agent.as_deref()).await;
                remarks.extend(owner.remark(launcher, deletable, language).await);
            }
        }
        let data = launcher.config().data.clone();
        let damaged = blocking(move || files::damaged_copies(&data, &families)).await;
        for file in damaged.unwrap_or_default() {
            remarks
                .push(language.translate("delete-damaged", &[("path", &file.to_string_lossy())]));
        }
        DeletionPlan { threads, titles, remarks }
    }
}

fn title_of(thread: &ThreadSummary, language: Language) -> String {
    let title = thread.title.clone().unwrap_or_else(|| language.translate("chat-untitled", &[]));
    title.replace(char::is_control, " ")
}

/// An agent that keeps a copy of a thread.
pub(super) struct SessionOwner {
    pub id: String,
    pub name: String,
    pub is_installed: bool,
}

impl SessionOwner {
    /// Finds the agent with this id, or with no id, the default agent.
    pub async fn find(launcher: &Launcher, id: Option<&str>) -> Self {
        let survey = launcher.survey().await;
        let id = id.map(str::to_owned).or(survey.default_agent).unwrap_or_default();
        match survey.agents.into_iter().find(|it| it.id == id) {
            Some(agent) => Self { id, name: agent.name, is_installed: agent.program.is_some() },
            None => Self { name: id.clone(), id, is_installed: false },
        }
    }

    /// The sentence about the agent's copy, or `None` if that copy will be deleted.
    async fn remark(
        &self,
        launcher: &Launcher,
        deletable: Option<bool>,
        language: Language,
    ) -> Option<String> {
        let deletes = match deletable {
            _ if !self.is_installed => false,
            Some(known) => known,
            None => {
                within(AGENT_TIMEOUT_SECONDS, launcher.can_delete_sessions(&self.id)).await
                    == Some(Ok(true))
            }
        };
        if !deletes {
            return Some(language.translate("delete-agent-copy", &[("agent", &self.name)]));
        }
        let only_archives = catalogue::quirks_of(&self.id).delete_only_archives;
        only_archives.then(|| language.translate("delete-agent-archive", &[("agent", &self.name)]))
    }
}
