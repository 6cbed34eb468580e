//! The format of the database's JSON columns, as types that only storage uses.
//!
//! Each table in this module pairs a stored type with a domain type. The quoted names on the left
//! are what is on disk, and the identifiers on the right are the domain's. The conversions name
//! every field and variant, so when a domain type changes, the compiler points at its table.
//!
//! - To rename a field or a variant of the domain, change the identifier and keep the quoted name.
//! - To add a field, add a row with `#[serde(default)]`, because older rows don't have it.
//! - To reshape a type, keep its stored type and write [`Stored`] for it by hand.
//! - Never change a quoted name or its meaning without a migration. SQL also reads some of them:
//!   an entry's `type` and `text`, the `id` of a session and of an agent, and a subject's
//!   `production`. It also compares whole columns with `[]`, `null` and the names of activities.
//!
//! The line is drawn at whatever has named fields or variants, with one exception. The `risk`
//! crate's `Policy` has private fields and so serialises itself, and a test here pins that form.
//! Ids, paths and numbers are stored as their plain values. The undo history's database and the
//! built-in agent's session files are no part of this format.

mod composer;
mod convert;
mod permissions;
#[cfg(test)]
mod sample;
#[cfg(test)]
mod tests;
mod thread;
mod transcript;

pub use convert::{Stored, decode, encode};
