//! Connects a run of the user's own git to the client that asked for it.

use std::path::PathBuf;

use sightline_git::{Console, Git};
use sightline_protocol::Event;
use sightline_support::blocking;

use crate::cancellation::JobGroup;
use crate::client::Client;
use crate::host::Host;

/// A console whose output reaches only this client, under the number `job`, and that `group` cancels.
pub fn console(client: &Client, job: u32, group: &JobGroup) -> Console {
    let handle = client.handle().clone();
    let on_output = Box::new(move |text| handle.emit(&Event::Output { job, text }));
    Console { on_output, cancel: group.token() }
}

/// The path of GitHub's `gh`, if it is installed.
pub async fn find_gh(host: &Host, git: &Git) -> Option<PathBuf> {
    let environment = git.environment.clone();
    let home = host.config().home.clone();
    blocking(move || environment.find_program("gh", &home)).await
}
