//! The text of the entries that read the same in both formats.

use sightline_model::{Notice, PlanItem, PlanStatus, Question};

use crate::export::text::escaped;

/// The message id for each notice without which a reader would take the conversation for complete.
pub(super) fn notice_message(notice: Notice) -> Option<&'static str> {
    let id = match notice {
        Notice::Stopped => "export-stopped",
        Notice::NoReply => "export-no-reply",
        Notice::TokenLimit => "export-token-limit",
        Notice::StepLimit => "export-step-limit",
        Notice::Declined => "export-declined",
        Notice::Forgotten => "export-forgotten",
        Notice::ContentNotShown => "export-content-left-out",
        Notice::TerminalUntold => "export-terminal-left-out",
        _ => return None,
    };
    Some(id)
}

pub(super) fn plan_markdown(items: &[PlanItem]) -> String {
    let line = |item: &PlanItem| {
        let mark = if item.status == PlanStatus::Completed { 'x' } else { ' ' };
        format!("- [{mark}] {}", escaped(&item.content))
    };
    items.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The question, followed by its answers.
pub(super) fn question_text(question: &Question) -> String {
    let answered = question.fields.iter().filter_map(|field| {
        let name = |id: &String| {
            field.offered.iter().find(|it| it.id == *id).map_or(id, |it| &it.name).clone()
        };
        let names: Vec<_> = question.answers.get(&field.id)?.iter().map(name).collect();
        Some(format!("{} → {}", field.title, names.join(", ")).trim().to_owned())
    });
    let asked = [Some(&question.message), question.plan.as_ref(), question.address.as_ref()];
    let parts = asked.into_iter().flatten().cloned().chain(answered);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
