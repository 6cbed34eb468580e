//! One conversation: its memory, its MCP servers, and the model, effort and mode chosen for it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use agent_client_protocol::v1::ConnectionTo;
use agent_client_protocol::{Client, Error, ErrorCode};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use crate::mcp::Servers;
use crate::memory::{Memory, Message, Part};
use crate::model::Line;
use crate::tools::Seen;
use crate::turn::{Ending, Turn};
use crate::voice::Voice;
use crate::{Failure, Host, Model, STATUS_METHOD, Setup, blocking, locked};

pub const READ_ONLY_MODE: &str = "plan";
const USUAL: &str = "default";
const MODES: [&str; 2] = [USUAL, READ_ONLY_MODE];
const EFFORTS: [&str; 4] = [USUAL, "low", "medium", "high"];

pub(crate) struct Session {
    pub id: String,
    pub folder: PathBuf,
    pub host: Arc<dyn Host>,
    pub servers: Servers,
    pub seen: Seen,
    link: ConnectionTo<Client>,
    chosen: Mutex<Chosen>,
    /// The last one used, which knows the model's window.
    line: tokio::sync::Mutex<Option<Arc<Line>>>,
    checking: Mutex<Option<AbortOnDropHandle<()>>>,
    memory: tokio::sync::Mutex<Memory>,
}

#[derive(Clone, Default)]
struct Chosen {
    model: Option<String>,
    effort: Option<&'static str>,
    read_only: bool,
}

impl Session {
    /// `params` are those of `session/new` or `session/resume`.
    pub async fn open(
        host: Arc<dyn Host>,
        link: ConnectionTo<Client>,
        params: &Value,
        gone: CancellationToken,
    ) -> Result<Arc<Self>, Error> {
        let folder = PathBuf::from(params["cwd"].as_str().ok_or_else(Error::invalid_params)?);
        let unknown = || Error::new(ErrorCode::RESOURCE_NOT_FOUND, "no such session");
        // The id names a file.
        let earlier = params["sessionId"].as_str().map(Uuid::try_parse).transpose();
        let earlier = earlier.map_err(|_| unknown())?;
        let id = earlier.unwrap_or_else(Uuid::new_v4).to_string();
        let file = host.memories().join(format!("{id}.json"));
        let memory = match earlier {
            Some(_) => blocking(move || Memory::load(file)).await?.ok_or_else(unknown)?,
            None => Memory::kept_in(file),
        };
        let listed = Deserialize::deserialize(&params["mcpServers"]).unwrap_or_default();
        Ok(Arc::new(Self {
            servers: Servers::start(host.clone(), listed, folder.clone(), gone),
            id,
            folder,
            host,
            link,
            seen: Seen::default(),
            chosen: Chosen { model: memory.model.clone(), ..Chosen::default() }.into(),
            line: Default::default(),
            checking: Mutex::default(),
            memory: memory.into(),
        }))
    }

    pub async fn setup(&self) -> Setup {
        let host = self.host.clone();
        blocking(move || host.setup()).await
    }

    pub fn is_read_only(&self) -> bool {
        locked(&self.chosen).read_only
    }

