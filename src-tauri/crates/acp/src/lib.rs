//! Finds, installs, starts and talks to agents, over the Agent Client Protocol (ACP).
//!
//! | module           | holds                                                              |
//! | ---------------- | ------------------------------------------------------------------ |
//! | `connection`     | one running agent with one session, as a thread uses it            |
//! | `roster`         | each agent's sign-in state, and the install or check under way     |
//! | `launch`         | finding an agent on this machine, and starting it                  |
//! | `gateway`        | an outside agent's way to the MCP gateway                          |
//! | `sandbox`        | what an agent needs in the sandbox, and starting it there          |
//! | `wire`           | ACP over a process's pipes                                         |
//! | `messages`       | what agents say, read into our own types                           |
//! | `install`        | installing an agent's npm package                                  |
//! | `built_in`       | the host's side of the built-in agent                              |
//! | `trust`          | what a project holds that an agent would act on as it starts       |
//! | `own_rules`      | the rules that the user has given an agent in its own settings     |
//! | `catalogue`      | the known agents, and how they differ                              |
//! | `settings_files` | finding and reading the files of agents' settings                  |

mod built_in;
pub mod catalogue;
mod config;
mod connection;
mod gateway;
pub mod install;
mod launch;
mod messages;
mod own_rules;
mod roster;
mod sandbox;
mod settings_files;
pub mod trust;
mod wire;

pub use built_in::local_server::LocalServer;
pub use built_in::models::{LocalModels, ModelDraft, Models};
pub use catalogue::meta_marker::MetaMarker;
pub use catalogue::project_files::FindingKind;
pub use catalogue::quirks::{PLAN_MODE, PREAMBLES, Quirks};
pub use catalogue::rule_files::ToolAction;
pub use config::AgentConfig;
pub use connection::command::AgentCommand;
pub use connection::handle::Connection;
pub use connection::options::{ConnectionOptions, TerminalPeriod};
pub use gateway::access::ServerAccess;
pub use gateway::events::{GatewayEvent, GatewayReply};
pub use gateway::inventory::{ChatTools, ServerStatus};
pub use gateway::naming::{resembles, shown_arguments};
pub use launch::launcher::Launcher;
pub use launch::locator::{AgentStatus, Survey};
pub use launch::terminal_program::TerminalProgram;
pub use messages::account::Account;
pub use messages::affinity::AffinityRequest;
pub use messages::choices::updated_choices;
pub use messages::event::AgentEvent;
pub use messages::modes::Modes;
pub use messages::permission::PermissionRequest;
pub use messages::question::QuestionRequest;
pub use messages::ready_session::ReadySession;
pub use messages::slash_command::SlashCommand;
pub use messages::tool_update::{self, merge_tool_update, tool_kind};
pub use own_rules::rule::{OwnRule, RuleScope};
pub use own_rules::rule_set::OwnRules;
pub use roster::{Roster, Standing};
pub use sandbox::confiner::new_sandboxes;
pub use sandbox::order::{Confinement, SandboxHolder, SandboxOrder};
pub use settings_files::locations::SettingsLocations;
pub use settings_files::paths::{normalised, resolved, slashed};
pub use trust::Finding;
pub use wire::log::{AgentLog, LogLine, LogSource};
pub use wire::request_error::classify_error;
