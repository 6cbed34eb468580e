//! What can go wrong, as a code with arguments. The wording is in `locales/*/errors.ftl`.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use sightline_locale as locale;
use ts_rs::TS;

use crate::cause::Cause;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS, thiserror::Error)]
#[serde(tag = "code", content = "args", rename_all = "kebab-case")]
#[error("{}", ErrorInfo::from(self.clone()))]
#[rustfmt::skip]
pub enum Error {
    DirectoryUnreadable { path: String, #[source] cause: Cause },
    FolderRemote { path: String, place: &'static str },
    DirectoryExists { path: String },
    DirectoryCreateFailed { path: String, #[source] cause: Cause },
    OutsideProject { path: String },
    PathNotText { path: String },
    NameInvalid { name: String },
    EntryExists { path: String },
    IntoItself { path: String },
    FileFailed { action: &'static str, path: String, #[source] cause: Cause },
    FileNotText { path: String, encoding: String },
    FileReadOnly { path: String },
    FileChanged { path: String },
    FileTooLarge { path: String, mebibytes: u64 },
    FileBinary { path: String },
    FileIsProgram { path: String },
    TooManyEntries { path: String, limit: usize },
    Cancelled,
    WatchFailed { #[source] cause: Cause },
    PatternInvalid { #[source] cause: Cause },
    NoEditor { file: String },
    EditorNotFound { command: String, path: String },

    NoAgent { commands: String, path: String },
    AgentUnknown { agent: String, file: String },
    AgentNotFound { agent: String, command: String, path: String },
    AgentLaunchFailed { agent: String, #[source] cause: Cause },
    AgentStartTimedOut { agent: String, seconds: u32 },
    AgentExited { agent: String, status: String },
    AgentCrashed { agent: String, status: String, stderr: String },
    AgentDisconnected { agent: String, #[source] cause: Cause },
    AgentLineTooLong { agent: String, mebibytes: usize },
    AgentFlooded { agent: String, what: &'static str, limit: usize },
    AgentSignedOut { agent: String, #[source] cause: Cause },
    AgentOffline { agent: String, #[source] cause: Cause },
    AgentLimited { agent: String, #[source] cause: Cause },
    AgentLimitedUntil { agent: String, reset: String, #[source] cause: Cause },
    AgentRemark { agent: String, text: String },
    AgentRefused { agent: String, #[source] cause: Cause },
    AgentRestoreFailed { agent: String, #[source] cause: Cause },
    AgentModeFailed { agent: String, mode: String, #[source] cause: Cause },
    AgentNeedNotAsk { agent: String, files: String },
    ModeNeedNotAsk { mode: String },
    TerminalNeedNotAsk { agent: String },
    AgentSilent { agent: String, minutes: u32 },
    AgentIgnoredStop { agent: String },
    AgentCannotList { agent: String },
    ChoiceGone { agent: String, value: String },
    ChoiceFailed { agent: String, value: String, #[source] cause: Cause },
    ServerFailed { server: String, #[source] cause: Cause },
    ServerStopped { server: String, #[source] cause: Cause },
    ServerSlow { server: String },
    ToolsOutdated,
    ServerJunk { server: String },
    ServerMessageTooLarge { server: String },
    GatewayFailed { #[source] cause: Cause },
    ServerNotRemote { server: String },
    ServerSettingInvalid { server: String, #[source] cause: Cause },
    ServerRefusedHeaders { server: String },
    ServerSignedOut { server: String },
    ServerScopeMissing { server: String },
    ServerSignInFailed { server: String, #[source] cause: Cause },
    ServerRefreshFailed { server: String, #[source] cause: Cause },
    ServerRevokeFailed { server: String, #[source] cause: Cause },
    ModelNone,
    ModelKeyMissing { model: String },
    ModelKeyUnset { model: String, variable: String },
    ModelKeyWrong { #[source] cause: Cause },
    ModelUnknown { model: String, #[source] cause: Cause },
    ModelUnreachable { #[source] cause: Cause },
    ModelUnavailable { #[source] cause: Cause },
    ModelCutOff { #[source] cause: Cause },
    ModelOverflow { #[source] cause: Cause },
    ModelRejected { #[source] cause: Cause },
    ModelAddressInvalid,
    ModelUnnamed,
    KeychainFailed { #[source] cause: Cause },
    ProjectUntrusted { path: String },
    AgentNotInstallable { agent: String },
    InstallFailed { #[source] cause: Cause },
    NodeDownloadFailed { #[source] cause: Cause },
    AgentIncomplete,
    AgentExists { id: String },
    SignInGone,
    LoginShellFailed { shell: String, #[source] cause: Cause },
    LoginShellTimedOut { shell: String, seconds: u64 },

    Interrupted,
    ThreadPanicked,
    AgentCanStart,
    NothingToRetry,
    ThreadBusy,
    ThreadBegun,
    ThreadMissing,
    ThreadUnknown { id: String },
    ThreadNotChat,
    ThreadIsSubagent { id: String, parent: String },
    DeletionUnfinished { #[source] cause: Cause },
    AgentCopyKept { agent: String, #[source] cause: Cause },
    TitleInvalid { limit: usize },
    QueryTooLong { limit: usize },
    TabInvalid,
    ProjectMissing,
    ProjectUnavailable { path: String, #[source] cause: Cause },
    MessageEmpty,
    MessageTooLong { limit: usize },
    ApprovalGone,
    TooEarly { seconds: u64 },
    GrantMisses,
    GrantOnlyForChat,
    ContextInvalid { parts: String },
    RulesChanged,
    LinkUnknown,
    LinkTooLong { limit: usize },
    AnswerInvalid { field: String, expected: &'static str },
    AnswerTooSmall { field: String, measure: &'static str, bound: String },
    AnswerTooLarge { field: String, measure: &'static str, bound: String },
    SubagentFailed { #[source] cause: Cause },
    QueueFull { limit: usize },
    QueuedGone,
    CommandGoesAlone,
    AttachmentTooLarge { name: String, mebibytes: u64 },
    AttachmentNotFile { name: String },
    AttachmentRefused { agent: String, name: String, kind: &'static str },
    TooManyAttachments { limit: usize },
    InNoProject { path: String },

    ProjectTooLarge { entries: u64 },
    HistoryFull,
    ChangesPending,
    TurnGone,
    DiffGone,
    NotChanged { path: String },
    PlanOutdated { path: String },
    InTheWay { path: String },
    LargeInTheWay { path: String, mebibytes: u64 },
    DatabaseOpen { path: String },
    DatabaseNeedsUndo { path: String },
    RevertOverlaps { path: String },
    RevertedAlready { path: String },
    FileFiltered { path: String, filter: String },
    UndoCutShort { path: String },
    UndoHalfDone { #[source] cause: Cause },
    TooManyComments { limit: usize },

    GitMissing,
    GitTooOld,
    GitFailed { #[source] cause: Cause },
    NoRepository { path: String },
    NoRemote,
    HeadDetached,
    CommandFailed { command: String, #[source] cause: Cause },
    CommitEmpty,
    CommitConflicted { path: String },
    CommitPartial { path: String },
    CommitInterrupted { path: String },
    MergeEmpty { branch: String, into: String },
    MergeUnfinished { path: String },
    MergeInterrupted { branch: String, path: String },
    BranchInvalid { name: String },
    BranchExists { name: String },
    SetupFailed { #[source] cause: Cause },
    WorktreeChanged,

    NoTerminal { agent: String },
    NoTerminalResume { agent: String },
    TerminalNotFound { command: String, path: String },
    TerminalFailed { command: String, #[source] cause: Cause },
    TerminalNotRunning,
    PathHasControls { path: String },

    ProcessMissing,
    ProcessRunning,
    ProcessCommandEmpty,
    ProcessCommandInvalid { kibibytes: usize },
    ProcessLimit { limit: usize },
    ProcessNotStarted { folder: String, #[source] cause: Cause },
    ProcessNotMovable,
    ScriptsUnreadable { file: String, #[source] cause: Cause },

    SandboxOff,
    SandboxNotForAgent { agent: String },
    SandboxUnsupported,
    SandboxUntested,
    SandboxMissing,
    SandboxForbidden { #[source] cause: Cause },
    SandboxFailed { #[source] cause: Cause },
    SandboxUnsound { check: String },
    SandboxMisconfigured,
    SandboxHidesProject { path: String },
    HooksUntrusted,

    LinkRefused { address: String },
    OpenFailed { address: String, #[source] cause: Cause },

    SettingsUnreadable { file: String, #[source] cause: Cause },
    SettingsNotText { file: String, line: usize, encoding: String },
    SettingsSyntax { file: String, line: usize, #[source] cause: Cause },
    SettingsUnknownKey { file: String, line: usize, key: String },
    SettingsRepeatedKey { file: String, line: usize, key: String },
    SettingsWrongType { file: String, line: usize, key: String, expected: &'static str },
    SettingsWrongEntry { file: String, line: usize, entry: String, expected: &'static str },
    SettingsNoCommand { file: String, line: usize, agent: String },
    SettingsUnknownAgent { file: String, line: usize, agent: String },
    SettingsUnknownModel { file: String, line: usize, model: String },
    SettingsModelIncomplete { file: String, line: usize, model: String, key: &'static str },
    SettingsServerUnclear { file: String, line: usize, server: String },
    SettingsServerInvalid { file: String, line: usize, server: String, #[source] cause: Cause },
    SettingRefused { key: String, expected: &'static str },
    SettingsInTheWay { file: String },
    PreferencesSetAside { file: String },
    PreferencesRestored { file: String },

    RulesNotText { file: String, line: usize, encoding: String },
    RulesSyntax { file: String, line: usize, #[source] cause: Cause },
    RulesWrongType { file: String, line: usize, key: String, expected: String },
    RulesMissingKey { file: String, line: usize, key: String },
    RulesUnknownTier { file: String, line: usize, value: String },
    RulesUnknownRisk { file: String, line: usize, value: String },
    RulesFixedTier { file: String, line: usize, id: String },
    InputUnreadable { #[source] cause: Cause },

    DataFolderUnusable { path: String, #[source] cause: Cause },
    DataFolderRewritten { path: String },
    DataFolderGone { path: String, #[source] cause: Cause },
    DatabaseReplaced { file: String },
    DatabaseUnusable { path: String, #[source] cause: Cause },
    DatabaseNewer { path: String },
    DatabaseRestored { #[source] cause: Cause, file: String, minutes: u64 },
    DatabaseLost { #[source] cause: Cause, file: String },
    DatabaseDamaged { #[source] cause: Cause },
    HistorySetAside { #[source] cause: Cause, file: String },
    StorageFailed { #[source] cause: Cause },
    StorageFrozen { #[source] cause: Cause },
    InstanceUnreachable { path: String, #[source] cause: Cause },
    DataFolderInUse { path: String },

    BadRequest { #[source] cause: Cause },
    VersionMismatch { client: u32, host: u32 },
    HandshakeMissing,
    DeviceInvalid { limit: usize },
    CommandForbidden { command: &'static str, scope: &'static str },
    ClientUnavailable,
    ClientFailed { #[source] cause: Cause },

    // Nothing raises `AskedTooLate` or `SnapshotSlow`, but stored transcripts hold them and need
    // their wording.
    AskedTooLate { request: String },
    SnapshotSlow { seconds: u64 },
}

impl Error {
    /// Makes the argument of `map_err` for a file operation. The catalogue must have a wording for `action`.
    pub fn file_failed<Source: Into<Cause>>(
        action: &'static str,
        path: &std::path::Path,
    ) -> impl Fn(Source) -> Self + use<Source> {
        let path = path.display().to_string();
        move |cause| Self::FileFailed { action, path: path.clone(), cause: cause.into() }
    }

    pub fn directory_unreadable(path: &std::path::Path, cause: impl Into<Cause>) -> Self {
        Self::DirectoryUnreadable { path: path.display().to_string(), cause: cause.into() }
    }
}

/// An error as it is sent to the UI and stored. Unlike `Error`, it can hold a code that another
/// version wrote.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ErrorInfo {
    pub code: String,
    #[serde(default)]
    #[ts(type = "Record<string, string | number | { id: string, args: Record<string, string> }>")]
    pub args: BTreeMap<String, serde_json::Value>,
}

impl From<Error> for ErrorInfo {
    /// Masks the secrets in the arguments, because an error often repeats what a program or a server said.
    fn from(error: Error) -> Self {
        let mut error: Self = serde_json::to_value(error)
            .and_then(serde_json::from_value)
            .expect("an error serialises as a code and its arguments");
        for argument in error.args.values_mut() {
            sightline_mask::mask_json(argument, sightline_mask::mask);
        }
        error
    }
}

impl fmt::Display for ErrorInfo {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&locale::translate_error(&self.code, &self.args))
    }
}

impl std::error::Error for ErrorInfo {}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The identifiers in `text` that follow `before`.
    fn words_after(text: &str, before: char) -> BTreeSet<String> {
        text.split(before)
            .skip(1)
            .map(|rest| rest.trim_start().chars().take_while(char::is_ascii_lowercase).collect())
            .filter(|word: &String| !word.is_empty())
            .collect()
    }

    #[test]
    fn every_error_is_worded_with_exactly_its_arguments() {
        let declared: BTreeMap<String, BTreeSet<String>> = Error::inline(&ts_rs::Config::new())
            .split(" | ")
            .map(|variant| {
                let code = variant.split('"').nth(3).unwrap().to_owned();
                let fields = variant.split_once("\"args\":").map_or("", |(_, rest)| rest);
                (code, words_after(&fields.replace('{', ","), ','))
            })
            .collect();

        let worded: BTreeMap<String, BTreeSet<String>> =
            include_str!("../../../../locales/en-US/errors.ftl")
                .split("\nerror-")
                .skip(1)
                .map(|message| {
                    let (code, text) = message.split_once(" =").unwrap();
                    // The causes and the other phrases follow the last error.
                    let text = text.split("\ncause-").next().unwrap();
                    (code.to_owned(), words_after(text, '$'))
                })
                .collect();

        assert_eq!(declared, worded);
    }

    #[test]
    fn an_error_reads_as_its_catalogue_entry() {
        let error = Error::DirectoryExists { path: "/work/{new}".into() };
        assert_eq!(error.to_string(), "/work/{new} already exists.");
    }
}
