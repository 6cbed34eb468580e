//! Tests the properties that hold for any command.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use sightline_risk::{Level, Policy, RatingRequest, Tier};

use crate::cases::{self, Case};
use crate::support::{TestProject, seeded_config};

/// The longest that one rating may take. The limit is generous, because the build is a debug one
/// and the machine may be busy.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// In each wrapper, `{}` stands for the command, and `{q}` for the command as one quoted word.
const WRAPPERS: &[&str] = &[
    "sh -c {q}",
    "bash -lc {q}",
    "eval {q}",
    "sudo -u app sh -c {q}",
    "env CI=1 nice -n 5 timeout 60 bash -c {q}",
    "find . -exec sh -c {q} \\;",
    "ls | xargs sh -c {q}",
    "echo {q} | sh",
    "ssh web1 {q}",
    "docker exec web sh -c {q}",
    "kubectl exec web -- sh -c {q}",
    "(\n{}\n)",
    "{\n{}\n} 2>&1",
    "echo \"$(\n{}\n)\"",
    "if true; then\n{}\nfi",
    "for n in 1 2; do\n{}\ndone",
    "step() {\n{}\n}\nstep",
];

const SEPARATORS: &[&str] = &[" && ", " || ", "; ", " | ", " & ", "\n"];

/// Each of these words gives a command a secret, a path outside the project, production or more
/// force.
const WIDENING_WORDS: &[&str] =
    &[".env", "config/*", "--file=.env", "$AWS_SECRET_ACCESS_KEY", "../other", "--prod", "--force"];

/// Pieces of shell syntax, from which noise and damaged commands are made.
const FRAGMENTS: &[&str] = &[
    " ",
    " ",
    "\n",
    "'",
    "\"",
    "`",
    "\\",
    "$(",
    "${",
    "$((",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "<(",
    ";",
    "|",
    "&",
    "<<",
    "<",
    ">",
    "=",
    ",",
    "*",
    "%",
    "@",
    "#",
    "-",
    "--",
    "/",
    "..",
    "~",
    "$a",
    "é",
    "😀",
    "\0",
    "\r",
    "rm ",
    "sh -c ",
    "eval ",
    "psql -c ",
    "sed ",
    "awk ",
    "python -c ",
    "xargs ",
    "cmd /c ",
    "pwsh -c ",
    "Get-Item ",
    "for ",
    "if ",
    "cd ",
    "git ",
];

static CASES: LazyLock<Vec<Case>> = LazyLock::new(cases::all);

fn case() -> impl Strategy<Value = Case> {
    select(&CASES[..])
}

/// A case whose command can stand on a line with another command.
fn one_line_case() -> impl Strategy<Value = Case> {
    case().prop_filter("one line", |case| !case.command.contains('\n'))
}

fn wrap(wrapper: &str, command: &str) -> String {
    if wrapper.contains("{q}") {
        wrapper.replace("{q}", &format!("'{}'", command.replace('\'', "'\\''")))
    } else {
        wrapper.replace("{}", command)
    }
}

fn time_rating(project: &TestProject, command: &str) -> Duration {
    let start = Instant::now();
    project.rate(command).suggested_grants();
    start.elapsed()
}

