//! An agent's request for permission to make a tool call.

use agent_client_protocol::v1::schema::{
    PermissionOption, PermissionOptionKind, RequestPermissionOutcome, SelectedPermissionOutcome,
};

use crate::messages::reply::Reply;

/// A request for permission that has not been answered. Dropping it answers "cancelled".
pub struct PermissionRequest {
    options: Vec<PermissionOption>,
    reply: Reply<RequestPermissionOutcome>,
}

impl PermissionRequest {
    /// Makes a request that calls `on_reply` once, when it is answered or dropped.
    pub fn new(
        options: Vec<PermissionOption>,
        on_reply: impl FnOnce(RequestPermissionOutcome) + Send + 'static,
    ) -> Self {
        Self { options, reply: Reply::new(RequestPermissionOutcome::Cancelled, on_reply) }
    }

    /// Whether the agent offers "allow once". Sightline never selects "allow always", because
    /// several agents take it to cover much more than was asked.
    pub fn can_allow_once(&self) -> bool {
        self.options.iter().any(|option| option.kind == PermissionOptionKind::AllowOnce)
    }

    pub fn answer(mut self, allow: bool) {
        self.reply.set(select_once(&self.options, allow));
    }
}

/// Selects the option that allows or rejects once, or cancels if there is none. The option is
/// found by its kind, because ids and order differ between agents.
pub(crate) fn select_once(options: &[PermissionOption], allow: bool) -> RequestPermissionOutcome {
    let kind =
        if allow { PermissionOptionKind::AllowOnce } else { PermissionOptionKind::RejectOnce };
    match options.iter().find(|option| option.kind == kind) {
        Some(option) => select(&option.option_id.0),
        None => RequestPermissionOutcome::Cancelled,
    }
}

pub(crate) fn select(option_id: &str) -> RequestPermissionOutcome {
    RequestPermissionOutcome::Selected(SelectedPermissionOutcome::new(option_id.to_owned()))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn replies_go_out_in_the_order_of_answering_and_dropping() {
        let (sender, replies) = mpsc::channel();
        let request = |number: u32| {
            let sender = sender.clone();
            let options = vec![
                PermissionOption::new("always", "Always", PermissionOptionKind::AllowAlways),
                PermissionOption::new("once", "Once", PermissionOptionKind::AllowOnce),
            ];
            PermissionRequest::new(options, move |outcome| sender.send((number, outcome)).unwrap())
        };
        let [first, second, third] = [1, 2, 3].map(request);

        drop(second);
        third.answer(true);
        first.answer(false);

        let cancelled = || RequestPermissionOutcome::Cancelled;
        let expected = [(2, cancelled()), (3, select("once")), (1, cancelled())];
        assert_eq!(replies.try_iter().collect::<Vec<_>>(), expected);
    }
}
