//! Search by path and by contents.

use sightline_core::desktop::Event;
use sightline_core::files::{EntryKind, FoundPaths};

use crate::rig::{Chat, Machine, code};

impl Chat {
    async fn find(&self, query: &str) -> FoundPaths {
        self.core.index_paths(self.project).await.unwrap();
        self.core.find_paths(self.project, query.into()).await.unwrap()
    }

    async fn names(&self, query: &str) -> Vec<String> {
        self.find(query).await.paths.iter().map(|found| found.path.readable()).collect()
    }

    /// Each line as `path:line:before[found]after`, sorted, and whether the search was cut short.
    async fn grep(&self, query: &str, regex: bool) -> (Vec<String>, bool) {
        self.core.search_contents(self.project, 1, query.into(), regex).await.unwrap();
        let mut events = std::mem::take(&mut *self.screen.events.lock().unwrap());
        let Some(Event::Searched { truncated, .. }) = events.pop() else { panic!("no end") };
        let mut lines = Vec::new();
        for event in events {
            let Event::Matches { files, .. } = event else { continue };
            for file in files {
                let path = file.path.readable();
                lines.extend(file.lines.iter().map(|it| {
                    format!("{path}:{}:{}[{}]{}", it.line, it.before, it.found, it.after)
                }));
            }
        }
        lines.sort();
        (lines, truncated)
    }
}

#[tokio::test]
async fn a_few_letters_find_a_path_and_its_name_counts_most() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.plant(&[
        "src/cart.ts",
        "src/cart.test.ts",
        "c/a/r/t.ts",
        "docs/设计 Résumé.md",
        "a$b^.txt",
    ]);

    assert_eq!(chat.names("CART").await, ["src/cart.ts", "src/cart.test.ts", "c/a/r/t.ts"]);
    assert_eq!(chat.names("test src").await, ["src/cart.test.ts"]);
    assert_eq!(chat.names("$b^").await, ["a$b^.txt"]);
    assert_eq!(chat.find("设 resume").await.paths[0].marked, [5, 8, 9, 10, 11, 12, 13]);
    assert_eq!(chat.find("docs").await.paths[0].kind, EntryKind::Folder);
    assert!(chat.names("zebra").await.is_empty());
}

#[tokio::test]
async fn both_searches_see_hidden_files_but_not_ignored_ones() {
    let chat = Chat::on(Machine::new()).await;
    for name in [".github/needle", ".git/needle", "build/needle"] {
        chat.machine.write(chat.machine.project.join(name), "needle");
    }
    chat.machine.write(chat.machine.project.join(".gitignore"), "build/\r\n");

    assert_eq!(chat.names("needle").await, [".github/needle"]);
    assert_eq!(chat.grep("needle", false).await.0, [".github/needle:1:[needle]"]);
}

#[cfg(unix)]
#[tokio::test]
async fn no_search_follows_a_link_or_reads_what_is_not_a_file() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.link("needle-loop", ".");
    chat.machine.link("outside", chat.machine.write("secret", "needle"));
    assert!(
        std::process::Command::new("mkfifo")
            .arg(chat.machine.project.join("pipe"))
            .status()
            .unwrap()
            .success()
    );

    assert_eq!(chat.names("needle").await, ["needle-loop"]);
    assert!(chat.grep("needle", false).await.0.is_empty());
}

#[tokio::test]
async fn contents_match_however_the_file_was_saved() {
    let chat = Chat::on(Machine::new()).await;
    let long = format!("{}a.b{}", "语".repeat(9), "x".repeat(500));
    for (name, bytes) in [
        ("crlf", &b"axb\r\n    A.B end\r\n"[..]),
        ("marked", b"\xEF\xBB\xBFa.b"),
        ("utf16", b"\xFF\xFEa\0.\0b\0"),
        ("binary", b"\0a.b"),
        ("long", long.as_bytes()),
    ] {
        chat.machine.write(chat.machine.project.join(name), bytes);
    }

    let cut = format!("long:1:…{}[a.b]{}", "语".repeat(4), "x".repeat(160));
    assert_eq!(
        chat.grep("a.b", false).await.0,
        ["crlf:2:[A.B] end", &cut, "marked:1:[a.b]", "utf16:1:[a.b]"]
    );
    assert_eq!(chat.grep("A.B", false).await.0, ["crlf:2:[A.B] end"]);
    assert_eq!(chat.grep("^ax.$", true).await.0, ["crlf:1:[axb]"]);
    let invalid = chat.core.search_contents(chat.project, 1, "(".into(), true).await;
    assert_eq!(invalid.unwrap_err().to_string(), "That can’t be searched for: unclosed group");
}

#[tokio::test]
async fn both_searches_say_when_there_is_more() {
    let chat = Chat::on(Machine::new()).await;
    for number in 0..101 {
        chat.machine.write(chat.machine.project.join(format!("file{number}")), "line\n".repeat(50));
    }

    let (paths, (lines, truncated)) = (chat.find("file").await, chat.grep("line", false).await);

    assert_eq!((paths.paths.len(), paths.truncated), (100, true));
    assert_eq!((lines.len(), truncated), (5000, true));
}

#[tokio::test]
async fn a_cancelled_search_reads_no_further() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.write(chat.machine.project.join("a"), "needle");
    // A locked database holds both searches up until they have been cancelled.
    let database = rusqlite::Connection::open(chat.machine.config().data.database()).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let cancel = async {
        chat.core.cancel_search().await.unwrap();
        database.execute_batch("COMMIT").unwrap();
    };
    let held_up = chat.core.set_expanded(chat.project, crate::rig::path("a"), true);

    let (_, (lines, _), indexed, ()) = tokio::join!(biased; held_up, chat.grep("needle", false), chat.core.index_paths(chat.project), cancel);

    assert_eq!((lines.len(), code(indexed).as_str()), (0, "cancelled"));
    assert_eq!(chat.grep("needle", false).await.0.len(), 1);
}
