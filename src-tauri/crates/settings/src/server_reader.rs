//! Reads one entry under `[mcp]`.

use std::collections::BTreeMap;

use sightline_locale::Phrase;
use sightline_model::Error;
use sightline_toml_reader::{DeValue, TomlField};

use crate::field_reader::{FieldReader, count, texts, variable_name, web_address};
use crate::header::HeaderTemplate;
use crate::tools::{McpServerSettings, OAuthSettings, RemoteServer};

const REMOTE_KEYS: [&str; 5] =
    ["headers", "client_id", "client_secret_env", "scopes", "callback_port"];

pub(crate) fn read_server(
    reader: &mut FieldReader<'_>,
    section: &TomlField<'_>,
) -> Option<McpServerSettings> {
    let mut command = None;
    let mut args = None;
    let mut env = BTreeMap::new();
    let mut url = None;
    let mut remote_fields = Vec::new();
    let mistakes_before = reader.mistake_count();
    for field in reader.section(section) {
        match field.name.as_str() {
            "command" => command = reader.word(&field),
            "args" => args = reader.expect(&field, "list", texts),
            "env" => env = reader.environment(&field),
            "url" => url = reader.expect(&field, "address", web_address),
            name if REMOTE_KEYS.contains(&name) => remote_fields.push(field),
            _ => reader.unknown(&field),
        }
    }
    let server = section.name.clone();
    match (command, url) {
        (Some(command), None) => {
            for field in &remote_fields {
                add_flaw(reader, &server, field, needs_key(field, "url"));
            }
            Some(McpServerSettings::Local { command, args: args.unwrap_or_default(), env })
        }
        (None, Some(url)) => {
            read_remote(reader, &server, url, &remote_fields).map(McpServerSettings::Remote)
        }
        _ if reader.mistake_count() > mistakes_before => None,
        _ => {
            reader.add_mistake(section, |file, line| Error::SettingsServerUnclear {
                file,
                line,
                server,
            });
            None
        }
    }
}

/// Returns `None` if a field has a mistake. A header may be what limits a server to reading, and
/// `scopes` likewise, so the server must not be used without them.
fn read_remote(
    reader: &mut FieldReader<'_>,
    server: &str,
    url: String,
    fields: &[TomlField<'_>],
) -> Option<RemoteServer> {
    let mistakes_before = reader.mistake_count();
    let mut headers = Vec::new();
    let mut oauth = OAuthSettings::default();
    for field in fields {
        match field.name.as_str() {
            "headers" => headers = read_headers(reader, server, field),
            "client_id" => oauth.client_id = reader.word(field),
            "client_secret_env" if !fields.iter().any(|other| other.name == "client_id") => {
                add_flaw(reader, server, field, needs_key(field, "client_id"));
            }
            "client_secret_env" => {
                oauth.client_secret_variable = reader.expect(field, "variable", variable_name);
            }
            "scopes" => oauth.scopes = reader.expect(field, "list", scopes).unwrap_or_default(),
            _ => {
                oauth.callback_port = count(field.value).and_then(|port| port.try_into().ok());
                if oauth.callback_port.is_none() {
                    add_flaw(reader, server, field, Phrase::new("cause-port-invalid"));
                }
            }
        }
    }
    (reader.mistake_count() == mistakes_before).then_some(RemoteServer { url, headers, oauth })
}

fn read_headers(
    reader: &mut FieldReader<'_>,
    server: &str,
    table: &TomlField<'_>,
) -> Vec<HeaderTemplate> {
    let mut headers = Vec::new();
    for field in reader.section(table) {
        let Some(value) = reader.expect(&field, "text", DeValue::as_str) else { continue };
        match HeaderTemplate::parse(field.key, value) {
            Ok(header) => headers.push(header),
            Err(flaw) => add_flaw(reader, server, &field, flaw),
        }
    }
    headers
}

/// Reads a list of scopes, or one text with spaces between them, which is how OAuth writes them.
fn scopes(value: &DeValue<'_>) -> Option<Vec<String>> {
    let listed = texts(value).map(|items| items.join(" "));
    let text = listed.as_deref().or(value.as_str())?;
    Some(text.split_whitespace().map(str::to_owned).collect())
}

fn needs_key(field: &TomlField<'_>, needed: &str) -> Phrase {
    Phrase::new("cause-needs-key").with("key", field.key).with("needed", needed)
}

fn add_flaw(reader: &mut FieldReader<'_>, server: &str, field: &TomlField<'_>, flaw: Phrase) {
    reader.add_mistake(field, |file, line| Error::SettingsServerInvalid {
        file,
        line,
        server: server.to_owned(),
        cause: flaw.into(),
    });
}

#[cfg(test)]
mod tests {
    use crate::reader::read;
    use crate::tools::{McpServerSettings, OAuthSettings};

    const REMOTE: &str = "[mcp.shop]\nurl = 'https://shop.example/mcp'\n";

    #[test]
    fn a_remote_server_has_headers_and_a_client() {
        let text = format!(
            "{REMOTE}Headers = {{ ' X-Key ' = '${{KEY}}' }}\nclient_id = ' app '\n\
             client_secret_env = 'SECRET'\nscopes = 'read  write'\ncallback_port = 8123"
        );

        let parsed = read("settings.toml", text.as_bytes());

        assert_eq!(parsed.mistakes, []);
        let McpServerSettings::Remote(shop) = &parsed.servers["shop"] else { panic!("local") };
        assert_eq!(shop.headers[0].name(), "x-key");
        let oauth = OAuthSettings {
            client_id: Some("app".into()),
            client_secret_variable: Some("SECRET".into()),
            scopes: vec!["read".into(), "write".into()],
            callback_port: Some(8123),
        };
        assert_eq!(shop.oauth, oauth);
    }

    #[test]
    fn a_mistake_is_named_with_its_line_and_leaves_the_server_out() {
        for (line, wording) in [
            ("headers = { 'X Y: hunter22' = '' }", "a header’s name"),
            ("headers = { X = \"hunter22\\nY\" }", "the header X holds a line break"),
            ("headers = { X = '${hunter22' }", "written as ${NAME}"),
            ("headers = { X = 'hunter22', x = 'b' }", "“x”"),
            ("headers = ['X: hunter22']", "must be a section or a table"),
            ("client_secret_env = 'SECRET'", "only together with “client_id”"),
            ("client_secret_env = 'hunter22-a'\nclient_id = 'a'", "not the key itself"),
            ("callback_port = 65536", "from 1 to 65535"),
        ] {
            let parsed = read("settings.toml", format!("{REMOTE}{line}").as_bytes());

            let said: String = parsed.mistakes.iter().map(ToString::to_string).collect();
            assert!(said.contains("line 3") && said.contains(wording), "{said}");
            assert!(!said.contains("hunter22"), "{said}");
            assert!(parsed.servers.is_empty(), "{line}");
        }
    }

    #[test]
    fn a_local_server_still_runs_with_keys_that_need_a_url() {
        let parsed = read("settings.toml", b"[mcp.a]\ncommand = 'a'\nheaders = { X = 'y' }");

        assert!(parsed.mistakes[0].to_string().contains("only together with “url”"));
        assert!(parsed.servers.contains_key("a"));
    }
}
