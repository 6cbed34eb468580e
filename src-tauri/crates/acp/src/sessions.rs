//! The conversations that an agent keeps: listing those of a folder, and deleting one.

use std::path::Path;

use agent_client_protocol::ErrorCode;
use agent_client_protocol::v1::schema::ListSessionsRequest;
use sightline_mask::mask;
use sightline_model::Listed;
use sightline_prompt::without_hidden;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use crate::fault::Fault;
use crate::wire::Peer;

const MAX_SESSIONS: usize = 1000;
/// Codex filters by folder after it has made a page, so many may be empty.
const MAX_PAGES: u32 = 200;

impl Peer<'_> {
    /// Newest first.
    pub async fn sessions(&self, folder: &Path) -> Result<Vec<Listed>, Fault> {
        let (mut listed, mut cursor) = (Vec::<Listed>::new(), None);
        for _ in 0..MAX_PAGES {
            let request = ListSessionsRequest::new().cwd(folder.to_owned()).cursor(cursor);
            let page = self.link.send_request(request).block_task().await;
            let page = page.map_err(|error| self.fault(&error))?;
            for session in page.sessions.into_iter().filter(|it| it.cwd == folder) {
                let id = session.session_id.to_string();
                let updated =
                    session.updated_at.and_then(|it| OffsetDateTime::parse(&it, &Rfc3339).ok());
                if listed.iter().all(|it| it.id != id) {
                    listed.push(Listed {
                        id,
                        title: session.title.map(|title| mask(&without_hidden(&title)).into()),
                        updated: updated.map(|at| (at.unix_timestamp_nanos() / 1_000_000) as i64),
                    });
                }
            }
            cursor = page.next_cursor;
            if cursor.is_none() || listed.len() >= MAX_SESSIONS {
                break;
            }
        }
        listed.sort_by_key(|it| std::cmp::Reverse(it.updated));
        listed.truncate(MAX_SESSIONS);
        Ok(listed)
    }

    /// A session that the agent doesn't have is as good as deleted.
    pub async fn delete_session(&self, id: &str) -> Result<(), Fault> {
        match self.request("session/delete", serde_json::json!({ "sessionId": id })).await {
            Err(error) if error.code != ErrorCode::RESOURCE_NOT_FOUND => Err(self.fault(&error)),
            _ => Ok(()),
        }
    }
}
