//! `undo.db`: its connection, its tables and the JSON in them.
//!
//! Users' histories are in these formats. Change a table only by a new migration, and never change
//! a serialised name in `format`, `stored_form` or `snapshots::tree`.

pub mod blob_store;
pub mod evidence;
pub mod format;
pub mod heads;
pub mod notes;
pub mod records;
pub mod stored_form;
