//! What is stored and checked before a message goes to the agent.

use agent_client_protocol::v1::schema::ContentBlock;
use sightline_model::{
    Activity, Attachment, Error, Message, Notice, Result, UserMessage, ViewCapture,
    title_from_message,
};
use sightline_prompt::attachment_block;
use sightline_store as store;

use crate::agent::link::AgentLink;
use crate::chat::recorder::WritePolicy;
use crate::context::ThreadContext;
use crate::data::ThreadData;
use crate::view::types::Bypass;

pub(crate) async fn load_attachments(
    cx: &ThreadContext,
    attachments: Vec<Attachment>,
) -> Result<Vec<ContentBlock>> {
    if attachments.is_empty() {
        return Ok(Vec::new());
    }
    let read = move |db: &_| {
        let load = |attachment: &Attachment| {
            Ok(attachment_block(attachment, &store::attachments::get(db, &attachment.id)?))
        };
        attachments.iter().map(load).collect()
    };
    cx.services.store.run(read).await
}

/// Adds the user's message to the transcript and saves it, or else changes nothing. Returns its
/// position.
pub(crate) async fn save_message(
    cx: &mut ThreadContext,
    message: &Message,
    activity: Activity,
    at: i64,
) -> Result<u32> {
    let view = match &message.sight {
        ViewCapture::Seen(view) if cx.services.observer.shares_view(&message.device) => {
            Some(view.clone())
        }
        _ => None,
    };
    let sent = UserMessage {
        text: message.text.clone(),
        context_files: message.context_files(),
        attachments: message.attachments.clone(),
        view,
        ..UserMessage::default()
    };
    let pushed = cx.data.transcript.push_message(sent, at);
    let header = &mut cx.data.header;
    let title = header.title.clone().or_else(|| title_from_message(&message.text));
    let title_before = std::mem::replace(&mut header.title, title);
    let activity_before = std::mem::replace(&mut header.activity, activity);
    let left_out_before = std::mem::take(&mut header.subject.left_out);

    if let Err(error) = cx.flush.save(&mut cx.data).await {
        cx.data.transcript.roll_back(pushed);
        cx.data.header.title = title_before;
        cx.data.header.activity = activity_before;
        cx.data.header.subject.left_out = left_out_before;
        return Err(error);
    }
    Ok(pushed.position)
}

fn bypass(cx: &ThreadContext, link: &AgentLink) -> Bypass {
    cx.guard.bypass(&cx.data.options, link.mode(&cx.data.options))
}

pub(crate) fn write_policy(cx: &ThreadContext, link: &AgentLink) -> WritePolicy {
    let is_known_to_ask = link.ready().is_some_and(|ready| !ready.may_not_ask);
    if !is_known_to_ask || bypass(cx, link) != Bypass::default() {
        WritePolicy::MayNotAsk
    } else if cx.data.options.quirks().allow_lifts_sandbox {
        WritePolicy::AsksToLeaveSandbox
    } else {
        WritePolicy::Asks
    }
}

/// In production, puts the agent into a mode that asks, and fails if it may still act unasked.
pub(crate) fn check_agent_asks(cx: &mut ThreadContext, link: &mut AgentLink) -> Result<()> {
    if !cx.data.header.subject.production {
        return Ok(());
    }
    link.return_to_asking(&mut cx.data.options);
    let Bypass { mode, files } = bypass(cx, link);
    if !files.is_empty() {
        return Err(Error::AgentNeedNotAsk { agent: link.agent_name(), files: files.join(", ") });
    }
    mode.map_or(Ok(()), |mode| Err(Error::ModeNeedNotAsk { mode }))
}

/// Adds what went amiss at the agent's start to the transcript. This waits for a prompt, so that
/// nothing comes between a failure and the user's answer to it.
pub(crate) fn warn_of_start(data: &mut ThreadData, link: &mut AgentLink) {
    let transcript = &mut data.transcript;
    if let Some(ready) = link.ready()
        && !link.has_open(&data.session)
    {
        if data.session.has_begun() {
            transcript.push_notice(Notice::Forgotten);
        }
        if ready.may_not_ask {
            transcript.push_notice(Notice::MayNotAsk);
        }
    }
    if let Some(agent) = link.agent_mut() {
        for error in agent.take_choice_errors() {
            transcript.push_warning(error);
        }
    }
}
