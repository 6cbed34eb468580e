//! The plain data that the other crates share: ids, paths, errors, threads and their entries.

mod absolute;
mod attachment;
mod cause;
mod change_list;
mod chips;
mod comment;
mod entry;
mod error;
mod grant;
mod ids;
mod masking;
mod message;
mod offer;
mod path;
mod project;
mod question;
mod shortening;
mod sqlite;
mod subject;
mod thread;
mod tool_call;
mod verdict;
mod web_address;
mod worktree;

pub use absolute::{from_typed, is_absolute};
pub use attachment::{Accepts, Attachment, AttachmentId, AttachmentKind};
pub use cause::Cause;
pub use change_list::{
    ChangeKind, ChangeList, ChangedFile, Gap, Origin, RecordId, TurnChanges, Uncovered,
};
pub use chips::{Chip, Chips, ContextFile};
pub use comment::Comment;
pub use entry::{CardState, Entry, Notice, Page, PlanItem, PlanStatus, Sent, SubagentState};
pub use error::{Error, Problem, Result};
pub use grant::Grant;
pub use ids::{BUILT_IN_AGENT, ClientId, DeviceId, ThreadId, is_known_agent};
pub use message::{Message, Pair, Sight, View, check_text, is_slash_command};
pub use offer::{Choice, ChoiceKind, Listed, Offer};
pub use path::{EntryKind, OsPath, ProjectPath, typed_name};
pub use project::{Project, ProjectId};
pub use question::{Answers, Field, FieldKind, Question, QuestionState};
pub use shortening::CALL_BYTES;
pub use sqlite::is_damage;
pub use subject::{ChatContext, Subject};
pub use thread::{
    Activity, AgentChoice, Place, Queued, Record, Session, ThreadSummary, Told, Usage,
    checked_title, title_from,
};
pub use tool_call::{FileDiff, ToolCall, ToolKind, ToolState};
pub use verdict::{ForcedBy, GuardMode, Outcome, Verdict};
pub use web_address::web_address;
pub use worktree::{NewWorktree, Worktree};
