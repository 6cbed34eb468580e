//! One entry of a server's `headers`, whose value may name environment variables.

use std::fmt;

use http::HeaderName;
use sightline_locale::Phrase;
use sightline_mask::MASK;

/// The headers that HTTP or MCP's transport sets, and that a second value would break.
const RESERVED_HEADERS: [&str; 7] = [
    "accept",
    "content-length",
    "content-type",
    "last-event-id",
    "mcp-protocol-version",
    "mcp-session-id",
    "transfer-encoding",
];
/// The parts of a header's name that say that its value is a secret.
const SECRET_WORDS: [&str; 9] =
    ["auth", "cookie", "credential", "key", "pass", "secret", "session", "signature", "token"];
/// The words that stand before a secret in a header, and are no part of it.
const SCHEMES: [&str; 6] = ["api-key", "apikey", "basic", "bearer", "key", "token"];
/// The variables that hold no secret, and that every program needs.
const SYSTEM_VARIABLES: [&str; 11] = [
    "COMPUTERNAME",
    "HOME",
    "HOSTNAME",
    "LANG",
    "LOGNAME",
    "PATH",
    "SHELL",
    "TZ",
    "USER",
    "USERNAME",
    "USERPROFILE",
];
/// The length from which a word with digits is taken for a secret, in a header of any name.
const MIN_TOKEN_LENGTH: usize = 16;

#[derive(Clone, PartialEq, Eq)]
pub struct HeaderTemplate {
    name: HeaderName,
    parts: Vec<HeaderPart>,
}

#[derive(Clone, PartialEq, Eq)]
enum HeaderPart {
    Text(String),
    Variable(String),
}

impl HeaderTemplate {
    /// Reads a header as the settings write it. An error repeats neither the value nor an invalid
    /// name, which may be a whole header that was pasted there.
    pub fn parse(name: &str, value: &str) -> Result<Self, Phrase> {
        let written_name = name.trim();
        let name: HeaderName =
            written_name.parse().map_err(|_| Phrase::new("cause-header-name"))?;
        let value = value.trim();
        let flaw = if RESERVED_HEADERS.contains(&name.as_str()) {
            Phrase::new("cause-header-reserved")
        } else if value.contains(char::is_control) {
            Phrase::new("cause-header-lines")
        } else if value.contains(MASK) {
            Phrase::new("cause-header-masked")
        } else if let Some(parts) = parse_parts(value) {
            return Ok(Self { name, parts });
        } else {
            Phrase::new("cause-header-variable")
        };
        Err(flaw.with("header", written_name))
    }

    pub fn name(&self) -> &HeaderName {
        &self.name
    }

    /// Returns the value, with what `read_variable` gives in each variable's place.
    pub fn expand<E>(
        &self,
        mut read_variable: impl FnMut(&str) -> Result<String, E>,
    ) -> Result<String, E> {
        let texts = self.parts.iter().map(|part| match part {
            HeaderPart::Text(text) => Ok(text.clone()),
            HeaderPart::Variable(name) => read_variable(name),
        });
        texts.collect()
    }

    /// The variables in the value, except the system's own.
    pub fn secret_variables(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            HeaderPart::Variable(name) if !SYSTEM_VARIABLES.contains(&name.as_str()) => {
                Some(name.as_str())
            }
            _ => None,
        })
    }

    /// The secrets that are written out in the value. A plain word in a header such as `X-Project`
    /// is none, since masking it would garble every text that holds the word.
    pub fn written_secrets(&self) -> Vec<&str> {
        let has_secret_name = SECRET_WORDS.iter().any(|word| self.name.as_str().contains(word));
        // Beside a variable, written text is only the frame around the secret.
        let is_all_secret = has_secret_name && self.secret_variables().next().is_none();
        let mut secrets = Vec::new();
        for part in &self.parts {
            let HeaderPart::Text(text) = part else { continue };
            let words = text.split([' ', ';', ',']).filter(|word| !word.is_empty());
            for word in words.filter(|word| !SCHEMES.contains(&&*word.to_lowercase())) {
                if is_all_secret || looks_like_token(word) {
                    secrets.push(word);
                    // A server may repeat a cookie's value without its name.
                    let value = word.split_once('=').map(|(_, value)| value);
                    secrets.extend(value.filter(|value| looks_like_token(value)));
                }
            }
        }
        secrets
    }
}

