//! An outside agent's way to the MCP gateway, and the list of the tools behind it.

pub(crate) mod access;
pub(crate) mod events;
pub(crate) mod handover;
pub(crate) mod inventory;
pub(crate) mod naming;
