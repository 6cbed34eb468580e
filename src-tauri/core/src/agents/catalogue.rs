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
    terminal: KnownTerminal,
}

/// Its own terminal UI. `command` with these arguments starts that.
struct KnownTerminal {
    args: &'static [&'static str],
    /// Put before a session's id, to go on with that session.
    resume: &'static str,
    /// It lets us choose a new session's id, with `--session-id`.
    takes_id: bool,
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
        terminal: KnownTerminal { args: &["--cli"], resume: "--resume", takes_id: true },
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
        terminal: KnownTerminal {
            args: &["cli", "--no-daemon"],
            resume: "resume",
            takes_id: false,
        },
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
        terminal: KnownTerminal { args: &[], resume: "--resume", takes_id: true },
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
        terminal: KnownTerminal { args: &[], resume: "--session", takes_id: false },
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
        terminal: KnownTerminal { args: &[], resume: "--resume", takes_id: true },
    },
];

/// What an asking mode is usually called, for agents that aren't known. Best first.
const ASKING_MODES: [&str; 3] = ["ask", "default", "read-only"];

/// The tags around what an agent tells its model by itself and then replays as the user's words.
/// Gemini CLI does, under whatever id it is run.
pub(crate) const PREAMBLES: [(&str, &str); 1] = [("<session_context>", "</session_context>")];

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
    /// The command line of its terminal UI. In both, `{id}` stands for a session's id.
    pub terminal: Option<Vec<String>>,
    pub terminal_resume: Option<Vec<String>>,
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
    let known = KNOWN.iter().map(|known| {
        let own_command = settings.agents.get(known.id).and_then(|it| it.command.as_deref());
        let terminal = |more: &[&str]| {
            let words = [&[own_command.unwrap_or(known.command)], known.terminal.args, more];
            Some(words.concat().into_iter().map(str::to_owned).collect())
        };
        // With arguments of the user's own, the command may be a wrapper such as npx.
        let plain = settings
            .agents
            .get(known.id)
            .is_none_or(|it| it.args.is_none() || own_command.is_none());
        let new: &[_] = if known.terminal.takes_id { &["--session-id", "{id}"] } else { &[] };
        Agent {
            id: known.id.into(),
            name: known.name.into(),
            command: known.command.into(),
            args: known.args.iter().map(|&arg| arg.into()).collect(),
            env: known.env.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
            asking_modes: vec![known.asking_mode],
            drops_binary: known.drops_binary,
            drops_mixed_media: known.drops_mixed_media,
            package: Some(known.package),
            terminal: terminal(new).filter(|_| plain),
            terminal_resume: terminal(&[known.terminal.resume, "{id}"]).filter(|_| plain),
        }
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
        terminal: own.terminal.or(agent.terminal),
        terminal_resume: own.terminal_resume.or(agent.terminal_resume),
        ..agent
    }
}