impl fmt::Debug for HeaderTemplate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("HeaderTemplate").field("name", &self.name).finish_non_exhaustive()
    }
}

fn looks_like_token(word: &str) -> bool {
    word.len() >= MIN_TOKEN_LENGTH && word.contains(|c: char| c.is_ascii_digit())
}

/// Splits a value at each `${NAME}`. The spellings of other tools, `${env:NAME}` and a last word
/// `$NAME`, are read too. Returns `None` if a `${` begins anything else.
fn parse_parts(value: &str) -> Option<Vec<HeaderPart>> {
    if let Some((before, name)) = value.split_once('$')
        && (before.is_empty() || before.ends_with(' '))
        && is_variable_name(name)
        && !name.contains(char::is_lowercase)
    {
        return Some(vec![HeaderPart::Text(before.into()), HeaderPart::Variable(name.into())]);
    }
    let mut parts = Vec::new();
    let mut rest = value;
    while let Some((before, after)) = rest.split_once("${") {
        let (inside, after) = after.split_once('}')?;
        let name = inside.trim().trim_start_matches("env:");
        if !is_variable_name(name) {
            return None;
        }
        parts.extend([HeaderPart::Text(before.into()), HeaderPart::Variable(name.into())]);
        rest = after;
    }
    parts.push(HeaderPart::Text(rest.into()));
    Some(parts)
}

fn is_variable_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn header(name: &str, value: &str) -> HeaderTemplate {
        HeaderTemplate::parse(name, value).unwrap()
    }

    #[test]
    fn variables_are_read_as_people_write_them() {
        for (value, expanded) in [
            (" Bearer ${A} ", "Bearer <A>"),
            ("${ a_1 }:${env:B}!", "<a_1>:<B>!"),
            ("Bearer $SHOP_TOKEN", "Bearer <SHOP_TOKEN>"),
            ("pa$WORD", "pa$WORD"),
            ("$2b$10$abc {x}", "$2b$10$abc {x}"),
            ("$", "$"),
        ] {
            let value = header("X", value).expand(|name| Ok::<_, ()>(format!("<{name}>")));
            assert_eq!(value.unwrap(), expanded);
        }
    }

    #[test]
    fn a_flaw_is_named_without_the_value() {
        for (name, value, flaw) in [
            ("Authorization: Bearer hunter22", "", "cause-header-name"),
            ("", "hunter22", "cause-header-name"),
            ("ACCEPT", "hunter22", "cause-header-reserved"),
            ("X", "hunter22\r\nHost: a", "cause-header-lines"),
            ("X", "Bearer [masked value]", "cause-header-masked"),
            ("X", "${hunter22", "cause-header-variable"),
            ("X", "${}", "cause-header-variable"),
            ("X", "${A:-hunter22}", "cause-header-variable"),
        ] {
            let phrase = HeaderTemplate::parse(name, value).unwrap_err();
            assert_eq!(phrase.id, flaw);
            assert!(!phrase.to_string().contains("hunter22"), "{phrase}");
        }
    }

    #[test]
    fn secrets_are_told_from_plain_words() {
        let token = "a1b2c3d4e5f6g7h8";
        let cookie = format!("id={token}");
        for (name, value, secrets) in [
            ("Authorization", "bearer opensesame", vec!["opensesame"]),
            ("X-Api-Key", "opensesame", vec!["opensesame"]),
            ("Cookie", &cookie, vec![&cookie, token]),
            ("X-Shop", token, vec![token]),
            ("Authorization", "Sentry-Bearer ${A}", vec![]),
            ("X-Project", "shop-frontend", vec![]),
        ] {
            assert_eq!(header(name, value).written_secrets(), secrets);
        }
        assert!(header("X", "${USER}:${PIN}").secret_variables().eq(["PIN"]));
        assert!(!format!("{:?}", header("X", token)).contains(token));
    }
}
