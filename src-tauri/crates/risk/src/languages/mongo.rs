//! Inspects a script for MongoDB's shell. The script is JavaScript, but one that calls only known
//! query methods counts as read-only.

use super::general;
use super::outline::outline;
use super::summary::CodeSummary;
use crate::lists;
use crate::reasons::ReasonCode;

pub fn inspect(source: &str) -> CodeSummary {
    let outline = outline(source);
    let calls = outline.names.iter().filter(|name| name.is_called);
    let methods: Vec<_> = calls.filter_map(|name| name.text.rsplit('.').next()).collect();
    // An object's key is written either as a name or as a string.
    let mut keys: Vec<_> =
        outline.names.iter().map(|name| name.text.trim_end_matches(':')).collect();
    keys.extend(outline.string_groups.iter().flatten().map(String::as_str));

    let mut summary = general::inspect(source);
    let reasons = &mut summary.reasons;
    let calls_computed_method = outline.punctuation.contains("](");
    let writes_collection = keys.iter().any(|key| matches!(*key, "$out" | "$merge"));
    if outline.has_backticks || calls_computed_method || writes_collection {
        reasons.add(ReasonCode::ChangesData);
    }
    if methods.iter().any(|method| method.ends_with("Command") || *method == "bulkWrite")
        && let Some(key) = keys.iter().find(|key| lists::matches("mongo-destroys", key))
    {
        reasons.add_with_subject(ReasonCode::DestroysData, key);
    }
    let without_spaces: String = source.split_whitespace().collect();
    if without_spaces.contains("updateMany({},") {
        reasons.add_with_subject(ReasonCode::DestroysData, "updateMany");
    }
    for method in methods {
        if lists::matches("mongo-destroys", method) {
            reasons.add_with_subject(ReasonCode::DestroysData, method);
        } else if !lists::matches("mongo-reads", method) {
            reasons.add(ReasonCode::ChangesData);
        }
    }
    reasons.add(ReasonCode::Queries);
    summary
}
