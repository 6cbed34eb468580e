//! The text that a sandbox reads in place of a file with secrets.

use std::path::Path;

use serde_json::Value;
use sightline_mask::{MASK, has_private_key_header, mask};

use crate::files::real_path::MAX_FILE_BYTES;
use crate::known::KNOWN;

/// A run of letters and digits that is at least this long is taken for a key.
const MIN_KEY_LENGTH: usize = 20;

/// How a file's secrets are told from the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StandInFormat {
    /// Any text, such as a shell's profile. What the masker finds is masked.
    Text,
    /// A `.env` file. Whatever looks like a key is masked too.
    Variables,
    /// An `.npmrc`. A line with a secret becomes a comment, since a registry refuses a wrong token.
    Npmrc,
    /// Names and values that are all secret, as in `secrets.yml`. The names stay.
    Table,
    /// A file that is secret as a whole. JSON keeps its names, and a certificate stays as it is.
    Opaque,
}

impl StandInFormat {
    pub fn of_secret_file(path: &Path) -> Self {
        let name =
            path.file_name().unwrap_or_default().to_string_lossy().to_lowercase().replace('#', "");
        let ending = name.rsplit('.').next().unwrap_or_default();
        if name == ".npmrc" {
            Self::Npmrc
        } else if name == ".envrc" || path.iter().any(|folder| folder == ".docker") {
            Self::Text
        } else if name.starts_with(".env") || ["env", "vars", "tfvars"].contains(&ending) {
            Self::Variables
        } else if ["yml", "yaml", "toml", "ini", "properties", "cfg", "conf"].contains(&ending) {
            Self::Table
        } else {
            Self::Opaque
        }
    }

    pub fn of_tool_settings(path: &Path) -> Self {
        if path.ends_with(".npmrc") || path.ends_with("pnpm/rc") { Self::Npmrc } else { Self::Text }
    }

    /// The stand-in for a file's contents, or `None` if they hold nothing to mask.
    pub fn mask(self, bytes: &[u8]) -> Option<String> {
        if bytes.len() as u64 > MAX_FILE_BYTES || bytes.contains(&0) {
            return Some(format!("{MASK}\n"));
        }
        let text = String::from_utf8_lossy(bytes);
        let masked = match self {
            Self::Text => map_lines(&without_masked_logins(&mask(&text)), quote_masked_value),
            Self::Variables => map_lines(&mask(&text), |line| {
                quote_masked_value(&mask_whole_value(&mask_key_like_values(line)))
            }),
            Self::Npmrc => map_lines(&without_masked_logins(&mask(&text)), comment_out_masked),
            Self::Table => map_lines(&text, mask_table_line),
            Self::Opaque => mask_opaque(&text),
        };
        (masked != text).then_some(masked)
    }
}

/// Changes each line, and keeps its ending.
fn map_lines(text: &str, change: impl Fn(&str) -> String) -> String {
    let lines = text.split_inclusive('\n').map(|line| {
        let content = line.trim_end_matches(['\r', '\n']);
        change(content) + &line[content.len()..]
    });
    lines.collect()
}

/// Takes a masked login out of each URL, so that a tool can still parse the URL and reach its host.
fn without_masked_logins(text: &str) -> String {
    let mut pieces: Vec<_> = text.split("://").collect();
    for piece in &mut pieces[1..] {
        if let Some((user, rest)) = piece.split_once(&format!("{MASK}@"))
            && !user.contains(['/', ' ', '\n'])
        {
            *piece = rest;
        }
    }
    pieces.join("://")
}

/// Quotes the value in `NAME=value` if it has a mask, whose space would end the value for a shell.
fn quote_masked_value(line: &str) -> String {
    let Some((name, value)) = line.split_once('=') else { return line.to_owned() };
    let bare_name = name.trim_start().trim_start_matches("export ");
    let mut length = 0;
    while let Some(next) = value[length..].chars().next().filter(|next| !next.is_whitespace()) {
        length += if value[length..].starts_with(MASK) { MASK.len() } else { next.len_utf8() };
    }
    let (word, rest) = value.split_at(length);
    if is_name(bare_name) && word.contains(MASK) && !word.contains(['"', '\'', '`']) {
        format!("{name}=\"{word}\"{rest}")
    } else {
        line.to_owned()
    }
}

