//! The agents that Sightline knows by name, joined with those in the user's settings.
//!
//! What differs between them is in `catalogue.toml`, whose keys are the fields below.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use sightline_model::{BUILT_IN_AGENT, is_known_agent};
use sightline_settings::Settings;

use crate::built_in;
use crate::own_rules::RuleFiles;
use crate::trust::ProjectFiles;

pub(crate) static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| toml::from_str(include_str!("catalogue.toml")).expect("a valid catalogue"));

/// For agents that aren't known: what an asking mode is usually called, and nothing else.
static USUAL: LazyLock<Habits> = LazyLock::new(|| Habits {
    asking_modes: ["ask", "default", "read-only", "plan"].map(String::from).into(),
    ..Habits::default()
});

static BUILT_IN: LazyLock<Habits> = LazyLock::new(|| Habits {
    asking_modes: USUAL.asking_modes.clone(),
    drops_binary: true,
    retrying: Some("/sightline/waiting".to_owned()),
    ..Habits::default()
});

/// All agents give this id to the mode, or to the value of the option, in which they only plan.
pub const PLANNING: &str = "plan";

/// The tags around what an agent tells its model by itself and then replays as the user's words.
/// Gemini CLI does, under whatever id it is run.
pub const PREAMBLES: [(&str, &str); 2] =
    [("<session_context>", "</session_context>"), ("[Function Response:", "]")];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Catalogue {
    pub failures: Failures,
    pub agents: Vec<Known>,
}

/// How agents word what ACP has no code for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Failures {
    pub limit: Pattern,
    pub signed_out: Pattern,
    pub offline: Pattern,
    /// Its group is when the limit ends.
    pub reset: Pattern,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Known {
    pub id: String,
    name: String,
    command: String,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    package: Package,
    terminal: KnownTerminal,
    habits: Habits,
    /// What it acts on in a project's folder.
    pub project: Vec<ProjectFiles>,
}

/// The npm package that has an agent's command.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Package {
    pub name: String,
    /// The version that the conformance suite runs, which is the one installed first.
    pub tested: String,
    /// The agent's own command, where the package is only an adapter.
    pub cli: Option<String>,
    /// It doesn't work without its install script.
    #[serde(default)]
    pub runs_scripts: bool,
}

/// Its own terminal UI. `command` with these arguments starts that.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KnownTerminal {
    args: Vec<String>,
    /// Put before a session's id, to go on with that session.
    resume: String,
    /// It lets us choose a new session's id, with `--session-id`.
    takes_id: bool,
    /// These arguments make it ask. `meta:POINTER` stands for a file with that part of `asking_meta`.
    asking: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Habits {
    /// In these it asks before it edits or runs anything. It starts in the first that it offers.
    pub asking_modes: Vec<String>,
    /// It offers to take embedded files, but passes only text and PDFs on to its model.
    pub drops_binary: bool,
    /// It loses the images and sounds of a prompt that also embeds a file, unless they are embedded too.
    pub drops_mixed_media: bool,
    /// It answers `session/delete` by moving the conversation to its archive.
    pub delete_only_archives: bool,
    /// The variables that can hold an API key in the place of a subscription.
    pub keys: Vec<String>,
    /// Such a key is used whoever is signed in.
    pub key_wins: bool,
    pub key_method: Option<KeyMethod>,
    /// Sign-in methods that only work in a terminal, with the arguments for that.
    pub terminal_methods: BTreeMap<String, Vec<String>>,
    /// In the `_meta` of a session update: the turn will end normally, but its reply is an error.
    pub turn_fails: Option<Mark>,
    /// In the same: it starts, or ends, a turn that no prompt has asked for.
    pub own_turn_starts: Option<Mark>,
    pub own_turn_ends: Option<Mark>,
    /// A JSON pointer into the same: why it is trying again.
    pub retrying: Option<String>,
    /// A JSON pointer into a request for permission that is really a list of questions.
    pub questions_at: Option<String>,
    /// How the title of its request to carry out a plan begins, if no kind marks that. The rest
    /// is the plan's file.
    pub plan_title: Option<String>,
    /// It tells of a change of mode in a reply: these words, then the mode's id.
    pub mode_words: Option<String>,
    /// What makes it ask about more, in a chat: the `_meta` of each session, a variable, or a file.
    pub asking_meta: Option<serde_json::Value>,
    pub asking_json: Option<AskingJson>,
    pub asking_file: Option<AskingFile>,
    pub folder_trust: Option<FolderTrust>,
    /// Where the user gives it rules.
    pub rules: Option<RuleFiles>,
    /// Other settings with which it acts without asking, whatever Sightline tells it.
    pub(crate) loopholes: Vec<ProjectFiles>,
    pub own_files: OwnFiles,
    /// It names the folder of a command only in the text of its request. The group is that folder.
    pub command_folder: Option<Pattern>,
    /// It tells of a search only in the title. The groups are `pattern`, `glob` and `folder`, or
    /// `query` for a search on the web.
    pub search_title: Option<Pattern>,
    /// Its search in contents leaves out what git ignores, whatever its settings and arguments say.
    pub search_skips_ignored: bool,
    /// The titles of requests that only concern its own notes.
    pub harmless_titles: Option<Pattern>,
    /// A command that the user allows may run outside its sandbox, and nothing says which do.
    pub allow_lifts_sandbox: bool,
    /// The argument with which a command asks for that.
    pub sandbox_off: Option<String>,
}

