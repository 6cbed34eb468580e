//! What the model has been told and has said, in a form that belongs to no provider.
//!
//! It is stored as JSON, so these types only ever gain fields.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_mask::{MASK, find, mask, mask_json};

use crate::{Failure, blocking};

const VERSION: u32 = 1;
/// What the first release put in the place of a model's key.
const EARLIER_MASK: &str = "[API key]";
/// On the safe side for code and for English. A provider's own count corrects it.
pub const BYTES_PER_TOKEN: usize = 3;
const TOKENS_PER_FILE: usize = 1600;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memory {
    version: u32,
    pub messages: Vec<Message>,
    /// The provider's last count of tokens, less our estimate at the time.
    #[serde(default)]
    pub correction: i64,
    /// The id of the model last asked. The conversation goes to no other unless the user chooses one.
    #[serde(default)]
    pub model: Option<String>,
    /// A sub-agent has none.
    #[serde(skip)]
    file: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "kebab-case")]
pub enum Message {
    User {
        parts: Vec<Part>,
    },
    /// In the place of everything before it.
    Summary {
        text: String,
    },
    Reply(Reply),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Part {
    Text {
        text: String,
    },
    /// An image or a PDF.
    File {
        mime: String,
        base64: String,
    },
}

/// A result lies in its call, so neither can be sent without the other.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// The model's name. Its thoughts and its ids mean nothing to another.
    pub by: String,
    pub thoughts: Vec<Thought>,
    pub text: String,
    pub calls: Vec<Call>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Thought {
    Text(String),
    Signature(String),
    Opaque(Value),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    pub id: String,
    pub name: String,
    /// Text, where the model gave something that isn't JSON.
    pub arguments: Value,
    pub signatures: Option<Vec<String>>,
    /// `None` if the app ended first.
    pub result: Option<String>,
    pub images: Vec<Part>,
}

impl Part {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    /// From a prompt's content block, or an MCP tool's.
    pub fn of_block(block: &Value) -> Option<Self> {
        let file = |mime: &Value, data: &Value| {
            Some(Self::File { mime: mime.as_str()?.into(), base64: data.as_str()?.into() })
        };
        let resource = &block["resource"];
        match block["type"].as_str()? {
            "text" => block["text"].as_str().filter(|it| !it.is_empty()).map(Self::text),
            "image" => file(&block["mimeType"], &block["data"]),
            "resource_link" => block["uri"].as_str().map(Self::text),
            "resource" => match resource["text"].as_str() {
                Some(text) => Some(Self::text(format!("Contents of {}:\n{text}", resource["uri"]))),
                None => file(&resource["mimeType"], &resource["blob"]),
            },
            _ => None,
        }
    }

    fn tokens(&self) -> usize {
        match self {
            Self::Text { text } => text.len() / BYTES_PER_TOKEN,
            Self::File { .. } => TOKENS_PER_FILE,
        }
    }
}

impl Message {
    /// Masks what the model wrote, which may repeat a secret that the user typed. The user's own
    /// words stay, and a tool's result was masked as it came.
    fn mask(&mut self) {
        match self {
            Self::User { .. } => {}
            Self::Summary { text } => *text = mask(text).into_owned(),
            Self::Reply(reply) => {
                reply.text = mask(&reply.text).into_owned();
                for call in &mut reply.calls {
                    mask_json(&mut call.arguments, mask);
                }
                // A provider refuses a thought that no longer fits its signature, but can do without.
                let holds_secret = |thought: &Thought| match thought {
                    Thought::Text(text) => !find(text).is_empty(),
                    Thought::Opaque(data) => !find(&data.to_string()).is_empty(),
                    Thought::Signature(_) => false,
                };
                if reply.thoughts.iter().any(holds_secret) {
                    reply.thoughts.clear();
                }
            }
        }
    }

    /// An estimate.
    pub fn tokens(&self) -> usize {
        let of_call = |call: &Call| {
            let bytes =
                call.arguments.to_string().len() + call.result.as_ref().map_or(0, String::len);
            20 + bytes / BYTES_PER_TOKEN + call.images.iter().map(Part::tokens).sum::<usize>()
        };
        4 + match self {
            Self::User { parts } => parts.iter().map(Part::tokens).sum(),
            Self::Summary { text } => text.len() / BYTES_PER_TOKEN,
            Self::Reply(it) => {
                it.text.len() / BYTES_PER_TOKEN + it.calls.iter().map(of_call).sum::<usize>()
            }
        }
    }
}

impl Memory {
    pub fn kept_in(file: PathBuf) -> Self {
        Self { version: VERSION, file: Some(file), ..Self::default() }
    }

    /// One that can't be read stays as it is.
    pub fn load(file: PathBuf) -> Result<Option<Self>, Failure> {
        let bytes = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| failed(&file, error))?,
        };
        let mut memory: Self =
            serde_json::from_slice(&bytes).map_err(|error| failed(&file, error))?;
        if memory.version > VERSION {
            return Err(failed(&file, "written by a newer Sightline"));
        }
        // An earlier version kept results as they came, and they would go to the model again.
        for message in &mut memory.messages {
            let Message::Reply(reply) = message else { continue };
            for result in reply.calls.iter_mut().filter_map(|call| call.result.as_mut()) {
                *result = mask(result).replace(EARLIER_MASK, MASK);
            }
        }
        Ok(Some(Self { file: Some(file), ..memory }))
    }

    /// As it is now, whole or not at all. An empty one leaves no file.
    pub fn save(&self) -> impl Future<Output = Result<(), Failure>> + use<> {
        let contents = self.file.clone().map(|file| (file, self.clone()));
        blocking(move || {
            let Some((file, mut memory)) = contents else { return Ok(()) };
            memory.messages.iter_mut().for_each(Message::mask);
            let write = || -> io::Result<()> {
                if memory.messages.is_empty() {
                    return if file.exists() { fs::remove_file(&file) } else { Ok(()) };
                }
                let folder = file.parent().unwrap_or(&file);
                fs::create_dir_all(folder)?;
                let mut beside = tempfile::NamedTempFile::new_in(folder)?;
                beside.write_all(&serde_json::to_vec(&memory)?)?;
                beside.as_file().sync_all()?;
                Ok(beside.persist(&file).map(drop)?)
            };
            write().map_err(|error| failed(&file, error))
        })
    }

    /// Unless something has come of it.
    pub fn take_back_message(&mut self) {
        self.messages.pop_if(|last| matches!(last, Message::User { .. }));
    }

    /// For a model that can't see. Those of a message that is yet to be answered stay, since
    /// the user should hear that they were refused. Says whether there were any.
    pub fn drop_files(&mut self) -> bool {
        let unanswered = matches!(self.messages.last(), Some(Message::User { .. }));
        let end = self.messages.len() - usize::from(unanswered);
        let parts = self.messages[..end].iter_mut().flat_map(|message| match message {
            Message::User { parts } => parts.iter_mut().collect(),
            Message::Reply(it) => it.calls.iter_mut().flat_map(|call| &mut call.images).collect(),
            Message::Summary { .. } => Vec::new(),
        });
        let files = parts.filter(|part| matches!(part, Part::File { .. }));
        files.map(|file| *file = Part::text("(An image or a PDF, which you can't take.)")).count()
            > 0
    }
}

fn failed(file: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Memory { cause: format!("{}: {cause}", file.display()) }
}
