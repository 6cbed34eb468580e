//! An agent's modes, which it lists either as such or as a configuration option.

use agent_client_protocol::v1::ConnectionTo;
use agent_client_protocol::v1::schema::{
    SessionConfigId, SessionConfigKind, SessionConfigOption, SessionConfigOptionCategory,
    SessionConfigSelectOptions, SessionConfigValueId, SessionId, SessionModeState,
    SetSessionConfigOptionRequest, SetSessionModeRequest,
};
use agent_client_protocol::{Agent, Error};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Mode {
    pub id: String,
    pub name: String,
    pub description: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Modes {
    pub offered: Vec<Mode>,
    pub current: Option<String>,
    /// The configuration option that holds the mode, where that is how it is set.
    option: Option<SessionConfigId>,
}

impl Modes {
    pub fn read(
        state: Option<SessionModeState>,
        options: Option<Vec<SessionConfigOption>>,
    ) -> Self {
        let Some(state) = state else {
            return Self::from_options(options.unwrap_or_default());
        };
        let offered = state.available_modes.into_iter().map(|mode| Mode {
            id: mode.id.to_string(),
            name: mode.name,
            description: mode.description,
        });
        Self {
            offered: offered.collect(),
            current: Some(state.current_mode_id.to_string()),
            option: None,
        }
    }

    pub fn from_options(options: Vec<SessionConfigOption>) -> Self {
        let found = options.into_iter().find(|option| {
            option.category == Some(SessionConfigOptionCategory::Mode) || &*option.id.0 == "mode"
        });
        let Some(SessionConfigOption { id, kind: SessionConfigKind::Select(select), .. }) = found
        else {
            return Self::default();
        };
        let choices = match select.options {
            SessionConfigSelectOptions::Ungrouped(choices) => choices,
            SessionConfigSelectOptions::Grouped(groups) => {
                groups.into_iter().flat_map(|group| group.options).collect()
            }
            _ => Vec::new(),
        };
        let offered = choices.into_iter().map(|choice| Mode {
            id: choice.value.to_string(),
            name: choice.name,
            description: choice.description,
        });
        Self {
            offered: offered.collect(),
            current: Some(select.current_value.to_string()),
            option: Some(id),
        }
    }

    pub fn offers(&self, id: &str) -> bool {
        self.offered.iter().any(|mode| mode.id == id)
    }

    pub(super) async fn set(
        &self,
        agent: &ConnectionTo<Agent>,
        session: SessionId,
        mode: String,
    ) -> Result<(), Error> {
        match self.option.clone() {
            Some(option) => {
                let request = SetSessionConfigOptionRequest::new(
                    session,
                    option,
                    SessionConfigValueId::new(mode),
                );
                agent.send_request(request).block_task().await.map(drop)
            }
            None => agent
                .send_request(SetSessionModeRequest::new(session, mode))
                .block_task()
                .await
                .map(drop),
        }
    }
}
