//! Reads a unified diff, or a patch for `apply_patch`, which agents run in a shell to edit files.

use super::Reading;
use crate::knowledge::effect::Verb;

const HEADINGS: [(&str, Verb); 4] = [
    ("*** Add File:", Verb::Write),
    ("*** Update File:", Verb::Write),
    ("*** Move to:", Verb::Write),
    ("*** Delete File:", Verb::Remove),
];

pub fn read(patch: &str) -> Reading {
    let file = |line: &str| {
        HEADINGS.iter().find_map(|(heading, verb)| {
            Some((*verb, line.trim_start().strip_prefix(heading)?.trim().to_owned()))
        })
    };
    let mut files: Vec<_> = patch.lines().filter_map(file).collect();
    if files.is_empty() {
        files = in_unified_diff(patch);
    }
    Reading { files, ..Reading::default() }
}

/// Each name counts as it stands and without its first folder, as `-p0` and `-p1` read it.
fn in_unified_diff(patch: &str) -> Vec<(Verb, String)> {
    let mut files = Vec::new();
    for (old, new) in patch.lines().zip(patch.lines().skip(1)) {
        let headings = old.strip_prefix("--- ").zip(new.strip_prefix("+++ "));
        for heading in headings.into_iter().flat_map(<[&str; 2]>::from) {
            let name = heading.split('\t').next().unwrap_or_default();
            let inner = name.split_once('/').map(|(_, inner)| inner);
            let names = [name].into_iter().chain(inner).filter(|_| name != "/dev/null");
            files.extend(names.map(|name| (Verb::Write, name.to_owned())));
        }
    }
    files
}
