//! Reads a patch for `apply_patch`, which agents run in a shell to edit files.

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
    Reading { files: patch.lines().filter_map(file).collect(), ..Reading::default() }
}
