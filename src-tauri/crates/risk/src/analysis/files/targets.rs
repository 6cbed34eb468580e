//! Turns a word into the paths that it stands for, through wildcards, listings and planned links.

use std::path::{Path, PathBuf};

use crate::analysis::state::context::Context;
use crate::analysis::state::target::PathTarget;
use crate::disk::reader::TooManyEntries;
use crate::disk::wildcards;
use crate::syntax::ast::Dialect;
use crate::word::{Word, WordOrigin};
use crate::{glob, listing_markers, paths};

/// The paths that the word names from this folder. The first target is always the word as it is
/// spelled, and the others are what the word matches on the disk.
pub fn expand_targets(
    cx: &Context,
    word: &Word,
    cwd: &Path,
) -> Result<Vec<PathTarget>, TooManyEntries> {
    let mut targets = vec![PathTarget::from_word(cx.project, word, cwd)];
    let mut patterns = Vec::new();
    let mut has_listing = false;
    for listing in cx.listings.referenced_by(&word.text) {
        has_listing = true;
        let (prefix, suffix) = word.text.split_once(listing.placeholder()).unwrap_or_default();
        let prefix = listing_markers::strip(prefix);
        let suffix = listing_markers::strip(suffix);
        // The names of two listings may stand on separate lines of one word.
        let stands_alone = (prefix.is_empty() && suffix.is_empty()) || word.text.contains('\n');
        for name in listing.names(&cx.disk)? {
            if stands_alone {
                targets.push(PathTarget::discovered(cwd, name.clone()));
                continue;
            }
            let text = format!("{prefix}{}{suffix}", paths::with_slashes(name));
            let path = cx.project.parse_shell_path(&text);
            if glob::has_wildcards(&prefix) || glob::has_wildcards(&suffix) {
                patterns.push(path.clone());
            }
            targets.push(PathTarget::discovered(cwd, path));
        }
    }
    // On Windows the program expands wildcards itself, so quotes make no difference.
    let like_windows = cx.dialect != Dialect::Posix;
    let is_pattern = word.is_glob || (like_windows && glob::has_wildcards(&word.text));
    if is_pattern && !has_listing && word.is_resolvable() {
        patterns.push(cx.project.parse_shell_path(&word.text));
    }
    for pattern in patterns {
        for path in wildcards::expand(&cx.disk, cwd, &pattern, like_windows)? {
            targets.push(PathTarget::discovered(cwd, path));
        }
    }
    for path in follow_planned_links(cx, &targets[0]) {
        targets.push(PathTarget::discovered(cwd, path));
    }
    Ok(targets)
}

/// Where the target would lead through each link that the line makes.
fn follow_planned_links(cx: &Context, target: &PathTarget) -> Vec<PathBuf> {
    if cx.planned_links.is_empty() {
        return Vec::new();
    }
    let resolved = target.resolved();
    let mut destinations = Vec::new();
    for link in &cx.planned_links {
        if let Ok(below_link) = resolved.strip_prefix(&link.path) {
            destinations.push(link.destination.iter().chain(below_link).collect());
        }
    }
    destinations
}

/// Whether the word is a wildcard or a listed name, or names something that exists.
pub fn may_name_existing_path(cx: &Context, word: &Word) -> bool {
    let path = cx.project.parse_shell_path(&word.text);
    let exists_in = |cwd: &PathBuf| paths::exists(&paths::resolve(cwd, &path));
    word.is_glob || word.origin == WordOrigin::Listed || cx.shell.folders().iter().any(exists_in)
}
