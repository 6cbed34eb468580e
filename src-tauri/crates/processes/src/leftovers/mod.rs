//! Finds what an outside agent's command has left running. ACP has no message for that, so it is
//! read from the processes below the agent.

pub mod attribution;
pub mod search;
