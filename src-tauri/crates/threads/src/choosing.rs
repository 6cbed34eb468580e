//! The user's choice of agent, mode, model and effort, and keeping that true to what the agent says.

use sightline_acp::Order;
use sightline_model::{AgentChoice, Choice, Entry, Error, Result};

use crate::guarding::AgentSettings;
use crate::reconnect::Redial;
use crate::task::Thread;

impl Thread {
    pub(crate) async fn choose_agent(&mut self, id: String) -> Result<()> {
        if self.turn.is_some() || self.record.session.is_some() {
            return Err(Error::ThreadBegun);
        }
        (self.link, self.trouble, self.record.away_since) = (None, None, None);
        self.redial = Redial::default();
        self.agent_settings = AgentSettings::default();
        self.record.agent = AgentChoice { id: Some(id), ..AgentChoice::default() };
        self.offer(Vec::new());
        if !self.record.attachments.is_empty() {
            self.wake().await;
        }
        Ok(())
    }

    pub(crate) fn choose_mode(&mut self, mode: String) -> Result<()> {
        if self.record.subject.production && !self.habits().asking_modes.contains(&mode) {
            return Err(Error::ModeNeedNotAsk { mode: self.name_of_mode(&mode) });
        }
        self.set_mode(mode);
        Ok(())
    }

    pub(crate) fn name_of_mode(&self, id: &str) -> String {
        let offer = self.record.agent.modes.iter().find(|offer| offer.id == id);
        offer.map_or(id, |offer| &offer.name).to_owned()
    }

    fn set_mode(&mut self, mode: String) {
        if let Some(link) = &mut self.link {
            link.connection.order(Order::SetMode(mode.clone()));
            link.own_mode = None;
        }
        self.record.agent.chosen_mode = Some(mode);
    }

    pub(crate) fn mode(&self) -> Option<&String> {
        let (own, agent) =
            (self.link.as_ref().and_then(|it| it.own_mode.as_ref()), &self.record.agent);
        own.or(agent.chosen_mode.as_ref()).or(agent.starting_mode.as_ref())
    }

    pub(crate) fn note_own_mode(&mut self, mode: Option<String>) {
        if let (Some(link), Some(mode)) = (&mut self.link, mode) {
            link.own_mode = Some(mode);
        }
        if self.record.subject.production {
            self.return_to_asking();
        }
    }

    /// From a mode that isn't known to ask.
    pub(crate) fn return_to_asking(&mut self) {
        let (asking, offered) = (&self.habits().asking_modes, &self.record.agent.modes);
        let first = asking.iter().find(|id| offered.iter().any(|mode| mode.id == **id));
        if let Some(mode) = first.filter(|_| self.mode().is_some_and(|now| !asking.contains(now))) {
            self.set_mode(mode.clone());
        }
    }

    /// Once a plan is approved, a resume must not go back to planning.
    pub(crate) fn leave_planning(&mut self) {
        self.note_own_mode(self.mode().cloned());
        let (asking, agent) = (&self.habits().asking_modes, &mut self.record.agent);
        if agent.chosen_mode.take_if(|mode| asking.contains(mode)).is_some() {
            let first = asking.iter().find(|id| agent.modes.iter().any(|mode| mode.id == **id));
            agent.starting_mode = first.cloned();
        }
    }

    pub(crate) fn choose(&mut self, id: String, value: String) {
        self.record.agent.chosen.insert(id.clone(), value.clone());
        if let Some(link) = &mut self.link {
            link.unmet.retain(|unmet| *unmet != id);
            link.unanswered.push_back(id.clone());
            let among = self.record.agent.choices.clone();
            link.connection.order(Order::Choose { id, value, among });
        }
    }

    /// With what the user chose, which an agent that isn't running will be given.
    pub(crate) fn choices(&self) -> Vec<Choice> {
        let AgentChoice { choices, chosen, .. } = &self.record.agent;
        let shown = |choice: &Choice| Choice {
            current: chosen
                .get(&choice.id)
                .filter(|_| !self.unmet().contains(&choice.id))
                .unwrap_or(&choice.current)
                .clone(),
            ..choice.clone()
        };
        choices.iter().map(shown).collect()
    }

    /// The agent has the last word: another model may have other efforts. What it says before it has
    /// answered a choice says nothing of that one.
    pub(crate) fn note_choices(&mut self, choices: Vec<Choice>) {
        let open = self.link.iter().flat_map(|link| link.unmet.iter().chain(&link.unanswered));
        let (open, agent): (Vec<_>, _) = (open.collect(), &mut self.record.agent);
        agent.chosen.retain(|id, value| match choices.iter().find(|it| it.id == *id) {
            _ if open.contains(&id) => true,
            Some(choice) => {
                value.clone_from(&choice.current);
                true
            }
            None => false,
        });
        agent.choices = choices;
    }

    fn unmet(&self) -> &[String] {
        self.link.as_ref().map_or(&[], |link| &link.unmet)
    }

    pub(crate) fn note_answer(&mut self, answer: Result<Vec<Choice>, (String, Error)>) {
        self.link.as_mut().and_then(|link| link.unanswered.pop_front());
        match answer {
            Ok(choices) => self.note_choices(choices),
            Err((id, error)) => self.note_failed_choice(&id, error),
        }
    }

    fn note_failed_choice(&mut self, id: &str, error: Error) {
        let AgentChoice { choices, chosen, .. } = &mut self.record.agent;
        chosen.remove(id);
        let current = choices.iter().find(|it| it.id == id).map(|it| it.current.clone());
        chosen.extend(current.map(|current| (id.to_owned(), current)));
        self.transcript.push(Entry::Warning { problem: error.into() });
    }
}
