//! Named lists of globs, from `data/names.lists` and `data/code.lists`.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::glob;

const FILES: [&str; 2] = [include_str!("../data/names.lists"), include_str!("../data/code.lists")];

static LISTS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut lists: HashMap<_, Vec<_>> = HashMap::new();
    let mut name = "";
    for line in FILES.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with("# ")) {
        match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            Some(heading) => name = heading,
            None => lists.entry(name).or_default().extend(line.split_whitespace()),
        }
    }
    lists
});

/// The globs of the list with this name.
pub fn get(list: &str) -> &'static [&'static str] {
    debug_assert!(exists(list), "{list}");
    LISTS.get(list).map_or(&[], Vec::as_slice)
}

pub fn exists(list: &str) -> bool {
    LISTS.contains_key(list)
}

/// Whether the text matches a glob of the list, and none of its exceptions. An exception starts
/// with `!`, and spells a space as `␣`.
pub fn matches(list: &str, text: &str) -> bool {
    let patterns = get(list);
    let mut exceptions = patterns.iter().filter_map(|pattern| pattern.strip_prefix('!'));
    patterns.iter().any(|pattern| !pattern.starts_with('!') && glob::matches(pattern, text))
        && !exceptions.any(|pattern| glob::matches(&pattern.replace('␣', " "), text))
}

/// Whether the text matches at least one of the lists.
pub fn matches_any(lists: &[&str], text: &str) -> bool {
    lists.iter().any(|list| matches(list, text))
}