/// Masks all of a value that is a login, or that has a secret and is no URL. To dotenv, a value with
/// no quotes is the rest of the line up to a comment.
fn mask_whole_value(line: &str) -> String {
    let Some((name, rest)) = line.split_once('=') else { return line.to_owned() };
    let bare_name = name.trim().trim_start_matches("export ");
    let rest = rest.trim_start();
    let (value, comment) = rest.split_at(rest.find(" #").unwrap_or(rest.len()));
    let is_quoted = value.starts_with(['"', '\'', '`']);
    let is_login = KNOWN.is_login_variable(bare_name, value.trim_matches(['"', '\'']));
    if !is_name(bare_name) || (is_quoted && value.contains(MASK)) {
        line.to_owned()
    } else if is_login && is_quoted {
        format!("{name}={MASK}")
    } else if is_login || (value.contains(MASK) && !value.contains("://")) {
        format!("{name}={MASK}{comment}")
    } else {
        line.to_owned()
    }
}

fn mask_key_like_values(line: &str) -> String {
    let name_length = line.find('=').filter(|&end| !is_key_like(line[..end].trim())).unwrap_or(0);
    let (name, value) = line.split_at(name_length);
    let bare = value.trim_start_matches('=').trim().trim_matches(['"', '\'']);
    if is_base64_key(bare) {
        return name.to_owned() + &value.replacen(bare, MASK, 1);
    }
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "+_-".contains(c);
    let words = value.split_inclusive(|c| !is_in_word(c)).map(|piece| {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        if is_key_like(word) { MASK.to_owned() + &piece[word.len()..] } else { piece.to_owned() }
    });
    name.to_owned() + &words.collect::<String>()
}

fn is_key_like(word: &str) -> bool {
    word.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| {
        run.len() >= MIN_KEY_LENGTH
            && run.contains(|c: char| c.is_ascii_digit())
            && run.contains(|c: char| c.is_ascii_alphabetic())
    })
}

/// Whether a value is Base64, whose slashes and pluses can cut it into runs too short for a key.
fn is_base64_key(value: &str) -> bool {
    let digits = value.trim_end_matches('=');
    digits.len() >= MIN_KEY_LENGTH
        && value.len().is_multiple_of(4)
        && digits.chars().all(|c| c.is_ascii_alphanumeric() || "+/".contains(c))
        && (digits != value || digits.matches(char::is_uppercase).count() * 5 > digits.len())
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
}

fn comment_out_masked(line: &str) -> String {
    let Some((name, value)) = line.split_once('=') else { return line.to_owned() };
    let is_login = ["_authToken", "_auth", "_password"].iter().any(|it| name.trim().ends_with(it));
    if is_login && !value.contains("${") {
        format!("# {}={MASK}", name.trim_start_matches(['#', ' ']))
    } else if line.contains(MASK) && !line.starts_with('#') {
        format!("# {line}")
    } else {
        line.to_owned()
    }
}

fn mask_table_line(line: &str) -> String {
    let content = line.trim();
    let indent = &line[..line.len() - line.trim_start().len()];
    let is_label = |text: &str| is_name(text) && !is_key_like(text);
    let section = content.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let heading = section.or_else(|| content.strip_suffix(':'));
    if content.is_empty() || content == "---" || heading.is_some_and(is_label) {
        return line.to_owned();
    }
    for separator in [": ", " = ", "="] {
        // Base64 ends in `=`, and is no name.
        if let Some((name, value)) = content.split_once(separator)
            && is_label(name)
            && !value.trim_matches('=').is_empty()
        {
            return format!("{indent}{name}{separator}\"{MASK}\"");
        }
    }
    format!("{indent}# {MASK}")
}

