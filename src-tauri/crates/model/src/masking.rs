//! Takes the secrets out of an entry before it is shown, stored or exported.
//!
//! A thread's own copy stays as the agent sent it, because requests are rated and edits are
//! attributed from that.

use std::borrow::Cow;

use crate::{Entry, Outcome, ToolCall, ToolKind, ToolState, Verdict};
use serde_json::Value;
use sightline_mask::{
    Span, cover, find, mask, mask_command, mask_excerpt, mask_json, mask_unfinished,
};

impl Entry {
    /// The user's own words stay as they were typed.
    pub fn mask(&mut self) {
        match self {
            Self::Reply { text }
            | Self::Thought { text }
            | Self::Subagent { title: text, .. }
            | Self::Unknown { json: text, .. }
            | Self::Failure { stderr: text, .. } => apply(text, mask),
            Self::Tool { call } => call.mask(),
            Self::Question { question } => question.mask(),
            Self::Plan { items } => {
                for item in items {
                    apply(&mut item.content, mask);
                }
            }
            // A problem is masked as it is made, and so is the view that a message carries.
            Self::User(_) | Self::Changes(_) | Self::Warning { .. } | Self::Notice { .. } => {}
        }
    }
}

impl ToolCall {
    fn mask(&mut self) {
        if let Some(verdict) = &mut self.verdict {
            let request = self.command.as_ref().or(self.input.as_ref()).unwrap_or(&self.title);
            mask_verdict(verdict, request);
        }
        for text in std::iter::once(&mut self.title).chain(&mut self.command).chain(&mut self.paths)
        {
            apply(text, mask_command);
        }
        if let Some(input) = &mut self.input
            && let Ok(mut arguments) = serde_json::from_str::<Value>(input)
        {
            // The arguments of any tool but an editor may hold a command.
            let mask_text = if self.kind == ToolKind::Edit { mask } else { mask_command };
            if mask_json(&mut arguments, mask_text) {
                *input = format!("{arguments:#}");
            }
        }
        for diff in &mut self.diffs {
            apply(&mut diff.path, mask_command);
            apply(&mut diff.hunks, mask_hunks);
        }
        let is_printing = self.kind == ToolKind::Execute && self.state == ToolState::Running;
        apply(&mut self.output, if is_printing { mask_unfinished } else { mask });
    }
}

fn mask_verdict(verdict: &mut Verdict, request: &str) {
    // The subject is a part of the request, and may be cut in the middle of a secret.
    let subject = &mut verdict.reason.subject;
    let uncut = subject.trim_end_matches('…');
    if let Cow::Owned(masked) = mask_excerpt(uncut, request) {
        *subject = masked + &subject[uncut.len()..];
    }
    // A grant is stored word for word, so none is offered that would hold a secret.
    if verdict.grants.iter().any(|pattern| !find(pattern).is_empty()) {
        verdict.grants.clear();
    }
    if let Some(Outcome::Grant { patterns } | Outcome::Granted { patterns }) = &mut verdict.outcome
    {
        for pattern in patterns {
            apply(pattern, mask_command);
        }
    }
}

/// Each line keeps the sign that it begins with.
fn mask_hunks(hunks: &str) -> Cow<'_, str> {
    let after_sign = |span: Span| {
        let has_sign =
            hunks[..span.start].ends_with('\n') && hunks[span.start..].starts_with(['+', '-', ' ']);
        span.start + usize::from(has_sign)..span.end
    };
    cover(hunks, &find(hunks).into_iter().map(after_sign).collect::<Vec<_>>())
}

fn apply(text: &mut String, mask_text: fn(&str) -> Cow<'_, str>) {
    match mask_text(text) {
        Cow::Owned(masked) => *text = masked,
        Cow::Borrowed(start) => text.truncate(start.len()),
    }
}
