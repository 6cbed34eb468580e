//! The stored form of the JSON columns of the `threads` table, apart from those of the composer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sightline_model as model;

use super::composer::{StoredAttachmentKind, StoredMessage};
use super::convert::{Stored, stored_enum, stored_struct};

stored_enum! {
    StoredThreadKind for model::ThreadKind {
        "chat" => Chat,
        "terminal" => Terminal,
        "shell" => Shell,
    }
}

stored_enum! {
    StoredActivity for model::Activity {
        "idle" => Idle,
        "starting" => Starting,
        "working" => Working,
        "waiting" => Waiting,
        "stopping" => Stopping,
        "failed" => Failed,
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredThreadAgent for model::ThreadAgent {
        "id" => id: Option<String>,
        "chosen_mode" => chosen_mode: Option<String>,
        "modes" => modes: Vec<StoredChoiceOption>,
        "starting_mode" => starting_mode: Option<String>,
        "accepts" => accepts: Option<StoredAcceptedAttachments>,
        "choices" => choices: Vec<StoredChoice>,
        "chosen" => chosen: BTreeMap<String, String>,
        "usage" => usage: Option<StoredUsage>,
    }
}

stored_struct! {
    StoredChoiceOption for model::ChoiceOption {
        "id" => id: String,
        "name" => name: String,
        "description" => description: Option<String>,
    }
}

stored_struct! {
    StoredAcceptedAttachments for model::AcceptedAttachments {
        "agent" => agent: String,
        "kinds" => kinds: Vec<StoredAttachmentKind>,
    }
}

stored_struct! {
    StoredChoice for model::Choice {
        "id" => id: String,
        "name" => name: String,
        "kind" => kind: StoredChoiceKind,
        "offered" => offered: Vec<StoredChoiceOption>,
        "current" => current: String,
    }
}

stored_enum! {
    StoredChoiceKind for model::ChoiceKind {
        "model" => Model,
        "effort" => Effort,
        "other" => Other,
    }
}

stored_struct! {
    StoredUsage for model::Usage {
        "used" => used: u64,
        "size" => size: u64,
        "cost" => cost: Option<(f64, String)>,
    }
}

/// A session is one flat object, and SQL writes one that has only an `id`.
#[derive(Serialize, Deserialize)]
pub struct StoredSession {
    id: String,
    #[serde(flatten)]
    context: StoredSentContext,
}

impl Stored for model::AgentSession {
    type Format = StoredSession;

    fn to_stored(&self) -> StoredSession {
        let Self { id, sent_context: context } = self;
        StoredSession { id: id.clone(), context: context.to_stored() }
    }

    fn from_stored(stored: StoredSession) -> Self {
        Self { id: stored.id, sent_context: Stored::from_stored(stored.context) }
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredSentContext for model::SentContext {
        "briefed" => briefed: bool,
        "view" => view: Option<String>,
        "sharing" => sharing: bool,
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredDrafts for model::Drafts {
        "queued" => queued: BTreeMap<String, String>,
        "rewordings" => rewordings: BTreeMap<u32, String>,
        "cards" => cards: BTreeMap<u32, BTreeMap<String, Vec<String>>>,
        "returned" => returned: Option<StoredMessage>,
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredSubject for model::ThreadSubject {
        "context" => context: Option<StoredChatContext>,
        "environment" => environment: Option<String>,
        "production" => production: bool,
        "left_out" => left_out: Vec<String>,
    }
}

stored_struct! {
    #[derive(Default)]
    #[serde(default)]
    StoredChatContext for model::ChatContext {
        "objectType" => object_type: Option<String>,
        "objectId" => object_id: Option<String>,
        "objectName" => object_name: Option<String>,
        "envId" => env_id: Option<String>,
        "route" => route: Option<String>,
        "contextVersion" => context_version: u32,
    }
}
