//! The one filter on what is shared without the user having attached it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use grep_matcher::Matcher;
use grep_regex::RegexMatcher;
use sightline_risk::is_named_for_secrets;

use crate::files::ProjectPath;

/// Private keys, and the tokens that announce themselves.
const CONTENTS: &str = r"(?x) PRIVATE\x20KEY(\x20BLOCK)?----- | PuTTY-User-Key-File-
    | \b(AKIA|ASIA)[0-9A-Z]{16}\b | \bAIza[0-9A-Za-z_-]{35}
    | \b(gh[pousr]_|github_pat_|glpat-|npm_|sk-ant-|sk-proj-|[rs]k_live_|xox[abprs]-)[0-9A-Za-z_-]{24}";

/// A key file says what it is within this many bytes.
const HEAD_BYTES: u64 = 256;

pub(crate) fn holds_secret(text: &[u8]) -> bool {
    static MATCHER: LazyLock<RegexMatcher> =
        LazyLock::new(|| RegexMatcher::new(CONTENTS).expect("a valid pattern"));
    MATCHER.is_match(text) != Ok(false)
}

/// By its name, by the name that a link leads to, or by being a private key. It reads the disk.
pub(super) fn is_secret_file(root: &Path, file: &ProjectPath) -> bool {
    let is_key = |real: &Path| {
        let mut head = Vec::new();
        let read = File::open(real).and_then(|it| it.take(HEAD_BYTES).read_to_end(&mut head));
        read.is_ok() && holds_secret(&head)
    };
    is_named_for_secrets(&file.readable())
        || file.resolve(root).is_ok_and(|real| {
            is_named_for_secrets(&real.to_string_lossy()) || real.is_file() && is_key(&real)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_tokens_are_known_wherever_they_stand() {
        let token = format!("token = 'ghp_{}'", "x".repeat(36));
        for text in ["-----END RSA PRIVATE KEY-----", &token] {
            assert!(holds_secret(text.as_bytes()), "{text}");
        }
        for text in ["keep the private key safe", "npm_config_cache", "task-ant-colony"] {
            assert!(!holds_secret(text.as_bytes()), "{text}");
        }
    }
}
