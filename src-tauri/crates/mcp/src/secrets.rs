//! Keeps the values in a server's settings out of everything that the server says.
//!
//! A result must otherwise arrive as it is, so a value is masked only as widely as it could be a
//! secret: a credential throughout the host, a possible passphrase in all that this server says, and
//! a setting such as `us-east-1` beside its variable's name. A plain word, a number or a path is
//! left alone.

use std::borrow::Cow;

use serde_json::Value;
use sightline_mask::{MASK, find_secrets, mask, mask_registered, register_secret};
use sightline_mask::{Span, mask_spans, register_variable};
use sightline_settings::McpServerSettings;
use url::Url;

/// A shorter value turns up in texts by chance.
const MIN_DISTINCT_BYTES: usize = 8;
/// A setting that is this long, and is no address, list or option, may be a passphrase.
const MIN_PASSPHRASE_BYTES: usize = 16;
const MAX_NUMBER_DIGITS: usize = 12;
const SECRET_NAME_WORDS: [&str; 8] =
    ["auth", "key", "pass", "password", "pin", "pwd", "secret", "token"];
/// The characters that stand between a variable's name and its value in a listing.
const ASSIGNMENT_CHARACTERS: [char; 8] = ['=', ':', '"', '\'', '\\', ' ', '\t', '>'];

/// Masks what one server sends. Creating it registers the server's secrets with the whole host.
#[derive(Default)]
pub struct ServerSecrets {
    /// The variables whose values are masked beside their names, and anywhere in an error.
    variables: Vec<(String, String)>,
    passphrases: Vec<String>,
}

impl ServerSecrets {
    pub fn new(settings: &McpServerSettings) -> Self {
        let mut secrets = Self::default();
        match settings {
            McpServerSettings::Local { args, env, .. } => {
                register_found_in(&args.join(" "));
                for (name, value) in env {
                    secrets.add(name, value.trim());
                }
            }
            McpServerSettings::Remote(remote) => {
                register_found_in(&remote.url);
                if let Ok(url) = Url::parse(&remote.url) {
                    for (name, value) in url.query_pairs() {
                        secrets.add(&name, &value);
                    }
                    register_tokens_in(url.path());
                }
            }
        }
        secrets
    }

    fn add(&mut self, name: &str, value: &str) {
        register_variable(name, value);
        if name.is_empty() || value.is_empty() || is_path(value) {
            return;
        }
        register_found_in(&format!("{name}={value}"));
        if value.contains("://") {
            register_tokens_in(value);
        } else if !is_made_of_words(value) {
            register_secret(value);
        } else if may_be_passphrase(value) {
            self.passphrases.extend(spellings(value));
        }
        let is_plain = value.len() < MIN_DISTINCT_BYTES
            || value.chars().all(char::is_alphabetic)
            || value.chars().all(|c| c.is_ascii_digit());
        if !is_plain || has_secret_name(name) {
            self.variables.extend(spellings(value).map(|spelling| (name.to_owned(), spelling)));
        }
    }

