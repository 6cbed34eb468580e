//! The stored form of a transcript's entries.

use std::collections::BTreeMap;

use serde_json::{Number, Value};
use sightline_model::{self as model, ProjectPath};

use super::composer::{StoredAttachment, StoredContextFile, StoredView};
use super::convert::{stored_enum, stored_struct};
use super::permissions::StoredVerdict;
use super::thread::StoredChoiceOption;

stored_enum! {
    #[serde(tag = "type")]
    StoredEntry for model::Entry {
        "user" => User(message: Box<StoredUserMessage>),
        "reply" => Reply { "text" => text: String, },
        "thought" => Thought { "text" => text: String, },
        "tool" => Tool { "call" => call: Box<StoredToolCall>, },
        "subagent" => Subagent {
            "thread" => thread: String,
            "title" => title: String,
            #[serde(default)]
            "state" => state: StoredSubagentState,
        },
        "plan" => Plan { "items" => items: Vec<StoredPlanItem>, },
        "question" => Question { "question" => question: Box<StoredQuestion>, },
        "changes" => Changes(changes: Box<StoredTurnChanges>),
        "unknown" => Unknown {
            "kind" => kind: String,
            "json" => json: String,
        },
        "warning" => Warning { "problem" => error: StoredError, },
        "notice" => Notice { "notice" => notice: StoredNotice, },
        "failure" => Failure {
            "problem" => error: StoredError,
            "stderr" => stderr: String,
            "returned" => returned: bool,
            #[serde(default)]
            "requeued" => requeued: bool,
            #[serde(default)]
            "ran" => ran: bool,
        },
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredUserMessage for model::UserMessage {
        "text" => text: String,
        "context_files" => context_files: Vec<StoredContextFile>,
        "attachments" => attachments: Vec<StoredAttachment>,
        "view" => view: Option<StoredView>,
        "hidden" => hidden: Option<String>,
        "unchanged" => unchanged: Option<String>,
    }
}

stored_enum! {
    #[derive(Default)]
    StoredSubagentState for model::SubagentState {
        "running" => Running,
        #[default]
        "finished" => Finished,
        "failed" => Failed,
        "stopped" => Stopped,
    }
}

stored_struct! {
    StoredPlanItem for model::PlanItem {
        "content" => content: String,
        "status" => status: StoredPlanStatus,
    }
}

stored_enum! {
    StoredPlanStatus for model::PlanStatus {
        "pending" => Pending,
        "in_progress" => InProgress,
        "completed" => Completed,
    }
}

stored_enum! {
    StoredNotice for model::Notice {
        "stopped" => Stopped,
        "no-reply" => NoReply,
        "token-limit" => TokenLimit,
        "step-limit" => StepLimit,
        "declined" => Declined,
        "forgotten" => Forgotten,
        "may-not-ask" => MayNotAsk,
        "compacted" => Compacted,
        "content-not-shown" => ContentNotShown,
        "from-terminal" => FromTerminal,
        "terminal-untold" => TerminalUntold,
        "unprompted" => Unprompted,
        "subagent-stopped" => SubagentStopped,
    }
}

stored_struct! {
    StoredError for model::ErrorInfo {
        "code" => code: String,
        #[serde(default)]
        "args" => args: BTreeMap<String, Value>,
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredToolCall for model::ToolCall {
        "id" => id: String,
        "title" => title: String,
        "name" => name: Option<String>,
        "kind" => kind: StoredToolKind,
        "state" => state: StoredToolState,
        "command" => command: Option<String>,
        "paths" => paths: Vec<String>,
        "line" => line: Option<u32>,
        "input" => input: Option<String>,
        "diffs" => diffs: Vec<StoredFileDiff>,
        "output" => output: String,
        "output_cut" => output_cut: bool,
        "shortened" => shortened: bool,
        "verdict" => verdict: Option<Box<StoredVerdict>>,
        "attempt" => attempt: Option<(u32, u32)>,
        "timed_out" => timed_out: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        "process" => process: Option<String>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        "can_move_to_background" => can_move_to_background: bool,
    }
    unstored { effect }
}

stored_enum! {
    #[derive(Default)]
    StoredToolKind for model::ToolKind {
        "read" => Read,
        "edit" => Edit,
        "remove" => Remove,
        "search" => Search,
        "execute" => Execute,
        "fetch" => Fetch,
        #[default]
        "other" => Other,
    }
}

stored_enum! {
    #[derive(Default)]
    StoredToolState for model::ToolState {
        #[default]
        "running" => Running,
        "asking" => Asking,
        "asking-for-always" => AskingForAlways,
        "done" => Done,
        "failed" => Failed,
        "denied" => Denied,
        "blocked" => Blocked,
        "refused" => Refused,
        "stalled" => Stalled,
        "timed-out" => TimedOut,
        "cancelled" => Cancelled,
    }
}

stored_struct! {
    StoredFileDiff for model::FileDiff {
        "path" => path: String,
        "hunks" => hunks: String,
        #[serde(default)]
        "removes" => removes: bool,
        #[serde(default)]
        "lines_left_out" => lines_left_out: u32,
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredQuestion for model::Question {
        "message" => message: String,
        "plan" => plan: Option<String>,
        "address" => address: Option<String>,
        "fields" => fields: Vec<StoredQuestionField>,
        "state" => state: StoredQuestionState,
        "answers" => answers: BTreeMap<String, Vec<String>>,
    }
}

stored_enum! {
    #[derive(Default)]
    StoredQuestionState for model::QuestionState {
        #[default]
        "waiting" => Waiting,
        "answered" => Answered,
        "skipped" => Skipped,
        "cancelled" => Cancelled,
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredQuestionField for model::QuestionField {
        "id" => id: String,
        "title" => title: String,
        "description" => description: Option<String>,
        "kind" => kind: StoredFieldKind,
        "offered" => offered: Vec<StoredChoiceOption>,
        "required" => required: bool,
        "suggested" => suggested: Vec<String>,
        "least" => least: Option<Number>,
        "most" => most: Option<Number>,
    }
}

stored_enum! {
    #[derive(Default)]
    StoredFieldKind for model::FieldKind {
        #[default]
        "text" => Text,
        "secret" => Secret,
        "number" => Number,
        "integer" => Integer,
        "switch" => Switch,
        "one" => One,
        "many" => Many,
    }
}

stored_struct! {
    StoredTurnChanges for model::TurnChanges {
        "turn" => turn: i64,
        "list" => list: StoredChangeList,
        "problem" => error: Option<StoredError>,
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredChangeList for model::ChangeList {
        "files" => files: Vec<StoredChangedFile>,
        "count" => count: usize,
        "added" => added: u32,
        "removed" => removed: u32,
        "uncovered" => uncovered: Vec<StoredUncovered>,
        "uncovered_count" => uncovered_count: usize,
    }
}

stored_struct! {
    StoredChangedFile for model::ChangedFile {
        "path" => path: ProjectPath,
        "from" => from: Option<ProjectPath>,
        "kind" => kind: StoredChangeKind,
        "folder" => folder: bool,
        "lines" => lines: Option<(u32, u32)>,
        "origin" => origin: Option<StoredChangeOrigin>,
        "undone" => undone: bool,
    }
}

stored_enum! {
    StoredChangeKind for model::ChangeKind {
        "added" => Added,
        "modified" => Modified,
        "deleted" => Deleted,
        "renamed" => Renamed,
        "mode" => Mode,
    }
}

stored_enum! {
    StoredChangeOrigin for model::ChangeOrigin {
        "reported" => Reported,
        "unreported" => Unreported,
        "older" => Older,
        "repository" => Repository,
        "checkout" => Checkout,
        "tangled" => Tangled,
        "contested" => Contested,
        "attended" => Attended,
        "between" => Between,
        "unexplained" => Unexplained,
        "unwatched" => Unwatched,
    }
}

stored_struct! {
    StoredUncovered for model::Uncovered {
        "path" => path: String,
        "why" => why: StoredUncoveredReason,
    }
}

stored_enum! {
    StoredUncoveredReason for model::UncoveredReason {
        "ignored" => Ignored,
        "built" => Built,
        "too-large" => TooLarge,
        "no-room" => NoRoom,
        "database" => Database,
        "expired" => Expired,
        "unreadable" => Unreadable,
        "internal" => Internal,
        "outside" => Outside,
    }
}
