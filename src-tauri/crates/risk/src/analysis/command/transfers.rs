//! Works out where the files of a copy, a move or a link end up, and rates overwriting those paths.

use std::path::{Path, PathBuf};

use super::file_arguments::{add_file_findings, rate_files};
use super::invocation::Invocation;
use crate::analysis::files::path_risk::rate_path;
use crate::analysis::files::targets::expand_targets;
use crate::analysis::state::budget::STEP_COST;
use crate::analysis::state::context::{Context, PlannedLink};
use crate::analysis::state::target::{Naming, PathTarget};
use crate::disk::reader::TooManyEntries;
use crate::disk::wildcards;
use crate::file_operation::FileOperation;
use crate::programs::arguments::ParsedArguments;
use crate::reasons::{ReasonCode, RiskFinding, worst_finding};
use crate::word::Word;
use crate::{glob, paths};

/// The analysis gives up on a line that makes more links than this.
const MAX_PLANNED_LINKS: usize = 512;

/// What a copy does with a source that is a folder.
#[derive(Clone, Copy, PartialEq)]
pub enum CopyMode {
    /// The folder itself goes into the destination.
    Into,
    /// The folder's contents go into the destination, as with `cp -T`.
    Onto,
}

/// One file or folder of a copy.
struct CopiedItem {
    /// Where the item is on this disk, or `None` if it isn't here or isn't known.
    source: Option<PathBuf>,
    destination: PathBuf,
}

/// A path that a copy writes to.
struct Overwrite {
    operation: FileOperation,
    target: PathTarget,
}

/// Rates copying or moving the command's sources to the destination.
pub fn analyse_copy(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    mode: CopyMode,
    destination: &Word,
) {
    let mut destination_may_be_file = call.sources.is_empty();
    for cwd in cx.shell.folders().to_vec() {
        if !cx.budget.spend(STEP_COST * (1 + call.sources.len())) {
            return;
        }
        match overwrites_in_folder(cx, &call.sources, mode, destination, &cwd) {
            Ok(overwrites) => {
                destination_may_be_file |=
                    overwrites.is_empty() || destination.is_glob || !destination.is_literal();
                let findings = overwrites
                    .iter()
                    .filter_map(|it| rate_path(&cx.disk, it.operation, &it.target, call.tier));
                let worst = worst_finding(findings);
                add_file_findings(call, worst);
            }
            Err(TooManyEntries) => cx.budget.exhaust(),
        }
        // Moving something out of the project removes it, which is only guarded for named files.
        let resolved = PathTarget::from_word(cx.project, destination, &cwd).resolved();
        if call.moves_sources
            && !cx.project.contains(&resolved)
            && !call.sources.iter().all(|source| is_named_file_or_outside(cx, source, &cwd))
        {
            call.findings.add_with_subject(ReasonCode::EditsOutside, &destination.text);
        }
    }
    if destination_may_be_file {
        rate_files(cx, call, FileOperation::Write, std::slice::from_ref(destination));
    }
}

/// Rates a copy whose destination may be on another system, like `host:path`.
pub fn analyse_upload(cx: &mut Context, call: &mut Invocation<'_>, destination: &Word) {
    // A single letter before the colon is a drive.
    let has_host = |(host, _): (&str, &str)| host.len() > 1 && !host.contains('/');
    if destination.text.split_once(':').is_some_and(has_host) {
        let finding = RiskFinding::new(ReasonCode::ChangesRemote, call.findings.label());
        add_file_findings(call, [finding]);
    } else {
        analyse_copy(cx, call, CopyMode::Into, destination);
    }
}

