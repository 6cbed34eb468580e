//! Reads the commands that a project's files offer, without running anything.

mod cargo;
mod just;
mod make;
pub mod offer;
mod package;
mod task;
