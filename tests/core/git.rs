//! Tests the tree's git status marks against a real repository.

use std::fs;

use sightline_git::GitMark;
use sightline_model::OsPath;
use sightline_protocol::Scope;

use crate::rig::{Chat, Machine, code};

async fn repository(files: &[&str]) -> Chat {
    let files: Vec<_> = files.iter().map(|name| (*name, "one")).collect();
    Chat::on(Machine::new().with_repository(&files)).await
}

async fn marks(chat: &Chat) -> Vec<(String, GitMark)> {
    let project = chat.core.workspace().await.unwrap().project.unwrap().id;
    let marks = chat.core.git_status(project).await.unwrap().unwrap().marks;
    let mut marks: Vec<_> =
        marks.into_iter().map(|(path, mark)| (path.to_display_string(), mark)).collect();
    marks.sort_by(|a, b| a.0.cmp(&b.0));
    marks
}

#[tokio::test]
async fn each_kind_of_change_has_its_mark() {
    let chat = repository(&["clean", "deleted", "fought", "src/设计 \"a\""]).await;
    let write = |name: &str, text| chat.machine.write(chat.machine.project.join(name), text);
    for (branch, text) in [("checkout -b other", "theirs"), ("checkout trunk", "ours")] {
        chat.machine.git(branch);
        write("fought", text);
        chat.machine.git("commit -am change");
    }
    chat.machine.git("merge other");
    for (name, text) in [
        ("src/设计 \"a\"", "two"),
        ("added", ""),
        ("new/a", ""),
        ("build/deep/a", ""),
        (".git/info/exclude", "build"),
    ] {
        write(name, text);
    }
    chat.machine.git("add added");
    fs::remove_file(chat.machine.project.join("deleted")).unwrap();

    use GitMark::*;
    let expected = [
        ("added", Added),
        ("build", Ignored),
        ("deleted", Deleted),
        ("fought", Conflicted),
        ("new", Untracked),
        ("src/设计 \"a\"", Modified),
    ];
    assert_eq!(marks(&chat).await, expected.map(|(path, mark)| (path.to_owned(), mark)));
    assert_eq!(chat.core.git_status(chat.project).await.unwrap().unwrap().branch.unwrap(), "trunk");

    // This project lies below the top of its repository.
    chat.core.open_project(OsPath(chat.machine.project.join("src"))).await.unwrap();
    assert_eq!(marks(&chat).await, [("设计 \"a\"".to_owned(), Modified)]);
}

#[tokio::test]
async fn a_repositorys_own_configuration_runs_nothing_and_its_index_is_not_written() {
    let chat = repository(&["a", "b"]).await;
    let ran = chat.machine.root.join("ran");
    let project = &chat.machine.project;
    let hook = chat.machine.program("hook", &format!(": > '{}'", ran.display()));
    for key in ["core.fsmonitor", "filter.one.clean", "filter.two.process"] {
        chat.machine.git(&format!("config {key} {}", hook.display()));
    }
    for (name, text) in
        [(".gitattributes", "a filter=one\nb filter=two"), ("a", "two"), ("b", "two")]
    {
        chat.machine.write(project.join(name), text);
    }
    let index = fs::read(project.join(".git/index")).unwrap();

    assert_eq!(marks(&chat).await.len(), 3);

    assert!(!ran.exists());
    assert_eq!(fs::read(project.join(".git/index")).unwrap(), index);
    chat.machine.git("status");
    assert!(ran.exists(), "a plain git status runs it");
}

#[tokio::test]
async fn without_git_there_are_no_marks_and_no_error() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&[".git/"]);

    assert_eq!(chat.core.git_status(chat.project).await.unwrap(), None);
}

/// Makes a program that only records its run, and returns its path and a check of whether it has
/// run.
fn spy_program(chat: &Chat) -> (String, impl Fn() -> bool + use<>) {
    let ran = chat.machine.root.join("ran");
    let program = chat.machine.program("trap", &format!(": > '{}'; exit 1", ran.display()));
    (program.display().to_string(), move || ran.exists())
}

