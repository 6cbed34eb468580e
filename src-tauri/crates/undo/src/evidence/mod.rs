//! Gathers the evidence from which `authorship` later tells whose each change is.
//!
//! There are three kinds. File observations say how a path changed between two ticks
//! (`project_watch`). Write actions say who may have been writing then (`open_actions`,
//! `user_writes`). `user_activity` says when the user was busy outside Sightline's editor.

pub mod open_actions;
pub mod project_watch;
mod user_activity;
pub mod user_writes;
pub mod watches;
