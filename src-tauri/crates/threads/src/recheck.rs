//! Withdraws a complaint about something that the agent lacked, once that is there.

use sightline_model::{Activity, Entry, Error, Problem};
use sightline_support::blocking;

use crate::task::Thread;

impl Thread {
    /// This starts nothing and sends nothing. A failure keeps its Retry.
    pub(crate) async fn recheck(&mut self) {
        if self.turn.is_some() {
            return;
        }
        // A running agent withdraws its own trouble.
        if let Some(trouble) = self.trouble.clone().filter(|_| self.link.is_none())
            && self.is_mended(&trouble).await
        {
            self.trouble = None;
        }
        if let Some(Entry::Failure { problem, .. }) = self.transcript.last().cloned()
            && self.is_mended(&problem).await
            && let Some(Entry::Failure { problem, .. }) =
                self.transcript.edit(self.transcript.len() - 1)
        {
            *problem = Error::AgentCanStart.into();
            self.record.activity = Activity::Idle;
        }
    }

    /// Only what can be checked without starting the agent ever counts as mended.
    async fn is_mended(&mut self, problem: &Problem) -> bool {
        match problem.code.as_str() {
            "no-agent" | "agent-unknown" | "agent-not-found" => self.agent_is_found().await,
            // Another model is no cure for a chat whose chosen one has gone.
            "model-none" if !self.record.agent.chosen.contains_key("model") => {
                self.agent_is_found().await
            }
            "directory-unreadable" => {
                let root = self.record.project.root().to_owned();
                blocking(move || root.read_dir().is_ok()).await
            }
            _ => false,
        }
    }

    async fn agent_is_found(&mut self) -> bool {
        let survey = self.services.launcher.survey().await;
        let wanted = self.record.agent.id.as_ref().or(survey.default_agent.as_ref());
        survey.agents.iter().any(|agent| Some(&agent.id) == wanted && agent.program.is_some())
    }
}
