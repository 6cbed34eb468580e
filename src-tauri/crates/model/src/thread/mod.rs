//! What there is to know about a thread, apart from its transcript.

mod choice;
mod record;
mod session;
mod subject;
mod title;

pub use choice::{AgentChoice, Choice, ChoiceKind, Offer, Usage};
pub use record::{Activity, Drafts, Place, Record, ThreadSummary};
pub use session::{Listed, Session, Told};
pub use subject::{ChatContext, Subject};
pub use title::{checked_title, title_from};
