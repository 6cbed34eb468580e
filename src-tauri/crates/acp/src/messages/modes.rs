//! An agent's modes, which it lists either as such or as a configuration option.

use agent_client_protocol::v1::schema::SessionConfigOption;
use serde_json::Value;
use sightline_model::ChoiceOption;

use crate::messages::config_options::{is_mode, offers_of, options_in, read_offer};

#[derive(Debug, Clone, Default)]
pub struct Modes {
    pub offered: Vec<ChoiceOption>,
    pub current: Option<String>,
    /// The id of the configuration option that holds the mode, if that is how the mode is set.
    pub(crate) option_id: Option<String>,
}

impl Modes {
    pub fn new(offered: Vec<ChoiceOption>, current: Option<String>) -> Self {
        Self { offered, current, option_id: None }
    }

    /// Reads the modes from the reply that opens a session.
    pub(crate) fn read(reply: &Value) -> Self {
        let Some(listed) = reply["modes"]["availableModes"].as_array() else {
            return Self::from_options(&options_in(reply));
        };
        let offered = listed.iter().filter_map(|mode| read_offer(mode, "id", "name"));
        Self::new(offered.collect(), reply["modes"]["currentModeId"].as_str().map(str::to_owned))
    }

    pub fn from_options(options: &[SessionConfigOption]) -> Self {
        let read = |option: &SessionConfigOption| {
            let (offered, current) = offers_of(option)?;
            Some(Self { offered, current: Some(current), option_id: Some(option.id.to_string()) })
        };
        options.iter().find(|option| is_mode(option)).and_then(read).unwrap_or_default()
    }

    pub fn offers(&self, id: &str) -> bool {
        self.offered.iter().any(|mode| mode.id == id)
    }
}
