//! Has git in a sandbox ignore the files that have stand-ins.
//!
//! Otherwise `git add -A` would commit a stand-in, and the user's next `git restore` would write it
//! over the only copy of the secret.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::files::{FilePlan, GitFolders, PathAccess, PathKind, RealPath};

/// The lines to add to each repository's `info/exclude`, which is created if it is missing.
pub(super) fn added_lines(plan: &FilePlan) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut lines = BTreeMap::<_, Vec<u8>>::new();
    for entry in plan.entries().filter(|entry| matches!(entry.access, PathAccess::Masked(_))) {
        let Some(checkout) = entry.path.parent().and_then(GitFolders::around) else { continue };
        let exclude = RealPath::resolve(&checkout.common.join("info/exclude"));
        if plan.access(&exclude.path) != PathAccess::Writable {
            continue;
        }
        if exclude.kind == PathKind::Missing {
            // If this fails, there is nothing to mount on, and the step does nothing.
            let _ = fs::create_dir(checkout.common.join("info"));
            let _ = File::create_new(&exclude.path);
        }
        let relative = entry.path.strip_prefix(&checkout.top).unwrap_or(&entry.path);
        lines.entry(exclude.path).or_default().extend(pattern(relative));
    }
    lines
}

fn pattern(relative: &Path) -> Vec<u8> {
    let mut line = b"\n/".to_vec();
    for &byte in relative.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' | b'\r' => line.push(b'?'),
            b'*' | b'?' | b'[' | b'\\' | b' ' => line.extend([b'\\', byte]),
            _ => line.push(byte),
        }
    }
    line
}
