//! Any path of the operating system, in a form that JSON can carry.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::encoding::{decode, encode};

/// Any path, or a single name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(into = "String", from = "String")]
#[ts(type = "string")]
pub struct OsPath(pub PathBuf);

impl From<OsPath> for String {
    fn from(path: OsPath) -> Self {
        encode(path.0.into_os_string())
    }
}

impl From<String> for OsPath {
    fn from(text: String) -> Self {
        Self(decode(&text).into())
    }
}
