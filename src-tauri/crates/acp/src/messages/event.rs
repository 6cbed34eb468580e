//! The events that a connection delivers to its thread.

use agent_client_protocol::v1::schema::{SessionId, SessionUpdate, StopReason, ToolCallUpdate};
use serde_json::Value;
use sightline_model::{Choice, Error, Result};

use crate::messages::account::Account;
use crate::messages::affinity::AffinityRequest;
use crate::messages::permission::Permission;
use crate::messages::question::Inquiry;
use crate::messages::ready_session::Ready;

/// Something that an agent has said or done. A session id in an event may be a sub-agent's.
// RENAME: AgentEvent
pub enum Report {
    /// The session is open, and can take a prompt.
    Ready(Box<Ready>),
    Update(SessionId, Box<SessionUpdate>),
    /// An update that is none of those that ACP defines.
    // RENAME: UnknownUpdate
    Unknown(SessionId, Value),
    // RENAME: PermissionRequested
    Asks(SessionId, Box<ToolCallUpdate>, Box<Permission>),
    // RENAME: QuestionAsked
    Inquires(Box<Inquiry>),
    /// The agent has said who is signed in.
    Account(Account),
    /// The built-in agent asks which tools belong to the chat's object.
    // RENAME: AffinityRequested
    AsksAffinity(Box<AffinityRequest>),
    /// The built-in agent says what is wrong with its model, or `None` if the model works.
    ModelStatus(Option<Error>),
    /// The outcome of `AgentCommand::Choose`: all the choices as they now stand, or the id of the
    /// choice that failed, with the error.
    // RENAME: ChoiceApplied
    Chose(Result<Vec<Choice>, (String, Error)>),
    /// The agent is trying again, for the reason that it gives.
    Retrying(String),
    /// The turn will end normally, but the agent's last message is an error.
    // RENAME: TurnWillFail
    TurnFails,
    TurnEnded(Result<StopReason>),
    /// One more second has passed on the connection's stopwatch.
    // RENAME: Tick
    Second,
    /// The agent has exited or could not start. No event follows.
    // RENAME: Disconnected
    Gone(Error),
}
