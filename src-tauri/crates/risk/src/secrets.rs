//! Which files usually hold secrets. The core's filter on what is shared asks here too.

use crate::glob;
use crate::knowledge::lists;

/// Whether a file of this path usually holds secrets: `.env*`, private keys and credential files.
/// Only the path is looked at, in any letter case and with either separator.
pub fn is_named_for_secrets(path: &str) -> bool {
    let path = format!("/{}", path.replace('\\', "/"));
    // Windows drops dots and spaces from the end of a name.
    let path = path.trim_end_matches(['/', '.', ' ']);
    let name = path.rsplit('/').next().unwrap_or_default();
    let is_secret_settings = lists::has("settings-files", name)
        && name.split(['.', '_', '-']).any(|word| lists::has("secret-settings", word));
    // A folder named `secrets` may also hold the code that handles them.
    let is_in_secrets_folder = glob::matches("*/secrets/", &path[..path.len() - name.len()])
        && (lists::has("settings-files", name) || !name.contains('.'));
    is_secret_settings
        || is_in_secrets_folder
        || (lists::has("secret-files", name) && !glob::matches("id_*.pub", name))
        || lists::has("secret-paths", path)
}

/// The same without templates such as `.env.example`, which an agent may read unasked.
pub fn holds_secrets(path: &str) -> bool {
    is_named_for_secrets(path) && !lists::has("public-files", path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_known_by_their_names() {
        let secret = ".env .env.production api/.ENV.local .envrc prod.env id_ed25519 tls/a.pem \
            a.key .npmrc .aws/config credentials client_secret_12.json config/secrets.yml \
            prod.tfvars service-account.json secrets/db_password.txt deploy/secrets/token";
        for path in secret.split(' ') {
            assert!(is_named_for_secrets(path), "{path}");
        }
        let others = "src/env.ts id_rsa.pub secrets.rs keys.md secretary.json src/secrets/index.ts \
            docs/.environment/a.md";
        for path in others.split(' ') {
            assert!(!is_named_for_secrets(path), "{path}");
        }
    }

    #[test]
    fn a_template_may_be_read_but_is_not_shared() {
        assert!(is_named_for_secrets("api/.env.example") && !holds_secrets("api/.env.example"));
    }
}
