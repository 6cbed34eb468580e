//! The built-in agent: a model, its tools and its memory, behind ACP.
//!
//! It runs inside the app, and reaches files, processes and settings only through a [`Host`].
//! This crate is internal: its interface changes without notice.

mod affinity;
mod briefing;
mod call;
mod compaction;
mod failure;
mod host;
mod mcp;
mod memory;
mod model;
mod peer;
mod session;
mod tools;
mod turn;
mod voice;
mod watchdog;

pub use affinity::{Affinity, Offered};
pub use failure::Failure;
pub use host::{Child, File, Found, Host, Program, Setup};
pub use mcp::{ServerState, visit_server};
pub use model::Endpoint;
pub use peer::serve;
pub use session::READ_ONLY_MODE;
use sightline_settings::Model;
use sightline_support::{blocking, locked};
pub use tools::{Effect, Tool, own_tools};

/// What it asks its client before each request to the model and each call.
pub const AFFINITY_METHOD: &str = "_sightline/affinity";
/// What it tells its client when its model can't be used. The parameters are a [`Failure`].
pub const STATUS_METHOD: &str = "_sightline/status";

/// An error with its causes, since a library's own words are often only "error sending request".
pub fn with_causes(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |it| it.source()).map(ToString::to_string);
    let all = chain
        .reduce(|all, cause| if all.contains(&cause) { all } else { format!("{all}: {cause}") })
        .unwrap_or_default();
    // rmcp begins with the name of its transport's type, and an address's query can hold a key.
    let words = all.split_once("] error: ").map_or(&*all, |it| it.1).split(' ');
    let bare = words.map(|word| match word.split_once('?') {
        Some((address, _)) if address.contains("://") => address.trim_start_matches('('),
        _ => word,
    });
    bare.collect::<Vec<_>>().join(" ")
}
