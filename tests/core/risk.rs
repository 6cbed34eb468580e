//! Tests `sightline risk`. The commands are rated, never run.

use std::fs;

use sightline_host::cli::risk;
use sightline_model::Result;

use crate::rig::{Machine, code};

const FILE: &str = ".sightline/project.toml";

fn with_file(text: &str) -> Machine {
    let machine = Machine::new();
    machine.write(machine.project.join(FILE), text);
    machine
}

fn risk_report(
    machine: &Machine,
    env: Option<&str>,
    command: &str,
    input: &[u8],
) -> Result<String> {
    risk::report(&machine.config(), &machine.project, env, command, input)
}

fn levels(report: Result<String>) -> Vec<String> {
    report.unwrap().lines().map(|line| line.split_once('\t').unwrap().0.to_owned()).collect()
}

#[test]
fn a_command_of_many_lines_gets_one_level_and_a_reason_in_words() {
    assert_eq!(
        risk_report(&Machine::new(), None, "git status\ngit reset --hard", b"").unwrap(),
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
            levels(risk_report(&machine, None, "-", input)),
            ["safe", "guarded", "guarded", "dangerous"]
        );
    }
    assert_eq!(levels(risk_report(&machine, None, "-", b"\xffls\nls\n")), ["guarded", "safe"]);
    assert_eq!(risk_report(&machine, None, "-", b"").unwrap(), "");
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
        assert_eq!(
            levels(risk_report(&machine, env, "kubectl apply -f a.yaml", b"")),
            [level],
            "{env:?}"
        );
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
    assert_eq!(levels(risk_report(&machine, None, "-", input)), ["dangerous"; 3]);
}

#[test]
fn a_broken_project_file_is_reported_with_its_line() {
    for (text, words) in [
        ("\n[[rules]\n", "unclosed array table"),
        ("\n[[rules]]\nrisk = 'safe'", "needs “match”"),
        ("[[rules]]\nrisk = 'high'", "“high” is not a risk"),
        ("[[rules]]\ntiers = 'prod'", "must be a list"),
        ("[environments.live]\ntier = 'live'", "“live” is not a tier"),
        ("[environments.prod]\ntier = 'dev'", "“prod” is built in"),
    ] {
        let error = risk_report(&with_file(text), None, "ls", b"").unwrap_err().to_string();
        assert!(error.contains("project.toml, line 2: ") && error.contains(words), "{error}");
    }
}

#[test]
fn a_project_or_its_file_that_cannot_be_read_is_a_failure() {
    let mut machine = Machine::new();
    fs::create_dir_all(machine.project.join(FILE)).unwrap();
    assert_eq!(code(risk_report(&machine, None, "ls", b"")), "settings-unreadable");
    machine.project.push("absent");
    assert_eq!(code(risk_report(&machine, None, "ls", b"")), "directory-unreadable");
}

/// These tests need git, which the rig offers only on Unix.
#[cfg(unix)]
mod in_a_repository {
    use super::*;

    /// A project in a folder of a repository, whose top ignores its databases, secrets and builds.
    fn with_ignored_files() -> Machine {
        let ignored = "*.db\n.env\nnotes/\ndist/\nnode_modules/\n";
        let mut machine = Machine::new().with_repository(&[(".gitignore", ignored)]);
        for name in
            "src/a.ts dev.db .env notes/todo.md dist/a.js node_modules/a/index.js".split(' ')
        {
            machine.put(&format!("app/{name}"), "text\n");
        }
        machine.project.push("app");
        fs::File::create(machine.project.join("video.mp4")).unwrap().set_len(20 << 20).unwrap();
        machine
    }

    #[track_caller]
    fn assert_level(machine: &Machine, level: &str, commands: &[&str]) {
        for command in commands {
            assert_eq!(levels(risk_report(machine, None, command, b"")), [level], "{command}");
        }
    }

    #[test]
    fn destroying_what_the_snapshots_lack_is_dangerous_and_the_reason_names_it() {
        let machine = with_ignored_files();
        let destroying = ["rm video.mp4", "rm dev.db", "echo a > dev.db", "mv video.mp4 old.mp4"];
        assert_level(&machine, "dangerous", &destroying);
        let covered =
            ["rm notes/todo.md", "echo a > notes/todo.md", "cp src/a.ts .env", "mv src lib"];
        assert_level(&machine, "guarded", &covered);
        assert_eq!(
            risk_report(&machine, None, "sed -i s/a/b/ *.mp4", b"").unwrap(),
            "dangerous\tIt can overwrite video.mp4, which Undo can’t bring back.\n"
        );
    }

    #[test]
    fn removing_a_build_folder_is_guarded_until_it_holds_something_else_or_is_not_ignored() {
        let machine = with_ignored_files();
        assert_level(&machine, "guarded", &["rm -rf dist", "rm -rf node_modules && npm ci"]);

        machine.put("dist/notes.md", "mine\n");
        machine.put("build/a.js", "text\n");
        assert_level(&machine, "dangerous", &["rm -rf dist", "rm -rf build", "rm -rf out"]);
    }

    #[test]
    fn a_search_is_safe_only_if_it_passes_over_the_secret_file() {
        let machine = with_ignored_files();
        let reaching = ["grep -rn KEY .", "rg -uu KEY", "find . -type f -exec cat {} +"];
        assert_level(&machine, "guarded", &reaching);
        assert_level(
            &machine,
            "safe",
            &["rg KEY", "rg --hidden KEY", "grep -rn KEY src", "git diff"],
        );

        machine.git("add --force .env");
        assert_level(&machine, "guarded", &["git grep KEY", "git diff --cached"]);

        fs::remove_file(machine.project.join(".env")).unwrap();
        assert_level(&machine, "safe", &reaching);
    }

    #[test]
    fn git_is_not_safe_where_it_can_print_a_secret_file_that_has_been_removed() {
        let machine =
            Machine::new().with_repository(&[(".env", "KEY=fake\n"), ("src/a.ts", "a\n")]);
        let of_history = ["git show", "git log -p", "git diff HEAD~1", "git grep KEY HEAD~1"];
        machine.git("rm .env");
        assert_level(&machine, "guarded", &["git diff HEAD", "git diff --cached"]);

        machine.git("commit -m remove");

        assert_level(&machine, "guarded", &of_history);
        let harmless = [
            "git diff",
            "git diff HEAD",
            "git grep KEY",
            "git log",
            "git show --stat",
            "git log -p src",
            "git show HEAD:src/a.ts",
        ];
        assert_level(&machine, "safe", &harmless);
        let clean = Machine::new().with_repository(&[("old.ts", "a\n")]);
        clean.git("rm old.ts");
        clean.git("commit -m remove");
        assert_level(&clean, "safe", &of_history);
    }

    #[test]
    fn a_folder_with_a_builds_name_is_dangerous_to_remove_if_it_holds_someones_own_files() {
        let machine = Machine::new();
        machine.put(".gitignore", "*\n");
        let own =
            ["out/results.json", "venv/main.py", "bin/deploy.js", ".gradle/gradle.properties"];
        let made = ["dist/app.js", "dist/logo.png", ".venv/pyvenv.cfg", ".venv/lib/a.py"];
        for name in own.iter().chain(&made) {
            machine.put(name, "text\n");
        }

        assert_level(
            &machine,
            "dangerous",
            &["rm -rf out", "rm venv/main.py", "rm bin/deploy.js", "rm -rf .gradle"],
        );
        assert_level(&machine, "guarded", &["rm -rf dist", "rm -rf .venv"]);
    }
}