/// A file of settings that the agent is pointed at.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AskingFile {
    pub name: String,
    pub contents: String,
    /// The variable that takes its path, or the flag that takes its folder.
    pub variable: Option<String>,
    pub flag: Option<String>,
    /// The agent would otherwise read the first of these that exists, so ours includes that one.
    #[serde(default)]
    pub replaces: Vec<String>,
}

/// Settings that the agent takes from a variable. They are joined with what the user has there.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AskingJson {
    pub variable: String,
    pub contents: Json,
}

/// The agent ignores a project's settings unless `variable` is `true`, and can't ask over ACP.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FolderTrust {
    pub variable: String,
    /// The files in which it keeps the user's answers by folder, and the answer that means no.
    pub answers: Vec<String>,
    pub refusal: String,
}

/// What the agent keeps for itself outside the project, and may read, or also edit, without a card.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnFiles {
    pub read: Vec<String>,
    pub edit: Vec<String>,
}

/// A sign-in method that keeps a key, which goes in `_meta` as `{ID: {FIELD: key}}`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyMethod {
    pub id: String,
    pub field: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pointer: String,
    /// With none, any text there counts.
    value: Option<String>,
}

impl Mark {
    pub fn is_in(&self, meta: &serde_json::Value) -> bool {
        let found = meta.pointer(&self.pointer).and_then(|it| it.as_str());
        found.is_some_and(|found| self.value.as_ref().is_none_or(|it| it == found))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(pub Regex);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(pattern: String) -> Result<Self, regex::Error> {
        Regex::new(&pattern).map(Self)
    }
}

/// It is written as text, which keeps its keys in order.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Json(pub serde_json::Value);

impl TryFrom<String> for Json {
    type Error = serde_json::Error;

    fn try_from(text: String) -> Result<Self, serde_json::Error> {
        serde_json::from_str(&text).map(Self)
    }
}

#[derive(Debug, Clone)]
pub struct Agent {
    pub id: String,
    pub name: String,
    pub command: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub habits: &'static Habits,
    /// `None` where the user names the command.
    pub package: Option<&'static Package>,
    /// The command line of its terminal UI. In both, `{id}` stands for a session's id.
    pub terminal: Option<Vec<String>>,
    pub terminal_resume: Option<Vec<String>>,
    /// The arguments that make its terminal UI ask. They aren't known for a command line of the user's.
    pub terminal_asking: Option<&'static [String]>,
}

impl Agent {
    /// It runs inside the app.
    pub fn is_built_in(&self) -> bool {
        self.command.is_empty()
    }
}

pub fn habits_of(id: &str) -> &'static Habits {
    if id == BUILT_IN_AGENT {
        return &BUILT_IN;
    }
    CATALOGUE.agents.iter().find(|known| known.id == id).map_or(&USUAL, |known| &known.habits)
}

/// The user's own agents, then the known ones, then the built-in one.
pub fn all(settings: &Settings) -> Vec<Agent> {
    let bare = |id: &str, name: String| Agent {
        id: id.to_owned(),
        name,
        command: String::new(),
        args: Vec::new(),
        env: BTreeMap::new(),
        habits: habits_of(id),
        package: None,
        terminal: None,
        terminal_resume: None,
        terminal_asking: None,
    };
    let own =
        settings.agents.keys().filter(|id| !is_known_agent(id)).map(|id| bare(id, id.clone()));
    let known = CATALOGUE.agents.iter().map(|known| {
        let own = settings.agents.get(&known.id);
        let own_command = own.and_then(|it| it.command.as_ref());
        let terminal = |more: &[&str]| {
            let start = [own_command.unwrap_or(&known.command)].into_iter();
            let words = start.chain(&known.terminal.args).map(String::as_str);
            Some(words.chain(more.iter().copied()).map(str::to_owned).collect())
        };
        // With arguments of the user's own, the command may be a wrapper such as npx.
        let plain = own.is_none_or(|it| it.args.is_none() || own_command.is_none());
        let new: &[_] = if known.terminal.takes_id { &["--session-id", "{id}"] } else { &[] };
        Agent {
            id: known.id.clone(),
            name: known.name.clone(),
            command: known.command.clone(),
            args: known.args.clone(),
            env: known.env.clone(),
            habits: &known.habits,
            package: Some(&known.package),
            terminal: terminal(new).filter(|_| plain),
            terminal_resume: terminal(&[&known.terminal.resume, "{id}"]).filter(|_| plain),
            terminal_asking: Some(known.terminal.asking.as_slice()),
        }
    });
    own.chain(known)
        .chain([bare(BUILT_IN_AGENT, built_in::name())])
        .map(|agent| overridden(agent, settings))
        .collect()
}

fn overridden(mut agent: Agent, settings: &Settings) -> Agent {
    let Some(own) = settings.agents.get(&agent.id).cloned() else {
        return agent;
    };
    agent.env.extend(own.env);
    if own.terminal.is_some() || own.terminal_resume.is_some() {
        agent.terminal_asking = None;
    }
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
