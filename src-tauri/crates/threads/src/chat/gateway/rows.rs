//! Pairs each call through the gateway with the row that its agent reports for it.
//!
//! The two arrive by different ways, in either order, and some agents report no row.

use std::collections::HashMap;

use agent_client_protocol::v1::schema::SessionId;
use sightline_acp::{resembles, shown_arguments};
use sightline_mcp::{GatewayCall, ServerTool};
use sightline_model::ToolCall;

/// Names a row, as an agent's updates do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct RowKey {
    pub session: SessionId,
    pub id: String,
}

/// The rows of one turn.
#[derive(Default)]
pub(crate) struct GatewayRows {
    /// The row of each call, by the gateway's id for the call.
    by_call: HashMap<u64, RowKey>,
    /// The calls whose end the agent has yet to report.
    claims: Vec<Claim>,
}

struct Claim {
    call: u64,
    report: Report,
}

/// By what the agent's updates of a call are known.
enum Report {
    Row(RowKey),
    /// The agent has told the server its id for the call, and has reported no row yet.
    Id(String),
    /// The agent has reported nothing, so its next new row of this tool is the call's.
    Tool(Box<ServerTool>),
}

impl GatewayRows {
    pub fn row_of(&self, call: u64) -> Option<&RowKey> {
        self.by_call.get(&call)
    }

    /// Finds the call's row among `running`, oldest first, or else names a new one in `session`.
    /// `agents_id` is the agent's id for the call, if it has said.
    pub fn claim(
        &mut self,
        call: &GatewayCall,
        agents_id: Option<&str>,
        running: &[(SessionId, &ToolCall)],
        session: SessionId,
    ) -> RowKey {
        let new_id = || format!("gateway-{}", uuid::Uuid::new_v4());
        let (row, report) = match (self.find_row(call, agents_id, running), agents_id) {
            (Some(row), _) => (row.clone(), Report::Row(row)),
            (None, Some(id)) => (RowKey { session, id: new_id() }, Report::Id(id.to_owned())),
            (None, None) => {
                (RowKey { session, id: new_id() }, Report::Tool(Box::new(call.tool.clone())))
            }
        };
        self.claims.push(Claim { call: call.id, report });
        self.by_call.insert(call.id, row.clone());
        row
    }

    fn find_row(
        &self,
        call: &GatewayCall,
        agents_id: Option<&str>,
        running: &[(SessionId, &ToolCall)],
    ) -> Option<RowKey> {
        let is_claimed =
            |id: &str| self.claims.iter().any(|claim| self.by_call[&claim.call].id == id);
        let mut free = running.iter().filter(|(_, row)| !is_claimed(&row.id));
        let (session, row) = match agents_id {
            Some(id) => free.find(|(_, row)| row.id == id)?,
            None => free
                .filter(|(_, row)| resembles(row, &call.tool, Some(&call.arguments)))
                .min_by_key(|(_, row)| match shown_arguments(row) {
                    Some(arguments) if arguments == call.arguments => 0,
                    None => 1,
                    Some(_) => 2,
                })?,
        };
        Some(RowKey { session: session.clone(), id: row.id.clone() })
    }

    /// Whether a call has come for which the agent may yet report a row.
    pub fn awaits_a_row(&self) -> bool {
        self.claims.iter().any(|claim| matches!(claim.report, Report::Tool(_)))
    }

    /// Returns the row that the gateway writes in place of the agent's row `key`, if there is one.
    /// `new_row` is that row if this is the agent's first word of it.
    pub fn intercept(
        &mut self,
        key: &RowKey,
        new_row: Option<&ToolCall>,
        has_ended: bool,
    ) -> Option<RowKey> {
        let is_known = |claim: &Claim| match &claim.report {
            Report::Row(row) => row == key,
            Report::Id(id) => *id == key.id,
            Report::Tool(_) => false,
        };
        let is_awaited = |claim: &Claim| match (&claim.report, new_row) {
            (Report::Tool(tool), Some(row)) => resembles(row, tool, None),
            _ => false,
        };
        let claims = &mut self.claims;
        let index = claims.iter().position(is_known).or(claims.iter().position(is_awaited))?;
        claims[index].report = Report::Row(key.clone());
        let call = if has_ended { claims.remove(index).call } else { claims[index].call };
        self.by_call.get(&call).cloned()
    }

    /// Gives a row back to the agent, which asks about it and so hasn't made that call yet.
    pub fn release(&mut self, key: &RowKey) {
        self.claims.retain(|claim| !matches!(&claim.report, Report::Row(row) if row == key));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;

    fn call(id: u64) -> GatewayCall {
        let tool = ServerTool {
            server: "shop".to_owned(),
            name: "order".to_owned(),
            description: String::new(),
            effect: None,
            repeatable: false,
            is_own: false,
            definition: Value::Null,
        };
        GatewayCall { id, tool, arguments: json!({}), meta: Value::Null }
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn identical_calls_have_one_row_each_in_whatever_order_they_are_heard_of(
            order in Just((0..10).collect::<Vec<u64>>()).prop_shuffle(),
            says_ids: bool,
        ) {
            let session = SessionId::new("s");
            let mut rows = GatewayRows::default();
            let mut transcript: Vec<ToolCall> = Vec::new();
            let row = |id| ToolCall { id, title: "shop_order".to_owned(), ..ToolCall::default() };
            for step in order {
                let number = step / 2;
                let id = format!("call {number}");
                if step % 2 == 0 {
                    let key = RowKey { session: session.clone(), id: id.clone() };
                    if rows.intercept(&key, Some(&row(id.clone())), false).is_none() {
                        transcript.push(row(id));
                    }
                } else {
                    let running: Vec<_> = transcript.iter().map(|row| (session.clone(), row)).collect();
                    let agents_id = says_ids.then_some(id.as_str());
                    let key = rows.claim(&call(number), agents_id, &running, session.clone());
                    if transcript.iter().all(|row| row.id != key.id) {
                        transcript.push(row(key.id));
                    }
                }
            }

            prop_assert_eq!(transcript.len(), 5);
            for row in &transcript {
                prop_assert_eq!(rows.by_call.values().filter(|key| key.id == row.id).count(), 1);
            }
        }
    }
}
