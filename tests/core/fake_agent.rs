//! Whole chats with a fake agent, which needs no process.
