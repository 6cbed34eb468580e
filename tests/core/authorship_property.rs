//! Tests several chats, their commands and edits, saves in other editors and pulls, in any order.
//! Undoing one turn with the default ticks never removes another author's bytes.
//!
//! Every line names its author. A save elsewhere while a command runs can't be told from that
//! command's work, so the user saves only while none does. Pulls come at any time.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use sightline_diff::ConflictResolution;
use sightline_model::ChangeRecordId;

use crate::rig::permissions::touch;
use crate::rig::stepped_turn::SteppedTurn;
use crate::rig::{Chat, Machine};

const CHATS: usize = 3;
const FILES: [&str; 4] = ["a.txt", "b.txt", "sub/c.txt", "notes/ignored.md"];

/// The index of a file, and of a line in that file.
type Place = (usize, usize);

#[derive(Debug, Clone)]
enum Step {
    /// A chat's command writes. The chat begins one if none is running.
    CommandWrites(usize, Place),
    CommandEnds(usize),
    AskedEdit(usize, Place),
    /// A chat edits without asking, and reports the edit at its next step.
    UnaskedEdit(usize, Place),
    EndTurn(usize),
    SaveElsewhere(Place),
    Pull,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let place = || (0..FILES.len(), 0..6_usize);
    let step = prop_oneof![
        2 => (0..CHATS, place()).prop_map(|(chat, place)| Step::CommandWrites(chat, place)),
        4 => (0..CHATS).prop_map(Step::CommandEnds),
        2 => (0..CHATS, place()).prop_map(|(chat, place)| Step::AskedEdit(chat, place)),
        2 => (0..CHATS, place()).prop_map(|(chat, place)| Step::UnaskedEdit(chat, place)),
        1 => (0..CHATS).prop_map(Step::EndTurn),
        4 => place().prop_map(Step::SaveElsewhere),
        1 => Just(Step::Pull),
    ];
    prop::collection::vec(step, 12..28)
}

struct Turn<'a> {
    agent: SteppedTurn<'a>,
    author: String,
    runs_command: bool,
    /// An edit that has yet to be reported: the file, and its text before and after.
    unreported: Option<(&'static str, Option<String>, String)>,
}

impl Turn<'_> {
    async fn report(&mut self) {
        if let Some((file, old, new)) = self.unreported.take() {
            self.agent.report_edit(file, old.as_deref(), &new).await;
        }
    }

    async fn settle(&mut self) {
        self.report().await;
        if self.runs_command {
            self.runs_command = false;
            self.agent.complete().await;
        }
    }

    async fn end(mut self) -> (ChangeRecordId, String) {
        self.settle().await;
        (self.agent.end().await, self.author)
    }
}

/// Inserts a line, and returns the file's text before and after.
fn insert(machine: &Machine, (file, line): Place, new: &str) -> (Option<String>, String) {
    let old = fs::read_to_string(machine.project.join(FILES[file])).ok();
    let mut lines: Vec<_> = old.as_deref().unwrap_or_default().split_inclusive('\n').collect();
    lines.insert(line % (lines.len() + 1), new);
    let text = lines.concat();
    machine.put(FILES[file], &text);
    (old, text)
}

fn pull(machine: &Machine, line: &str) {
    let upstream = machine.project.join("../upstream");
    let earlier = fs::read_to_string(upstream.join("pulled.txt")).unwrap_or_default();
    machine.write(upstream.join("pulled.txt"), earlier + line);
    machine.git_in(&upstream, "add .");
    machine.git_in(&upstream, "commit -m more");
    machine.git("pull --ff-only ../upstream trunk");
    assert!(machine.read("pulled.txt").ends_with(line));
}

fn all_lines(machine: &Machine) -> BTreeSet<String> {
    let files = FILES.iter().chain(&["pulled.txt"]);
    let texts = files.filter_map(|it| fs::read_to_string(machine.project.join(it)).ok());
    texts.collect::<String>().lines().map(str::to_owned).collect()
}

