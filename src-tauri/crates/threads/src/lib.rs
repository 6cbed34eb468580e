//! Threads: chats, terminals and sub-agents. One actor owns each open thread. It takes requests
//! over a channel, is the only writer of the thread's rows, and emits numbered changes.
//!
//! | where | what |
//! |---|---|
//! | `registry`, `actor` | Find or start a thread's actor, run it, and recover from its panic. |
//! | `thread` | Hands each request and event to the chat, the terminal or the sub-agent. |
//! | `chat/turn_start`, `chat/turn_end` | A turn begins and ends here. `chat/turn_runner` holds it meanwhile. |
//! | `chat/approvals`, `chat/questions` | A card is raised and answered here. |
//! | `chat/gateway` | An outside agent's MCP calls get their cards and rows here. |
//! | `sandbox` | The network cards, and what the thread's sandbox allows and has blocked. |
//! | `agent` | The link to a chat's agent, which stands behind the trait [`AgentConnection`]. |
//! | `data` | What is stored: the composer, the queue, the transcript and the rest. |
//! | `flush`, `view` | When changes are saved and published, and what clients receive. |

mod action;
mod actor;
mod agent;
mod attention;
mod chat;
mod context;
mod countdown;
mod data;
mod flush;
mod guard;
mod observer;
mod panic;
mod preview;
mod registry;
mod sandbox;
mod services;
mod subagent;
mod summary;
mod terminal;
mod thread;
mod view;

pub use action::{Action, Decision, QueueEdit};
pub use agent::connection::{AgentConnection, AgentConnector};
pub use countdown::COUNTDOWN;
pub use observer::{Caller, ThreadEvent, ThreadObserver};
pub use preview::Unsent;
pub use registry::Threads;
pub use sandbox::types::{
    BlockedItem, CommandRisk, NetworkRequest, SandboxAnswer, SandboxState, SandboxStatus,
};
pub use services::Services;
pub use terminal::TerminalInput;
pub use thread::PAGE_ENTRIES;
pub use view::types::{Change, ConnectionState, Step, TerminalState, ThreadState, ThreadView};
