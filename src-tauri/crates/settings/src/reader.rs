//! Parses the file's bytes. Each mistake is recorded with its line, and parsing goes on.

use std::collections::BTreeMap;

use sightline_model::{Error, is_known_agent};
use sightline_toml_reader::{DeTable, DeValue, TomlError, TomlField, TomlSource, all_fields};

use crate::agents::AgentSettings;
use crate::models::{Model, Provider};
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
            return Parsed { mistakes: vec![mistake], ..Parsed::default() };
        }
    };
    let mut reader = Reader { file, source: &source, mistakes: Vec::new() };
    let settings = reader.settings(&table);
    reader.mistakes.sort_by_key(|(line, _)| *line);
    Parsed { mistakes: reader.mistakes.into_iter().map(|(_, error)| error).collect(), ..settings }
}

struct Reader<'a> {
    file: &'a str,
    source: &'a TomlSource<'a>,
    mistakes: Vec<(usize, Error)>,
}

impl Reader<'_> {
    fn settings(&mut self, table: &DeTable<'_>) -> Parsed {
        let mut settings = Parsed::default();
        let mut default_agent = None;
        let mut default_model = None;
        for field in self.fields(table) {
            match field.name.as_str() {
                "default_agent" => default_agent = self.word(&field).map(|id| (field, id)),
                "agents" => settings.agents = self.agents(&field),
                "roles" => {
                    let roles = self.expect(&field, "list", texts).unwrap_or_default();
                    settings.roles = roles.iter().map(|role| role.trim().to_lowercase()).collect();
                }
                "mcp" => {
                    let listed = self.section(&field).into_iter();
                    let read =
                        |entry: TomlField<'_>| Some((entry.name.clone(), self.server(&entry)?));
                    settings.servers = listed.filter_map(read).collect();
                }
                "editor" => settings.editor = self.expect(&field, "list", command_line),
                "picker" => self.picker(&field, &mut settings),
                "default_model" => default_model = self.word(&field).map(|id| (field, id)),
                "models" => {
                    let listed = self.section(&field).into_iter();
                    settings.models = listed.filter_map(|entry| self.model(&entry)).collect();
                }
                "tools" => settings.limits = self.limits(&field),
                _ => self.unknown(&field),
            }
        }
        if let Some((field, id)) = default_agent {
            let agent = id.to_lowercase();
            if is_known_agent(&agent) || settings.agents.contains_key(&agent) {
                settings.default_agent = Some(agent);
            } else {
                self.add_mistake(&field, |file, line| Error::SettingsUnknownAgent {
                    file,
                    line,
                    agent,
                });
            }
        }
        if let Some((field, model)) = default_model {
            match settings.models.iter().position(|known| known.id == model.to_lowercase()) {
                Some(index) => settings.models[..=index].rotate_right(1),
                None => self.add_mistake(&field, |file, line| Error::SettingsUnknownModel {
                    file,
                    line,
                    model,
                }),
            }
        }
        settings
    }

    fn model(&mut self, section: &TomlField<'_>) -> Option<Model> {
        let mut provider = None;
        let mut given = None;
        let mut name = None;
        let mut key_variable = None;
        let mistakes_before = self.mistakes.len();
        let mut has_bad_address = false;
        for field in self.section(section) {
            match field.name.as_str() {
                "provider" => provider = self.expect(&field, "provider", provider_named),
                "base_url" => {
                    given = self.expect(&field, "address", web_address);
                    // A bad address must not fall back to the provider's usual one, which wasn't
                    // meant.
                    has_bad_address = given.is_none();
                }
                "model" => name = self.word(&field),
                "api_key_env" => key_variable = self.expect(&field, "variable", variable_name),
                _ => self.unknown(&field),
            }
        }
        let address = provider.and_then(|provider: Provider| provider.address(given.as_deref()));
        let key = match (provider, name, address) {
            _ if has_bad_address => return None,
            (Some(provider), Some(name), Some(address)) => {
                return Some(Model {
                    id: section.name.clone(),
                    provider,
                    address,
                    name,
                    key_variable,
                });
            }
            _ if self.mistakes.len() > mistakes_before => return None,
            (None, ..) => "provider",
            (_, None, _) => "model",
            _ => "base_url",
        };
        let model = section.name.clone();
        self.add_mistake(section, |file, line| Error::SettingsModelIncomplete {
            file,
            line,
            model,
            key,
        });
        None
    }

    fn limits(&mut self, section: &TomlField<'_>) -> ToolLimits {
        let mut limits = ToolLimits::default();
        for field in self.section(section) {
            let limit = match field.name.as_str() {
                "timeout_seconds" => &mut limits.timeout_seconds,
                "max_attempts" => &mut limits.max_attempts,
                _ => {
                    self.unknown(&field);
                    continue;
                }
            };
            let given = self.expect(&field, "count", |value| count(value)?.try_into().ok());
            *limit = given.unwrap_or(*limit);
        }
        limits
    }

    fn agents(&mut self, section: &TomlField<'_>) -> BTreeMap<String, AgentSettings> {
        let mut agents = BTreeMap::new();
        for field in self.section(section) {
            let mistakes_before = self.mistakes.len();
            let agent = self.agent(&field);
            if agent.command.is_some() || is_known_agent(&field.name) {
                agents.insert(field.name, agent);
            } else if self.mistakes.len() == mistakes_before {
                let agent = field.name.clone();
                self.add_mistake(&field, |file, line| Error::SettingsNoCommand {
                    file,
                    line,
                    agent,
                });
            }
        }
        agents
    }

    fn agent(&mut self, section: &TomlField<'_>) -> AgentSettings {
        let mut agent = AgentSettings::default();
        for field in self.section(section) {
            match field.name.as_str() {
                "name" => agent.name = self.word(&field),
                "command" => agent.command = self.word(&field),
                "args" => agent.args = self.expect(&field, "list", texts),
                "env" => agent.env = self.environment(&field),
                "terminal" => agent.terminal = self.expect(&field, "list", command_line),
                "terminal_resume" => {
                    agent.terminal_resume = self.expect(&field, "list", command_line)
                }
                _ => self.unknown(&field),
            }
        }
        agent
    }

    fn server(&mut self, section: &TomlField<'_>) -> Option<McpServerSettings> {
        let mut command = None;
        let mut args = None;
        let mut env = BTreeMap::new();
        let mut url = None;
        let mistakes_before = self.mistakes.len();
        for field in self.section(section) {
            match field.name.as_str() {
                "command" => command = self.word(&field),
                "args" => args = self.expect(&field, "list", texts),
                "env" => env = self.environment(&field),
                "url" => url = self.expect(&field, "address", web_address),
                _ => self.unknown(&field),
            }
        }
        match (command, url) {
            (Some(command), None) => {
                Some(McpServerSettings::Local { command, args: args.unwrap_or_default(), env })
            }
            (None, Some(url)) => Some(McpServerSettings::Remote { url }),
            _ if self.mistakes.len() > mistakes_before => None,
            _ => {
                let server = section.name.clone();
                self.add_mistake(section, |file, line| Error::SettingsServerUnclear {
                    file,
                    line,
                    server,
                });
                None
            }
        }
    }

    /// Reads an `env` table. Letter case matters in a variable's name, and spaces matter in its
    /// value.
    fn environment(&mut self, section: &TomlField<'_>) -> BTreeMap<String, String> {
        let table = self.expect(section, "table", DeValue::as_table);
        let fields = table.into_iter().flat_map(all_fields);
        fields
            .filter_map(|field| {
                let value = self.expect(&field, "text", DeValue::as_str)?;
                Some((field.key.trim().to_owned(), value.to_owned()))
            })
            .collect()
    }

    fn picker(&mut self, section: &TomlField<'_>, settings: &mut Parsed) {
        for field in self.section(section) {
            if field.name != "max_entries" {
                self.unknown(&field);
            } else if let Some(count) = self.expect(&field, "count", count) {
                settings.picker_max_entries = Some(count);
            }
        }
    }

    /// Returns the fields of a value that must be a table.
    fn section<'t>(&mut self, section: &TomlField<'t>) -> Vec<TomlField<'t>> {
        let table = self.expect(section, "table", DeValue::as_table);
        table.map(|table| self.fields(table)).unwrap_or_default()
    }

    /// Returns a table's fields. Keys ignore letter case, so of two that differ only in that, the
    /// first counts and the second is a mistake.
    fn fields<'t>(&mut self, table: &'t DeTable<'t>) -> Vec<TomlField<'t>> {
        let (fields, repeated) = sightline_toml_reader::split_repeated_fields(table);
        for field in repeated {
            let key = field.key.to_owned();
            self.add_mistake(&field, |file, line| Error::SettingsRepeatedKey { file, line, key });
        }
        fields
    }

    /// Reads a text that must not be blank, and trims it.
    fn word(&mut self, field: &TomlField<'_>) -> Option<String> {
        let word = self.expect(field, "text", |value| {
            value.as_str().map(str::trim).filter(|word| !word.is_empty())
        });
        word.map(str::to_owned)
    }

    /// Reads a value with `read`, and records a mistake if that fails. `expected` chooses the
    /// mistake's wording.
    fn expect<'t, T>(
        &mut self,
        field: &TomlField<'t>,
        expected: &'static str,
        read: impl FnOnce(&'t DeValue<'t>) -> Option<T>,
    ) -> Option<T> {
        let value = read(field.value);
        if value.is_none() {
            let key = field.key.to_owned();
            self.add_mistake(field, |file, line| Error::SettingsWrongType {
                file,
                line,
                key,
                expected,
            });
        }
        value
    }

    fn unknown(&mut self, field: &TomlField<'_>) {
        let key = field.key.to_owned();
        self.add_mistake(field, |file, line| Error::SettingsUnknownKey { file, line, key });
    }

    /// Records the mistake that `mistake` makes of the file's name and the field's line.
    fn add_mistake(&mut self, field: &TomlField<'_>, mistake: impl FnOnce(String, usize) -> Error) {
        let line = self.source.line_at(field.offset);
        self.mistakes.push((line, mistake(self.file.to_owned(), line)));
    }
}

