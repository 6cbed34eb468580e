//! Looks through a program in a general language, such as Python, for calls that delete, overwrite
//! or run commands.
//!
//! Finding no such call proves nothing, so the program is at least guarded in any case.

use super::outline::{Outline, outline};
use super::summary::CodeSummary;
use super::{sql, written_files};
use crate::grants::quote;
use crate::lists;
use crate::reasons::ReasonCode;

pub fn inspect(source: &str) -> CodeSummary {
    let outline = outline(source);
    let find_name = |list: &str| {
        outline.names.iter().map(|name| name.text).find(|name| lists::matches(list, name))
    };
    let mut summary = CodeSummary {
        files: written_files::in_general_code(source),
        evaluates_text: find_name("code-evaluates").is_some(),
        ..CodeSummary::default()
    };
    // This pair of names is what `from os import remove` and a call of it leave.
    let imports_remove = outline.names.iter().any(|name| name.text == "remove" && name.is_called)
        && outline.names.iter().any(|name| name.text == "os" && !name.is_called);
    if let Some(name) = find_name("code-deletes").or(imports_remove.then_some("remove")) {
        summary.reasons.add_with_subject(ReasonCode::DeletesFiles, name.trim_start_matches('.'));
    }
    let deletes_records = find_name("code-records").and(find_name("code-deletes-records"));
    if let Some(name) = find_name("code-destroys").or(deletes_records) {
        summary.reasons.add_with_subject(ReasonCode::DestroysData, name.trim_start_matches('.'));
    }
    if summary.evaluates_text && find_name("code-fetches").is_some() {
        summary.reasons.add(ReasonCode::RunsDownload);
    }
    if outline.has_backticks || find_name("code-runs").is_some() {
        summary.commands = possible_commands(&outline);
    }
    if find_name("code-queries").is_some() {
        for text in outline.string_groups.iter().flatten() {
            summary.reasons.merge(sql::inspect_possible_sql(text).reasons);
        }
    }
    summary
}

/// The command lines that the program's strings could be, alone or as a list of words.
fn possible_commands(outline: &Outline<'_>) -> Vec<String> {
    let lines = outline.string_groups.iter().map(|group| match &group[..] {
        [line, ..] if line.contains(' ') => line.clone(),
        words => words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" "),
    });
    lines.filter(|line| line.contains(' ')).collect()
}
