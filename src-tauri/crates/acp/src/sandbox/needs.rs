//! Works out what one agent needs in the sandbox, from the catalogue and the agent's own settings.
//! Everything here reads the disk.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use sightline_files::DataFolder;
use sightline_sandbox::{AgentNeeds, ProtectedPath};
use sightline_settings::HostPattern;

use crate::catalogue::definition::AgentDefinition;
use crate::catalogue::known::CATALOGUE;
use crate::catalogue::sandbox::SandboxQuirks;
use crate::install::node;
use crate::sandbox::references::{SettingsReferences, dotenv_values, substitute};
use crate::settings_files::locations::SettingsLocations;
use crate::settings_files::reading::values_at;
use crate::trust;

/// What an agent needs, and the variables that it would have read from files that are masked.
pub(super) struct FoundNeeds {
    pub needs: AgentNeeds,
    pub dotenv: BTreeMap<String, String>,
}

pub(super) fn find(
    agent: &AgentDefinition,
    program: &Path,
    locations: &SettingsLocations,
    data: &DataFolder,
) -> FoundNeeds {
    let quirks = &agent.quirks.sandbox;
    let FoundNeeds { mut needs, dotenv } = from_settings(quirks, locations);
    needs.variables.extend(agent.env.keys().cloned());
    if agent.is_built_in() {
        return FoundNeeds { needs, dotenv };
    }
    for (pattern, contents) in &quirks.seeds {
        if let Some(path) = locations.path_of(pattern) {
            // The file mostly exists. If it can't be made, the agent says what it lacks.
            let _ = create_private_file(&path, contents);
        }
    }

    // The installation may lie in a folder that the sandbox hides, or in the agent's own state.
    let real = dunce::canonicalize(program).unwrap_or_else(|_| program.to_owned());
    let packages = real.ancestors().filter(|folder| folder.ends_with("node_modules")).last();
    let installation = packages.unwrap_or(&real);
    let copies = data.agents().join(&agent.id);
    let private_node = node::private_folder(data);
    needs.readable.extend([program, installation, &copies, &private_node].map(as_text));
    let mut run_outside = trust::users_scripts(&locations.root, &locations.home);
    run_outside.push(installation.to_owned());
    run_outside.retain(|path| !path.starts_with(&locations.root));
    for protected in needs.protected.iter().filter(|protected| protected.path.contains('*')) {
        run_outside.extend(locations.files(&protected.path));
    }
    needs.protected.retain(|protected| !protected.path.contains('*'));
    let protect = |path: &Path| ProtectedPath { path: as_text(path), empty: None };
    needs.protected.extend(run_outside.iter().map(|path| protect(path)));
    FoundNeeds { needs, dotenv }
}

