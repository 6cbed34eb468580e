//! The events that a connection delivers to its thread.

use agent_client_protocol::v1::schema::{SessionId, SessionUpdate, StopReason, ToolCallUpdate};
use serde_json::Value;
use sightline_model::{Choice, Error, Result};

use crate::messages::account::Account;
use crate::messages::affinity::AffinityRequest;
use crate::messages::permission::PermissionRequest;
use crate::messages::question::QuestionRequest;
use crate::messages::ready_session::ReadySession;

/// Something that an agent has said or done. A session id in an event may be a sub-agent's.
pub enum AgentEvent {
    /// The session is open, and can take a prompt.
    Ready(Box<ReadySession>),
    Update(SessionId, Box<SessionUpdate>),
    /// An update that is none of those that ACP defines.
    UnknownUpdate(SessionId, Value),
    PermissionRequested(SessionId, Box<ToolCallUpdate>, Box<PermissionRequest>),
    QuestionAsked(Box<QuestionRequest>),
    /// The agent has said who is signed in.
    Account(Account),
    /// The built-in agent asks which tools belong to the chat's object.
    AffinityRequested(Box<AffinityRequest>),
    /// The built-in agent says what is wrong with its model, or `None` if the model works.
    ModelStatus(Option<Error>),
    /// The outcome of `AgentCommand::Choose`: all the choices as they now stand, or the id of the
    /// choice that failed, with the error.
    ChoiceApplied(Result<Vec<Choice>, (String, Error)>),
    /// The agent is trying again, for the reason that it gives.
    Retrying(String),
    /// The turn will end normally, but the agent's last message is an error.
    TurnWillFail,
    TurnEnded(Result<StopReason>),
    /// One more second has passed on the connection's stopwatch.
    Tick,
    /// The agent has exited or could not start. No event follows.
    Disconnected(Error),
}
