//! The `attachment.*` commands, for the files that go with a chat's next message.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sightline_model::{AttachmentId, Error, OsPath, Result, ThreadId};
use sightline_prompt::Upload;
use sightline_store as store;
use sightline_support::blocking;
use sightline_threads::Action;

use crate::client::Client;

/// Refuses a file that is too large, so that the client need not read it.
pub async fn check_attachment(_client: &Client, name: String, size: u64) -> Result<()> {
    Upload::check_size(&name, size)
}

pub async fn attach(client: &Client, thread: ThreadId, name: String, base64: String) -> Result<()> {
    let upload = blocking(move || {
        let bytes = BASE64_STANDARD
            .decode(base64)
            .map_err(|error| Error::BadRequest { cause: error.into() })?;
        Upload::new(name, bytes)
    })
    .await?;
    client.act(&thread, Action::Attach(upload)).await
}

/// Attaches a file from the host's disk.
pub async fn attach_file(client: &Client, thread: ThreadId, path: OsPath) -> Result<()> {
    let upload = blocking(move || Upload::read(&path.0)).await?;
    client.act(&thread, Action::Attach(upload)).await
}

pub async fn remove_attachment(client: &Client, thread: ThreadId, id: AttachmentId) -> Result<()> {
    client.act(&thread, Action::Detach(id)).await
}

/// Returns the attachment's bytes in Base64.
pub async fn attachment_bytes(client: &Client, id: AttachmentId) -> Result<String> {
    client
        .host()
        .store()
        .run(move |db| Ok(BASE64_STANDARD.encode(store::attachments::get(db, &id)?)))
        .await
}
