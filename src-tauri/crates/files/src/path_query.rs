//! Parses the query of a search by name. People paste paths from terminals, stack traces and editors, so
//! a query can be absolute, quoted or an address, and can end in a line number.

use std::path::Path;
use std::sync::LazyLock;

use globset::{GlobBuilder, GlobMatcher};
use regex::Regex;
use sightline_model::{ProjectPath, parse_typed_path};
use url::Url;

use crate::listing::{self, Located};

/// Matches the line number in `a.ts:12`, `a.ts:12:5:`, `a.ts:12-14`, `a.ts#L12` and `a.ts(12,5)`, also
/// while one is being typed.
static LINE_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:(?::|#L)(\d{1,9})(?:[:-]L?\d*)*|\((\d{1,9}),\d+\):?|:)$")
        .expect("the pattern is valid")
});

pub(crate) struct PathQuery {
    /// The words that match with gaps allowed.
    words: String,
    /// The words with a wildcard. One that is no valid pattern is `None`, and matches nothing.
    patterns: Vec<Option<GlobMatcher>>,
    /// The entry whose whole path the query is. It may be an ignored one.
    exact: Option<Located>,
}

impl PathQuery {
    pub fn new(typed: &str, root: &Path, home: &Path) -> Self {
        let typed = typed.trim().trim_matches('`');
        let address = Url::parse(typed).ok().filter(|url| url.scheme() == "file");
        let path = address.and_then(|url| url.to_file_path().ok());
        let path = path.unwrap_or_else(|| parse_typed_path(typed, home));

        let below = ProjectPath::relative_to(root, &path);
        let text = match &below {
            Some(below) => below.as_encoded().to_owned(),
            None => path.to_string_lossy().into_owned(),
        };
        // Outside Windows a name can hold a backslash, but that is rarer than a pasted Windows path.
        let exists_as_typed = !cfg!(windows) && root.join(&text).symlink_metadata().is_ok();
        let text = if exists_as_typed { text } else { text.replace('\\', "/") };
        let from_root = below.is_some() || text.starts_with("./");
        let mut relative = text.as_str();
        while let Some(rest) = relative.strip_prefix("./").or(relative.strip_prefix("../")) {
            relative = rest;
        }

        // An absolute path can also lead into the project through a link.
        let locate = |path: &str| listing::locate(root, Path::new(path)).ok();
        let exact = if from_root || text.contains('/') {
            locate(relative).or_else(|| locate(relative.trim_start_matches('/')))
        } else {
            None
        };
        let (patterns, words): (Vec<_>, Vec<_>) =
            relative.split_whitespace().partition(|word| word.contains(['*', '?']));
        Self {
            words: words.join(" "),
            patterns: patterns.into_iter().map(|word| compile_glob(word, from_root)).collect(),
            exact: exact.filter(|entry| !entry.path.as_encoded().is_empty()),
        }
    }

    pub fn words(&self) -> &str {
        &self.words
    }

    pub fn exact(&self) -> Option<&Located> {
        self.exact.as_ref()
    }

    pub fn patterns_match(&self, path: &str) -> bool {
        self.patterns.iter().all(|glob| glob.as_ref().is_some_and(|glob| glob.is_match(path)))
    }
}

/// Splits a query into the rest and the line number at its end, or returns `None` if it has no such
/// end.
pub(crate) fn split_line(typed: &str) -> Option<(String, Option<u32>)> {
    let typed = typed.trim();
    let inside = typed.trim_end_matches(['"', '\'', '`', '”', '’']);
    let found = LINE_SUFFIX.captures(inside)?;
    let line = found.get(1).or(found.get(2)).and_then(|digits| digits.as_str().parse().ok());
    let name = &inside[..found.get_match().start()];
    let quotes = &typed[inside.len()..];
    (!name.is_empty()).then(|| (format!("{name}{quotes}"), line.filter(|&line| line > 0)))
}

/// Compiles a word with wildcards. Brackets are literal, because many frameworks put them in names.
fn compile_glob(word: &str, from_root: bool) -> Option<GlobMatcher> {
    let anywhere = if from_root || word.starts_with('/') { "" } else { "**/" };
    let escaped = word.trim_start_matches('/').replace('[', "\\[").replace(']', "\\]");
    let glob = GlobBuilder::new(&format!("{anywhere}{escaped}"))
        .case_insensitive(true)
        .literal_separator(true)
        .backslash_escape(true)
        .build();
    Some(glob.ok()?.compile_matcher())
}
