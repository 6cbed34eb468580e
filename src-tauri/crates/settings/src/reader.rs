//! Parses the file's bytes. Each mistake is recorded with its line, and parsing goes on.

use std::collections::BTreeMap;

use sightline_model::{Error, is_known_agent};
use sightline_toml_reader::{DeTable, DeValue, TomlError, TomlField, TomlSource};

use crate::agents::AgentSettings;
use crate::field_reader::{FieldReader, count, texts, variable_name, web_address};
use crate::models::{Model, Provider};
use crate::sandbox::{SandboxSettings, read_sandbox};
use crate::server_reader::read_server;
use crate::tools::{McpServerSettings, ToolLimits};

/// What a file sets, with its mistakes. A key that the file leaves out is `None` or empty.
#[derive(Default)]
pub(crate) struct Parsed {
    pub default_agent: Option<String>,
    pub agents: BTreeMap<String, AgentSettings>,
    pub roles: Vec<String>,
    pub servers: BTreeMap<String, McpServerSettings>,
    pub models: Vec<Model>,
    pub limits: ToolLimits,
    pub editor: Option<Vec<String>>,
    pub picker_max_entries: Option<usize>,
    pub sandbox: SandboxSettings,
    pub mistakes: Vec<Error>,
}

pub(crate) fn read(file: &str, bytes: &[u8]) -> Parsed {
    let source = TomlSource::decode(bytes);
    let table = match source.parse() {
        Ok(table) => table,
        Err((offset, why)) => {
            let file = file.to_owned();
            let line = source.line_at(offset);
            let mistake = match why {
                TomlError::NotText { encoding } => Error::SettingsNotText { file, line, encoding },
                TomlError::Syntax { message } => {
                    Error::SettingsSyntax { file, line, cause: message.into() }
                }
            };
            let sandbox = SandboxSettings::unreadable();
            return Parsed { mistakes: vec![mistake], sandbox, ..Parsed::default() };
        }
    };
    let mut reader = FieldReader::new(file, &source);
    let settings = read_settings(&mut reader, &table);
    Parsed { mistakes: reader.into_mistakes(), ..settings }
}

fn read_settings(reader: &mut FieldReader<'_>, table: &DeTable<'_>) -> Parsed {
    let mut settings = Parsed::default();
    let mut default_agent = None;
    let mut default_model = None;
    for field in reader.fields(table) {
        match field.name.as_str() {
            "default_agent" => default_agent = reader.word(&field).map(|id| (field, id)),
            "agents" => settings.agents = read_agents(reader, &field),
            "roles" => {
                let roles = reader.expect(&field, "list", texts).unwrap_or_default();
                settings.roles = roles.iter().map(|role| role.trim().to_lowercase()).collect();
            }
            "mcp" => {
                let listed = reader.section(&field).into_iter();
                let read =
                    |entry: TomlField<'_>| Some((entry.name.clone(), read_server(reader, &entry)?));
                settings.servers = listed.filter_map(read).collect();
            }
            "editor" => settings.editor = reader.expect(&field, "list", command_line),
            "picker" => read_picker(reader, &field, &mut settings),
            "default_model" => default_model = reader.word(&field).map(|id| (field, id)),
            "models" => {
                let listed = reader.section(&field).into_iter();
                settings.models = listed.filter_map(|entry| read_model(reader, &entry)).collect();
            }
            "tools" => settings.limits = read_limits(reader, &field),
            "sandbox" => settings.sandbox = read_sandbox(reader, &field),
            _ => reader.unknown(&field),
        }
    }
    if let Some((field, id)) = default_agent {
        let agent = id.to_lowercase();
        if is_known_agent(&agent) || settings.agents.contains_key(&agent) {
            settings.default_agent = Some(agent);
        } else {
            reader.add_mistake(&field, |file, line| Error::SettingsUnknownAgent {
                file,
                line,
                agent,
            });
        }
    }
    if let Some((field, model)) = default_model {
        match settings.models.iter().position(|known| known.id == model.to_lowercase()) {
            Some(index) => settings.models[..=index].rotate_right(1),
            None => reader.add_mistake(&field, |file, line| Error::SettingsUnknownModel {
                file,
                line,
                model,
            }),
        }
    }
    settings
}

