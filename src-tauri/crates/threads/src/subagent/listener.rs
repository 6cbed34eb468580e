//! A sub-agent's own thread, which writes down what its parent's actor passes on.

use agent_client_protocol::v1::schema::{ContentBlock, MessageId, SessionUpdate};
use sightline_acp::updated_choices;
use sightline_model::{Activity, Entry, Error, Notice};

use crate::data::ThreadData;
use crate::data::transcript::Transcript;
use crate::data::updates::apply_update;
use crate::subagent::event::SubagentEvent;

#[derive(Default)]
pub(crate) struct Listener {
    /// The id and the position of the latest message from or to another agent.
    last_message: Option<(Option<MessageId>, u32)>,
}

#[derive(Clone, Copy)]
enum Direction {
    Incoming,
    Outgoing,
}

impl Listener {
    pub fn handle_event(&mut self, data: &mut ThreadData, event: SubagentEvent) {
        match event {
            SubagentEvent::Update(update) => self.handle_update(data, *update),
            SubagentEvent::CallAllowed(call) => {
                let transcript = &mut data.transcript;
                let open =
                    transcript.calls().find(|(_, open)| open.id == call.id && open.is_open());
                transcript.put_call(open.map(|(position, _)| position), *call);
            }
            SubagentEvent::Titled(title) => data.header.title = Some(title),
            SubagentEvent::Working => data.header.activity = Activity::Working,
            SubagentEvent::Waiting => data.header.activity = Activity::Waiting,
            SubagentEvent::Finished => end_work(data, Activity::Idle),
            SubagentEvent::Stopped => {
                end_work(data, Activity::Idle);
                data.transcript.push_notice(Notice::SubagentStopped);
            }
            SubagentEvent::Failed(error) => {
                end_work(data, Activity::Failed);
                push_failure(&mut data.transcript, error, true);
            }
            SubagentEvent::Interrupted if data.header.activity.is_busy() => {
                end_work(data, Activity::Idle);
                let tools_ran = data.transcript.tools_ran();
                push_failure(&mut data.transcript, Error::Interrupted, tools_ran);
            }
            SubagentEvent::Interrupted => {}
        }
    }

    fn handle_update(&mut self, data: &mut ThreadData, update: SessionUpdate) {
        let transcript = &mut data.transcript;
        match update {
            SessionUpdate::SessionMessage(message) => {
                let sender = message.sender_session_id.value().map(|id| &*id.0);
                let direction = if sender == data.session.id() {
                    Direction::Outgoing
                } else {
                    Direction::Incoming
                };
                let content = message.content.value().map(Vec::as_slice).unwrap_or_default();
                let id = Some(message.message_id);
                if let Some(text) = self.message_text(transcript, id, direction)
                    && !content.is_empty()
                {
                    *text = content.iter().map(text_of).collect();
                }
            }
            SessionUpdate::SessionMessageChunk(chunk) => {
                self.append(transcript, Some(chunk.message_id), &chunk.content);
            }
            SessionUpdate::UserMessageChunk(chunk) => {
                self.append(transcript, chunk.message_id, &chunk.content);
            }
            SessionUpdate::ConfigOptionUpdate(update) => {
                let known = &data.options.stored().choices;
                let choices = updated_choices(known, &update.config_options);
                data.options.adopt_choices(choices, |_| false);
            }
            SessionUpdate::UsageUpdate(update) => data.options.set_usage(update),
            update => {
                apply_update(transcript, update, data.header.root());
            }
        }
    }

    fn append(&mut self, transcript: &mut Transcript, id: Option<MessageId>, more: &ContentBlock) {
        if let Some(text) = self.message_text(transcript, id, Direction::Incoming) {
            text.push_str(text_of(more));
        }
    }

    /// The text of the message `id`, which gets an entry if it is new. What the sub-agent is told
    /// stands where the user's words would.
    fn message_text<'a>(
        &mut self,
        transcript: &'a mut Transcript,
        id: Option<MessageId>,
        direction: Direction,
    ) -> Option<&'a mut String> {
        let position = match (self.last_message.take(), direction) {
            (Some((last_id, position)), _)
                if last_id == id && (id.is_some() || position + 1 == transcript.len()) =>
            {
                position
            }
            (_, Direction::Outgoing) => transcript.push(Entry::Reply { text: String::new() }),
            (_, Direction::Incoming) => transcript.push(Entry::User(Box::default())),
        };
        self.last_message = Some((id, position));
        match transcript.edit(position)? {
            Entry::User(sent) => Some(&mut sent.text),
            Entry::Reply { text } => Some(text),
            _ => None,
        }
    }
}

fn text_of(block: &ContentBlock) -> &str {
    match block {
        ContentBlock::Text(content) => &content.text,
        _ => "",
    }
}

fn end_work(data: &mut ThreadData, activity: Activity) {
    data.header.activity = activity;
    data.transcript.cancel_open_entries(|_| false);
}

fn push_failure(transcript: &mut Transcript, error: Error, tools_ran: bool) {
    transcript.push(Entry::Failure {
        error: error.into(),
        stderr: String::new(),
        returned: false,
        requeued: false,
        ran: tools_ran,
    });
}
