//! The built-in agent's modes and efforts are stored as it worded them when it last started. This
//! words them in the language that the user has now.

use sightline_locale::say;
use sightline_model::{BUILT_IN_AGENT, Choice, ChoiceKind, Offer};

use crate::task::Thread;

impl Thread {
    pub(crate) fn modes_in_users_language(&self) -> Vec<Offer> {
        let mut modes = self.record.agent.modes.clone();
        self.word_offers("built-in-mode", &mut modes);
        modes
    }

    pub(crate) fn choices_in_users_language(&self) -> Vec<Choice> {
        let mut choices = self.choices();
        for effort in choices.iter_mut().filter(|choice| choice.kind == ChoiceKind::Effort) {
            self.word_offers("built-in-effort", &mut effort.offered);
        }
        choices
    }

    fn word_offers(&self, message: &str, offers: &mut [Offer]) {
        if self.record.agent.id.as_deref() != Some(BUILT_IN_AGENT) {
            return;
        }
        for offer in offers {
            offer.name = say(message, &[("id", &offer.id)]);
        }
    }
}
