//! Finds an agent on this machine and starts it: for a chat, for an errand, or in a terminal.

mod asking;
pub mod errands;
pub mod launcher;
pub mod locator;
pub mod starter;
pub mod terminal_program;
