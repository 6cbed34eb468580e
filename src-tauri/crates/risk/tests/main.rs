//! The rating, through the crate's interface and on real folders. No command here is ever run.

// Clippy exempts only the test functions themselves.
#![allow(clippy::unwrap_used)]

mod rig;

mod acceptance;
mod accuracy;
mod cases;
mod grants;
mod losses;
mod project_file;
mod properties;
mod reach;
mod requests;
mod rules;
mod secrets;
