//! Pins the stored format. `golden.json` has a value of every column with all of its fields, and
//! what is in it never changes. The tests of whole databases of each format are in `tests/core`.

use std::fmt::Debug;

use proptest::prelude::*;
use serde_json::{Value, json};
use sightline_model::*;
use sightline_risk::{Access, Level, Policy};

use super::convert::{Stored, decode, encode};
use super::sample::{Randomness, Sample};

fn read<T: Stored>(json: &Value) -> T {
    let stored = serde_json::from_str(&json.to_string());
    T::from_stored(stored.unwrap_or_else(|error| panic!("{error} in {json}")))
}

/// Reads `json` as a `T`, and returns what is written for that.
fn rewrite<T: Stored>(json: &Value) -> Value {
    serde_json::from_str(&encode(&read::<T>(json)).unwrap()).unwrap()
}

fn golden(name: &str) -> Value {
    let mut all: Value = serde_json::from_str(include_str!("golden.json")).unwrap();
    all.get_mut(name).unwrap().take()
}

fn assert_golden<T: Stored>(name: &str) {
    assert_eq!(rewrite::<T>(&golden(name)), golden(name), "{name}");
}

/// Checks that each of the names is stored for a variant of its own.
fn assert_names<T: Stored>(names: &str) {
    let names = json!(names.split_whitespace().collect::<Vec<_>>());
    assert_eq!(rewrite::<Vec<T>>(&names), names);
}

#[test]
fn every_column_reads_whole_and_is_written_as_it_was_read() {
    assert_golden::<Vec<Entry>>("entries");
    assert_golden::<ThreadAgent>("agent");
    assert_golden::<AgentSession>("session");
    assert_golden::<Chips>("chips");
    assert_golden::<Vec<QueuedMessage>>("queue");
    assert_golden::<Drafts>("drafts");
    assert_golden::<ThreadSubject>("subject");
    assert_golden::<Vec<Comment>>("comments");
    assert_golden::<Policy>("policy");
}

#[test]
fn every_variant_keeps_its_stored_name() {
    assert_golden::<Vec<ViewCapture>>("views");
    assert_golden::<Vec<VerdictOutcome>>("outcomes");
    assert_golden::<Vec<ForcedBy>>("forced_by");
    assert_names::<ThreadKind>("chat terminal shell");
    assert_names::<Activity>("idle starting working waiting stopping failed");
    assert_names::<ChoiceKind>("model effort other");
    assert_names::<Level>("safe guarded dangerous");
    assert_names::<Access>("read write");
    assert_names::<SandboxSide>("inside outside");
    assert_names::<GrantKind>("request outside host read write");
    assert_names::<SubagentState>("running finished failed stopped");
    assert_names::<PlanStatus>("pending in_progress completed");
    assert_names::<QuestionState>("waiting answered skipped cancelled");
    assert_names::<FieldKind>("text secret number integer switch one many");
    assert_names::<ChangeKind>("added modified deleted renamed mode");
    assert_names::<ToolKind>("read edit remove search execute fetch other");
    assert_names::<ToolState>(
        "running asking asking-for-always done failed denied blocked refused stalled timed-out
         cancelled",
    );
    assert_names::<Notice>(
        "stopped no-reply token-limit step-limit declined forgotten may-not-ask compacted
         content-not-shown from-terminal terminal-untold unprompted subagent-stopped",
    );
    assert_names::<ChangeOrigin>(
        "reported unreported older repository checkout tangled contested attended between
         unexplained unwatched",
    );
    assert_names::<UncoveredReason>(
        "ignored built too-large no-room database expired unreadable internal outside",
    );
}

#[test]
fn an_entry_without_is_directory_reads_as_a_file() {
    let file: ContextFile = read(&json!({ "path": "a/b", "name": "b" }));
    assert!(!file.is_directory);
}

#[test]
fn what_an_older_format_lacks_reads_as_its_default() {
    assert_eq!(read::<ThreadAgent>(&json!({})), ThreadAgent::default());
    assert_eq!(read::<Drafts>(&json!({})), Drafts::default());
    assert_eq!(read::<ThreadSubject>(&json!({})), ThreadSubject::default());
    assert_eq!(read::<ChatContext>(&json!({})), ChatContext::default());
    assert_eq!(read::<UserMessage>(&json!({})), UserMessage::default());
    assert_eq!(read::<ToolCall>(&json!({})), ToolCall::default());
    assert_eq!(read::<Question>(&json!({})), Question::default());
    assert_eq!(read::<QuestionField>(&json!({})), QuestionField::default());
    assert_eq!(read::<ChangeList>(&json!({})), ChangeList::default());
    assert_eq!(read::<AgentSession>(&json!({ "id": "s" })).sent_context, SentContext::default());

    let message = json!({ "text": "", "chips": [], "attachments": [], "sight": "nothing" });
    assert_eq!(read::<Message>(&message), Message::default());
    let comment = json!({ "path": "a", "line": 1, "removed": false, "quote": "", "text": "" });
    assert!(!read::<Comment>(&comment).unfinished);
    let diff: FileDiff = read(&json!({ "path": "a", "hunks": "" }));
    assert_eq!((diff.removes, diff.lines_left_out), (false, 0));
    let subagent = read(&json!({ "type": "subagent", "thread": "t", "title": "" }));
    assert!(matches!(subagent, Entry::Subagent { state: SubagentState::Finished, .. }));
    let failure =
        json!({ "type": "failure", "problem": { "code": "c" }, "stderr": "", "returned": true });
    assert!(matches!(read(&failure), Entry::Failure { requeued: false, ran: false, .. }));
}

#[test]
fn what_sql_compares_as_text_keeps_its_exact_spelling() {
    assert_eq!(encode(&Chips::default()).unwrap(), "[]");
    assert_eq!(encode(&Vec::<QueuedMessage>::new()).unwrap(), "[]");
    assert_eq!(encode(&None::<AgentSession>).unwrap(), "null");
    assert_eq!(encode(&Activity::Idle).unwrap(), r#""idle""#);
}

fn assert_round_trip<T: Stored + Sample + PartialEq + Debug>(source: &mut Randomness) {
    let value: T = source.sample();
    let db = rusqlite::Connection::open_in_memory().unwrap();
    let read_back: rusqlite::Result<T> =
        db.query_row("SELECT ?1 AS body", [encode(&value).unwrap()], |row| decode(row, "body"));
    assert_eq!(read_back.unwrap(), value);
}

proptest! {
    #![proptest_config(sightline_test_support::seeded())]

    #[test]
    fn any_value_reads_back_as_it_was_written(numbers in prop::collection::vec(any::<u32>(), 499)) {
        let source = &mut Randomness::new(numbers);
        assert_round_trip::<Vec<Entry>>(source);
        assert_round_trip::<ThreadAgent>(source);
        assert_round_trip::<Option<AgentSession>>(source);
        assert_round_trip::<Vec<QueuedMessage>>(source);
        assert_round_trip::<Drafts>(source);
        assert_round_trip::<ThreadSubject>(source);
        assert_round_trip::<Vec<Comment>>(source);
        assert_round_trip::<(ThreadKind, Activity)>(source);
    }
}
