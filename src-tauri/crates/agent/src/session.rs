//! One conversation: opens it, keeps its choice of model, effort and mode, and begins its turns.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use agent_client_protocol::v1::ConnectionTo;
use agent_client_protocol::v1::schema::{
    ConfigOptionUpdate, SessionConfigOption, SessionConfigOptionCategory as Category,
    SessionConfigSelectOption, SessionId, SessionUpdate, StopReason,
};
use agent_client_protocol::{Client, Error, ErrorCode};
use serde_json::Value;
use sightline_mcp::ThreadContext;
use sightline_settings::Model;
use sightline_support::{blocking, locked};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use crate::client::SessionClient;
use crate::error::BuiltInAgentError;
use crate::host::AgentHost;
use crate::memory::{Memory, MemoryMessage, MessagePart};
use crate::model::ModelClient;
use crate::server_listener::SessionListener;
use crate::session_state::{SessionChoices, SessionState};
use crate::tools::SeenFiles;
use crate::turn::{TurnContext, run_turn};

pub const READ_ONLY_MODE: &str = "plan";
/// The id of the default mode, and of the default effort.
const DEFAULT: &str = "default";
const MODES: [&str; 2] = [DEFAULT, READ_ONLY_MODE];
const EFFORTS: [&str; 4] = [DEFAULT, "low", "medium", "high"];

pub(crate) struct BuiltInSession {
    id: SessionId,
    state: SessionState,
    listener: Arc<SessionListener>,
    link: ConnectionTo<Client>,
    /// The client of the model that was last used, which has learnt that model's window.
    last_model: tokio::sync::Mutex<Option<Arc<ModelClient>>>,
    /// The running check of the model. Starting another aborts it.
    model_check: Mutex<Option<AbortOnDropHandle<()>>>,
    memory: tokio::sync::Mutex<Memory>,
}

impl BuiltInSession {
    /// Opens a session with the parameters of `session/new` or `session/resume`. Its MCP servers
    /// come from the gateway, and not from those parameters.
    pub async fn open(
        host: Arc<dyn AgentHost>,
        link: ConnectionTo<Client>,
        params: &Value,
    ) -> Result<Arc<Self>, Error> {
        let folder = PathBuf::from(params["cwd"].as_str().ok_or_else(Error::invalid_params)?);
        let unknown = || Error::new(ErrorCode::RESOURCE_NOT_FOUND, "no such session");
        // The id becomes a file name, so only a UUID is accepted.
        let earlier = params["sessionId"].as_str().map(Uuid::try_parse).transpose();
        let earlier = earlier.map_err(|_| unknown())?;
        let id = earlier.unwrap_or_else(Uuid::new_v4).to_string();
        let file = host.memories().join(format!("{id}.json"));
        let memory = match earlier {
            Some(_) => blocking(move || Memory::load(file)).await?.ok_or_else(unknown)?,
            None => Memory::new(file),
        };
        let listener =
            Arc::new(SessionListener::new(SessionClient::new(link.clone(), id.clone().into())));
        let thread = ThreadContext { thread: host.thread(), folder: folder.clone() };
        let state = SessionState {
            servers: host.gateway().open(thread, listener.clone()).await,
            folder,
            host,
            seen: SeenFiles::default(),
            chosen: SessionChoices { model: memory.model.clone(), ..SessionChoices::default() }
                .into(),
        };
        Ok(Arc::new(Self {
            id: id.into(),
            state,
            listener,
            link,
            last_model: Default::default(),
            model_check: Mutex::default(),
            memory: memory.into(),
        }))
    }

    pub fn id(&self) -> &SessionId {
        &self.id
    }