    /// Masks every text in a message.
    pub fn mask_message(&self, value: &mut Value) {
        match value {
            Value::String(text) => self.mask_text(text),
            Value::Array(items) => {
                for item in items {
                    self.mask_message(item);
                }
            }
            Value::Object(members) => {
                if members.keys().any(|key| matches!(mask_registered(key), Cow::Owned(_))) {
                    let mask_key =
                        |(key, member): (String, _)| (mask_registered(&key).into(), member);
                    *members = std::mem::take(members).into_iter().map(mask_key).collect();
                }
                let is_media = members.get("type").is_some_and(|it| it == "image" || it == "audio");
                let is_resource = members.contains_key("uri");
                for (key, member) in members {
                    // A mask would make base64 invalid.
                    let is_base64 = (is_media && key == "data") || (is_resource && key == "blob");
                    if self.variables.iter().any(|(name, value)| name == key && member == value) {
                        *member = MASK.into();
                    } else if !is_base64 {
                        self.mask_message(member);
                    }
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    /// Masks the reason why the server failed, where losing an ordinary value does no harm.
    pub fn mask_error(&self, error: &str) -> String {
        let mut error = error.to_owned();
        self.mask_text(&mut error);
        for (_, value) in &self.variables {
            if value.len() >= MIN_DISTINCT_BYTES {
                error = error.replace(value, MASK);
            }
        }
        mask(&error).into_owned()
    }

    fn mask_text(&self, text: &mut String) {
        if let Cow::Owned(masked) = mask_registered(text) {
            *text = masked;
        }
        for passphrase in &self.passphrases {
            if text.contains(passphrase) {
                *text = text.replace(passphrase, MASK);
            }
        }
        for (name, value) in &self.variables {
            if let Cow::Owned(masked) = mask_spans(text, &find_assigned(text, name, value)) {
                *text = masked;
            }
        }
    }
}

/// Returns a value as it is and, if that differs, as it stands in a JSON string.
fn spellings(value: &str) -> impl Iterator<Item = String> {
    let quoted = Value::from(value).to_string();
    let escaped = Some(quoted[1..quoted.len() - 1].to_owned()).filter(|escaped| escaped != value);
    std::iter::once(value.to_owned()).chain(escaped)
}

/// Finds `value` where it follows `name`, as in `NAME=value` or `"NAME": "value"`.
fn find_assigned(text: &str, name: &str, value: &str) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for (at, _) in text.match_indices(name) {
        let after_name = &text[at + name.len()..];
        let rest = after_name.trim_start_matches(ASSIGNMENT_CHARACTERS);
        let start = text.len() - rest.len();
        let is_assigned = after_name[..after_name.len() - rest.len()].contains(['=', ':']);
        let is_whole =
            rest.strip_prefix(value).is_some_and(|end| !end.starts_with(char::is_alphanumeric));
        if is_assigned && is_whole && spans.last().is_none_or(|last| last.end <= start) {
            spans.push(start..start + value.len());
        }
    }
    spans
}

/// Registers what the masker recognises in a text, such as the password in an address.
fn register_found_in(text: &str) {
    for span in find_secrets(text) {
        register_secret(&text[span]);
    }
}

/// Registers the parts of an address that look like tokens, as those of a webhook do.
fn register_tokens_in(address: &str) {
    for part in address.split(['/', '?', '&', '=', ':', '@', '#']) {
        if part.len() >= MIN_PASSPHRASE_BYTES && !part.contains('.') && !is_made_of_words(part) {
            register_secret(part);
        }
    }
}

fn has_secret_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let last_word = name.rsplit(['_', '-']).next().unwrap_or_default();
    SECRET_NAME_WORDS.contains(&last_word) || last_word == "apikey"
}

/// A key in base64 can begin with a slash too, but no word follows that.
fn is_path(value: &str) -> bool {
    if let Some(rest) = value.strip_prefix('/') {
        return is_made_of_words(rest.split('/').next().unwrap_or_default());
    }
    let has_drive = value.get(1..3).is_some_and(|colon| colon == ":\\" || colon == ":/");
    has_drive || ["~/", "./", "../", r"\\"].iter().any(|start| value.starts_with(start))
}

fn may_be_passphrase(value: &str) -> bool {
    let is_address_or_list = value.contains(['.', ',', '/', '@']);
    value.len() >= MIN_PASSPHRASE_BYTES && !is_address_or_list && !value.starts_with('-')
}

/// Whether each run of letters and digits is a short code, a number, or a word as in `python3`.
fn is_made_of_words(value: &str) -> bool {
    value.split(|c: char| !c.is_alphanumeric()).all(|run| {
        let word = run.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = run.len() - word.len();
        let letters = word.chars().count();
        let capitals = word.chars().filter(|c| c.is_uppercase()).count();
        let is_word = word.chars().all(char::is_alphabetic)
            && (capitals <= 2 || capitals == letters)
            && letters < MIN_PASSPHRASE_BYTES;
        let is_number = word.is_empty() && digits <= MAX_NUMBER_DIGITS;
        letters + digits <= 5 || is_number || (is_word && digits <= 3)
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn secrets(name: &str, value: &str) -> ServerSecrets {
        let env = [(name.to_owned(), value.to_owned())].into();
        ServerSecrets::new(&McpServerSettings::Local { command: "a".into(), args: Vec::new(), env })
    }

    #[test]
    fn a_value_is_masked_as_widely_as_it_could_be_a_secret() {
        // Each row says whether the value is masked beside its name, and whether it is when alone.
        for (name, value, expected) in [
            ("SHOP_TOKEN", "fake-token", [true, true]),
            ("SHOP", "x7Kq9mZp2Lw4", [true, true]),
            ("SHOP", "correct-horse-battery", [true, true]),
            ("SHOP", "quote\"and\\slash-4711x9", [true, true]),
            ("QUOTED", r#"pa"ss\w0rd-x7Kq9"#, [true, true]),
            ("WEBDAV", "/x7Kq9mZp2Lw4Rt8Vb1N", [true, true]),
            ("DATABASE", "postgres://app:s3cr3tpw@db/shop", [true, true]),
            ("HOOK", "https://hooks.example/T0/a8F3kQ9zX1mB7cV2nL5p", [true, true]),
            ("SHOP_PIN", "4711", [true, false]),
            ("AWS_REGION", "ap-southeast-2", [true, false]),
            ("SITE", "https://jira.example.com/rest/api/2", [true, false]),
            ("ACCOUNT", "ann@example.com", [true, false]),
            ("NODE_OPTIONS", "--max-old-space-size=4096", [true, false]),
            ("PYTHON", "python3", [false, false]),
            ("MAX_BYTES", "10485760", [false, false]),
            ("LOG", "warn", [false, false]),
            ("NODE_ENV", "production", [false, false]),
            ("DATA", "/srv/shop-2/x7Kq9mZp2Lw5", [false, false]),
            ("KEY_FILE", r"C:\keys\shop.json", [false, false]),
        ] {
            let secrets = secrets(name, value);
            let is_masked = |mut message: Value| {
                let before = message.clone();
                secrets.mask_message(&mut message);
                message != before
            };
            let listings = [
                json!({ name: value }),
                json!([format!("A=1\n{name}={value}\n")]),
                json!(format!("{:#}", json!({ name: value }))),
            ];
            assert_eq!(listings.map(is_masked), [expected[0]; 3], "{name}={value}");
            assert_eq!(is_masked(json!(format!("at {value}."))), expected[1], "{value}");
        }
    }

    #[test]
    fn keys_are_masked_and_base64_is_not() {
        let secrets = secrets("API_KEY", "AAAAB3NzaC1yc2E4");
        let image = json!({ "type": "image", "data": "xAAAAB3NzaC1yc2E4" });
        let mut message = json!({ "AAAAB3NzaC1yc2E4": image, "data": "AAAAB3NzaC1yc2E4" });
        secrets.mask_message(&mut message);
        assert_eq!(message, json!({ MASK: image, "data": MASK }));
    }

    #[test]
    fn an_error_loses_ordinary_values_too() {
        let masked = secrets("MODE", "plain-value").mask_error("no plain-value here");
        assert_eq!(masked, format!("no {MASK} here"));
    }
}
