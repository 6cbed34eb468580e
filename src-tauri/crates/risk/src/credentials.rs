//! Decides whether reading a file or a text reveals a secret. A tool's settings file is opened to
//! decide, because most such files hold no secret.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::project::ProjectPaths;
use crate::secret_paths::is_secret_path;
use crate::{lists, paths};

/// Captures the user name and the password of a URL.
static URL_USER_INFO: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"://([^\s/:@"']*)(?::([^\s/@"']+))?@"#).expect("a valid pattern")
});
/// A run of letters and digits that is at least this long is taken for a key.
const MIN_KEY_LENGTH: usize = 20;

/// Whether the name alone makes a path count as secret, when a command spells the path out.
pub fn has_secret_name(path: &str) -> bool {
    is_secret_path(path) || lists::matches("server-settings", &format!("/{path}"))
}

/// Whether a file that a request names explicitly counts as secret.
pub fn is_in_explicit_file(project: &ProjectPaths, path: &Path) -> bool {
    let rooted = project.rooted(path);
    has_secret_name(&rooted) || (lists::matches("tool-settings", &rooted) && is_in_contents(path))
}

/// Whether a file that a wildcard or a search discovers counts as secret.
pub fn is_in_discovered_file(project: &ProjectPaths, path: &Path) -> bool {
    let rooted = project.rooted(path);
    if lists::matches("tool-settings", &rooted) || lists::matches("server-settings", &rooted) {
        return is_in_contents(path);
    }
    let is_empty = || path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
    is_secret_path(&rooted) && !paths::is_folder(path) && !is_empty()
}

/// Whether a file's text holds a credential. A file that is too long to read counts as holding one.
fn is_in_contents(path: &Path) -> bool {
    match paths::read_small_file(path) {
        Some(text) if text.contains("-----BEGIN ") => text.contains("PRIVATE KEY"),
        Some(text) => is_in_text(&text),
        None => paths::exists(path) && !paths::is_folder(path),
    }
}

/// Whether the text holds a URL with a credential, a key-like word, or anything that is masked.
pub fn is_in_text(text: &str) -> bool {
    is_in_url(text)
        || text.split(|c: char| !c.is_ascii_alphanumeric()).any(looks_like_key)
        || !sightline_mask::find_secrets(text).is_empty()
}

/// Whether a URL in the text holds a credential. Hosts accept a token in the place of either the
/// password or the user name.
pub fn is_in_url(text: &str) -> bool {
    URL_USER_INFO.captures_iter(text).any(|captures| {
        let user = &captures[1];
        captures.get(2).is_some_and(|password| !password.as_str().starts_with('$'))
            || user.len() >= MIN_KEY_LENGTH
            || lists::matches("token-starts", user)
    })
}

fn looks_like_key(word: &str) -> bool {
    word.len() >= MIN_KEY_LENGTH
        && word.contains(|c: char| c.is_ascii_digit())
        && word.contains(|c: char| c.is_ascii_alphabetic())
}
