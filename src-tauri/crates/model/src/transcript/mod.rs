//! What a conversation consists of: messages, tool calls, questions and changed files.

mod change_list;
mod entry;
mod file_diff;
mod masking;
mod question;
mod shortening;
mod tool_call;

pub use change_list::{
    ChangeKind, ChangeList, ChangeOrigin, ChangeRecordId, ChangedFile, TurnChanges, Uncovered,
    UncoveredReason,
};
pub use entry::{
    CardState, Entry, Notice, PlanItem, PlanStatus, SubagentState, TranscriptPage, UserMessage,
};
pub use file_diff::FileDiff;
pub use question::{Answers, FieldKind, Question, QuestionField, QuestionState};
pub use tool_call::{MAX_CALL_BYTES, ToolCall, ToolKind, ToolState};