    /// Returns the modes, efforts and models that the user can choose from.
    pub async fn config_options(&self) -> Vec<SessionConfigOption> {
        let models = self.state.setup().await.models;
        let chosen = locked(&self.state.chosen).clone();
        let translated = |message: &str, values: &[&'static str]| {
            let option = |&value: &&'static str| {
                SessionConfigSelectOption::new(
                    value,
                    self.state.host.say(message, &[("id", value)]),
                )
            };
            values.iter().map(option).collect()
        };
        let select = |id: &'static str,
                      category: Category,
                      current: &str,
                      options: Vec<SessionConfigSelectOption>| {
            SessionConfigOption::select(id, id, current.to_owned(), options).category(category)
        };
        let mode = if chosen.read_only { READ_ONLY_MODE } else { DEFAULT };
        let effort = chosen.effort.unwrap_or(DEFAULT);
        let mut options = vec![
            select("mode", Category::Mode, mode, translated("built-in-mode", &MODES)),
            select(
                "effort",
                Category::ThoughtLevel,
                effort,
                translated("built-in-effort", &EFFORTS),
            ),
        ];
        if let Some(current) = chosen.model.as_ref().or(models.first().map(|model| &model.id)) {
            let option = |model: &Model| {
                SessionConfigSelectOption::new(model.id.clone(), &model.id).description(&model.name)
            };
            options.push(select(
                "model",
                Category::Model,
                current,
                models.iter().map(option).collect(),
            ));
        }
        options
    }

    pub async fn set_config_option(self: &Arc<Self>, id: &str, value: &str) -> Result<(), Error> {
        let chosen = &self.state.chosen;
        match id {
            "mode" if MODES.contains(&value) => locked(chosen).read_only = value == READ_ONLY_MODE,
            "effort" if EFFORTS.contains(&value) => {
                locked(chosen).effort =
                    EFFORTS[1..].iter().copied().find(|effort| *effort == value);
            }
            "model" if self.state.setup().await.models.iter().any(|model| model.id == value) => {
                locked(chosen).model = Some(value.to_owned());
                self.check_model();
            }
            _ => return Err(Error::invalid_params()),
        }
        Ok(())
    }

    /// Checks the model at once, and again whenever the configured models change.
    pub async fn follow_models(self: Arc<Self>) {
        let mut changes = self.state.host.models_changed();
        self.check_model();
        while changes.changed().await.is_ok() {
            let update = ConfigOptionUpdate::new(self.config_options().await);
            self.client().send_update(SessionUpdate::ConfigOptionUpdate(update));
            self.check_model();
        }
    }

    /// Checks in the background whether the chosen model can be used, and tells the client.
    fn check_model(self: &Arc<Self>) {
        let session = Arc::downgrade(self);
        let client = self.client();
        let check = tokio::spawn(async move {
            let Some(session) = session.upgrade() else { return };
            let model = session.model_client().await;
            drop(session);
            let checked = match model {
                Ok(model) => model.check().await,
                Err(error) => Err(error),
            };
            client.send_model_status(checked.err());
        });
        *locked(&self.model_check) = Some(AbortOnDropHandle::new(check));
    }

    /// Returns a client for the chosen model, with the model's current settings and key.
    async fn model_client(&self) -> Result<Arc<ModelClient>, BuiltInAgentError> {
        let mut last = self.last_model.lock().await;
        let models = self.state.setup().await.models;
        let wanted = locked(&self.state.chosen).model.clone();
        // A chosen model that has left the settings is never replaced without asking, because the
        // next one may send the conversation somewhere else.
        let model =
            models.into_iter().find(|model| wanted.as_ref().is_none_or(|id| *id == model.id));
        let model = model.ok_or(BuiltInAgentError::NoModel)?;
        let host = self.state.host.clone();
        let known = last.clone();
        let client = blocking(move || {
            let key = host.key(&model)?;
            match known.filter(|known| known.is_for(&model, key.as_deref())) {
                Some(known) => Ok(known),
                None => ModelClient::new(model, key).map(Arc::new),
            }
        });
        Ok(last.insert(client.await?).clone())
    }

    /// Runs the turn for a prompt, and saves the memory afterwards.
    #[tracing::instrument(skip_all, fields(session = %self.id))]
    pub async fn prompt(
        &self,
        blocks: &Value,
        stop: CancellationToken,
    ) -> Result<StopReason, BuiltInAgentError> {
        let mut memory = self.memory.lock().await;
        self.listener.during(self.run_prompt(blocks, &mut memory, stop)).await
    }

    async fn run_prompt(
        &self,
        blocks: &Value,
        memory: &mut Memory,
        stop: CancellationToken,
    ) -> Result<StopReason, BuiltInAgentError> {
        let client = self.client();
        let parts =
            blocks.as_array().into_iter().flatten().filter_map(MessagePart::from_block).collect();
        let host = self.state.host.clone();
        let folder = self.state.folder.clone();
        let prepare = async {
            let instructions = blocking(move || host.instructions(&folder));
            let servers = async {
                self.state.servers.refresh().await;
                self.state.servers.settle().await;
            };
            tokio::join!(self.model_client(), instructions, servers)
        };
        let Some((model, instructions, ())) = stop.run_until_cancelled(prepare).await else {
            memory.messages.push(MemoryMessage::User { parts });
            return memory.save().await.map(|()| StopReason::Cancelled);
        };
        let model = model?;
        let turn = TurnContext {
            session: &self.state,
            client: &client,
            model: &model,
            instructions: &instructions,
            stop,
            is_subagent: false,
        };

        memory.messages.push(MemoryMessage::User { parts });
        memory.model = Some(model.id().to_owned());
        let result = run_turn(&turn, memory).await;
        // The client gives a message that got no answer back to the user.
        let is_returned = result.is_err() && !client.has_sent_output();
        if is_returned || result == Ok(StopReason::Refusal) {
            memory.take_back_message();
        }
        if !memory.messages.is_empty() {
            locked(&self.state.chosen).model.get_or_insert(model.id().to_owned());
        }
        let saved = memory.save().await;
        result.and_then(|reason| saved.map(|()| reason))
    }

    fn client(&self) -> SessionClient {
        SessionClient::new(self.link.clone(), self.id.clone())
    }
}
