//! The one filter on what is shared without the user having attached it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use grep_matcher::Matcher;
use grep_regex::RegexMatcher;

use crate::files::ProjectPath;

/// Tried on a path that begins with `/`.
const FILES: &str = r"(?ix) / (
      \.env[^/]* | [^/]*\.env | \.dev\.vars
    | id_(rsa|dsa|ecdsa|ed25519)[^/.]*
    | [^/]*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate|tfstate\.backup|ovpn|kubeconfig)
    | [._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|s3cfg|boto|my\.cnf)
    | \.?([^/]*[._-])?(credentials?|secrets?)([._-][^/]*)?\.(json|ya?ml|toml|ini|xml|txt|csv|properties|cfg|conf)
    | \.?(credentials|secrets?|kubeconfig) | auth\.json | service[_-]?account[^/]*\.json
    | \.(ssh|aws|kube|gnupg|azure|docker|secrets)/.*
) $";

/// Private keys, and the tokens that announce themselves.
const CONTENTS: &str = r"(?x) PRIVATE\x20KEY(\x20BLOCK)?----- | PuTTY-User-Key-File-
    | \b(AKIA|ASIA)[0-9A-Z]{16}\b | \bAIza[0-9A-Za-z_-]{35}
    | \b(gh[pousr]_|github_pat_|glpat-|npm_|sk-ant-|sk-proj-|[rs]k_live_|xox[abprs]-)[0-9A-Za-z_-]{24}";

/// A key file says what it is within this many bytes.
const HEAD_BYTES: u64 = 256;

fn matcher(pattern: &str) -> RegexMatcher {
    RegexMatcher::new(pattern).expect("a valid pattern")
}

pub(super) fn holds_secret(text: &[u8]) -> bool {
    static MATCHER: LazyLock<RegexMatcher> = LazyLock::new(|| matcher(CONTENTS));
    MATCHER.is_match(text) != Ok(false)
}

fn is_named_for_secrets(path: &str) -> bool {
    static MATCHER: LazyLock<RegexMatcher> = LazyLock::new(|| matcher(FILES));
    MATCHER.is_match(format!("/{}", path.replace('\\', "/")).as_bytes()) != Ok(false)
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
    fn files_are_known_by_their_names() {
        let secret = ".env .env.production api/.ENV.local .envrc prod.env id_ed25519 tls/a.pem \
            a.key .npmrc .aws/config credentials client_secret_12.json config/secrets.yml \
            prod.tfvars service-account.json";
        for path in secret.split(' ') {
            assert!(is_named_for_secrets(path), "{path}");
        }
        for path in "src/env.ts id_rsa.pub secrets.rs keys.md secretary.json docs/.environment/a.md"
            .split(' ')
        {
            assert!(!is_named_for_secrets(path), "{path}");
        }
    }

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
