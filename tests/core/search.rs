//! Tests search by path and by contents.

use serde_json::json;
use sightline_files::FoundPaths;
use sightline_model::EntryKind;
use sightline_protocol::Event;

use crate::rig::{Chat, Machine, code};

impl Chat {
    async fn find(&self, query: &str) -> FoundPaths {
        self.core.index_paths(self.project).await.unwrap();
        self.core.find_paths(self.project, query.into()).await.unwrap()
    }

    async fn names(&self, query: &str) -> Vec<String> {
        self.find(query).await.paths.iter().map(|found| found.path.to_display_string()).collect()
    }

    /// Each line as `path:line:before[found]after`, sorted, and whether the search was cut short.
    async fn grep(&self, query: &str, regex: bool) -> (Vec<String>, bool) {
        self.core.search_contents(self.project, 1, query.into(), regex).await.unwrap();
        let mut events = std::mem::take(&mut *self.desktop.events.lock().unwrap());
        let Some(Event::Searched { truncated, .. }) = events.pop() else { panic!("no end") };
        let mut lines = Vec::new();
        for event in events {
            let Event::Matches { files, .. } = event else { continue };
            for file in files {
                let path = file.path.to_display_string();
                lines.extend(file.lines.iter().map(|hit| {
                    format!("{path}:{}:{}[{}]{}", hit.line, hit.before, hit.found, hit.after)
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
    chat.machine.create_entries(&[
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
async fn a_path_is_found_as_it_was_pasted() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&[
        "src/index.ts",
        "a/src/index.ts",
        "src/index.tsx",
        "my docs/a b.md",
        ".git/",
    ]);
    chat.machine.write(chat.machine.project.join(".gitignore"), "dist/");
    chat.machine.create_entries(&["dist/out.js"]);
    let absolute = |path: &str| chat.machine.project.join(path).display().to_string();
    let address = format!("file:///{}", absolute("my docs/a b.md").trim_start_matches('/'));

    for (query, first) in [
        ("./src/index.ts".to_owned(), "src/index.ts"),
        ("./src/ind".to_owned(), "src/index.ts"),
        ("../../src/index.ts".to_owned(), "src/index.ts"),
        ("/src/index.ts".to_owned(), "src/index.ts"),
        ("src\\index.ts".to_owned(), "src/index.ts"),
        ("`src/index.ts`".to_owned(), "src/index.ts"),
        ("~/shop/src/index.ts".to_owned(), "src/index.ts"),
        ("./src/".to_owned(), "src"),
        (absolute("a/src/index.ts"), "a/src/index.ts"),
        (absolute("src/index.ts:12:5"), "src/index.ts"),
        (absolute("my do"), "my docs"),
        (absolute("dist/out.js"), "dist/out.js"),
        (format!(" \"{}\" ", absolute("my docs/a b.md")), "my docs/a b.md"),
        (address.replace(' ', "%20"), "my docs/a b.md"),
    ] {
        assert_eq!(chat.names(&query).await.first().map(String::as_str), Some(first), "{query}");
    }
    let outside = chat.machine.write("other/src/index.ts", "");
    assert!(chat.names(&outside.display().to_string()).await.is_empty());
}

#[tokio::test]
async fn a_line_after_a_name_comes_with_the_result() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&["src/cart.ts"]);

    for (query, line) in [
        ("cart.ts:12", json!(12)),
        ("cart:12:5:", json!(12)),
        ("./src/cart.ts:12-14", json!(12)),
        ("cart.ts#L12", json!(12)),
        ("cart.ts(12,5)", json!(12)),
        ("cart.ts:", json!(null)),
        ("cart.ts:0", json!(null)),
    ] {
        let found = &json!(chat.find(query).await)["paths"][0];
        assert_eq!((&found["path"], &found["line"]), (&json!("src/cart.ts"), &line), "{query}");
    }
    #[cfg(unix)]
    {
        chat.machine.create_entries(&["log 10:30", "log 10"]);
        assert_eq!(chat.names("log 10:30").await, ["log 10:30"]);
    }
}

#[tokio::test]
async fn a_word_with_a_wildcard_is_a_pattern() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&[
        "A.MD",
        "docs/b.md",
        "docs/old/c.md",
        "b.mdx",
        "app/[id]/page.tsx",
        "m/d.ts",
    ]);

    for (query, expected) in [
        ("*.md", &["A.MD", "docs/b.md", "docs/old/c.md"][..]),
        ("./*.md", &["A.MD"]),
        ("docs/*.md", &["docs/b.md"]),
        ("old/*.md", &["docs/old/c.md"]),
        ("docs/**/*.md", &["docs/b.md", "docs/old/c.md"]),
        ("*.md old", &["docs/old/c.md"]),
        ("b.md?", &["b.mdx"]),
        ("*.{ts,tsx}", &["m/d.ts", "app/[id]/page.tsx"]),
        ("[id]/*", &["app/[id]/page.tsx"]),
        ("*.{ts", &[]),
    ] {
        assert_eq!(chat.names(query).await, expected, "{query}");
    }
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

    let paths = chat.find("file").await;
    let (lines, truncated) = chat.grep("line", false).await;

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

#[tokio::test]
async fn files_are_searched_again_as_they_are_now() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.put("moved", "\nneedle");
    chat.machine.put("emptied", "");
    #[cfg(unix)]
    chat.machine.link("linked", chat.machine.write("outside/a", "needle").parent().unwrap());
    let paths = ["moved", "emptied", "gone", "linked/a"].map(crate::rig::path).into();

    let found = chat.core.search_files(chat.project, "needle".into(), false, paths).await.unwrap();

    let lines: Vec<_> =
        found.iter().map(|file| (file.path.to_display_string(), file.lines[0].line)).collect();
    assert_eq!(lines, [("moved".to_owned(), 2)]);
}