fn read_model(reader: &mut FieldReader<'_>, section: &TomlField<'_>) -> Option<Model> {
    let mut provider = None;
    let mut given = None;
    let mut name = None;
    let mut key_variable = None;
    let mistakes_before = reader.mistake_count();
    let mut has_bad_address = false;
    for field in reader.section(section) {
        match field.name.as_str() {
            "provider" => provider = reader.expect(&field, "provider", provider_named),
            "base_url" => {
                given = reader.expect(&field, "address", web_address);
                // A bad address must not fall back to the provider's usual one, which wasn't
                // meant.
                has_bad_address = given.is_none();
            }
            "model" => name = reader.word(&field),
            "api_key_env" => key_variable = reader.expect(&field, "variable", variable_name),
            _ => reader.unknown(&field),
        }
    }
    let address = provider.and_then(|provider: Provider| provider.address(given.as_deref()));
    let key = match (provider, name, address) {
        _ if has_bad_address => return None,
        (Some(provider), Some(name), Some(address)) => {
            return Some(Model { id: section.name.clone(), provider, address, name, key_variable });
        }
        _ if reader.mistake_count() > mistakes_before => return None,
        (None, ..) => "provider",
        (_, None, _) => "model",
        _ => "base_url",
    };
    let model = section.name.clone();
    reader.add_mistake(section, |file, line| Error::SettingsModelIncomplete {
        file,
        line,
        model,
        key,
    });
    None
}

fn read_limits(reader: &mut FieldReader<'_>, section: &TomlField<'_>) -> ToolLimits {
    let mut limits = ToolLimits::default();
    for field in reader.section(section) {
        let limit = match field.name.as_str() {
            "timeout_seconds" => &mut limits.timeout_seconds,
            "max_attempts" => &mut limits.max_attempts,
            _ => {
                reader.unknown(&field);
                continue;
            }
        };
        let given = reader.expect(&field, "count", |value| count(value)?.try_into().ok());
        *limit = given.unwrap_or(*limit);
    }
    limits
}

fn read_agents(
    reader: &mut FieldReader<'_>,
    section: &TomlField<'_>,
) -> BTreeMap<String, AgentSettings> {
    let mut agents = BTreeMap::new();
    for field in reader.section(section) {
        let mistakes_before = reader.mistake_count();
        let agent = read_agent(reader, &field);
        if agent.command.is_some() || is_known_agent(&field.name) {
            agents.insert(field.name, agent);
        } else if reader.mistake_count() == mistakes_before {
            let agent = field.name.clone();
            reader.add_mistake(&field, |file, line| Error::SettingsNoCommand { file, line, agent });
        }
    }
    agents
}

fn read_agent(reader: &mut FieldReader<'_>, section: &TomlField<'_>) -> AgentSettings {
    let mut agent = AgentSettings::default();
    for field in reader.section(section) {
        match field.name.as_str() {
            "name" => agent.name = reader.word(&field),
            "command" => agent.command = reader.word(&field),
            "args" => agent.args = reader.expect(&field, "list", texts),
            "env" => agent.env = reader.environment(&field),
            "terminal" => agent.terminal = reader.expect(&field, "list", command_line),
            "terminal_resume" => {
                agent.terminal_resume = reader.expect(&field, "list", command_line)
            }
            "sandbox" => agent.sandbox = reader.expect(&field, "switch", DeValue::as_bool),
            _ => reader.unknown(&field),
        }
    }
    agent
}

fn read_picker(reader: &mut FieldReader<'_>, section: &TomlField<'_>, settings: &mut Parsed) {
    for field in reader.section(section) {
        if field.name != "max_entries" {
            reader.unknown(&field);
        } else if let Some(count) = reader.expect(&field, "count", count) {
            settings.picker_max_entries = Some(count);
        }
    }
}

/// Reads a program and its arguments.
fn command_line(value: &DeValue<'_>) -> Option<Vec<String>> {
    texts(value).filter(|words| !words.is_empty())
}

fn provider_named(value: &DeValue<'_>) -> Option<Provider> {
    let name = value.as_str()?.trim().to_lowercase().replace(['_', ' '], "-");
    Provider::ALL.into_iter().find(|provider| provider.id() == name)
}
