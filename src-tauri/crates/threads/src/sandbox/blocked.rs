//! The list of what a thread's sandbox has blocked.

use std::path::PathBuf;

use sightline_acp::Confinement;
use sightline_mask::mask_command;
use sightline_model::{GrantKind, ToolCall, ToolKind, ToolState};
use sightline_sandbox::{Blocked, BlockedKind, SandboxGrant};
use sightline_settings::Endpoint;
use sightline_support::blocking;

use crate::sandbox::types::{BlockedItem, next_id};

const MAX_ITEMS: usize = 50;

#[derive(Default)]
pub(super) struct BlockedList {
    /// The latest comes first.
    items: Vec<BlockedItem>,
    /// The ids of the items whose tool call is the next one to end.
    without_call: Vec<u32>,
}

impl BlockedList {
    pub fn items(&self) -> &[BlockedItem] {
        &self.items
    }

    pub fn add_host(&mut self, endpoint: &Endpoint) {
        let target = endpoint.to_string();
        // A server that keeps trying must not change the item under the user's hand.
        if !self.items.iter().any(|item| item.kind == GrantKind::Host && item.target == target) {
            let offer = Some(target.clone());
            let kind = GrantKind::Host;
            self.add(BlockedItem { id: next_id(), kind, target, offer, reason: None, call: None });
        }
    }

    /// Without a `call`, the item belongs to the next one that ends.
    pub fn add_path(&mut self, mut blocked: Blocked, call: Option<String>) {
        blocked.subject = mask_command(&blocked.subject).into_owned();
        let (kind, offer) = match (&blocked.grant, blocked.kind) {
            // A socket such as Docker's gives all of the user's rights, which no path's offer says.
            (_, BlockedKind::Socket) => (GrantKind::Read, None),
            (Some(SandboxGrant::Writable(path)), _) => (GrantKind::Write, Some(path.clone())),
            (Some(SandboxGrant::Visible(item)), _) => (GrantKind::Read, Some(item.to_string())),
            (None, BlockedKind::ReadOnly | BlockedKind::Protected) => (GrantKind::Write, None),
            (None, _) => (GrantKind::Read, None),
        };
        let offer = offer.filter(|offer| mask_command(offer) == *offer);
        let id = next_id();
        if call.is_none() {
            self.without_call.push(id);
        }
        let reason = Some(blocked.phrase());
        self.add(BlockedItem { id, kind, target: blocked.subject, offer, reason, call });
    }

    fn add(&mut self, item: BlockedItem) {
        self.items.retain(|listed| listed.kind != item.kind || listed.target != item.target);
        self.items.insert(0, item);
        self.items.truncate(MAX_ITEMS);
    }

    /// Returns whether an item has been given the call.
    pub fn note_call_end(&mut self, call: &str) -> bool {
        let ids = std::mem::take(&mut self.without_call);
        for item in self.items.iter_mut().filter(|item| ids.contains(&item.id)) {
            item.call = Some(call.to_owned());
        }
        !ids.is_empty()
    }

    pub fn remove(&mut self, is_chosen: impl Fn(&BlockedItem) -> bool) {
        self.items.retain(|item| !is_chosen(item));
    }
}

/// Finds what was kept from an outside agent's call. A command says in its output what has failed,
/// and a file tool names its file.
pub(super) async fn find_blocked(
    agent: &Confinement,
    call: ToolCall,
    root: PathBuf,
) -> Vec<Blocked> {
    let Confinement { sandbox, environment, .. } = agent;
    if call.kind == ToolKind::Execute {
        return sandbox.find_blocked(environment, call.output, root).await;
    }
    if call.state != ToolState::Failed || call.paths.is_empty() {
        return Vec::new();
    }
    let Ok(files) = sandbox.get().files(environment).await else { return Vec::new() };
    blocking(move || {
        let check = |path: &String| match call.kind {
            ToolKind::Edit | ToolKind::Remove => files.write(&root.join(path)).err(),
            _ => files.read(&root.join(path)).err(),
        };
        call.paths.iter().filter_map(check).collect()
    })
    .await
}
