//! Finds the values that a text assigns to a secret name: `DB_PASSWORD=…`, `"apiKey": "…"` or
//! `--token …`.
//!
//! Code assigns to such names too, from variables and calls, and must stay as it is. A quoted value
//! therefore counts as data, and an unquoted one only if it doesn't read as code.

mod assignment;
mod operator;
mod scan;

pub(crate) use scan::{find_values, is_secret_member};
