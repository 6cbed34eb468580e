//! Rates the commands that go through folders: a search, which reads the files that it reaches, and
//! a listing, which prints their names.

use std::path::Path;

use super::invocation::Invocation;
use crate::analysis::files::path_risk::rate_path;
use crate::analysis::files::targets::expand_targets;
use crate::analysis::state::budget::STEP_COST;
use crate::analysis::state::context::Context;
use crate::analysis::state::listings::{FileListing, PlannedWalk};
use crate::analysis::state::target::PathTarget;
use crate::disk::reader::{FolderEntryKind, TooManyEntries};
use crate::disk::walk::{takes_file, walk};
use crate::disk::walkers::{WalkCommand, plan_walk};
use crate::file_operation::FileOperation;
use crate::levels::Tier;
use crate::programs::arguments::ParsedArguments;
use crate::programs::walker::Walker;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::secret_paths::is_secret_path;
use crate::word::{Word, WordOrigin};
use crate::{credentials, listing_markers, lists, paths};

/// Adds a finding for the first secret file that the search reads, or for a link that takes the
/// search outside the project.
pub fn analyse_search(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    paths: &[Word],
    arguments: &ParsedArguments<'_>,
) {
    for planned in plan_walks(cx, call, paths, arguments) {
        match find_worst_read(cx, &planned, call.tier) {
            Ok(finding) => call.findings.extend(finding),
            Err(TooManyEntries) => call.findings.add(ReasonCode::ReadsMany),
        }
        let removed_secret = find_secret_removed_from_git(cx, call, &planned, paths);
        call.findings.extend(removed_secret);
    }
}

/// Registers a listing, and returns one word that stands for all the names that the command prints.
pub fn analyse_listing(
    cx: &mut Context,
    call: &Invocation<'_>,
    paths: &[Word],
    arguments: &ParsedArguments<'_>,
) -> Word {
    let Some(marker) = cx.listings.next_marker() else {
        cx.budget.exhaust();
        return Word::unknown();
    };
    let mut placeholder =
        listing_markers::strip(&representative_path(arguments.words(), call.input));
    placeholder.push(marker);
    let origin = arguments.words().iter().map(|word| word.origin).max().unwrap_or_default();
    let output = Word::new(origin.max(WordOrigin::Listed), &placeholder);
    let walks = plan_walks(cx, call, paths, arguments);
    cx.listings.push(FileListing::new(placeholder, walks, call.walker == Walker::Ls));
    output
}

/// Plans the command's walk from each folder that the shell may be in.
fn plan_walks(
    cx: &mut Context,
    call: &Invocation<'_>,
    paths: &[Word],
    arguments: &ParsedArguments<'_>,
) -> Vec<PlannedWalk> {
    let has_input = call.input.is_some_and(|input| !input.is_known_empty());
    let project_root = cx.project.root();
    let mut walks = Vec::new();
    for cwd in cx.shell.folders().to_vec() {
        if !cx.budget.spend(STEP_COST * (1 + arguments.words().len())) {
            break;
        }
        let command = WalkCommand { arguments, paths, has_input, cwd: &cwd, project_root };
        let plan = plan_walk(call.walker, &command);
        let starts = expand_starts(cx, &plan.starts, &cwd);
        walks.push(PlannedWalk { plan, cwd, starts });
    }
    walks
}

fn expand_starts(
    cx: &Context,
    starts: &[Word],
    cwd: &Path,
) -> Result<Vec<PathTarget>, TooManyEntries> {
    let mut targets = Vec::new();
    for start in starts {
        targets.extend(expand_targets(cx, start, cwd)?);
    }
    Ok(targets)
}

/// The finding for the first secret file on the walk, or else for the first path outside the
/// project.
fn find_worst_read(
    cx: &Context,
    planned: &PlannedWalk,
    tier: Tier,
) -> Result<Option<RiskFinding>, TooManyEntries> {
    let may_reveal_secret = |path: &Path, kind| match kind {
        FolderEntryKind::Folder => !cx.project.is_published(path),
        FolderEntryKind::File => credentials::is_in_discovered_file(cx.project, path),
        FolderEntryKind::Link => false,
    };
    let mut first_outside = None;
    let mut secret: Option<RiskFinding> = None;
    for start in planned.starts.as_ref().map_err(|error| *error)? {
        let walked = walk(&cx.disk, &planned.plan, &planned.cwd, &start.path, &may_reveal_secret);
        if let (Err(_), Some(secret)) = (&walked, &secret) {
            return Ok(Some(RiskFinding::new(secret.code, &secret.subject)));
        }
        for path in walked? {
            // The rule's `read` effect rates the paths that the command names itself.
            if path == start.path {
                continue;
            }
            let target = PathTarget::discovered(&planned.cwd, path);
            match rate_path(&cx.disk, FileOperation::Read, &target, tier) {
                Some(finding) if finding.code == ReasonCode::ReadsSecrets => match &mut secret {
                    Some(first) => first.files.extend(finding.files),
                    None => secret = Some(finding),
                },
                finding => first_outside = first_outside.or(finding),
            }
        }
    }
    Ok(secret.or(first_outside))
}

/// Finds a secret file that was committed and then removed, which git can still print.
fn find_secret_removed_from_git(
    cx: &Context,
    call: &Invocation<'_>,
    planned: &PlannedWalk,
    operands: &[Word],
) -> Option<RiskFinding> {
    let is_git = matches!(call.walker, Walker::GitFiles | Walker::GitChanges);
    if !is_git || planned.plan.starts.is_empty() {
        return None;
    }
    let may_be_revision =
        |word: &Word| word.text != "HEAD" && !paths::exists(&planned.cwd.join(&word.text));
    let defaults_to_working_tree =
        ["git diff", "git grep", "git status"].contains(&call.findings.label());
    let reads_history = !defaults_to_working_tree || operands.iter().any(may_be_revision);
    let secret = cx.disk.coverage().removed_from_git(reads_history).into_iter().find(|path| {
        credentials::has_secret_name(&cx.project.rooted(path)) && takes_file(&planned.plan, path)
    })?;
    Some(RiskFinding::new(ReasonCode::ReadsSecrets, &cx.project.display(&secret)))
}

/// The riskiest of the paths that a listing's words suggest. That path is rated besides the names
/// on the disk, because an earlier command of the line may create more files.
fn representative_path(words: &[Word], input: Option<&Word>) -> String {
    let may_be_outside =
        |word: &&Word| word.text.starts_with(['/', '~']) || word.text.starts_with("..");
    if let Some(folder) = words.iter().take(2).find(may_be_outside) {
        return format!("{}/*", folder.text);
    }
    for (index, word) in words.iter().enumerate() {
        let preceding = &words[index.saturating_sub(2)..index];
        let is_negated = preceding.iter().any(|word| matches!(&*word.text, "!" | "-not"));
        let name = word.text.replace('*', "");
        if is_secret_path(&name) && !is_negated && !lists::matches("exclusions", &word.text) {
            return name;
        }
    }
    match input {
        Some(input) if input.origin == WordOrigin::Listed => input.text.clone(),
        _ => "*".to_owned(),
    }
}
