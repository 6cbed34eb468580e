//! Looks through a guarded command for words that widen what it does, whatever its program is: a
//! secret file, a path outside the project, a name of production, or an option such as `--force`.

use super::invocation::Invocation;
use crate::analysis::files::path_risk::rate_path;
use crate::analysis::files::targets::{expand_targets, may_name_existing_path};
use crate::analysis::state::context::Context;
use crate::analysis::state::target::{Naming, PathTarget};
use crate::file_operation::FileOperation;
use crate::grants::AllowedGrants;
use crate::levels::Tier;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::word::{Word, WordOrigin};
use crate::{credentials, listing_markers, lists, paths};

/// Pins each widening word, so that no grant's `*` stands for it, or adds a finding for it. `words`
/// starts with the program, and leaves out the words of any command that the program runs.
pub fn check_widening_words(cx: &Context, call: &mut Invocation<'_>, words: &[Word]) {
    let changes_remote = call.findings.has_any(ReasonCode::changes_remote_system);
    for (index, word) in words.iter().enumerate() {
        if word.origin == WordOrigin::Environment {
            call.grant.restrict(AllowedGrants::Verbatim);
        }
        // A word with spaces is a message or a script.
        if index == 0 || word.text.contains(char::is_whitespace) {
            continue;
        }
        let assignment = word.text.split_once('=');
        let (option, value) = assignment.unwrap_or((&word.text, &word.text));
        let value = word.with_text(value.trim_start_matches('@'));
        if lists::matches("aiming-options", option) {
            // Without `=`, the option's value is the next word, which is pinned too.
            call.grant.pin(if assignment.is_some() { index + 1 } else { index + 2 });
        } else if lists::matches("widening-options", option) || leaves_project(cx, &value) {
            call.grant.pin(index + 1);
        }
        if names_production(&word.text) && (changes_remote || !may_name_existing_path(cx, &value)) {
            call.grant.pin(index + 1);
            if changes_remote {
                call.findings.add_with_subject(ReasonCode::NamesProduction, &word.text);
            }
        }

        let owning_option = if assignment.is_some() { option } else { &words[index - 1].text };
        if lists::matches("output-options", owning_option) && !call.findings.has(ReasonCode::Builds)
        {
            call.findings.extend(find_overwritten_loss(cx, &value, call.tier));
        }
        let has_rated_secret = call.findings.has(ReasonCode::EditsSecrets)
            || call.findings.has(ReasonCode::RemovesSecrets);
        if has_rated_secret || lists::matches("exclusions", owning_option) {
            continue;
        }
        if let Some(secret) = find_secret_file(cx, &value) {
            // A program signs in with the file of an option such as `-i`, and doesn't reveal it.
            if lists::matches("key-options", owning_option) {
                call.grant.pin(index + 1);
            } else {
                call.findings.extend([secret]);
            }
        }
    }
}

fn names_production(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|part| lists::matches("production-names", part))
}

fn leaves_project(cx: &Context, word: &Word) -> bool {
    let may_leave = word.text.starts_with(['/', '~'])
        || word.text.contains("..")
        || paths::starts_with_drive(&word.text);
    if !may_leave || lists::matches("streams", &word.text) {
        return false;
    }
    let mut targets =
        cx.shell.folders().iter().map(|cwd| PathTarget::from_word(cx.project, word, cwd));
    targets.any(|target| !cx.project.contains(&target.resolved()))
}

/// Finds the loss of a file that Undo lacks. Any program is taken to overwrite its output file.
fn find_overwritten_loss(cx: &Context, file: &Word, tier: Tier) -> Option<RiskFinding> {
    cx.shell
        .folders()
        .iter()
        .map(|cwd| PathTarget::from_word(cx.project, file, cwd))
        .filter_map(|target| rate_path(&cx.disk, FileOperation::Write, &target, tier))
        .find(|finding| finding.code.is_permanent_loss())
}

/// Finds a secret file that the word names or matches. A program may do anything with such a file.
fn find_secret_file(cx: &Context, word: &Word) -> Option<RiskFinding> {
    let looks_like_path = word.text.contains('.') && !lists::matches("exclusions", &word.text);
    if looks_like_path && credentials::has_secret_name(&listing_markers::strip(&word.text)) {
        let mut finding = RiskFinding::new(ReasonCode::ReadsSecrets, &word.text);
        if word.is_literal() && !word.is_glob {
            for cwd in cx.shell.folders() {
                finding.files.push(PathTarget::from_word(cx.project, word, cwd).resolved());
            }
        }
        return Some(finding);
    }
    let secret = cx
        .shell
        .folders()
        .iter()
        .flat_map(|cwd| expand_targets(cx, word, cwd).unwrap_or_default())
        .filter(|target| target.naming == Naming::Discovered)
        .map(|target| target.resolved())
        .find(|path| credentials::is_in_discovered_file(cx.project, path))?;
    Some(RiskFinding::new(ReasonCode::ReadsSecrets, &cx.project.display(&secret)))
}
