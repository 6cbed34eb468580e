//! The catalogue's description of a mark that an agent puts in `_meta`.

use serde::Deserialize;
use serde_json::Value;

/// A text at a known place in the `_meta` of an update or a request.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MetaMarker {
    pointer: String,
    /// The text to look for, or `None` if any text counts.
    value: Option<String>,
}

impl MetaMarker {
    pub fn is_in(&self, meta: &Value) -> bool {
        let found = meta.pointer(&self.pointer).and_then(Value::as_str);
        found.is_some_and(|found| self.value.as_ref().is_none_or(|value| value == found))
    }
}