pub(crate) fn texts(value: &DeValue<'_>) -> Option<Vec<String>> {
    value.as_array()?.iter().map(|item| item.get_ref().as_str().map(str::to_owned)).collect()
}

/// Reads a program and its arguments.
fn command_line(value: &DeValue<'_>) -> Option<Vec<String>> {
    texts(value).filter(|words| !words.is_empty())
}

fn web_address(value: &DeValue<'_>) -> Option<String> {
    let url = url::Url::parse(value.as_str()?).ok()?;
    matches!(url.scheme(), "http" | "https").then(|| url.into())
}

fn provider_named(value: &DeValue<'_>) -> Option<Provider> {
    let name = value.as_str()?.trim().to_lowercase().replace(['_', ' '], "-");
    Provider::ALL.into_iter().find(|provider| provider.id() == name)
}

/// Reads a variable's name. An API key that was put here by mistake is rejected, and so is never
/// repeated in a message.
fn variable_name(value: &DeValue<'_>) -> Option<String> {
    let name = value.as_str()?.trim();
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    (is_name && !name.is_empty()).then(|| name.to_owned())
}

fn count(value: &DeValue<'_>) -> Option<usize> {
    let integer = value.as_integer()?;
    usize::from_str_radix(integer.as_str(), integer.radix()).ok().filter(|&count| count > 0)
}
