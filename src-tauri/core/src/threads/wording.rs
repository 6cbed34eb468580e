//! The built-in agent's modes and efforts are stored as it worded them when it last started. This
//! words them in the language that the user has now.

use super::task::Thread;
use crate::agents::{Choice, ChoiceKind, Offer, built_in};
use crate::locale::say;

impl Thread {
    pub(super) fn modes_in_users_language(&self) -> Vec<Offer> {
        let mut modes = self.record.agent.modes.clone();
        self.word_offers("built-in-mode", &mut modes);
        modes
    }

    pub(super) fn choices_in_users_language(&self) -> Vec<Choice> {
        let mut choices = self.choices();
        for effort in choices.iter_mut().filter(|choice| choice.kind == ChoiceKind::Effort) {
            self.word_offers("built-in-effort", &mut effort.offered);
        }
        choices
    }

    fn word_offers(&self, message: &str, offers: &mut [Offer]) {
        if self.record.agent.id.as_deref() != Some(built_in::ID) {
            return;
        }
        for offer in offers {
            offer.name = say(message, &[("id", &offer.id)]);
        }
    }
}
