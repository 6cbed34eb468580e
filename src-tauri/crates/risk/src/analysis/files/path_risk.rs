//! Rates an operation on one path, by where the path really leads and by whether Undo would bring
//! it back.

use std::path::Path;

use crate::analysis::state::target::{Naming, PathTarget};
use crate::coverage::Recovery;
use crate::disk::reader::DiskReader;
use crate::file_operation::FileOperation;
use crate::levels::Tier;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::{credentials, paths, temp_folder};

/// The worst finding for the operation. Reading an ordinary file of the project gives none.
pub fn rate_path(
    disk: &DiskReader<'_>,
    operation: FileOperation,
    target: &PathTarget,
    tier: Tier,
) -> Option<RiskFinding> {
    let project = disk.project();
    let resolved = target.resolved();
    let entry = target.entry();
    let affected_paths = match operation {
        // Removing or moving a link affects only the link.
        FileOperation::Remove | FileOperation::Move => vec![entry],
        _ if entry == resolved || !project.contains(&entry) => vec![resolved],
        // A link with a name such as `.env` counts wherever it leads.
        _ => vec![resolved, entry],
    };
    let findings = affected_paths.iter().filter_map(|path| {
        if let Some(loss) = find_permanent_loss(disk, operation, path) {
            return Some(loss);
        }
        let code = reason_for(disk, operation, path, &target.naming, tier)?;
        Some(match &target.naming {
            Naming::Explicit(text) | Naming::Placeholder(text) => RiskFinding::new(code, text),
            Naming::Discovered => RiskFinding::new(code, &project.display(path)),
        })
    });
    let mut worst = findings.max_by_key(|finding| finding.code)?;
    if worst.code == ReasonCode::ReadsSecrets {
        worst.files.push(target.resolved());
    }
    Some(worst)
}

/// Gives a finding that names a file of the project which the operation would destroy for good.
fn find_permanent_loss(
    disk: &DiskReader<'_>,
    operation: FileOperation,
    path: &Path,
) -> Option<RiskFinding> {
    let project = disk.project();
    if !project.contains(path) || project.is_protected(path) {
        return None;
    }
    let code = match operation {
        FileOperation::Remove => ReasonCode::RemovesUncovered,
        FileOperation::Move => ReasonCode::MovesUncovered,
        FileOperation::WriteBelow => ReasonCode::OverwritesUncovered,
        // A formatter that is given a folder rewrites only source files.
        FileOperation::Write if !paths::is_folder(path) => ReasonCode::OverwritesUncovered,
        _ => return None,
    };
    let lost = disk.find_unrecoverable(path)?;
    Some(RiskFinding::new(code, &project.display(&lost)))
}

/// The reason for an operation that loses no file of the project for good.
fn reason_for(
    disk: &DiskReader<'_>,
    operation: FileOperation,
    path: &Path,
    naming: &Naming,
    tier: Tier,
) -> Option<ReasonCode> {
    let project = disk.project();
    let is_outside = !project.contains(path);
    let is_secret = || match naming {
        Naming::Discovered => credentials::is_in_discovered_file(project, path),
        _ => credentials::is_in_explicit_file(project, path),
    };
    let is_scratch = || is_scratch_path(disk, operation, path, naming);
    let is_built = || disk.coverage().recovery(path) == Recovery::Rebuild;
    Some(match operation {
        FileOperation::Read if is_secret() => ReasonCode::ReadsSecrets,
        FileOperation::Read | FileOperation::List if is_outside => ReasonCode::ReadsOutside,
        FileOperation::Read | FileOperation::List => return None,
        FileOperation::Remove if is_outside && is_scratch() => ReasonCode::RemovesTemporary,
        FileOperation::Remove if is_outside => ReasonCode::RemovesOutside,
        _ if is_outside && is_scratch() => ReasonCode::EditsTemporary,
        _ if is_outside => ReasonCode::EditsOutside,
        _ if project.is_protected(path) => ReasonCode::EditsProtected,
        FileOperation::Remove if path.symlink_metadata().is_ok_and(|entry| entry.is_dir()) => {
            ReasonCode::DeletesFiles
        }
        FileOperation::Remove if tier == Tier::Prod => ReasonCode::RemovesInProduction,
        FileOperation::Remove if project.is_secret_file(path) => ReasonCode::RemovesSecrets,
        FileOperation::Remove if is_built() => ReasonCode::RemovesBuilt,
        FileOperation::Remove => ReasonCode::RemovesFile,
        _ if project.is_autorun_file(path) => ReasonCode::EditsAutorun,
        _ if project.is_secret_file(path) => ReasonCode::EditsSecrets,
        FileOperation::Write | FileOperation::Amend if !paths::is_folder(path) && is_built() => {
            ReasonCode::EditsBuilt
        }
        _ => ReasonCode::Edits,
    })
}

/// Whether the path is in the temporary folder, and the operation loses nobody's work there.
fn is_scratch_path(
    disk: &DiskReader<'_>,
    operation: FileOperation,
    path: &Path,
    naming: &Naming,
) -> bool {
    // A path that climbs out of the project was not meant for the temporary folder, and `**` isn't
    // expanded in that folder.
    let is_intended = match naming {
        Naming::Explicit(text) => !text.contains("..") && !text.contains("**"),
        Naming::Placeholder(_) => false,
        Naming::Discovered => true,
    };
    if !is_intended || !temp_folder::is_scratch_area(disk.project(), path) {
        return false;
    }
    match operation {
        FileOperation::Amend => true,
        FileOperation::WriteBelow if paths::is_folder(path) => {
            disk.entries(path).is_ok_and(|entries| entries.is_empty())
        }
        _ => temp_folder::is_disposable(path),
    }
}