    pub fn effort(&self) -> Option<&'static str> {
        locked(&self.chosen).effort
    }

    pub async fn options(&self) -> Value {
        let (models, chosen) = (self.setup().await.models, locked(&self.chosen).clone());
        let worded = |what: &str, id: &str| json!({ "value": id, "name": self.host.say(&format!("built-in-{what}"), &[("id", id)]) });
        let select = |id: &str, category: &str, current: &str, options: Vec<Value>| {
            json!({
                "id": id, "name": id, "category": category,
                "type": "select", "currentValue": current, "options": options,
            })
        };
        let mode = if chosen.read_only { READ_ONLY_MODE } else { USUAL };
        let efforts = EFFORTS.map(|id| worded("effort", id)).into();
        let mut options = vec![
            select("mode", "mode", mode, MODES.map(|id| worded("mode", id)).into()),
            select("effort", "thought_level", chosen.effort.unwrap_or(USUAL), efforts),
        ];
        if let Some(current) = chosen.model.as_ref().or(models.first().map(|it| &it.id)) {
            let offer =
                |it: &Model| json!({ "value": it.id, "name": it.id, "description": it.name });
            options.push(select("model", "model", current, models.iter().map(offer).collect()));
        }
        options.into()
    }

    pub async fn choose(self: &Arc<Self>, what: &str, value: &str) -> Result<(), Error> {
        match what {
            "mode" if MODES.contains(&value) => {
                locked(&self.chosen).read_only = value == READ_ONLY_MODE;
            }
            "effort" if EFFORTS.contains(&value) => {
                locked(&self.chosen).effort = EFFORTS[1..].iter().copied().find(|it| *it == value);
            }
            "model" if self.setup().await.models.iter().any(|it| it.id == value) => {
                locked(&self.chosen).model = Some(value.to_owned());
                self.check_model();
            }
            _ => return Err(Error::invalid_params()),
        }
        Ok(())
    }

    /// Checks the model now, and again whenever the models change.
    pub async fn follow_models(self: Arc<Self>) {
        let mut changes = self.host.models_changed();
        self.check_model();
        while changes.changed().await.is_ok() {
            let update = json!({ "configOptions": self.options().await });
            self.voice().aside("config_option_update", update);
            self.check_model();
        }
    }

    /// In the background. The client hears what is wrong, or null.
    fn check_model(self: &Arc<Self>) {
        let (session, voice) = (Arc::downgrade(self), self.voice());
        let check = tokio::spawn(async move {
            let Some(session) = session.upgrade() else { return };
            let line = session.line().await;
            drop(session);
            let failure = async { line?.check().await }.await.err();
            voice.notify(STATUS_METHOD, json!({ "sightline": failure }));
        });
        *locked(&self.checking) = Some(AbortOnDropHandle::new(check));
    }

    /// To the chosen model, with its settings and its key as they are now.
    async fn line(&self) -> Result<Arc<Line>, Failure> {
        let mut last = self.line.lock().await;
        let (models, wanted) = (self.setup().await.models, locked(&self.chosen).model.clone());
        // One that has left the settings is never replaced unasked: the next may be far away.
        let model = models.into_iter().find(|it| wanted.as_ref().is_none_or(|id| *id == it.id));
        let (model, host) = (model.ok_or(Failure::NoModel)?, self.host.clone());
        let known = last.clone();
        let line = blocking(move || {
            let key = host.key(&model)?;
            match known.filter(|it| it.model == model && it.endpoint.key == key) {
                Some(known) => Ok(known),
                None => Line::new(model, key).map(Arc::new),
            }
        });
        Ok(last.insert(line.await?).clone())
    }

    pub async fn prompt(&self, blocks: &Value, stop: CancellationToken) -> Result<Ending, Failure> {
        let mut memory = self.memory.lock().await;
        let voice = self.voice();
        let parts = blocks.as_array().into_iter().flatten().filter_map(Part::of_block).collect();
        let (host, folder) = (self.host.clone(), self.folder.clone());
        let prepare = async {
            let instructions = blocking(move || host.instructions(&folder));
            tokio::join!(self.line(), instructions, self.servers.prepare(&voice))
        };
        let Some((line, instructions, ())) = stop.run_until_cancelled(prepare).await else {
            memory.messages.push(Message::User { parts });
            return memory.save().await.map(|()| Ending::Cancelled);
        };
        let (line, instructions) = (&*line?, &instructions);
        let turn = Turn { session: self, voice: &voice, line, instructions, stop, nested: false };

        memory.messages.push(Message::User { parts });
        memory.model = Some(line.model.id.clone());
        let ending = turn.run(&mut memory).await;
        // The client gives the user back a message that got no answer.
        let returned = ending.is_err() && !voice.has_spoken();
        if returned || ending == Ok(Ending::Refusal) {
            memory.take_back_message();
        }
        if !memory.messages.is_empty() {
            locked(&self.chosen).model.get_or_insert(line.model.id.clone());
        }
        let saved = memory.save().await;
        ending.and_then(|ending| saved.map(|()| ending))
    }

    fn voice(&self) -> Voice {
        Voice::new(self.link.clone(), self.id.clone())
    }
}
