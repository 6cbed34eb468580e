//! What only the built-in agent brings: affinity, its model's status, and calls that time out.

use agent_client_protocol::v1::schema::{SessionId, ToolCallUpdate};
use sightline_acp::Permission;
use sightline_agent::{Affinity, READ_ONLY_MODE};
use sightline_guard::Rules;
use sightline_model::{Entry, Error, Result, ToolState};

use crate::approval::Decision;
use crate::task::Thread;

/// What narrows a chat's tools: the project's entry for its object, and read-only mode.
pub type Focus = (Option<Affinity>, bool);

impl Thread {
    /// Its words about a tool are believed, and another agent's aren't.
    pub(crate) fn is_built_in(&self) -> bool {
        self.ready().is_some_and(|ready| ready.built_in)
    }

    /// By the project's file as it is now.
    pub(crate) async fn focus(&mut self) -> Result<Focus> {
        let read_only = self.mode().is_some_and(|mode| mode == READ_ONLY_MODE);
        let (record, config) = (&self.record, self.services.launcher.config());
        let context = record.subject.context.as_ref();
        let Some(object_type) = context.and_then(|it| it.object_type.clone()) else {
            return Ok((None, read_only));
        };
        let rules =
            Rules::load(&self.services.store, &config.data, &record.project, &record.id).await?;
        let tools = rules.policy.affinity(&object_type).map(<[_]>::to_vec);
        Ok((tools.map(|tools| Affinity { object_type, tools }), read_only))
    }

    /// Rules that can't be read offer nothing.
    pub(crate) async fn affinity(&mut self) -> Option<Affinity> {
        let nothing = Affinity { object_type: String::new(), tools: Vec::new() };
        self.focus().await.map_or(Some(nothing), |(affinity, _)| affinity)
    }

    /// A turn finds out for itself.
    pub(crate) fn note_model_status(&mut self, problem: Option<Error>) {
        let Some(link) = self.link.as_mut().filter(|_| self.turn.is_none()) else { return };
        link.unwell = problem.is_some();
        self.trouble = problem.map(Into::into);
    }

    pub(crate) fn is_timeout(&self, call: &ToolCallUpdate) -> bool {
        let told = call.meta.as_ref().and_then(|meta| meta.get("sightline")?.get("timedOut"));
        self.is_built_in() && told.is_some()
    }

    /// A sub-agent's call gets its card in the parent's chat, where the user is.
    pub(crate) fn offer_retry(
        &mut self,
        session: &SessionId,
        update: &ToolCallUpdate,
        reply: Permission,
    ) {
        let id = &*update.tool_call_id.0;
        let known = self.transcript.calls().find(|(_, call)| call.id == id);
        let (position, call) = known.map(|(position, call)| (position, call.clone())).unzip();
        let call = call.or_else(|| self.subagents_call(session, id));
        let (Some(mut call), Some(turn)) =
            (call, self.turn.as_mut().filter(|it| !it.is_stopping()))
        else {
            return;
        };
        call.state = ToolState::Stalled;
        turn.stalled
            .insert(self.transcript.put(position, Entry::Tool { call: call.into() }), reply);
    }

    /// Says whether such a call was there. After Retry the agent asks for permission anew.
    pub(crate) fn answer_stalled(&mut self, position: u32, decision: &Decision) -> bool {
        let Some(reply) = self.turn.as_mut().and_then(|turn| turn.stalled.remove(&position)) else {
            return false;
        };
        let again = matches!(decision, Decision::Allow);
        if let Some(Entry::Tool { call }) = self.transcript.edit(position) {
            call.state = if again { ToolState::TimedOut } else { ToolState::Cancelled };
        }
        reply.answer(again);
        true
    }
}
