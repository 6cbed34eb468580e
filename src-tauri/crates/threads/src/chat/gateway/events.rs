//! Hands each event of the gateway to the part of the chat that it concerns.

use agent_client_protocol::v1::schema::{SessionId, SessionUpdate, ToolCallUpdate};
use sightline_acp::{GatewayEvent, GatewayReply};
use sightline_mcp::{CallEvent, GatewayCall};
use sightline_model::ToolState;

use crate::agent::link::AgentLink;
use crate::agent::work_sign::WorkSign;
use crate::chat::agent_events::AgentEventHandler;
use crate::chat::approvals::reply::ApprovalReply;
use crate::chat::approvals::request::RequestSource;
use crate::chat::gateway::rows::RowKey;
use crate::chat::gateway::updates;
use crate::chat::permissions::add_request;
use crate::chat::rules;
use crate::chat::turn_runner::TurnRunner;
use crate::context::ThreadContext;

/// An event that is dropped here is answered with no, because no turn takes cards.
pub(crate) struct GatewayEventHandler<'a> {
    cx: &'a mut ThreadContext,
    link: &'a mut AgentLink,
    turns: &'a mut TurnRunner,
}

impl<'a> GatewayEventHandler<'a> {
    pub fn new(
        cx: &'a mut ThreadContext,
        link: &'a mut AgentLink,
        turns: &'a mut TurnRunner,
    ) -> Self {
        Self { cx, link, turns }
    }

    fn agent_events(&mut self) -> AgentEventHandler<'_> {
        AgentEventHandler::new(self.cx, self.link, self.turns)
    }

    pub async fn handle(&mut self, event: GatewayEvent) {
        match event {
            GatewayEvent::Requested(call, reply) => self.handle_request(&call, reply).await,
            GatewayEvent::Reported(call, event) => self.handle_report(call, event).await,
            GatewayEvent::TimedOut { call, seconds, reply } => {
                self.handle_timeout(call, seconds, reply).await;
            }
            GatewayEvent::QuestionAsked(number, inquiry) => {
                self.agent_events().follow_work(WorkSign::Request);
                if self.turns.accepting_cards().is_some() {
                    self.turns.confirm_delivery(&mut self.cx.data, self.link);
                    self.turns
                        .questions_mut()
                        .raise(&mut self.cx.data, inquiry, Some(number))
                        .await;
                }
            }
            GatewayEvent::QuestionClosed(number) => {
                self.turns.questions_mut().cancel_numbered(&mut self.cx.data.transcript, number);
            }
            // A warning is no sign of life.
            GatewayEvent::Warning(warning) => return self.link.servers_mut().hold_warning(warning),
        }
        self.turns.refresh_activity(&mut self.cx.data, self.link);
    }

    async fn handle_request(&mut self, call: &GatewayCall, reply: GatewayReply) {
        // The project's file may have changed, and the gateway checks the call again once it is allowed.
        rules::follow_affinity(self.cx, self.link).await;
        self.agent_events().follow_work(WorkSign::Request);
        let (Some(running), Some(ready)) = (self.turns.accepting_cards(), self.link.ready()) else {
            return;
        };
        let session = SessionId::new(ready.session.clone());
        let data = &self.cx.data;
        let own_rows = data.transcript.calls().filter(|(_, row)| row.state == ToolState::Running);
        let mut rows: Vec<_> = own_rows.map(|(_, row)| (session.clone(), row)).collect();
        // A sub-agent's call that had a card has a row here too, so its own row must come first.
        rows.extend(self.link.subagents().into_iter().flat_map(|all| all.open_calls()));
        rows.reverse();
        let id_key = data.options.quirks().mcp.call_id_key.as_ref();
        let agents_id = id_key.and_then(|key| call.meta[key].as_str());
        let RowKey { session, id } = running.gateway_rows.claim(call, agents_id, &rows, session);

        let request = (session, updates::request(&id, call));
        let reply = ApprovalReply::Gateway(reply);
        add_request(self.cx, self.link, self.turns, request, reply, RequestSource::Gateway);
    }

    /// A turn that is being stopped has cancelled its calls, and hears no more of them.
    fn row_of(&mut self, call: u64) -> Option<RowKey> {
        self.turns.accepting_cards()?.gateway_rows.row_of(call).cloned()
    }

    async fn handle_report(&mut self, call: u64, event: CallEvent) {
        let Some(RowKey { session, id }) = self.row_of(call) else { return };
        self.agent_events().follow_work(WorkSign::Other);
        if matches!(event, CallEvent::Finished { .. }) {
            self.agent_events().withdraw_card(&id);
        }
        let row = self.cx.data.transcript.find_call(&id);
        let cancelled = row.filter(|(_, row)| row.state == ToolState::Cancelled);
        let cancelled = cancelled.map(|(position, _)| position);
        self.apply(session, updates::report(&id, event)).await;
        // A call whose card was taken away hasn't failed, although its agent is given an error.
        if let Some(position) = cancelled {
            self.cx.data.transcript.cancel(position);
        }
    }

    async fn handle_timeout(&mut self, call: u64, seconds: u32, reply: GatewayReply) {
        let Some(RowKey { session, id }) = self.row_of(call) else { return };
        self.apply(session.clone(), updates::timeout(&id, seconds)).await;
        if let Some(running) = self.turns.accepting_cards() {
            let transcript = &mut self.cx.data.transcript;
            let reply = ApprovalReply::Gateway(reply);
            running.approvals.raise_timeout(transcript, self.link, &session, &id, reply);
        }
    }

    async fn apply(&mut self, session: SessionId, update: ToolCallUpdate) {
        self.agent_events().handle_update(session, SessionUpdate::ToolCallUpdate(update)).await;
    }
}
