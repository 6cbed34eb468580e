//! An outside agent's calls through the MCP gateway.
//!
//! The gateway knows a call's true server, tool and arguments, so the gateway's request gets the
//! card, and the gateway's reports write the call's row. The agent's own request for such a call is
//! allowed unseen if it can mean nothing else. Otherwise it is rated like any other, and the user's
//! yes to it then counts for the gateway's request too.

pub mod events;
pub mod rows;
mod updates;
