//! Talks to the models. The `genai` crate speaks the providers' protocols.

mod client;
mod endpoint;
mod raw_frames;
mod request;
mod request_error;
mod stream;

pub(crate) use client::ModelClient;
pub use endpoint::ProviderEndpoint;
pub(crate) use request::ModelRequest;
pub(crate) use request_error::RequestError;
pub(crate) use stream::{Completion, FinishReason, ReplyChunk};
