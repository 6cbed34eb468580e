//! A session's memory: what the model has been told and has said, in a form that belongs to no
//! provider.
//!
//! These types are the format of the files under `memory/`. Their serialised names never change,
//! and a new field needs a default.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_mask::{MASK, find_secrets, mask, mask_json};
use sightline_support::blocking;

use crate::error::BuiltInAgentError;

const VERSION: u32 = 1;
/// What the first release stored in place of a model's key.
const EARLIER_MASK: &str = "[API key]";
/// An estimate that is on the safe side for code and for English. A provider's own count corrects
/// it.
pub const BYTES_PER_TOKEN: usize = 3;
const TOKENS_PER_FILE: usize = 1600;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memory {
    version: u32,
    pub messages: Vec<MemoryMessage>,
    /// The provider's last count of tokens, minus our estimate at that time.
    #[serde(default)]
    pub correction: i64,
    /// The id of the model that was last used. The conversation goes to no other model unless the
    /// user chooses one.
    #[serde(default)]
    pub model: Option<String>,
    /// Where the memory is saved. A sub-agent's memory has no file.
    #[serde(skip)]
    file: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "kebab-case")]
pub enum MemoryMessage {
    User {
        parts: Vec<MessagePart>,
    },
    /// A summary that replaces everything before it.
    Summary {
        text: String,
    },
    Reply(ModelReply),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum MessagePart {
    Text {
        text: String,
    },
    /// An image or a PDF.
    File {
        mime: String,
        base64: String,
    },
}

/// A reply of the model. Each result is kept inside its call, so that neither can be sent without
/// the other.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelReply {
    /// The name of the model that replied. The thoughts and the calls' ids mean nothing to another
    /// model.
    pub by: String,
    pub thoughts: Vec<Thought>,
    pub text: String,
    pub calls: Vec<ModelCall>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Thought {
    Text(String),
    Signature(String),
    Opaque(Value),
}

/// A tool call that the model made, with its result.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelCall {
    pub id: String,
    pub name: String,
    /// The arguments. They are a string where the model gave something that isn't JSON.
    pub arguments: Value,
    pub signatures: Option<Vec<String>>,
    /// The result, or `None` if the app ended before the call did.
    pub result: Option<String>,
    pub images: Vec<MessagePart>,
}

impl MessagePart {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    /// Reads a content block of a prompt, or of an MCP tool's result.
    pub fn from_block(block: &Value) -> Option<Self> {
        let file = |mime: &Value, data: &Value| {
            Some(Self::File { mime: mime.as_str()?.into(), base64: data.as_str()?.into() })
        };
        let resource = &block["resource"];
        match block["type"].as_str()? {
            "text" => block["text"].as_str().filter(|text| !text.is_empty()).map(Self::text),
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

impl MemoryMessage {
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
                // A provider refuses a thought that no longer fits its signature, but can do
                // without.
                let holds_secret = |thought: &Thought| match thought {
                    Thought::Text(text) => !find_secrets(text).is_empty(),
                    Thought::Opaque(data) => !find_secrets(&data.to_string()).is_empty(),
                    Thought::Signature(_) => false,
                };
                if reply.thoughts.iter().any(holds_secret) {
                    reply.thoughts.clear();
                }
            }
        }
    }

    /// Estimates how many tokens the message takes.
    pub fn tokens(&self) -> usize {
        let of_call = |call: &ModelCall| {
            let bytes =
                call.arguments.to_string().len() + call.result.as_ref().map_or(0, String::len);
            20 + bytes / BYTES_PER_TOKEN
                + call.images.iter().map(MessagePart::tokens).sum::<usize>()
        };
        4 + match self {
            Self::User { parts } => parts.iter().map(MessagePart::tokens).sum(),
            Self::Summary { text } => text.len() / BYTES_PER_TOKEN,
            Self::Reply(reply) => {
                reply.text.len() / BYTES_PER_TOKEN + reply.calls.iter().map(of_call).sum::<usize>()
            }
        }
    }
}

impl Memory {
    /// Makes an empty memory that will be saved to `file`.
    pub fn new(file: PathBuf) -> Self {
        Self { version: VERSION, file: Some(file), ..Self::default() }
    }

    /// Loads a memory, or returns `None` if the file doesn't exist. A file that can't be read is
    /// left untouched.
    pub fn load(file: PathBuf) -> Result<Option<Self>, BuiltInAgentError> {
        let bytes = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| failed(&file, error))?,
        };
        let mut memory: Self =
            serde_json::from_slice(&bytes).map_err(|error| failed(&file, error))?;
        if memory.version > VERSION {
            return Err(failed(&file, "written by a newer Sightline"));
        }
        // Older files hold results unmasked, and those would go to the model again.
        for message in &mut memory.messages {
            let MemoryMessage::Reply(reply) = message else { continue };
            for result in reply.calls.iter_mut().filter_map(|call| call.result.as_mut()) {
                *result = mask(result).replace(EARLIER_MASK, MASK);
            }
        }
        Ok(Some(Self { file: Some(file), ..memory }))
    }

    /// Saves the memory as it is at this call, atomically. An empty memory leaves no file.
    pub fn save(&self) -> impl Future<Output = Result<(), BuiltInAgentError>> + use<> {
        let contents = self.file.clone().map(|file| (file, self.clone()));
        blocking(move || {
            let Some((file, mut memory)) = contents else { return Ok(()) };
            for message in &mut memory.messages {
                message.mask();
            }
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

    /// Removes the user's last message, unless the model has replied to it.
    pub fn take_back_message(&mut self) {
        if matches!(self.messages.last(), Some(MemoryMessage::User { .. })) {
            self.messages.pop();
        }
    }

    /// Replaces images and PDFs with a note, for a model that can't take them, and returns whether
    /// there were any. The files of an unanswered message stay, since the user should hear that
    /// they were refused.
    pub fn drop_files(&mut self) -> bool {
        let unanswered = matches!(self.messages.last(), Some(MemoryMessage::User { .. }));
        let end = self.messages.len() - usize::from(unanswered);
        let parts = self.messages[..end].iter_mut().flat_map(|message| match message {
            MemoryMessage::User { parts } => parts.iter_mut().collect(),
            MemoryMessage::Reply(reply) => {
                reply.calls.iter_mut().flat_map(|call| &mut call.images).collect()
            }
            MemoryMessage::Summary { .. } => Vec::new(),
        });
        let mut has_dropped = false;
        for file in parts.filter(|part| matches!(part, MessagePart::File { .. })) {
            *file = MessagePart::text("(An image or a PDF, which you can't take.)");
            has_dropped = true;
        }
        has_dropped
    }
}

fn failed(file: &Path, cause: impl std::fmt::Display) -> BuiltInAgentError {
    BuiltInAgentError::Memory { cause: format!("{}: {cause}", file.display()) }
}
