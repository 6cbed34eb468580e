//! The ways in which one agent's behaviour differs from another's.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::catalogue::mcp::McpQuirks;
use crate::catalogue::meta_marker::MetaMarker;
use crate::catalogue::pattern::CataloguePattern;
use crate::catalogue::project_files::ProjectFiles;
use crate::catalogue::rule_files::RuleFiles;
use crate::catalogue::sandbox::SandboxQuirks;

/// The id that all agents give to the mode, or to the value of the option, in which they only plan.
pub const PLAN_MODE: &str = "plan";

/// The tags around what an agent tells its model by itself and then replays as the user's words.
/// Gemini CLI does that, under whatever id it is run.
pub const PREAMBLES: [(&str, &str); 2] =
    [("<session_context>", "</session_context>"), ("[Function Response:", "]")];

/// What Sightline must know about an agent beyond what ACP says.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Quirks {
    /// The modes in which the agent asks before it edits or runs anything. A session starts in the
    /// first of them that the agent offers.
    pub asking_modes: Vec<String>,
    /// The agent offers to take embedded files, but passes only text and PDFs on to its model.
    pub(crate) drops_binary: bool,
    /// The agent loses the images and sounds of a prompt that also embeds a file, unless they are
    /// embedded too.
    pub(crate) drops_mixed_media: bool,
    /// The agent answers `session/delete` by moving the conversation to its archive.
    pub delete_only_archives: bool,
    /// The variables that can hold an API key in the place of a subscription.
    pub(crate) key_variables: Vec<String>,
    /// The agent uses a key in one of `key_variables`, whoever is signed in.
    pub(crate) key_wins: bool,
    pub(crate) key_method: Option<KeyMethod>,
    /// The sign-in methods that only work in a terminal, each with the arguments that start it there.
    pub(crate) terminal_methods: BTreeMap<String, Vec<String>>,
    /// The marker on an update which says that the turn will end normally, but its reply is an error.
    pub(crate) turn_fails: Option<MetaMarker>,
    /// The marker on an update with which the agent starts a turn that no prompt has asked for.
    pub own_turn_starts: Option<MetaMarker>,
    /// The marker on an update with which the agent ends a turn that no prompt has asked for.
    pub own_turn_ends: Option<MetaMarker>,
    /// A JSON pointer into an update's `_meta`, to the reason why the agent is trying again.
    pub(crate) retry_reason_pointer: Option<String>,
    /// A JSON pointer into a request for permission, to the list of questions that it really is.
    pub(crate) questions_pointer: Option<String>,
    /// The start of the title of a request to carry out a plan, if no tool kind marks that request.
    /// The rest of the title is the plan's file.
    pub plan_title: Option<String>,
    /// The start of a message in which the agent announces a change of mode. The mode's id follows.
    pub(crate) mode_change_prefix: Option<String>,
    /// The `_meta` of a session that makes the agent ask for permission more often.
    pub(crate) asking_meta: Option<Value>,
    /// The settings in a variable that make the agent ask for permission more often.
    pub(crate) asking_json: Option<AskingJson>,
    /// The settings in a file that make the agent ask for permission more often.
    pub(crate) asking_file: Option<AskingFile>,
    pub(crate) folder_trust: Option<FolderTrust>,
    /// The files in which the user gives the agent rules.
    pub rules: Option<RuleFiles>,
    /// The other settings with which the agent acts without asking, whatever Sightline tells it.
    pub(crate) loopholes: Vec<ProjectFiles>,
    pub own_files: OwnFiles,
    pub mcp: McpQuirks,
    pub(crate) sandbox: SandboxQuirks,
    /// A pattern whose one group captures a command's folder, for an agent that names the folder
    /// only in the text of its request.
    pub command_folder: Option<CataloguePattern>,
    /// A pattern for the title of a search, for an agent that describes a search only there. The
    /// groups are `pattern`, `glob` and `folder`, or `query` for a search on the web.
    pub search_title: Option<CataloguePattern>,
    /// The agent's search in contents leaves out what git ignores, whatever its settings and
    /// arguments say.
    pub search_skips_ignored: bool,
    /// A pattern for the titles of requests that concern only the agent's own notes.
    pub harmless_titles: Option<CataloguePattern>,
    /// A command that the user allows may run outside the agent's sandbox, and nothing says which do.
    pub allow_lifts_sandbox: bool,
    /// The argument with which a command asks to run outside the agent's sandbox.
    pub sandbox_off: Option<String>,
    /// The agent leaves the call of a long command open while it does other things, even past the
    /// end of its turn, and goes on reporting the output.
    pub(crate) leaves_commands_open: bool,
    pub(crate) background_log: Option<BackgroundLog>,
}

/// Where an agent keeps the output of a command that it runs in the background.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BackgroundLog {
    /// A pattern for the result of such a call, whose one group captures the command's id.
    pub announcement: CataloguePattern,
    /// A pattern for the file, in which `{id}` stands for that id.
    pub file: String,
}

/// A file of settings that the agent is pointed at.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AskingFile {
    pub name: String,
    pub contents: String,
    /// The variable that takes the file's path.
    pub variable: Option<String>,
    /// The flag that takes the file's folder.
    pub flag: Option<String>,
    /// The files of which the agent would otherwise read the first that exists. Our file includes
    /// that one.
    #[serde(default)]
    pub replaces: Vec<String>,
}

/// Settings that the agent takes from a variable. They are merged with what the user has there.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AskingJson {
    pub variable: String,
    pub contents: JsonText,
}

/// The agent ignores a project's settings unless `variable` is `true`, and can't ask over ACP.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FolderTrust {
    pub variable: String,
    /// The files in which the agent keeps the user's answers, by folder.
    pub answers: Vec<String>,
    /// The answer that means no.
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
pub(crate) struct KeyMethod {
    pub id: String,
    pub field: String,
}

/// JSON that the catalogue holds as text, which keeps its keys in order.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct JsonText(pub Value);

impl TryFrom<String> for JsonText {
    type Error = serde_json::Error;

    fn try_from(text: String) -> Result<Self, serde_json::Error> {
        serde_json::from_str(&text).map(Self)
    }
}