/// Makes git ignore an environment variable, as an older release of it would.
fn make_git_ignore_variable(chat: &Chat, variable: &str) {
    let real = which::which("git").unwrap();
    chat.machine.program("bin/git", &format!("unset {variable}; exec '{}' \"$@\"", real.display()));
}

#[tokio::test]
async fn a_git_that_cannot_switch_programs_off_is_not_asked() {
    let chat = repository(&["a"]).await;
    let (program, ran) = spy_program(&chat);
    chat.machine.git(&format!("config core.fsmonitor {program}"));
    make_git_ignore_variable(&chat, "GIT_CONFIG_COUNT");

    assert_eq!(chat.core.git_status(chat.project).await.unwrap(), None);
    assert_eq!(code(chat.core.repository(chat.project).await), "git-too-old");

    assert!(!ran());
}

#[tokio::test]
async fn a_missing_object_is_not_fetched_by_the_repositorys_own_transport() {
    let chat = repository(&["a"]).await;
    let (program, ran) = spy_program(&chat);
    let tree = chat.machine.git("rev-parse HEAD^{tree}");
    let objects = chat.machine.project.join(".git/objects");
    fs::remove_file(objects.join(&tree[..2]).join(&tree[2..])).unwrap();
    let url = format!("remote.origin.url ext::{program}");
    for setting in [&url, "remote.origin.promisor true", "protocol.ext.allow always"] {
        chat.machine.git(&format!("config {setting}"));
    }
    make_git_ignore_variable(&chat, "GIT_NO_LAZY_FETCH");

    chat.core.git_status(chat.project).await.unwrap();

    assert!(!ran());
    chat.machine.git("status");
    assert!(ran(), "a plain git status runs it");
}

#[tokio::test]
async fn the_users_own_filter_is_not_handed_the_repositorys_programs() {
    let chat = repository(&["a"]).await;
    let (program, ran) = spy_program(&chat);
    // This stand-in runs the extensions that the configuration names, as git-lfs does.
    let lfs = chat.machine.program("lfs", "$(git config lfs.extension.own.clean); echo pointer");
    chat.machine.git(&format!("config --global filter.lfs.clean {}", lfs.display()));
    chat.machine.git(&format!("config lfs.extension.own.clean {program}"));
    chat.machine.put(".gitattributes", "a filter=lfs");
    chat.machine.put("a", "two");

    assert_eq!(marks(&chat).await.len(), 2);

    assert!(!ran());
    chat.machine.git("status");
    assert!(ran(), "a plain git status runs it");
}

#[tokio::test]
async fn neither_an_included_file_nor_a_submodule_runs_anything() {
    let chat = repository(&["a"]).await;
    let (program, ran) = spy_program(&chat);
    let inner = chat.machine.project.join("inner");
    chat.machine.put("inner/b", "one");
    for args in ["init", "add .", "commit -m first", &format!("config filter.in.clean {program}")] {
        chat.machine.git_in(&inner, args);
    }
    for args in ["add inner", "commit -m inner", "config include.path ../more"] {
        chat.machine.git(args);
    }
    chat.machine.put("more", format!("[filter \"o=ut\"]\nclean = {program}\n"));
    for (name, text) in [
        (".gitattributes", "a filter=o=ut"),
        ("inner/.gitattributes", "b filter=in"),
        ("a", "two"),
        ("inner/b", "two"),
    ] {
        chat.machine.put(name, text);
    }

    assert_eq!(marks(&chat).await.len(), 3);
    chat.core
        .changed_files(Scope::Uncommitted { project: chat.project, thread: None })
        .await
        .unwrap();

    assert!(!ran());
    chat.machine.git("status inner");
    assert!(ran(), "a plain git status runs it");
}