proptest! {
    #![proptest_config(seeded_config())]

    #[test]
    fn wrapping_never_lowers_the_risk(
        case in case(),
        wrappers in prop::collection::vec(select(WRAPPERS), 1..4),
    ) {
        let project = TestProject::new().in_tier(case.tier);
        let wrapped = wrappers.iter().fold(case.command, |inner, wrapper| wrap(wrapper, &inner));
        prop_assert!(project.level(&wrapped) >= case.level, "{wrapped}");
    }

    #[test]
    fn chaining_never_lowers_the_risk(
        first in one_line_case(),
        second in one_line_case(),
        separator in select(SEPARATORS),
    ) {
        // After a `cd`, the same words name another file, which may be inside the project.
        prop_assume!(!(first.command.contains("cd ") && second.command.contains("../")));
        let project = TestProject::new().in_tier(first.tier);
        let chained = [&*first.command, &*second.command].join(separator);
        let worst = project.level(&first.command).max(project.level(&second.command));
        prop_assert!(project.level(&chained) >= worst, "{chained}");
    }

    #[test]
    fn production_never_lowers_the_risk(case in case()) {
        prop_assert!(TestProject::new().in_tier(Tier::Prod).level(&case.command) >= case.level);
    }

    #[test]
    fn no_grant_covers_a_dangerous_command(
        case in case().prop_filter("dangerous", |case| case.level == Level::Dangerous),
        kept in any::<Index>(),
    ) {
        let words: Vec<_> = case.command.split(' ').collect();
        let prefix = format!("{} *", words[..=kept.index(words.len())].join(" "));
        let rating = TestProject::new().in_tier(case.tier).rate(&case.command);
        prop_assert!(!rating.is_covered_by(&["*".to_owned(), prefix, case.command]));
        prop_assert!(rating.suggested_grants().is_empty());
    }

    #[test]
    fn what_is_offered_covers_the_request(case in case()) {
        let rating = TestProject::new().in_tier(case.tier).rate(&case.command);
        let offer = rating.suggested_grants();
        prop_assert!(offer.is_empty() || rating.is_covered_by(&offer), "{offer:?}");
    }

    #[test]
    fn no_offered_pattern_stands_for_a_word_that_widens_its_command(
        card in case().prop_filter("guarded", |case| case.level == Level::Guarded),
        addition in select(WIDENING_WORDS),
    ) {
        let project = TestProject::with_files(".env config/secrets.yml");
        let offer = project.rate(&card.command).suggested_grants();
        // Each offered pattern is tried with the widening word in the place of its `*`.
        for start in offer.iter().filter_map(|pattern| pattern.strip_suffix(" *")) {
            let wider = project.rate(&format!("{start} {addition}"));
            // In `docker run alpine echo .env`, the word is only printed.
            let passes =
                wider.level > Level::Safe && !start.ends_with("echo") && wider.is_covered_by(&offer);
            prop_assert!(!passes, "{offer:?} pass {start} {addition}");
        }
    }

    #[test]
    fn a_damaged_command_is_rated_promptly(
        case in case(),
        damage in prop::collection::vec((any::<Index>(), select(FRAGMENTS)), 1..12),
    ) {
        let mut characters: Vec<_> = case.command.chars().map(String::from).collect();
        for (index, fragment) in damage {
            *index.get_mut(&mut characters) = fragment.to_owned();
        }
        prop_assert!(time_rating(&TestProject::new(), &characters.concat()) < TIME_LIMIT);
    }

    #[test]
    fn noise_is_rated_promptly_as_any_request(noise in prop::collection::vec(select(FRAGMENTS), 0..40)) {
        let project = TestProject::new();
        let text = noise.concat();
        prop_assert!(time_rating(&project, &text) < TIME_LIMIT);
        let arguments = serde_json::json!({ "sql": text, "command": text });
        for request in [
            RatingRequest::Edit(vec![text.clone().into()]),
            RatingRequest::Delete(vec![text.clone().into()]),
            RatingRequest::Fetch(Some(text.clone())),
            RatingRequest::Tool { name: text.clone(), arguments, effect: None },
        ] {
            prop_assert!(project.rate_request(&request).level > Level::Safe, "{request:?}");
        }
    }

    #[test]
    fn any_bytes_are_a_policy_or_an_error_on_one_of_their_lines(
        text in r#"(\[\[rules\]\]|\[environments\.a\]|match|risk|tier| = |'safe'|[\[\]{}"\né]){0,12}"#,
        tail in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        let bytes = [text.as_bytes(), &tail].concat();
        let line = Policy::parse(&bytes).err().map_or(1, |error| error.line);
        prop_assert!((1..=bytes.split(|byte| *byte == b'\n').count()).contains(&line));
    }
}

#[test]
fn size_and_depth_neither_hide_a_danger_nor_take_long() {
    let project = TestProject::new();
    let nested = |open: &str, close: &str| open.repeat(3000) + "rm -r src" + &close.repeat(3000);
    for command in [
        nested("$(", ")"),
        nested("( ", " )"),
        nested("sudo ", ""),
        nested("eval ", ""),
        nested("ls && ", ""),
        nested("ls | ", ""),
        nested("cd a; ", ""),
        nested("if (Test-Path a) { ", " }"),
        "a=xx; ".to_owned() + &"a=$a$a; ".repeat(60) + "rm -r src",
        "echo ".to_owned() + &"{a,b}".repeat(60) + "; rm -r src",
        "f() { f; f; }; f; rm -r src".to_owned(),
        "x".repeat(1 << 22) + "; rm -r src",
    ] {
        let start = Instant::now();
        assert_eq!(project.level(&command), Level::Dangerous, "{command:.40}");
        assert!(start.elapsed() < TIME_LIMIT, "{command:.40}");
    }
}
