//! Git's marks, from a real repository.

use std::fs;

use sightline_core::files::{GitMark, OsPath};

use crate::rig::{Chat, Machine};

async fn repository(files: &[&str]) -> Chat {
    let files: Vec<_> = files.iter().map(|name| (*name, "one")).collect();
    Chat::on(Machine::new().with_repository(&files)).await
}

async fn marks(chat: &Chat) -> Vec<(String, GitMark)> {
    let project = chat.core.workspace().await.unwrap().project.unwrap().id;
    let marks = chat.core.git_status(project).await.unwrap().unwrap().marks;
    let mut marks: Vec<_> = marks.into_iter().map(|(path, mark)| (path.readable(), mark)).collect();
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

    // A project below the top of its repository.
    chat.core.open_project(OsPath(chat.machine.project.join("src"))).await.unwrap();
    assert_eq!(marks(&chat).await, [("设计 \"a\"".to_owned(), Modified)]);
}

#[tokio::test]
async fn a_repositorys_own_configuration_runs_nothing_and_its_index_is_not_written() {
    let chat = repository(&["a", "b"]).await;
    let (ran, project) = (chat.machine.root.join("ran"), &chat.machine.project);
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
    chat.machine.plant(&[".git/"]);

    assert_eq!(chat.core.git_status(chat.project).await.unwrap(), None);
}