fn mask_opaque(text: &str) -> String {
    if let Ok(json @ Value::Object(_)) = serde_json::from_str(text) {
        let masked = mask_strings(&json);
        return if masked == json { text.to_owned() } else { format!("{masked:#}\n") };
    }
    let is_public = text.contains("-----BEGIN ")
        && !has_private_key_header(text)
        && text
            .split("-----BEGIN ")
            .skip(1)
            .all(|block| block.starts_with("CERTIFICATE") || block.starts_with("PUBLIC KEY"));
    if is_public || text.trim().is_empty() { mask(text).into_owned() } else { format!("{MASK}\n") }
}

fn mask_strings(json: &Value) -> Value {
    match json {
        Value::String(text) if !text.is_empty() => MASK.into(),
        Value::Array(items) => items.iter().map(mask_strings).collect(),
        Value::Object(members) => {
            members.iter().map(|(name, member)| (name.clone(), mask_strings(member))).collect()
        }
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn stand_in(name: &str, text: &str) -> Option<String> {
        let masked = StandInFormat::of_secret_file(Path::new(name)).mask(text.as_bytes());
        masked.map(|masked| masked.replace(MASK, "*"))
    }

    #[test]
    fn a_stand_in_keeps_what_is_no_secret_and_still_parses() {
        for (name, text, expected) in [
            (
                ".env.local",
                "PORT=3000\r\nexport DB_PASSWORD=hunter22 # mine\r\nAPI_KEY='abc12345'\n\
                 URL=postgres://app:hunter22@db/shop\nSHOP=ab_1a2b3c4d5e6f7a8b9c0d1e2f",
                "PORT=3000\r\nexport DB_PASSWORD=\"*\" # mine\r\nAPI_KEY='*'\n\
                 URL=\"postgres://app:*@db/shop\"\nSHOP=\"*\"",
            ),
            (
                ".npmrc",
                "fund=false\n//r.example/:_authToken=abc\n",
                "fund=false\n# //r.example/:_authToken=*\n",
            ),
            ("secrets.yml", "db:\n  main: plain\n  - c2VjcmV0==\n", "db:\n  main: \"*\"\n  # *\n"),
            (
                "credentials.json",
                r#"{"a": ["plain", 1]}"#,
                "{\n  \"a\": [\n    \"*\",\n    1\n  ]\n}\n",
            ),
            (".envrc", "export A=https://ann:hunter22@a.example/b", "export A=https://a.example/b"),
            (
                ".env",
                "SEAL='ZmFr/ZWZha2U1/ZmFr+ZWZh='\nDIR=/srv/Shop/uploads/images",
                "SEAL='*'\nDIR=/srv/Shop/uploads/images",
            ),
            (
                "#.env#",
                "DB_PASSWORD=fake1 correct horse # mine\nBASIC_AUTH=ann:fake\nUSE_AUTH=true\nMNEMONIC=\"one two\"",
                "DB_PASSWORD=\"*\" # mine\nBASIC_AUTH=\"*\"\nUSE_AUTH=true\nMNEMONIC=\"*\"",
            ),
            ("master.key", "plain", "*\n"),
            (".env", "A\0=\0b\0", "*\n"),
        ] {
            assert_eq!(stand_in(name, text).as_deref(), Some(expected), "{name}");
        }
        let certificate = "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n";
        for (name, text) in
            [(".env", "PORT=3000\nAPI_KEY=\n"), ("ca.pem", certificate), ("a.key", "")]
        {
            assert_eq!(stand_in(name, text), None, "{name}");
        }
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn no_stand_in_holds_a_key_and_a_copy_of_one_needs_none(
            name in prop::sample::select(&[".env", "a.tfvars", "secrets.toml", "secrets.json", "a.pem"][..]),
            before in "([a-zé #]{0,8}\n)?",
            label in "(export )?[A-Z_]{1,8}(=|: | = )",
            quote in "[\"']?",
            key in "[a-z][0-9][A-Za-z0-9]{20,30}",
        ) {
            let format = StandInFormat::of_secret_file(Path::new(name));
            let masked = format.mask(format!("{before}{label}{quote}{key}{quote}\n").as_bytes());
            let masked = masked.unwrap();
            prop_assert!(!masked.contains(&key), "{masked}");
            prop_assert_eq!(format.mask(masked.as_bytes()), None);
        }
    }
}
