//! Recognises the files that usually hold secrets by their paths. The filter on what is shared with
//! an agent uses the same test.

use crate::{glob, lists};

/// Whether a file of this path usually holds secrets: `.env*`, private keys and credential files.
/// Only the path is looked at, in any letter case and with either separator.
pub fn is_secret_or_template_path(path: &str) -> bool {
    let path = format!("/{}", path.replace('\\', "/"));
    // Windows drops dots and spaces from the end of a name.
    let path = path.trim_end_matches(['/', '.', ' ']);
    let name = path.rsplit('/').next().unwrap_or_default();
    let is_secret_settings = lists::matches("settings-files", name)
        && name.split(['.', '_', '-']).any(|word| lists::matches("secret-settings", word));
    // A folder named `secrets` may also hold the code that handles secrets.
    let is_in_secrets_folder = glob::matches("*/secrets/", &path[..path.len() - name.len()])
        && (lists::matches("settings-files", name) || !name.contains('.'));
    is_secret_settings
        || is_in_secrets_folder
        || (lists::matches("secret-files", name) && !glob::matches("id_*.pub", name))
        || lists::matches("secret-paths", path)
}

/// Whether a file of this path usually holds secrets and is no template. An agent may read a
/// template such as `.env.example` without asking.
pub fn is_secret_path(path: &str) -> bool {
    is_secret_or_template_path(path) && !lists::matches("public-files", path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secret_files_are_recognised_by_their_names() {
        let secret = ".env .env.production api/.ENV.local .envrc prod.env id_ed25519 tls/a.pem \
            a.key .npmrc .aws/config credentials client_secret_12.json config/secrets.yml \
            prod.tfvars service-account.json secrets/db_password.txt deploy/secrets/token";
        for path in secret.split(' ') {
            assert!(is_secret_or_template_path(path), "{path}");
        }
        let others = "src/env.ts id_rsa.pub secrets.rs keys.md secretary.json src/secrets/index.ts \
            docs/.environment/a.md";
        for path in others.split(' ') {
            assert!(!is_secret_or_template_path(path), "{path}");
        }
    }

    #[test]
    fn a_template_may_be_read_but_is_not_shared() {
        assert!(is_secret_or_template_path("api/.env.example"));
        assert!(!is_secret_path("api/.env.example"));
    }
}