/// Plays the steps and then undoes each turn. Returns how many lines the undos took back.
async fn play(steps: Vec<Step>) -> usize {
    let files = [(".gitignore", "notes/\n"), (FILES[0], "first a\nfirst b\n")];
    let machine = Machine::scripted(json!({})).with_repository(&files);
    machine.git("clone . ../upstream");
    let chat = Chat::on(machine).await;
    let machine = &chat.machine;
    let mut threads = Vec::new();
    for _ in 0..CHATS {
        threads.push(chat.another_chat().await);
    }

    let mut running: [Option<Turn<'_>>; CHATS] = Default::default();
    let mut ended = Vec::new();
    for (number, step) in steps.into_iter().enumerate() {
        let index = match step {
            Step::SaveElsewhere(place) => {
                if running.iter().flatten().all(|it| !it.runs_command) {
                    insert(machine, place, &format!("user {number}\n"));
                }
                continue;
            }
            Step::Pull => {
                pull(machine, &format!("colleague {number}\n"));
                continue;
            }
            Step::CommandWrites(index, _)
            | Step::CommandEnds(index)
            | Step::AskedEdit(index, _)
            | Step::UnaskedEdit(index, _)
            | Step::EndTurn(index) => index,
        };
        let mut turn = match running[index].take() {
            Some(turn) => turn,
            None => Turn {
                agent: chat.step_turn(&threads[index]).await,
                author: format!("turn{number} "),
                runs_command: false,
                unreported: None,
            },
        };
        let line = format!("{}{number}\n", turn.author);
        turn.report().await;
        if !matches!(step, Step::CommandWrites(..)) {
            turn.settle().await;
        }
        match step {
            Step::CommandWrites(_, place) => {
                if !turn.runs_command {
                    turn.runs_command = true;
                    turn.agent.begin_command("make").await;
                }
                insert(machine, place, &line);
            }
            Step::AskedEdit(_, place) => {
                turn.agent.ask(touch("edit", FILES[place.0]));
                turn.agent.catch_up().await;
                insert(machine, place, &line);
                turn.agent.complete().await;
            }
            Step::UnaskedEdit(_, place) => {
                let (old, new) = insert(machine, place, &line);
                turn.unreported = Some((FILES[place.0], old, new));
            }
            Step::EndTurn(_) => {
                ended.push(turn.end().await);
                continue;
            }
            _ => {}
        }
        running[index] = Some(turn);
    }
    for turn in running.into_iter().flatten() {
        ended.push(turn.end().await);
    }

    let mut taken_back = 0;
    for (turn, author) in ended {
        let before = all_lines(machine);
        let mut files = chat.plan(&[turn]).await;
        files.retain(|it| it.ticked);
        chat.undo_files(&[turn], &files, ConflictResolution::KeepLater).await.unwrap();
        for line in before.difference(&all_lines(machine)) {
            assert!(line.starts_with(&author), "undoing {author}removed {line}");
            taken_back += 1;
        }
    }
    chat.core.shut_down().await;
    taken_back
}

#[tokio::test]
async fn work_that_does_not_overlap_is_all_taken_back() {
    let steps = vec![
        Step::CommandWrites(0, (0, 0)),
        Step::CommandEnds(0),
        Step::SaveElsewhere((0, 1)),
        Step::AskedEdit(1, (0, 2)),
        Step::Pull,
        Step::UnaskedEdit(2, (0, 3)),
        Step::SaveElsewhere((0, 4)),
    ];
    assert_eq!(play(steps).await, 3);
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(15), failure_persistence: None, max_shrink_iters: 60, ..Config::default() })]

    #[test]
    fn undoing_one_turn_removes_only_its_own_lines(steps in steps()) {
        tokio::runtime::Runtime::new().unwrap().block_on(play(steps));
    }
}
