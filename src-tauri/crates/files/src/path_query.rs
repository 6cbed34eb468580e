//! What a search by name asks for. People paste paths from terminals, stack traces and editors, so
//! a query can be absolute, quoted or an address, and can end in a line number.

use std::path::Path;
use std::sync::LazyLock;

use globset::{GlobBuilder, GlobMatcher};
use regex::Regex;
use sightline_model::{ProjectPath, from_typed};
use url::Url;

use crate::listing::{self, Located};

/// As in `a.ts:12`, `a.ts:12:5:`, `a.ts:12-14`, `a.ts#L12` and `a.ts(12,5)`, and while one is typed.
static LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:(?::|#L)(\d{1,9})(?:[:-]L?\d*)*|\((\d{1,9}),\d+\):?|:)$")
        .expect("the pattern is valid")
});

pub(crate) struct PathQuery {
    /// The words that match with gaps allowed.
    pub words: String,
    /// The words with a wildcard. One that is no valid pattern is `None`, and matches nothing.
    patterns: Vec<Option<GlobMatcher>>,
    /// The entry whose whole path the query is. It may be an ignored one.
    pub exact: Option<Located>,
}

impl PathQuery {
    pub fn new(typed: &str, root: &Path, home: &Path) -> Self {
        let typed = typed.trim().trim_matches('`');
        let address = Url::parse(typed).ok().filter(|it| it.scheme() == "file");
        let path = address.and_then(|it| it.to_file_path().ok());
        let path = path.unwrap_or_else(|| from_typed(typed, home));

        let below = ProjectPath::below(root, &path);
        let text = match &below {
            Some(below) => below.spelling().to_owned(),
            None => path.to_string_lossy().into_owned(),
        };
        // Elsewhere a name can hold a backslash, but one that does is rarer than a pasted Windows path.
        let is_name = !cfg!(windows) && root.join(&text).symlink_metadata().is_ok();
        let text = if is_name { text } else { text.replace('\\', "/") };
        let from_root = below.is_some() || text.starts_with("./");
        let mut relative = text.as_str();
        while let Some(rest) = relative.strip_prefix("./").or(relative.strip_prefix("../")) {
            relative = rest;
        }

        // An absolute path can also lead into the project through a link.
        let whole = [relative, relative.trim_start_matches('/')].into_iter();
        let mut whole = whole.filter(|_| from_root || text.contains('/'));
        let exact = whole.find_map(|it| listing::locate(root, Path::new(it)).ok());
        let (patterns, words): (Vec<_>, Vec<_>) =
            relative.split_whitespace().partition(|word| word.contains(['*', '?']));
        Self {
            words: words.join(" "),
            patterns: patterns.into_iter().map(|word| pattern(word, from_root)).collect(),
            exact: exact.filter(|it| !it.path.spelling().is_empty()),
        }
    }

    pub fn patterns_match(&self, path: &str) -> bool {
        self.patterns.iter().all(|it| it.as_ref().is_some_and(|it| it.is_match(path)))
    }
}

/// Gives the query without the line number at its end, and that number. `None` if it has no such end.
pub(crate) fn split_line(typed: &str) -> Option<(String, Option<u32>)> {
    let typed = typed.trim();
    let inside = typed.trim_end_matches(['"', '\'', '`', '”', '’']);
    let found = LINE.captures(inside)?;
    let line = found.get(1).or(found.get(2)).and_then(|it| it.as_str().parse().ok());
    let name = &inside[..found.get_match().start()];
    let quotes = &typed[inside.len()..];
    (!name.is_empty()).then(|| (format!("{name}{quotes}"), line.filter(|&it| it > 0)))
}

/// Brackets are taken as they stand, because many frameworks put them in names.
fn pattern(word: &str, from_root: bool) -> Option<GlobMatcher> {
    let anywhere = if from_root || word.starts_with('/') { "" } else { "**/" };
    let escaped = word.trim_start_matches('/').replace('[', "\\[").replace(']', "\\]");
    let glob = GlobBuilder::new(&format!("{anywhere}{escaped}"))
        .case_insensitive(true)
        .literal_separator(true)
        .backslash_escape(true)
        .build();
    Some(glob.ok()?.compile_matcher())
}