/// Remembers the links that `ln` would make, so that the rest of the line is rated through them.
pub fn plan_links(
    cx: &mut Context,
    sources: &[Word],
    destination: &Word,
    arguments: &ParsedArguments<'_>,
) {
    // A symbolic link's text is relative to the link's own folder, and a hard link's to the
    // shell's.
    let is_relative_to_link = arguments.has("-s|--symbolic") && !arguments.has("-r|--relative");
    for cwd in cx.shell.folders() {
        let entry = PathTarget::from_word(cx.project, destination, cwd).entry();
        for source in sources {
            if cx.planned_links.len() >= MAX_PLANNED_LINKS {
                cx.budget.exhaust();
                return;
            }
            let path = if paths::is_folder(&entry) {
                entry.join(source.file_name())
            } else {
                entry.clone()
            };
            let base = match path.parent() {
                Some(parent) if is_relative_to_link => parent,
                _ => cwd,
            };
            let destination = paths::resolve(base, &cx.project.parse_shell_path(&source.text));
            cx.planned_links.push(PlannedLink { path, destination });
        }
    }
}

fn is_named_file_or_outside(cx: &Context, source: &Word, cwd: &Path) -> bool {
    let entry = PathTarget::from_word(cx.project, source, cwd).entry();
    source.is_literal() && (!cx.project.contains(&entry) || entry.is_file())
}

/// The paths that a copy writes below its destination. There are none if the destination is no
/// folder.
fn overwrites_in_folder(
    cx: &Context,
    sources: &[Word],
    mode: CopyMode,
    destination: &Word,
    cwd: &Path,
) -> Result<Vec<Overwrite>, TooManyEntries> {
    let mut overwrites = Vec::new();
    let is_spelled_as_folder = destination.text.ends_with(['/', '\\']);
    for folder in expand_targets(cx, destination, cwd)? {
        if !is_spelled_as_folder && !paths::is_folder(&folder.resolved()) {
            continue;
        }
        let mut stack = Vec::new();
        for source in sources {
            stack.extend(copied_items(cx, source, mode, &folder)?);
        }
        while let Some(item) = stack.pop() {
            let naming = match &folder.naming {
                Naming::Explicit(_) => Naming::Explicit(paths::with_slashes(&item.destination)),
                other => other.clone(),
            };
            let target = PathTarget { cwd: cwd.to_owned(), path: item.destination, naming };
            if !paths::is_folder(&target.resolved()) {
                overwrites.push(Overwrite { operation: FileOperation::Write, target });
            } else if let Some(source) = item.source {
                // A folder that is copied onto a folder overwrites the entries of the same names.
                for (name, _) in cx.disk.entries(&source)? {
                    let destination = target.path.join(&name);
                    stack.push(CopiedItem { source: Some(source.join(&name)), destination });
                }
            } else {
                overwrites.push(Overwrite { operation: FileOperation::WriteBelow, target });
            }
        }
    }
    Ok(overwrites)
}

/// Each file or folder that a source names, with the path that it gets in the destination folder.
fn copied_items(
    cx: &Context,
    source: &Word,
    mode: CopyMode,
    folder: &PathTarget,
) -> Result<Vec<CopiedItem>, TooManyEntries> {
    let mut targets = expand_targets(cx, source, &folder.cwd)?;
    // A pattern that has matches stands only for those.
    if targets.len() > 1 && source.is_resolvable() {
        targets.remove(0);
    }
    let mut items = Vec::new();
    for target in targets {
        let local_path = Some(target.resolved()).filter(|path| paths::exists(path));
        let text = target.path.to_string_lossy();
        let name = text.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default();
        let may_be_folder = local_path.as_deref().is_none_or(paths::is_folder);
        let copies_only_contents =
            matches!(name, "" | "." | "..") || (mode == CopyMode::Onto && may_be_folder);
        // After a slash, rsync and BSD's `cp` copy the folder's contents, and GNU's `cp` the
        // folder.
        if copies_only_contents || text.ends_with('/') {
            items.push(CopiedItem { source: local_path.clone(), destination: folder.path.clone() });
        }
        if copies_only_contents {
            continue;
        }
        let is_name_unknown = matches!(target.naming, Naming::Placeholder(_));
        if is_name_unknown || (local_path.is_none() && glob::has_wildcards(name)) {
            let pattern = folder.path.join(if is_name_unknown { "*" } else { name });
            for destination in wildcards::expand(&cx.disk, &folder.cwd, &pattern, is_name_unknown)?
            {
                items.push(CopiedItem { source: None, destination });
            }
        }
        items.push(CopiedItem { source: local_path, destination: folder.path.join(name) });
    }
    Ok(items)
}
