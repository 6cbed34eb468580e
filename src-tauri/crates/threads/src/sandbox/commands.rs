//! The commands of an agent's terminal UI that wait at the way out.

use std::path::PathBuf;

use sightline_guard::ToolRequest;
use sightline_mask::mask_command;
use sightline_model::{Error, Result, Verdict, VerdictOutcome};
use sightline_risk::Level;
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::countdown::COUNTDOWN;
use crate::sandbox::types::{CommandRisk, NetworkRequest, next_id};

#[derive(Default)]
pub(super) struct WaitingCommands {
    waiting: Vec<WaitingCommand>,
    /// The lines that get no second card before the user's next message.
    denied: Vec<String>,
}

/// Dropping this refuses the command.
struct WaitingCommand {
    id: u32,
    line: String,
    folder: PathBuf,
    /// The verdict, and when its card was raised.
    card: Option<(Verdict, Instant)>,
    allow: oneshot::Sender<()>,
}

impl WaitingCommands {
    pub fn ask(&mut self, line: String, folder: PathBuf) -> oneshot::Receiver<()> {
        let (allow, answer) = oneshot::channel();
        if !self.denied.contains(&line) {
            self.waiting.push(WaitingCommand { id: next_id(), line, folder, card: None, allow });
        }
        answer
    }

    pub fn unrated(&self) -> (Vec<u32>, Vec<ToolRequest>) {
        let request = |it: &WaitingCommand| {
            (it.id, ToolRequest::to_leave(it.line.clone(), it.folder.display().to_string()))
        };
        self.waiting.iter().filter(|it| it.card.is_none()).map(request).unzip()
    }

    pub fn set_verdict(&mut self, id: u32, verdict: Verdict) {
        if let Some(outcome) = &verdict.outcome {
            self.settle(id, *outcome != VerdictOutcome::Refused);
        } else if let Some(command) = self.waiting.iter_mut().find(|it| it.id == id) {
            command.card = Some((verdict, Instant::now()));
        }
    }

    /// The verdict of a command's card. For a yes, a dangerous command's countdown must be over.
    pub fn verdict(&self, id: u32, is_yes: bool) -> Result<Option<Verdict>> {
        match self.waiting.iter().find(|it| it.id == id).and_then(|it| it.card.as_ref()) {
            Some((verdict, raised))
                if is_yes && verdict.level == Level::Dangerous && raised.elapsed() < COUNTDOWN =>
            {
                Err(Error::TooEarly { seconds: COUNTDOWN.as_secs() })
            }
            card => Ok(card.map(|(verdict, _)| verdict.clone())),
        }
    }

    pub fn settle(&mut self, id: u32, is_allowed: bool) {
        for command in self.waiting.extract_if(.., |it| it.id == id) {
            if is_allowed {
                let _ = command.allow.send(());
            } else {
                self.denied.push(command.line);
            }
        }
    }

    pub fn requests(&self) -> impl Iterator<Item = NetworkRequest> {
        self.waiting.iter().filter_map(|command| {
            let (verdict, _) = command.card.as_ref()?;
            Some(NetworkRequest {
                id: command.id,
                target: mask_command(&command.line).into_owned(),
                production: verdict.production,
                command: Some(CommandRisk {
                    dangerous: verdict.level == Level::Dangerous,
                    can_remember: !verdict.grants.is_empty(),
                }),
            })
        })
    }

    pub fn withdraw(&mut self, only_abandoned: bool) {
        self.waiting.retain(|command| only_abandoned && !command.allow.is_closed());
    }

    pub fn forget_denials(&mut self) {
        self.denied.clear();
    }
}
