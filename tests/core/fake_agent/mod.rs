//! Tests whole chats with a fake agent, which needs no process.

mod chats;
mod clients;
mod gateway;
mod panics;
mod rig;
mod rows;
mod slow_disk;
