//! `sightline risk`. The commands are rated, never run.

use std::fs;

use sightline_core::{Result, risk};

use crate::rig::{Machine, code};

const FILE: &str = ".sightline/project.toml";

fn with_file(text: &str) -> Machine {
    let machine = Machine::new();
    machine.write(machine.project.join(FILE), text);
    machine
}

fn ask(machine: &Machine, env: Option<&str>, command: &str, input: &[u8]) -> Result<String> {
    risk::report(&machine.config(), &machine.project, env, command, input)
}

fn levels(report: Result<String>) -> Vec<String> {
    report.unwrap().lines().map(|line| line.split_once('\t').unwrap().0.to_owned()).collect()
}

#[test]
fn a_command_of_many_lines_gets_one_level_and_a_reason_in_words() {
    assert_eq!(
        ask(&Machine::new(), None, "git status\ngit reset --hard", b"").unwrap(),
        "dangerous\tgit reset --hard throws away work that may exist nowhere else.\n"
    );
}

#[test]
fn a_dash_answers_each_line_however_the_input_is_encoded() {
    let machine = Machine::new();
    let text = "\u{feff}ls\r\n\r\necho 'open\r\nrm -rf build";
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.as_bytes(), &wide] {
        assert_eq!(
            levels(ask(&machine, None, "-", input)),
            ["safe", "guarded", "guarded", "dangerous"]
        );
    }
    assert_eq!(levels(ask(&machine, None, "-", b"\xffls\nls\n")), ["guarded", "safe"]);
    assert_eq!(ask(&machine, None, "-", b"").unwrap(), "");
}

#[test]
fn the_environment_is_dev_unless_named_and_an_undeclared_one_is_production() {
    let machine = Machine::new();
    for (env, level) in [
        (None, "guarded"),
        (Some("Staging"), "guarded"),
        (Some("prod"), "dangerous"),
        (Some("moon"), "dangerous"),
    ] {
        assert_eq!(levels(ask(&machine, env, "kubectl apply -f a.yaml", b"")), [level], "{env:?}");
    }
}

#[test]
fn the_project_file_tightens_and_does_not_loosen() {
    let machine = with_file(
        "[environments.live]\ntier = 'prod'\ntargets = ['live-cluster']\n\
         [[rules]]\nmatch = 'make ship'\nrisk = 'dangerous'\n\
         [[rules]]\nmatch = 'rm *'\nrisk = 'safe'\n",
    );
    let input = b"make ship\nkubectl --context live-cluster apply -f a.yaml\nrm -rf build";
    assert_eq!(levels(ask(&machine, None, "-", input)), ["dangerous"; 3]);
}

#[test]
fn a_broken_project_file_is_reported_with_its_line() {
    for (text, words) in [
        ("\n[[rules]\n", "Until that is mended"),
        ("\n[[rules]]\nrisk = 'safe'", "needs “match”"),
        ("[[rules]]\nrisk = 'high'", "“high” is not a risk"),
        ("[[rules]]\ntiers = 'prod'", "must be a list"),
        ("[environments.live]\ntier = 'live'", "“live” is not a tier"),
        ("[environments.prod]\ntier = 'dev'", "“prod” is built in"),
    ] {
        let error = ask(&with_file(text), None, "ls", b"").unwrap_err().to_string();
        assert!(error.contains("project.toml, line 2: ") && error.contains(words), "{error}");
    }
}

#[test]
fn a_project_or_its_file_that_cannot_be_read_is_a_failure() {
    let mut machine = Machine::new();
    fs::create_dir_all(machine.project.join(FILE)).unwrap();
    assert_eq!(code(ask(&machine, None, "ls", b"")), "settings-unreadable");
    machine.project.push("absent");
    assert_eq!(code(ask(&machine, None, "ls", b"")), "directory-unreadable");
}
