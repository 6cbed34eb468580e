//! Tests the rating through the crate's interface, on real folders. No command here is ever run.

// Clippy allows `unwrap` only in the test functions themselves, and not in their helpers.
#![allow(clippy::unwrap_used)]

mod support;

mod acceptance;
mod accuracy;
mod cases;
mod grants;
mod losses;
mod project_file;
mod properties;
mod reached_files;
mod requests;
mod rules;
mod secrets;
