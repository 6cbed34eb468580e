//! Decides what Retry and Continue send after a turn has failed or was cut short.

use sightline_model::{
    Chips, DeviceId, Entry, Error, Message, Notice, Result, UserMessage, ViewCapture,
};

use crate::data::transcript::Transcript;

#[derive(Debug, PartialEq)]
pub(crate) enum RetryPlan {
    /// The message came back to the composer, and is sent from there.
    SendReturned,
    /// The message went back to the head of the queue.
    ResumeQueue,
    /// The agent would do its work twice if it got the message again, so it is asked to go on.
    AskToGoOn,
    SendAgain(Box<UserMessage>),
}

impl RetryPlan {
    /// Retry sends the message that failed, and nothing else, unless tools have run for it. Only the
    /// last entry can offer Retry, so taking the offer twice sends once.
    pub fn for_retry(transcript: &Transcript) -> Result<Self> {
        match transcript.last() {
            Some(Entry::Failure { returned: true, .. }) => return Ok(Self::SendReturned),
            Some(Entry::Failure { requeued: true, .. }) => return Ok(Self::ResumeQueue),
            Some(Entry::Failure { .. } | Entry::Notice { notice: Notice::StepLimit }) => {}
            _ => return Err(Error::NothingToRetry),
        }
        if transcript.tools_ran() {
            return Ok(Self::AskToGoOn);
        }
        let last_message = transcript.backwards().find_map(|(_, entry)| match entry {
            Entry::User(sent) => Some(sent.clone()),
            _ => None,
        });
        last_message.map(Self::SendAgain).ok_or(Error::NothingToRetry)
    }

    /// Continue is like Retry, but an agent that had begun to answer is asked to go on too.
    pub fn for_continue(transcript: &Transcript, has_session: bool) -> Result<Self> {
        let offers_to_go_on = matches!(
            transcript.last(),
            Some(
                Entry::Failure { returned: false, requeued: false, .. }
                    | Entry::Notice { notice: Notice::StepLimit }
            )
        );
        let is_answer =
            |entry: &Entry| matches!(entry, Entry::Reply { .. } | Entry::Thought { .. });
        let had_begun = transcript.this_turn().any(|(_, entry)| is_answer(entry));
        if offers_to_go_on && had_begun && has_session {
            return Ok(Self::AskToGoOn);
        }
        Self::for_retry(transcript)
    }
}

/// Makes a message of one in the transcript, to be sent again from `device`.
pub(crate) fn repeat(sent: UserMessage, device: DeviceId) -> Message {
    Message {
        text: sent.text,
        chips: Chips::from_context_files(&sent.context_files),
        attachments: sent.attachments,
        sight: sent.view.map_or(ViewCapture::Nothing, ViewCapture::Seen),
        device,
    }
}

#[cfg(test)]
mod tests {
    use sightline_model::TranscriptPage;

    use super::*;

    fn cut_short_after(entry: Entry) -> Transcript {
        let last = Entry::Notice { notice: Notice::StepLimit };
        Transcript::new(TranscriptPage {
            start: 0,
            entries: vec![Entry::User(Box::default()), entry, last],
        })
    }

    #[test]
    fn a_message_is_never_sent_again_once_a_tool_has_run() {
        let transcript = cut_short_after(Entry::Tool { call: Box::default() });

        assert_eq!(RetryPlan::for_retry(&transcript), Ok(RetryPlan::AskToGoOn));
    }

    #[test]
    fn after_words_alone_retry_sends_again_and_continue_goes_on() {
        let transcript = cut_short_after(Entry::Reply { text: "Well".into() });

        assert_eq!(RetryPlan::for_retry(&transcript), Ok(RetryPlan::SendAgain(Box::default())));
        assert_eq!(RetryPlan::for_continue(&transcript, true), Ok(RetryPlan::AskToGoOn));
    }
}
