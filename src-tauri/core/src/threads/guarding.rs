//! A thread's context and environment, the rules that hold for it, and what gets round them.

use std::collections::BTreeMap;

use serde::Serialize;
use sightline_risk::{Rating, Tier};
use ts_rs::TS;

use super::task::Thread;
use crate::agents::catalogue::{self, Habits};
use crate::agents::{FindingKind, trust};
use crate::context::{ChatContext, environment_id};
use crate::guard::{Asked, Rules, Verdict};
use crate::{Error, Result, on_disk};

/// Why the agent may act without a request reaching Sightline.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Bypass {
    /// The name of its mode, if that isn't known to ask.
    pub mode: Option<String>,
    /// The project's files that have allow rules for it.
    pub files: Vec<String>,
}

impl Thread {
    pub(super) fn habits(&self) -> &'static Habits {
        catalogue::habits_of(self.record.agent.id.as_deref().unwrap_or_default())
    }

    /// By the rules as they are now, which the thread then shows.
    pub(super) async fn judge(&mut self, requests: Vec<Asked>) -> Result<Vec<(Verdict, Rating)>> {
        let (record, config) = (&mut self.record, self.services.launcher.config());
        let rules = Rules::load(&self.services.store, config, &record.project, &record.id).await?;
        let production = rules.environment_of(&record.subject).1 == Tier::Prod;
        let begins = production && !record.subject.production;
        record.subject.production = production;
        self.guardrails = Some(rules.shown.clone());
        let (subject, root, home) =
            (record.subject.clone(), record.project.root().to_owned(), config.home.clone());
        if begins {
            self.return_to_asking();
        }
        let coverage = self.services.history.coverage(&root);
        Ok(on_disk(move || {
            requests.iter().map(|it| rules.judge(it, &subject, &root, &home, &coverage)).collect()
        })
        .await)
    }

    /// A failure leaves the cards as they are, and shows when the thread is next saved.
    pub(super) async fn reconsider(&mut self) {
        if let Err(error) = self.reconsider_approvals().await {
            tracing::error!(%error, "a project's guardrails were not read");
        }
    }

    pub(super) async fn set_environment(&mut self, id: Option<String>) -> Result<()> {
        let invalid = || Error::ContextInvalid { parts: "envId".into() };
        self.record.subject.environment =
            id.map(|id| environment_id(&id).ok_or_else(invalid)).transpose()?;
        self.reconsider_approvals().await
    }

    /// `parts` go by their names in a link. With none, the context is cleared.
    pub(super) async fn set_context(&mut self, parts: BTreeMap<String, String>) -> Result<()> {
        let (context, left_out) = ChatContext::read(parts);
        if !left_out.is_empty() {
            return Err(Error::ContextInvalid { parts: left_out.join(", ") });
        }
        (self.record.subject.context, self.record.subject.left_out) = (context, left_out);
        self.reconsider_approvals().await
    }

    /// An agent reads them as it starts.
    pub(super) async fn look_for_allow_rules(&mut self) {
        let (root, home) =
            (self.record.project.root().to_owned(), self.services.launcher.config().home.clone());
        let mut findings = on_disk(move || trust::scan(&root, &home)).await;
        findings.retain(|it| {
            it.kind == FindingKind::Allow && Some(&it.agent) == self.record.agent.id.as_ref()
        });
        self.allow_rules = findings.into_iter().map(|finding| finding.file).collect();
        self.allow_rules.dedup();
    }

    pub(super) fn bypass(&self) -> Bypass {
        let mode = self.mode().filter(|mode| !self.habits().asking_modes.contains(mode));
        let name = |id: &String| {
            self.record.agent.modes.iter().find(|it| it.id == *id).map_or(id, |it| &it.name).clone()
        };
        Bypass { mode: mode.map(name), files: self.allow_rules.clone() }
    }
}
