//! The agents that Sightline knows by name, joined with those in the user's settings.

use std::collections::BTreeMap;

use crate::settings::Settings;

struct Known {
    id: &'static str,
    name: &'static str,
    command: &'static str,
    args: &'static [&'static str],
    env: &'static [(&'static str, &'static str)],
    /// The mode in which it asks before it edits or runs anything.
    asking_mode: &'static str,
    /// It offers to take embedded files, but passes only text and PDFs on to its model.
    drops_binary: bool,
    /// It loses the images and sounds of a prompt that also embeds a file, unless they are embedded too.
    drops_mixed_media: bool,
    package: &'static str,
}

/// opencode has no mode that asks. The rule is repeated for its `build` agent, because a
/// project's own rule for that agent would beat the general one.
const OPENCODE_ASKS: &str = r#"{"permission":{"bash":"ask","edit":"ask"},"agent":{"build":{"permission":{"bash":"ask","edit":"ask"}}}}"#;

const KNOWN: [Known; 5] = [
    Known {
        id: "claude",
        name: "Claude",
        command: "claude-agent-acp",
        args: &[],
        env: &[],
        asking_mode: "default",
        drops_binary: true,
        drops_mixed_media: false,
        package: "@agentclientprotocol/claude-agent-acp",
    },
    Known {
        id: "codex",
        name: "Codex",
        command: "codex-acp",
        args: &[],
        env: &[],
        asking_mode: "read-only",
        drops_binary: false,
        drops_mixed_media: false,
        package: "@agentclientprotocol/codex-acp",
    },
    Known {
        id: "gemini",
        name: "Gemini CLI",
        command: "gemini",
        args: &["--acp"],
        env: &[],
        asking_mode: "default",
        drops_binary: false,
        drops_mixed_media: true,
        package: "@google/gemini-cli",
    },
    Known {
        id: "opencode",
        name: "opencode",
        command: "opencode",
        args: &["acp"],
        env: &[("OPENCODE_CONFIG_CONTENT", OPENCODE_ASKS)],
        asking_mode: "build",
        drops_binary: false,
        drops_mixed_media: false,
        package: "opencode-ai",
    },
    Known {
        id: "qwen",
        name: "Qwen Code",
        command: "qwen",
        args: &["--acp"],
        env: &[],
        asking_mode: "default",
        drops_binary: false,
        drops_mixed_media: false,
        package: "@qwen-code/qwen-code",
    },
];

/// What an asking mode is usually called, for agents that aren't known. Best first.
const ASKING_MODES: [&str; 3] = ["ask", "default", "read-only"];

#[derive(Debug, Clone, Default)]
pub struct Agent {
    pub id: String,
    pub name: String,
    pub command: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// The first of these that the agent offers is its asking mode.
    pub asking_modes: Vec<&'static str>,
    pub drops_binary: bool,
    pub drops_mixed_media: bool,
    /// The npm package that has `command`.
    pub package: Option<&'static str>,
}

pub fn is_known(id: &str) -> bool {
    KNOWN.iter().any(|known| known.id == id)
}

/// The user's own agents, then the known ones.
pub fn all(settings: &Settings) -> Vec<Agent> {
    let own = settings.agents.keys().filter(|id| !is_known(id)).map(|id| Agent {
        id: id.clone(),
        name: id.clone(),
        asking_modes: ASKING_MODES.into(),
        ..Agent::default()
    });
    let known = KNOWN.iter().map(|known| Agent {
        id: known.id.into(),
        name: known.name.into(),
        command: known.command.into(),
        args: known.args.iter().map(|&arg| arg.into()).collect(),
        env: known.env.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        asking_modes: vec![known.asking_mode],
        drops_binary: known.drops_binary,
        drops_mixed_media: known.drops_mixed_media,
        package: Some(known.package),
    });
    own.chain(known).map(|agent| overridden(agent, settings)).collect()
}

fn overridden(mut agent: Agent, settings: &Settings) -> Agent {
    let Some(own) = settings.agents.get(&agent.id).cloned() else {
        return agent;
    };
    agent.env.extend(own.env);
    Agent {
        package: agent.package.filter(|_| own.command.is_none()),
        name: own.name.unwrap_or(agent.name),
        command: own.command.unwrap_or(agent.command),
        args: own.args.unwrap_or(agent.args),
        ..agent
    }
}
