//! A chat answers Stop, drafts and views while a snapshot or a rating waits for the disk.
//!
//! These tests run on a runtime with one thread for blocking work, and keep that thread occupied.

use std::sync::mpsc;

use serde_json::json;
use sightline_model::Activity;
use sightline_threads::Action;
use tokio::sync::oneshot;

use super::rig::{FakeChat, caller, send};
use crate::rig::until;

fn with_one_blocking_thread(test: impl Future<Output = ()>) {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().max_blocking_threads(1).build().unwrap().block_on(test);
}

/// No blocking work runs until this is dropped.
struct StalledDisk {
    release: mpsc::Sender<()>,
}

impl StalledDisk {
    async fn new() -> Self {
        let mut disk = Self { release: mpsc::channel().0 };
        disk.run_waiting_work().await;
        disk
    }

    /// Lets the work that is waiting run, but none that comes after it.
    async fn run_waiting_work(&mut self) {
        let (release, released) = mpsc::channel();
        let (start, started) = oneshot::channel();
        tokio::task::spawn_blocking(move || {
            let _ = start.send(());
            let _ = released.recv();
        });
        self.release = release;
        started.await.unwrap();
    }

    /// Performs `action`, and lets only as much disk work run as the actor waits for.
    async fn act(&mut self, chat: &FakeChat, action: Action) {
        let threads = chat.threads.clone();
        let id = chat.id.clone();
        chat.run_until_stalled().await;
        let acted = tokio::spawn(async move { threads.act(&caller("desktop"), &id, action).await });
        chat.run_until_stalled().await;
        while !acted.is_finished() {
            self.run_waiting_work().await;
            chat.run_until_stalled().await;
        }
        acted.await.unwrap().unwrap();
    }
}

#[test]
fn stop_takes_a_message_back_while_the_first_snapshot_is_taken() {
    with_one_blocking_thread(async {
        let mut chat = FakeChat::new().await;
        chat.act(Action::Wake).await;
        let agent = chat.next_agent().await;
        let is_ready = async || chat.view().await.state.agent;
        until("the agent's session", is_ready).await;
        let mut disk = StalledDisk::new().await;
        disk.act(&chat, send("one")).await;
        assert_eq!(chat.lines().await, ["> one"]);

        disk.act(&chat, Action::Stop).await;

        let view = chat.view().await;
        assert_eq!((view.state.activity, view.draft.as_str()), (Activity::Idle, "one"));
        assert!(agent.has_no_command());
    });
}

#[test]
fn a_turn_runs_on_for_clients_until_its_last_snapshot_is_taken() {
    with_one_blocking_thread(async {
        let mut chat = FakeChat::new().await;
        let agent = chat.begin_turn("one").await;
        agent.run_command();
        chat.wait_for_line("Running: make").await;
        chat.machine.write(chat.machine.project.join("a.txt"), "a");
        let mut disk = StalledDisk::new().await;
        agent.end_turn();

        disk.act(&chat, send("two")).await;
        disk.act(&chat, Action::SetDraft("typed".into())).await;
        let view = chat.view().await;
        assert_eq!((view.state.activity, view.draft.as_str()), (Activity::Working, "typed"));
        assert_eq!(chat.lines().await, ["> one", "Cancelled: make"]);
        disk.act(&chat, Action::Stop).await;
        drop(disk);

        chat.wait_for_activity(Activity::Idle).await;
        assert_eq!(chat.lines().await, ["> one", "Cancelled: make", "1 changed"]);
        let queue = chat.view().await.state.queue;
        assert_eq!((queue.messages.len(), queue.paused), (1, true));
    });
}

#[test]
fn stop_cancels_a_request_that_is_being_rated() {
    with_one_blocking_thread(async {
        let mut chat = FakeChat::new().await;
        let agent = chat.begin_turn("one").await;
        let mut disk = StalledDisk::new().await;
        let mut outcome = agent.ask("make");

        disk.act(&chat, Action::SetDraft("typed".into())).await;
        assert_eq!(chat.lines().await, ["> one"]);
        disk.act(&chat, Action::Stop).await;

        assert_eq!(outcome.try_recv().unwrap(), json!({ "outcome": "cancelled" }));
        assert_eq!(chat.lines().await, ["> one", "Cancelled: make"]);
    });
}
