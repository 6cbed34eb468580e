//! Finds the files that a patch changes. The patch is a unified diff, or is in the format of
//! `apply_patch`, which agents run in a shell to edit files.

use super::summary::CodeSummary;
use crate::file_operation::FileOperation;

const APPLY_PATCH_HEADERS: [(&str, FileOperation); 4] = [
    ("*** Add File:", FileOperation::Write),
    ("*** Update File:", FileOperation::Write),
    ("*** Move to:", FileOperation::Write),
    ("*** Delete File:", FileOperation::Remove),
];

pub fn inspect(patch: &str) -> CodeSummary {
    let mut files: Vec<_> = patch.lines().filter_map(parse_apply_patch_header).collect();
    if files.is_empty() {
        files = files_in_unified_diff(patch);
    }
    CodeSummary { files, ..CodeSummary::default() }
}

fn parse_apply_patch_header(line: &str) -> Option<(FileOperation, String)> {
    APPLY_PATCH_HEADERS.iter().find_map(|(header, operation)| {
        Some((*operation, line.trim_start().strip_prefix(header)?.trim().to_owned()))
    })
}

/// Each path counts both as written and without its first folder, as `-p0` and `-p1` read it.
fn files_in_unified_diff(patch: &str) -> Vec<(FileOperation, String)> {
    let mut files = Vec::new();
    for (line, next_line) in patch.lines().zip(patch.lines().skip(1)) {
        let Some(old) = line.strip_prefix("--- ") else { continue };
        let Some(new) = next_line.strip_prefix("+++ ") else { continue };
        for header in [old, new] {
            let path = header.split('\t').next().unwrap_or_default();
            if path == "/dev/null" {
                continue;
            }
            files.push((FileOperation::Write, path.to_owned()));
            if let Some((_, without_first_folder)) = path.split_once('/') {
                files.push((FileOperation::Write, without_first_folder.to_owned()));
            }
        }
    }
    files
}
