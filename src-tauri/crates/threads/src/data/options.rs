//! The user's choice of agent, mode, model and effort, and what the agent last offered.

use agent_client_protocol::v1::schema::UsageUpdate;
use sightline_acp::{Quirks, ReadySession, SlashCommand, catalogue};
use sightline_model::{Attachment, Choice, Result, ThreadAgent, Usage};

use crate::view::types::Change;

pub(crate) struct AgentOptions {
    stored: ThreadAgent,
    /// The agent's slash commands, which aren't stored.
    commands: Vec<SlashCommand>,
    commands_unpublished: bool,
}

impl AgentOptions {
    pub fn new(stored: ThreadAgent) -> Self {
        Self { stored, commands: Vec::new(), commands_unpublished: false }
    }

    pub fn stored(&self) -> &ThreadAgent {
        &self.stored
    }

    /// The agent's id, or `None` for the default agent.
    pub fn agent(&self) -> Option<&str> {
        self.stored.id.as_deref()
    }

    pub fn quirks(&self) -> &'static Quirks {
        catalogue::quirks_of(self.agent().unwrap_or_default())
    }

    /// Switches to another agent, and forgets everything about the former one.
    pub fn choose_agent(&mut self, id: String) {
        self.stored = ThreadAgent { id: Some(id), ..ThreadAgent::default() };
        self.set_commands(Vec::new());
    }

    /// Notes which agent a terminal runs.
    pub fn set_agent(&mut self, id: Option<String>) {
        self.stored.id = id;
    }

    /// Takes over what an agent offers as it starts, apart from its choices.
    pub fn adopt_offers(&mut self, ready: &ReadySession) {
        let stored = &mut self.stored;
        stored.id = Some(ready.agent_id.clone());
        if stored.chosen_mode.as_ref().is_some_and(|mode| !ready.modes.offers(mode)) {
            stored.chosen_mode = None;
        }
        stored.modes.clone_from(&ready.modes.offered);
        stored.starting_mode.clone_from(&ready.modes.current);
        stored.accepts = Some(ready.accepts.clone());
    }

    /// Checks that the agent takes these attachments, as far as is known.
    pub fn check_attachments(&self, attachments: &[Attachment]) -> Result<()> {
        self.stored.accepts.as_ref().map_or(Ok(()), |accepts| accepts.check(attachments))
    }

    /// The mode in which the agent starts. A running agent may have left it by itself.
    pub fn mode(&self) -> Option<&str> {
        self.stored.chosen_mode.as_deref().or(self.stored.starting_mode.as_deref())
    }

    pub fn mode_name(&self, id: &str) -> String {
        let offer = self.stored.modes.iter().find(|offer| offer.id == id);
        offer.map_or(id, |offer| &offer.name).to_owned()
    }

    /// Whether the agent is known to ask for permission in this mode.
    pub fn is_asking_mode(&self, id: &str) -> bool {
        self.quirks().asking_modes.iter().any(|mode| mode == id)
    }

    /// The mode to switch to, if `current` isn't known to ask and the agent offers one that is.
    pub fn asking_mode_instead_of(&self, current: Option<&str>) -> Option<String> {
        if self.is_asking_mode(current?) { None } else { self.first_asking_mode() }
    }

    fn first_asking_mode(&self) -> Option<String> {
        let is_offered = |id: &&String| self.stored.modes.iter().any(|mode| mode.id == **id);
        self.quirks().asking_modes.iter().find(is_offered).cloned()
    }

    /// With `None`, the agent starts in the mode that asks.
    pub fn choose_mode(&mut self, mode: Option<String>) {
        self.stored.chosen_mode = mode;
    }

    /// Makes sure that a resumed session doesn't go back to planning after its plan was approved.
    pub fn leave_planning(&mut self) {
        if self.stored.chosen_mode.as_deref().is_some_and(|mode| self.is_asking_mode(mode)) {
            self.stored.chosen_mode = None;
            self.stored.starting_mode = self.first_asking_mode();
        }
    }

    pub fn choose(&mut self, id: String, value: String) {
        self.stored.chosen.insert(id, value);
    }

    /// The choices with the user's values, which an agent that isn't running will be given. Those
    /// with an id in `rejected` keep the agent's value.
    pub fn choices(&self, rejected: &[String]) -> Vec<Choice> {
        let mut choices = self.stored.choices.clone();
        for choice in choices.iter_mut().filter(|choice| !rejected.contains(&choice.id)) {
            if let Some(value) = self.stored.chosen.get(&choice.id) {
                choice.current.clone_from(value);
            }
        }
        choices
    }

    /// Takes over the agent's choices. The agent has the last word, since another model may have
    /// other efforts. Only where `is_unsettled` holds does the user's value stay.
    pub fn adopt_choices(&mut self, choices: Vec<Choice>, is_unsettled: impl Fn(&String) -> bool) {
        self.stored.chosen.retain(|id, value| {
            if is_unsettled(id) {
                return true;
            }
            let Some(choice) = choices.iter().find(|choice| choice.id == *id) else { return false };
            value.clone_from(&choice.current);
            true
        });
        self.stored.choices = choices;
    }

    /// Goes back to the agent's value, after it has rejected the user's.
    pub fn revert_choice(&mut self, id: &str) {
        match self.stored.choices.iter().find(|choice| choice.id == id) {
            Some(choice) => self.stored.chosen.insert(id.to_owned(), choice.current.clone()),
            None => self.stored.chosen.remove(id),
        };
    }

    /// An update without a cost leaves the earlier cost as it is.
    pub fn set_usage(&mut self, update: UsageUpdate) {
        let earlier = self.stored.usage.take().and_then(|usage| usage.cost);
        let cost = update.cost.map(|cost| (cost.amount, cost.currency)).or(earlier);
        self.stored.usage = Some(Usage { used: update.used, size: update.size, cost });
    }

    pub fn commands(&self) -> &[SlashCommand] {
        &self.commands
    }

    pub fn set_commands(&mut self, commands: Vec<SlashCommand>) {
        self.commands = commands;
        self.commands_unpublished = true;
    }

    pub fn take_change(&mut self) -> Option<Change> {
        let has_changed = std::mem::take(&mut self.commands_unpublished);
        has_changed.then(|| Change::Commands { commands: self.commands.clone() })
    }
}