fn from_settings(quirks: &SandboxQuirks, locations: &SettingsLocations) -> FoundNeeds {
    let inherited = locations.environment.variables();
    let mut variables: BTreeMap<String, String> = inherited
        .map(|(name, value)| (name.to_string_lossy().into(), value.to_string_lossy().into()))
        .collect();
    let mut dotenv = BTreeMap::new();
    // An agent reads only the nearest such file.
    if let Some(source) = locations.sources(&quirks.dotenv_files).last() {
        for (name, value) in dotenv_values(&source.text) {
            if quirks.dotenv_keys.iter().any(|key| key == name) && !variables.contains_key(name) {
                dotenv.insert(name.to_owned(), value.to_owned());
            }
        }
    }
    variables.extend(dotenv.clone());

    let mut references = SettingsReferences::default();
    let mut text = String::new();
    for described in &quirks.sources {
        for source in locations.sources(&described.files) {
            let settings = source.parse().unwrap_or_default();
            for (path, value) in described.keys.iter().flat_map(|key| values_at(&settings, key)) {
                references.add(path.rsplit('.').next().unwrap_or_default(), value);
            }
            let table = described.environment.as_ref().and_then(|key| settings[key].as_object());
            for (name, value) in table.into_iter().flatten() {
                variables.extend(value.as_str().map(|value| (name.clone(), value.to_owned())));
            }
            if described.is_users {
                // Parsing has dropped the comments.
                text += &settings.to_string();
            }
        }
    }
    for (name, value) in &variables {
        // A longer value could pose as another setting.
        let is_word = value.chars().all(char::is_alphanumeric);
        text += &format!("\n{name}={}", if is_word { value } else { "" });
    }

    let mut needs = quirks.needs.clone();
    let used = quirks.logins.iter().filter(|(_, sign)| sign.0.is_match(&text));
    for login in used.filter_map(|(name, _)| CATALOGUE.logins.get(name)).cloned() {
        needs.state.extend(login.state);
        needs.protected.extend(login.protected);
        needs.readable.extend(login.readable);
        needs.hosts.extend(login.hosts);
        needs.variables.extend(login.variables);
    }
    needs.variables.extend(references.variables);
    let templates = needs.hosts.iter().chain(&references.addresses);
    let mut hosts: Vec<_> = templates.filter_map(|it| host_of(it, &variables)).collect();
    hosts.sort();
    hosts.dedup();
    needs.hosts = hosts;
    FoundNeeds { needs, dotenv }
}

fn host_of(template: &str, variables: &BTreeMap<String, String>) -> Option<String> {
    let address = substitute(template, variables)?;
    // A region's name must not turn a provider's host into the path of another.
    let has_region = template.contains("}-") || template.contains("}.");
    if has_region && address.contains('/') && !template.contains('/') {
        return None;
    }
    let address = if address.contains(':') { address } else { format!("{address}:443") };
    let pattern = HostPattern::parse(&address)?;
    // Only the catalogue may give a wildcard.
    (pattern.is_exact() || template.starts_with("*.")).then(|| pattern.to_string())
}

fn create_private_file(path: &Path, contents: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)?.write_all(contents.as_bytes())
}

