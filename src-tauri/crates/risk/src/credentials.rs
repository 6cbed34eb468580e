//! Whether reading a file shows a secret. A tool's settings are opened to tell, since most of them
//! hold none.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::knowledge::lists;
use crate::paths::{self, Project};
use crate::secrets::holds_secrets;

/// The user and the password of an address.
static USER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"://([^\s/:@"']*)(?::([^\s/@"']+))?@"#).expect("a valid pattern")
});
/// A run of letters and digits that is at least this long is taken for a key.
const SHORTEST_KEY: usize = 20;

/// Whether a path that a command spells out is one whose name is warning enough.
pub fn is_named(path: &str) -> bool {
    holds_secrets(path) || lists::has("server-settings", &format!("/{path}"))
}

/// For a file that a request names itself.
pub fn in_named_file(project: &Project, path: &Path) -> bool {
    let inner = project.inner(path);
    is_named(&inner) || (lists::has("tool-settings", &inner) && in_contents(path))
}

/// For a file that a wildcard or a search comes across.
pub fn in_found_file(project: &Project, path: &Path) -> bool {
    let inner = project.inner(path);
    if lists::has("tool-settings", &inner) || lists::has("server-settings", &inner) {
        return in_contents(path);
    }
    let is_empty = || path.metadata().is_ok_and(|found| found.is_file() && found.len() == 0);
    holds_secrets(&inner) && !paths::is_folder(path) && !is_empty()
}

/// A file that is too long to look through counts as holding one.
fn in_contents(path: &Path) -> bool {
    match paths::small_text(path) {
        Some(text) if text.contains("-----BEGIN ") => text.contains("PRIVATE KEY"),
        Some(text) => in_text(&text),
        None => paths::exists(path) && !paths::is_folder(path),
    }
}

pub fn in_text(text: &str) -> bool {
    in_address(text)
        || text.split(|c: char| !c.is_ascii_alphanumeric()).any(looks_like_key)
        || !sightline_mask::find(text).is_empty()
}

/// Hosts take a token in the place of the password, or of the user.
pub fn in_address(text: &str) -> bool {
    USER.captures_iter(text).any(|found| {
        found.get(2).is_some_and(|password| !password.as_str().starts_with('$'))
            || found[1].len() >= SHORTEST_KEY
            || lists::has("token-starts", &found[1])
    })
}

fn looks_like_key(run: &str) -> bool {
    run.len() >= SHORTEST_KEY
        && run.contains(|c: char| c.is_ascii_digit())
        && run.contains(|c: char| c.is_ascii_alphabetic())
}
