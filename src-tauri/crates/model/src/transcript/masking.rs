//! Takes the secrets out of the parts of an entry that need more care than plain text.

use std::borrow::Cow;

use sightline_mask::{Span, find_secrets, mask_command, mask_excerpt, mask_spans};

use crate::permissions::{Verdict, VerdictOutcome};

/// Masks the parts of `request` that its verdict quotes.
pub(super) fn mask_verdict(verdict: &mut Verdict, request: &str) {
    // The subject is a part of the request, and may be cut in the middle of a secret.
    let subject = &mut verdict.reason.subject;
    let uncut = subject.trim_end_matches('…');
    if let Cow::Owned(masked) = mask_excerpt(uncut, request) {
        *subject = masked + &subject[uncut.len()..];
    }
    // A grant is stored word for word, so none is offered that would hold a secret.
    if verdict.grants.iter().any(|pattern| !find_secrets(pattern).is_empty()) {
        verdict.grants.clear();
    }
    if let Some(VerdictOutcome::Grant { patterns } | VerdictOutcome::Granted { patterns }) =
        &mut verdict.outcome
    {
        for pattern in patterns {
            mask_in_place(pattern, mask_command);
        }
    }
}

/// Masks a diff's hunks, and keeps the sign that each line begins with.
pub(super) fn mask_hunks(hunks: &str) -> Cow<'_, str> {
    let after_sign = |span: Span| {
        let has_sign =
            hunks[..span.start].ends_with('\n') && hunks[span.start..].starts_with(['+', '-', ' ']);
        span.start + usize::from(has_sign)..span.end
    };
    mask_spans(hunks, &find_secrets(hunks).into_iter().map(after_sign).collect::<Vec<_>>())
}

/// Replaces `text` with what `mask_text` makes of it, which may be only its start.
pub(super) fn mask_in_place(text: &mut String, mask_text: fn(&str) -> Cow<'_, str>) {
    match mask_text(text) {
        Cow::Owned(masked) => *text = masked,
        Cow::Borrowed(start) => text.truncate(start.len()),
    }
}
