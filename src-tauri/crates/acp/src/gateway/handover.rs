//! Gives an agent its shims: over ACP, or in settings of its own where only those can lift its
//! time limit on a call.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use agent_client_protocol::v1::schema::{McpServer, McpServerStdio};
use serde_json::{Map, Value};
use sightline_mcp::ShimCommand;
use tempfile::{NamedTempFile, TempPath};

use crate::catalogue::mcp::{McpQuirks, ServerSettings, SettingsPlace};
use crate::gateway::naming::sanitised;
use crate::settings_files::locations::SettingsLocations;

#[derive(Default)]
pub(crate) struct Handover {
    /// The shims that go with the session.
    pub session_servers: Vec<McpServer>,
    /// The names of the MCP servers in the agent's own settings.
    pub own_servers: Vec<String>,
    pub extra_args: Vec<String>,
    pub variables: BTreeMap<String, String>,
    /// The file of settings that `extra_args` names. Dropping this removes it.
    file: Option<TempPath>,
}

impl Handover {
    /// Reads the agent's settings, and may write a temporary file.
    pub fn new(shims: Vec<ShimCommand>, quirks: &McpQuirks, locations: &SettingsLocations) -> Self {
        let mut handover = Self { own_servers: own_servers(quirks, locations), ..Self::default() };
        let mut for_session = shims;
        if let Some(settings) = &quirks.settings {
            // Over ACP the agent itself settles an odd name, or one that it has already.
            let fits = |shim: &ShimCommand| {
                sanitised(&shim.name) == shim.name && !handover.own_servers.contains(&shim.name)
            };
            let (fitting, others): (Vec<_>, Vec<_>) = for_session.iter().cloned().partition(fits);
            if !fitting.is_empty() && handover.add_settings(&fitting, settings, locations) {
                for_session = others;
            }
        }
        handover.session_servers = for_session.into_iter().map(session_server).collect();
        handover
    }

    pub fn file(&self) -> Option<PathBuf> {
        self.file.as_ref().map(|file| file.to_path_buf())
    }

    /// Returns `false` if the user gives the agent servers in the same place, or it can't be used.
    fn add_settings(
        &mut self,
        shims: &[ShimCommand],
        settings: &ServerSettings,
        locations: &SettingsLocations,
    ) -> bool {
        let table = shims.iter().map(|shim| (shim.name.clone(), settings_entry(shim, settings)));
        let table = Value::Object(table.collect());
        match &settings.place {
            SettingsPlace::Variable(name) => {
                let theirs = locations.sources(&[format!("env:{name}")]).pop();
                let theirs = theirs.map_or("{}".to_owned(), |source| source.text);
                let Ok(mut all) = serde_json::from_str::<Map<_, _>>(&theirs) else { return false };
                if all.keys().any(|key| key.starts_with(&settings.key)) {
                    return false;
                }
                all.insert(settings.key.clone(), table);
                self.variables.insert(name.clone(), Value::Object(all).to_string());
            }
            SettingsPlace::Flag(flag) => {
                if locations.args.iter().any(|arg| arg.starts_with(flag)) {
                    return false;
                }
                let all = Value::Object(Map::from_iter([(settings.key.clone(), table)]));
                let Ok(file) = write_temporary(&all) else { return false };
                self.extra_args = vec![flag.clone(), file.to_string_lossy().into_owned()];
                self.file = Some(file);
            }
        }
        true
    }
}

fn own_servers(quirks: &McpQuirks, locations: &SettingsLocations) -> Vec<String> {
    let Some(own) = &quirks.own_servers else { return Vec::new() };
    let mut names = Vec::new();
    for source in locations.sources(&own.files) {
        let settings = source.parse().unwrap_or_default();
        names.extend(settings[&own.key].as_object().into_iter().flat_map(Map::keys).cloned());
    }
    names
}

/// JSON can't hold a path that isn't text.
fn program_of(shim: &ShimCommand) -> String {
    shim.program.to_string_lossy().into_owned()
}

fn session_server(shim: ShimCommand) -> McpServer {
    let program = program_of(&shim);
    McpServer::Stdio(McpServerStdio::new(shim.name, program).args(shim.args))
}

fn settings_entry(shim: &ShimCommand, settings: &ServerSettings) -> Value {
    let mut entry = settings.entry.clone();
    entry.insert("command".to_owned(), program_of(shim).into());
    entry.insert("args".to_owned(), shim.args.clone().into());
    Value::Object(entry)
}

fn write_temporary(settings: &Value) -> io::Result<TempPath> {
    let mut file = NamedTempFile::with_suffix("-sightline.json")?;
    file.write_all(settings.to_string().as_bytes())?;
    Ok(file.into_temp_path())
}