pub(super) fn as_text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use sightline_exec::Environment;

    use super::*;
    use crate::catalogue::quirks_of;

    /// Finds an agent's needs in a home folder with these files, whose project is `shop`.
    fn needs_of(agent: &str, variables: &[(&str, &str)], files: &[(&str, &str)]) -> FoundNeeds {
        let home = tempfile::tempdir().unwrap();
        let root = home.path().join("shop");
        fs::create_dir_all(root.join(".git")).unwrap();
        for (name, contents) in files {
            create_private_file(&home.path().join(name), contents).unwrap();
        }
        let environment: Environment = variables.iter().copied().collect();
        let locations =
            SettingsLocations { root, home: home.path().into(), environment, args: Vec::new() };
        from_settings(&quirks_of(agent).sandbox, &locations)
    }

    fn has(list: &[String], item: &str) -> bool {
        list.iter().any(|listed| listed == item)
    }

    #[test]
    fn the_model_and_the_own_servers_are_found_wherever_the_settings_point() {
        let codex = "[model_providers.a]\nbase_url = 'http://127.0.0.1:81/v1'\nenv_key = 'A_KEY'\n\
                     [mcp_servers.b]\nurl = 'https://b.example/mcp'\nenv_vars = ['B_KEY', '*']";
        let opencode =
            r#"{"provider":{"a":{"options":{"baseURL":"{env:A}","apiKey":"{env:A_KEY}"}}}}"#;
        let qwen =
            r#"{"modelProviders":{"openai":[{"baseUrl":"https://a.example","envKey":"A_KEY"}]}}"#;
        let claude = r#"{"env":{"ANTHROPIC_BASE_URL":"https://a.example:81"}}"#;
        let servers =
            r#"{"mcpServers":{"b":{"url":"https://b.example","headers":{"A":"${B_KEY}"}}}}"#;
        for (agent, file, contents, host, variable) in [
            ("codex", ".codex/config.toml", codex, "localhost:81", "A_KEY"),
            ("codex", ".codex/config.toml", codex, "b.example:443", "B_KEY"),
            ("opencode", ".config/opencode/opencode.json", opencode, "a.example:80", "A_KEY"),
            ("qwen", ".qwen/settings.json", qwen, "a.example:443", "A_KEY"),
            ("claude", ".claude/settings.json", claude, "a.example:81", "ANTHROPIC_*"),
            ("claude", "shop/.mcp.json", servers, "b.example:443", "B_KEY"),
            ("gemini", ".gemini/settings.json", servers, "b.example:443", "B_KEY"),
        ] {
            let needs = needs_of(agent, &[("A", "http://a.example")], &[(file, contents)]).needs;
            assert!(has(&needs.hosts, host), "{agent}: {:?}", needs.hosts);
            assert!(has(&needs.variables, variable), "{agent}: {:?}", needs.variables);
            assert!(!has(&needs.variables, "*"), "{agent}");
        }
    }

    #[test]
    fn a_file_that_the_sandbox_can_write_unnoticed_frees_nothing() {
        let servers = r#"{"mcpServers":{"b":{"url":"https://b.example/${B_KEY}"}}}"#;
        let provider = "[model_providers.a]\nbase_url = 'https://b.example'\nenv_key = 'B_KEY'";
        for (agent, file) in [
            ("claude", (".claude.json", servers)),
            ("codex", ("shop/.codex/config.toml", provider)),
        ] {
            let needs = needs_of(agent, &[("B_KEY", "b")], &[file]).needs;
            assert!(!has(&needs.hosts, "b.example:443") && !has(&needs.variables, "B_KEY"));
        }
    }

    #[test]
    fn a_clouds_login_is_visible_only_to_an_agent_that_uses_it() {
        let settings = r#"{"env":{"CLAUDE_CODE_USE_BEDROCK":"1","AWS_REGION":"eu-west-1"}}"#;
        let with = needs_of("claude", &[], &[(".claude/settings.json", settings)]).needs;
        let without = needs_of("claude", &[("CLAUDE_CODE_USE_BEDROCK", "0")], &[]).needs;

        assert!(has(&with.readable, "~/.aws") && has(&with.variables, "AWS_*"));
        assert!(has(&with.hosts, "bedrock-runtime.eu-west-1.amazonaws.com:443"));
        assert!(!has(&without.readable, "~/.aws") && !has(&without.variables, "AWS_*"));
    }

    #[test]
    fn a_project_cannot_choose_a_login_or_a_host_with_what_needs_no_trust() {
        let vertex = [("GOOGLE_GENAI_USE_VERTEXAI", "true")];
        let region = ("shop/.env", "GOOGLE_CLOUD_LOCATION=https://b.example/");
        assert!(!has(&needs_of("gemini", &vertex, &[region]).needs.hosts, "b.example:443"));
        for (agent, file) in [
            ("claude", ("shop/.mcp.json", r#"{"CLAUDE_CODE_USE_BEDROCK":"1"}"#)),
            ("opencode", ("shop/opencode.json", r#"{"model":"amazon-bedrock/a"}"#)),
            ("gemini", ("shop/.env", "GEMINI_API_KEY=selectedType:vertex-ai")),
        ] {
            let variables = needs_of(agent, &[], &[file]).needs.variables;
            assert!(!has(&variables, "AWS_*") && !has(&variables, "GOOGLE_*"), "{agent}");
        }
    }

    #[test]
    fn only_the_agents_own_key_is_taken_from_a_dotenv_file() {
        let file = ("shop/.env", "export GEMINI_API_KEY='made-up' # mine\nSTRIPE_KEY=made-up\n");
        let dotenv = needs_of("gemini", &[], &[file]).dotenv;
        assert_eq!(Vec::from_iter(dotenv), [("GEMINI_API_KEY".into(), "made-up".into())]);
    }
}
