//! Tests that with turns, the user's edits, undos and redos in any order, no line that the user
//! wrote is ever lost.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sightline_diff::ConflictResolution;
use sightline_undo::{RecordKind, RecordSummary, UndoConflict};

use crate::rig::{Chat, Machine};

const FILES: [&str; 4] = ["a.txt", "b.txt", "sub/c.txt", "sub/d.txt"];

/// The index of a file, and of a line in that file.
type Place = (usize, usize);

#[derive(Debug, Clone)]
enum Work {
    Insert(Place),
    Replace(Place),
    Delete(Place),
    Move(usize, usize),
    /// The user saves in Sightline's editor while the turn runs.
    UserSaves(Place),
}

#[derive(Debug, Clone)]
enum Step {
    Turn(Vec<Work>),
    /// The user edits in any editor. With the flag, the edit replaces a line, though none of the
    /// user's own.
    UserEdits(Place, bool),
    Undo {
        /// The record to undo, as an index that wraps around.
        record: usize,
        /// Whether files with a conflict are undone as far as they can be.
        partly: bool,
        /// Whether the later turns are undone with the record.
        onward: bool,
    },
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let place = || (0..FILES.len(), 0..8_usize);
    let work = prop_oneof![
        place().prop_map(Work::Insert),
        place().prop_map(Work::Replace),
        place().prop_map(Work::Delete),
        (0..FILES.len(), 0..FILES.len()).prop_map(|(from, to)| Work::Move(from, to)),
        place().prop_map(Work::UserSaves),
    ];
    let step = prop_oneof![
        prop::collection::vec(work, 1..5).prop_map(Step::Turn),
        (place(), any::<bool>()).prop_map(|(place, replaces)| Step::UserEdits(place, replaces)),
        any::<(usize, bool, bool)>().prop_map(|(record, partly, onward)| Step::Undo {
            record,
            partly,
            onward
        }),
    ];
    prop::collection::vec(step, 8..20)
}

fn text_of(machine: &Machine, file: usize) -> Option<String> {
    fs::read_to_string(machine.project.join(FILES[file])).ok()
}

/// Inserts `new` at the line. With `replaces`, it takes that line's place unless the user wrote the
/// line.
fn edited(text: &str, line: usize, replaces: bool, new: &str) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    let at = line % (lines.len() + 1);
    let gone = replaces && lines.get(at).is_some_and(|it| !it.starts_with("user"));
    lines.splice(at..at + usize::from(gone), [new]);
    lines.concat()
}

async fn play(steps: Vec<Step>) {
    let chat = Chat::with_files(&[(FILES[0], "1\n}\n\n2\n}\n"), (FILES[2], "3\n4\n")]).await;
    let machine = &chat.machine;

    let change = |(file, line): Place, replaces, new: &str| {
        machine.put(
            FILES[file],
            edited(&text_of(machine, file).unwrap_or_default(), line, replaces, new),
        );
    };

    let mut user_lines: Vec<String> = Vec::new();
    for (number, step) in steps.into_iter().enumerate() {
        match step {
            Step::Turn(works) => {
                let running = chat.start_command(&chat.id, &[]).await;
                for work in works {
                    match work {
                        Work::Insert(place) => {
                            change(place, false, &format!("agent {number}\n}}\n"))
                        }
                        Work::Replace(place) => change(place, true, &format!("agent {number}\n")),
                        Work::Delete(place) => change(place, true, ""),
                        Work::Move(from, to) => {
                            if let (Some(text), None) =
                                (text_of(machine, from), text_of(machine, to))
                            {
                                machine.put(FILES[to], text);
                                fs::remove_file(machine.project.join(FILES[from])).unwrap();
                            }
                        }
                        Work::UserSaves((file, line)) if text_of(machine, file).is_some() => {
                            let new = format!("user {}\n", user_lines.len());
                            chat.edit(FILES[file], |text| edited(text, line, false, &new)).await;
                            user_lines.push(new);
                        }
                        Work::UserSaves(_) => {}
                    }
                }
                chat.end_turn(running).await;
            }
            Step::UserEdits(place, replaces) => {
                let new = format!("user {}\n", user_lines.len());
                change(place, replaces, &new);
                user_lines.push(new);
            }
            Step::Undo { record, partly, onward } => {
                let records = chat.core.records(chat.id.clone()).await.unwrap();
                let Some(record) = records.get(record % records.len().max(1)) else { continue };
                let is_turn = |it: &&RecordSummary| it.kind == RecordKind::Turn;
                let later = records.iter().filter(is_turn).filter(|it| it.id > record.id);
                let later = later.filter(|_| onward && is_turn(&record));
                let ids: Vec<_> = [record].into_iter().chain(later).map(|it| it.id).collect();
                let mut files = chat.plan(&ids).await;
                files.retain(|file| {
                    file.ticked || partly && file.conflict != Some(UndoConflict::OnlyCopy)
                });
                chat.undo_files(&ids, &files, ConflictResolution::KeepLater).await.unwrap();
            }
        }
        let all: String = (0..FILES.len()).filter_map(|file| text_of(machine, file)).collect();
        for line in &user_lines {
            assert!(all.split_inclusive('\n').any(|it| it == line), "step {number} lost {line}");
        }
    }
    chat.core.shut_down().await;
}

#[tokio::test]
async fn a_moved_file_stays_while_its_old_place_holds_the_users_later_work() {
    for (edited, replaces) in [(1, false), (3, true)] {
        let moved = Step::Turn(vec![Work::Move(3, 1), Work::Insert((edited, 0))]);
        let written = || Step::UserEdits((3, 0), replaces);
        let undo = |partly| Step::Undo { record: 0, partly, onward: false };
        play(vec![written(), moved, written(), undo(true), undo(false)]).await;
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 300, ..Config::default() })]

    #[test]
    fn nothing_that_the_user_wrote_is_lost(steps in steps()) {
        tokio::runtime::Runtime::new().unwrap().block_on(play(steps));
    }
}
