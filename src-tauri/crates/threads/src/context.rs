//! The parts that every thread has, be it a chat, a terminal or a sub-agent.

use std::sync::Arc;

use crate::attention::Attention;
use crate::data::ThreadData;
use crate::flush::Flush;
use crate::guard::Guard;
use crate::sandbox::keeper::SandboxPresence;
use crate::services::ThreadServices;

pub(crate) struct ThreadContext {
    pub services: Arc<ThreadServices>,
    pub data: ThreadData,
    pub flush: Flush,
    pub guard: Guard,
    pub attention: Attention,
    pub _presence: SandboxPresence,
}
