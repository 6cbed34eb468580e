//! Follows a `cd` into every folder that it may lead to.

use super::file_words::rate_file_word;
use super::targets::expand_targets;
use crate::analysis::state::context::Context;
use crate::analysis::state::target::PathTarget;
use crate::file_operation::FileOperation;
use crate::levels::Tier;
use crate::paths;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::word::Word;

/// The most folders that a `cd` to a wildcard or a listed name is followed into.
const MAX_MATCHED_FOLDERS: usize = 24;

/// Moves the shell to the folder, or to the home folder if none is given, and rates the move.
pub fn change_folder(cx: &mut Context, folder: Option<&Word>, tier: Tier) -> Vec<RiskFinding> {
    let home = Word::literal("~");
    let folder = folder.unwrap_or(&home);
    if folder.text == "-" {
        cx.shell.add_folders(vec![cx.project.cwd().to_owned()], &mut cx.budget);
        return Vec::new();
    }
    let mut findings = rate_file_word(cx, FileOperation::List, folder, tier);
    let folders_before = cx.shell.folders().to_vec();
    let mut destinations = Vec::new();
    let mut is_understood = folder.is_resolvable();
    for cwd in &folders_before {
        let targets = expand_targets(cx, folder, cwd).unwrap_or_default();
        let mut matches: Vec<_> = targets.iter().skip(1).map(PathTarget::resolved).collect();
        matches.retain(|path| paths::is_folder(path));
        let has_too_many = matches.len() * folders_before.len() > MAX_MATCHED_FOLDERS;
        if has_too_many || targets.is_empty() {
            is_understood = false;
        }
        if matches.is_empty() || has_too_many {
            destinations.push(PathTarget::from_word(cx.project, folder, cwd).resolved());
        } else {
            destinations.extend(matches);
        }
    }
    if !is_understood {
        findings.push(RiskFinding::new(ReasonCode::NotUnderstood, &folder.text));
    }
    cx.shell.change_folders(destinations, &mut cx.budget);
    // Unless each destination is an existing folder of the project, the `cd` may fail.
    if !cx.shell.folders().iter().all(|folder| cx.project.contains(folder) && folder.is_dir()) {
        cx.shell.add_folders(folders_before, &mut cx.budget);
    }
    findings
}
