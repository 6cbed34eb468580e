//! Rates an operation on all that one word names, from every folder that the shell may be in.

use std::path::Path;

use super::path_risk::rate_path;
use super::targets::expand_targets;
use crate::analysis::state::budget::STEP_COST;
use crate::analysis::state::context::Context;
use crate::analysis::state::target::PathTarget;
use crate::coverage::Recovery;
use crate::disk::reader::TooManyEntries;
use crate::file_operation::FileOperation;
use crate::levels::Tier;
use crate::reasons::{ReasonCode, RiskFinding, worst_finding};
use crate::secret_paths::is_secret_path;
use crate::word::Word;
use crate::{listing_markers, lists, paths, temp_folder};

/// Returns the worst finding, and also one that says if something isn't understood.
pub fn rate_file_word(
    cx: &mut Context,
    operation: FileOperation,
    word: &Word,
    tier: Tier,
) -> Vec<RiskFinding> {
    let text = &listing_markers::strip(&word.text);
    let only_reads = matches!(operation, FileOperation::Read | FileOperation::List);
    let is_stream = lists::matches("streams", text) && !text.contains("..");
    if (is_stream && operation != FileOperation::Remove) || text.is_empty() {
        return Vec::new();
    }
    let names_many = word.is_glob || text.contains('*');
    let reason_from_text = match operation {
        _ if lists::matches("environment-files", text) => Some(ReasonCode::ReadsEnvironment),
        _ if lists::matches("sockets", text) => Some(ReasonCode::SendsData),
        _ if only_reads && lists::matches("system-facts", text) && !text.contains("..") => {
            return Vec::new();
        }
        FileOperation::Write | FileOperation::Amend if lists::matches("disks", text) => {
            Some(ReasonCode::WipesDisk)
        }
        FileOperation::Remove if names_many || !word.is_literal() => {
            if let Some(finding) = rate_lossless_removal(cx, word, tier) {
                return vec![finding];
            }
            Some(ReasonCode::DeletesFiles)
        }
        FileOperation::Read if names_many && is_secret_path(&text.replace('*', "")) => {
            Some(ReasonCode::ReadsSecrets)
        }
        _ if word.is_resolvable() => None,
        _ if only_reads => Some(ReasonCode::ReadsUnknown),
        _ => Some(ReasonCode::NotUnderstood),
    };
    let mut findings = Vec::new();
    if let Some(code) = reason_from_text {
        findings.push(RiskFinding::new(code, text));
    }
    let lookups = if word.is_glob { 20 } else { 1 };
    for cwd in cx.shell.folders().to_vec() {
        if !cx.budget.spend(STEP_COST * lookups + text.len() * 4) {
            break;
        }
        let spelled = PathTarget::from_word(cx.project, word, &cwd);
        let targets = match operation {
            // Showing the names that a listing gave shows nothing new.
            FileOperation::List if !word.is_literal() => Ok(vec![spelled]),
            // Removing a link leaves what the link leads to.
            FileOperation::Remove if !names_many && is_planned_link(cx, &spelled) => {
                Ok(vec![spelled])
            }
            _ => expand_targets(cx, word, &cwd),
        };
        match targets {
            Ok(targets) => {
                for target in &targets {
                    findings.extend(rate_path(&cx.disk, operation, target, tier));
                }
            }
            Err(TooManyEntries) if only_reads => {
                findings.push(RiskFinding::new(ReasonCode::ReadsMany, text));
            }
            Err(TooManyEntries) => cx.budget.exhaust(),
        }
    }
    // A finding that something isn't understood rules out grants, so it stays beside a worse one.
    let not_understood = findings.iter().find(|finding| finding.code == ReasonCode::NotUnderstood);
    worst_finding(findings.iter()).into_iter().chain(not_understood).cloned().collect()
}

fn is_planned_link(cx: &Context, target: &PathTarget) -> bool {
    let entry = target.entry();
    cx.planned_links.iter().any(|link| link.path == entry)
}

/// Rates the removal of all that the word names, but only if nothing is lost with it: the word
/// names a fresh temporary folder, or a build's output outside production.
pub fn rate_lossless_removal(cx: &mut Context, word: &Word, tier: Tier) -> Option<RiskFinding> {
    if !word.is_literal() || !cx.budget.spend(STEP_COST * cx.shell.folders().len()) {
        return None;
    }
    if word.text.trim_end_matches('/') == temp_folder::mktemp_path() {
        return Some(RiskFinding::new(ReasonCode::RemovesTemporary, &word.text));
    }
    for cwd in cx.shell.folders() {
        let mut targets = expand_targets(cx, word, cwd).ok()?;
        // A pattern that has matches is only removed itself if a file has that very name.
        if targets.len() > 1 && !paths::has_entry(&targets[0].entry()) {
            targets.remove(0);
        }
        let is_built = |target: &PathTarget| {
            is_build_output(cx, &target.entry()) && is_build_output(cx, &target.resolved())
        };
        if !targets.iter().all(is_built) {
            return None;
        }
    }
    (tier != Tier::Prod).then(|| RiskFinding::new(ReasonCode::RemovesBuilt, &word.text))
}

fn is_build_output(cx: &Context, path: &Path) -> bool {
    cx.project.contains(path)
        && !cx.project.is_protected(path)
        && paths::has_entry(path)
        && cx.disk.coverage().recovery(path) == Recovery::Rebuild
}
