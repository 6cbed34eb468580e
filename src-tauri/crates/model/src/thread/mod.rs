//! What there is to know about a thread, apart from its transcript.

mod choice;
mod record;
mod session;
mod subject;
mod title;

pub use choice::{Choice, ChoiceKind, ChoiceOption, ThreadAgent, Usage};
pub use record::{Activity, Drafts, ThreadKind, ThreadRecord, ThreadSummary};
pub use session::{AgentSession, ListedSession, SentContext};
pub use subject::{ChatContext, ThreadSubject};
pub use title::{checked_title, title_from_message};
