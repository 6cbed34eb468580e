//! Plans which files a git command covers. The files that git doesn't ignore stand in for the files
//! that it tracks.

use std::path::Path;

use super::command::WalkCommand;
use crate::disk::plan::{EntryChoice, IgnoreMode, WalkPlan};
use crate::disk::reader::FolderEntryKind;
use crate::word::Word;
use crate::{glob, paths};

/// `default_folder` is the folder that the command covers when it is given no path.
pub fn plan(command: &WalkCommand<'_>, default_folder: &Path) -> WalkPlan {
    let arguments = command.arguments;
    let shows_only_named_blobs = default_folder == command.project_root
        && !command.paths.is_empty()
        && command.paths.iter().all(|word| names_blob(&word.text));
    if shows_only_named_blobs && !arguments.has("--") {
        return WalkPlan::everything_below(Vec::new());
    }

    let root = paths::with_slashes(command.project_root);
    let absolute = |spec: &str| paths::with_slashes(&paths::normalize(&command.cwd.join(spec)));
    let mut included = Vec::new();
    let mut excluded = Vec::new();
    for spec in pathspecs(command) {
        match [":!", ":^", ":(exclude)"].iter().find_map(|prefix| spec.strip_prefix(prefix)) {
            Some(rest) => excluded.push(absolute(rest)),
            None if spec.starts_with(':') => included.push(root.clone()),
            None => included.push(absolute(spec)),
        }
    }
    if included.is_empty() || arguments.has("--full-diff|--follow") {
        included.push(paths::with_slashes(default_folder));
    }
    // With `-i`, `git ls-files` lists the files that the standard exclusions match.
    let excludes_ignored = arguments.has("--exclude-standard") && !arguments.has("-i");
    let sees_ignored = arguments.may_have("--no-exclude-standard|--ignored")
        || (arguments.may_have("--no-index|-o|--others") && !excludes_ignored);
    let ignore_mode = if sees_ignored { IgnoreMode::Off } else { IgnoreMode::LikeGit };
    let plan = WalkPlan { ignore_mode, ..WalkPlan::everything_below(vec![Word::literal(root)]) };
    plan.with_filter(move |entry| {
        let path = paths::with_slashes(entry.path);
        let covers_entry = |spec: &String| {
            entry.path.starts_with(spec)
                || glob::fnmatch(spec, &path)
                || glob::fnmatch(&format!("{spec}/*"), &path)
        };
        let may_cover_below = |spec: &String| {
            glob::has_wildcards(spec)
                || Path::new(spec).starts_with(entry.path)
                || covers_entry(spec)
        };
        if excluded.iter().any(covers_entry) || !included.iter().any(may_cover_below) {
            return EntryChoice::SKIP;
        }
        let is_file = entry.kind != FolderEntryKind::Folder;
        EntryChoice::enter_and_take_if(is_file && included.iter().any(covers_entry))
    })
}

/// Whether the operand names one file of a revision, as `HEAD:src/a.ts` does.
fn names_blob(operand: &str) -> bool {
    operand.contains(':') && !operand.starts_with(':') && !operand.ends_with(':')
}

/// The words after `--`. Without `--`, git takes an operand for a path if it names a file or has
/// wildcards.
fn pathspecs<'a>(command: &WalkCommand<'a>) -> Vec<&'a str> {
    let words = command.arguments.words();
    if let Some(index) = words.iter().position(|word| word.text == "--") {
        return words[index + 1..].iter().map(|word| word.text.as_str()).collect();
    }
    let is_path = |text: &&str| {
        text.starts_with(':') || text.contains('*') || paths::exists(&command.cwd.join(text))
    };
    command.paths.iter().map(|word| word.text.as_str()).filter(is_path).collect()
}
