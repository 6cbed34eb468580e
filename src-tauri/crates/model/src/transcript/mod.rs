//! What a conversation consists of: messages, tool calls, questions and changed files.

mod change_list;
mod entry;
mod file_diff;
mod masking;
mod question;
mod shortening;
mod tool_call;

pub use change_list::{
    ChangeKind, ChangeList, ChangedFile, Gap, Origin, RecordId, TurnChanges, Uncovered,
};
pub use entry::{CardState, Entry, Notice, Page, PlanItem, PlanStatus, Sent, SubagentState};
pub use file_diff::FileDiff;
pub use question::{Answers, Field, FieldKind, Question, QuestionState};
pub use tool_call::{CALL_BYTES, ToolCall, ToolKind, ToolState};
