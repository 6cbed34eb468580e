//! Tests the viewer: reading, saving, and its tabs.

use std::fs;

use serde_json::Value;
use sightline_diff::Layout;
use sightline_files::{Content, DiskFile, Edits};
use sightline_model::Result;

use crate::rig::turn::reported;
use crate::rig::{Chat, Machine, code, path};

async fn with_file(name: &str, bytes: impl AsRef<[u8]>) -> Chat {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.write(chat.machine.project.join(name), bytes);
    chat
}

impl Chat {
    async fn read(&self, name: &str) -> DiskFile {
        self.core.read_file(self.project, path(name), None).await.unwrap().unwrap()
    }

    async fn save(&self, name: &str, text: &str) -> Result<DiskFile> {
        let base = self.read(name).await.version;
        self.core
            .save_file(
                self.project,
                path(name),
                Edits { text: text.into(), base: base.clone() },
                base,
            )
            .await
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.machine.project.join(name)).unwrap()
    }
}

fn editable(text: &str) -> Content {
    Content::Text { text: text.into(), read_only: None }
}

#[tokio::test]
async fn a_save_keeps_the_encoding_the_mark_and_the_line_ends() {
    for (before, shown, edited, after) in [
        (&b"a\r\nb\r\nc\r\n"[..], "a\nb\nc\n", "a\nB\nc\nd\n", &b"a\r\nB\r\nc\r\nd\r\n"[..]),
        (b"a\nb\r\nc\rd", "a\nb\nc\rd", "A\nb\nc\rd", b"A\nb\r\nc\rd"),
        (b"\xEF\xBB\xBFa", "a", "é", b"\xEF\xBB\xBF\xC3\xA9"),
        (b"\xFF\xFEh\0i\0", "hi", "ho", b"\xFF\xFEh\0o\0"),
        (b"", "", "a\n", b"a\n"),
    ] {
        let chat = with_file("a.txt", before).await;
        assert_eq!(chat.read("a.txt").await.content, editable(shown));

        let saved = chat.save("a.txt", edited).await.unwrap();

        assert_eq!(chat.bytes("a.txt"), after);
        assert_eq!(saved, chat.read("a.txt").await);
        assert_eq!(Machine::tree(&chat.machine.project), ["a.txt"]);
    }
}

#[tokio::test]
async fn a_file_in_another_encoding_is_read_only_with_the_cause() {
    let gbk = b"\xD6\xD0\xCE\xC4\n";
    let chat = with_file("a.txt", gbk).await;

    let Content::Text { read_only, .. } = chat.read("a.txt").await.content else { panic!() };

    assert!(read_only.unwrap().to_string().starts_with("a.txt is not valid UTF-8"));
    assert_eq!(code(chat.save("a.txt", "x").await), "file-not-text");
    assert_eq!(chat.bytes("a.txt"), gbk);
}

#[tokio::test]
async fn binary_and_large_files_get_a_note_and_media_their_bytes() {
    let chat = with_file("a.bin", b"\x7FELF\0").await;
    chat.machine.write(chat.machine.project.join("A.PNG"), b"\x89PNG");
    for name in ["big.txt", "big.pdf"] {
        fs::File::create(chat.machine.project.join(name)).unwrap().set_len(33 << 20).unwrap();
    }

    for (name, note) in [
        ("a.bin", "is a binary file"),
        ("big.txt", "than the 8 MiB"),
        ("big.pdf", "than the 32 MiB"),
    ] {
        let Content::Unshown { reason } = chat.read(name).await.content else { panic!("{name}") };
        assert!(reason.to_string().contains(note), "{reason}");
    }
    assert_eq!(
        chat.read("A.PNG").await.content,
        Content::Media { mime: "image/png", base64: "iVBORw==".into() }
    );
    assert_eq!(code(chat.save("a.bin", "x").await), "file-binary");
    assert_eq!(code(chat.core.read_file(chat.project, path(""), None).await), "file-failed");
}

#[tokio::test]
async fn a_change_on_disk_is_seen_and_never_saved_over_and_the_edits_are_kept() {
    let chat = with_file("a.txt", "one").await;
    let base = chat.read("a.txt").await.version;
    let edits = Edits { text: "mine".into(), base: base.clone() };
    assert_eq!(
        chat.core.read_file(chat.project, path("a.txt"), Some(base.clone())).await.unwrap(),
        None
    );

    chat.machine.write(chat.machine.project.join("a.txt"), "two");

    assert_eq!(
        code(chat.core.save_file(chat.project, path("a.txt"), edits.clone(), base.clone()).await),
        "file-changed"
    );
    assert_eq!(
        chat.core
            .read_file(chat.project, path("a.txt"), Some(base))
            .await
            .unwrap()
            .unwrap()
            .content,
        editable("two")
    );
    let chat = chat.restart().await;
    assert_eq!(
        chat.core.unsaved_edits(chat.project, path("a.txt")).await.unwrap(),
        Some(edits.clone())
    );

    fs::remove_file(chat.machine.project.join("a.txt")).unwrap();
    assert_eq!(chat.read("a.txt").await.content, Content::Missing);
    assert_eq!(
        code(chat.core.save_file(chat.project, path("a.txt"), edits.clone(), edits.base).await),
        "file-changed"
    );
    chat.save("a.txt", "mine").await.unwrap();
    assert_eq!(chat.bytes("a.txt"), b"mine");
    assert_eq!(chat.core.unsaved_edits(chat.project, path("a.txt")).await.unwrap(), None);
}

#[cfg(unix)]
#[tokio::test]
async fn a_save_is_one_step_and_keeps_the_mode_and_both_kinds_of_link() {
    use std::io::Read;
    use std::os::unix::fs::PermissionsExt;
    let chat = with_file("real", "before").await;
    let at = |name| chat.machine.project.join(name);
    fs::set_permissions(at("real"), fs::Permissions::from_mode(0o751)).unwrap();
    chat.machine.link("link", "real");
    let mut reader = fs::File::open(at("real")).unwrap();

    chat.save("link", "after").await.unwrap();

    let mut seen = String::new();
    reader.read_to_string(&mut seen).unwrap();
    assert_eq!((seen.as_str(), chat.bytes("real")), ("before", b"after".into()));
    assert!(at("link").is_symlink());
    assert_eq!(at("real").metadata().unwrap().permissions().mode() & 0o777, 0o751);

    fs::hard_link(at("real"), at("twin")).unwrap();
    chat.save("real", "new").await.unwrap();
    assert_eq!(chat.bytes("twin"), b"new");

    fs::set_permissions(at("real"), fs::Permissions::from_mode(0o444)).unwrap();
    assert_eq!(code(chat.save("real", "x").await), "file-read-only");
}

#[tokio::test]
async fn a_preview_tab_is_replaced_unless_it_is_kept_or_edited() {
    let chat = Chat::on(Machine::new()).await;
    let open = |name, keep| chat.core.open_file(chat.project, path(name), keep);
    for (name, keep) in [("kept", true), ("gone", false), ("edited", false)] {
        open(name, keep).await.unwrap();
    }
    chat.core
        .set_unsaved_edits(
            chat.project,
            path("edited"),
            Some(Edits { text: String::new(), base: String::new() }),
        )
        .await
        .unwrap();
    open("last", false).await.unwrap();
    open("kept", false).await.unwrap();

    let chat = chat.restart().await;

    let state = chat.core.file_tabs(chat.project).await.unwrap();
    let tabs: Vec<_> =
        state.tabs.iter().map(|tab| (tab.path.name(), tab.passing, tab.edited)).collect();
    assert_eq!(tabs, [("kept", false, false), ("edited", false, true), ("last", true, false)]);
    assert_eq!(state.selected, Some(path("kept")));
    assert_eq!(
        chat.core.close_file(chat.project, path("kept")).await.unwrap().selected,
        Some(path("last"))
    );
}

#[tokio::test]
async fn a_deleted_file_is_made_again_in_its_form_and_with_its_folders() {
    let name = format!("gen/deep/{}", "n".repeat(if cfg!(windows) { 1 } else { 250 }));
    let chat = with_file(&name, b"\xFF\xFEa\0\r\0\n\0").await;
    #[cfg(unix)]
    fs::set_permissions(
        chat.machine.project.join(&name),
        std::os::unix::fs::PermissionsExt::from_mode(0o700),
    )
    .unwrap();
    let before = chat.read(&name).await;
    fs::remove_dir_all(chat.machine.project.join("gen")).unwrap();

    let edits = Edits { text: "a\n".into(), base: before.version.clone() };
    chat.core.save_file(chat.project, path(&name), edits, String::new()).await.unwrap();

    assert_eq!(chat.bytes(&name), b"\xFF\xFEa\0\r\0\n\0");
    assert_eq!(chat.read(&name).await, before);
}

impl Chat {
    /// Types in the editor without saving.
    async fn type_unsaved(&self, name: &str, text: &str) {
        let edits = Edits { text: text.into(), base: self.read(name).await.version };
        self.core.set_unsaved_edits(self.project, path(name), Some(edits)).await.unwrap();
    }

    async fn unsaved(&self, name: &str) -> Edits {
        self.core.unsaved_edits(self.project, path(name)).await.unwrap().unwrap()
    }

    /// Saves the unsaved edits as the editor does when it sees no conflict.
    async fn save_unsaved(&self, name: &str) -> Result<DiskFile> {
        let edits = self.unsaved(name).await;
        self.core.save_file(self.project, path(name), edits.clone(), edits.base).await
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_new_mode_is_no_conflict_and_a_save_keeps_it() {
    use std::os::unix::fs::PermissionsExt;
    let chat = with_file("run.sh", "one").await;
    let file = chat.machine.project.join("run.sh");
    chat.type_unsaved("run.sh", "mine").await;
    let edits = chat.unsaved("run.sh").await;

    fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();

    assert_eq!(chat.unsaved("run.sh").await.base, chat.read("run.sh").await.version);
    chat.core.save_file(chat.project, path("run.sh"), edits.clone(), edits.base).await.unwrap();
    assert_eq!(chat.bytes("run.sh"), b"mine");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o755);
}

#[tokio::test]
async fn unsaved_edits_follow_an_undo_a_redo_and_a_revert() {
    let chat = Chat::with_files(&[]).await;
    chat.machine.put("a.txt", "a\r\nb\r\nc\r\n");
    let running = chat.start_turn(&chat.id, &[reported("a.txt", "agent\r\nb\r\nc\r\n")]).await;
    let turn = chat.end_turn(running).await;
    chat.type_unsaved("a.txt", "agent\nb\nmine\n").await;

    let undo = chat.undo(&[turn]).await;
    assert_eq!(chat.unsaved("a.txt").await.text, "a\nb\nmine\n");
    chat.undo(&[undo]).await;
    assert_eq!(chat.unsaved("a.txt").await.text, "agent\nb\nmine\n");
    let layout = Layout { side_by_side: false, whole: false };
    let diff = chat.core.open_diff(chat.scope(turn), path("a.txt"), layout).await;
    chat.core.revert(chat.scope(turn), diff.unwrap().id, Some(0)).await.unwrap();

    assert_eq!(chat.bytes("a.txt"), b"a\r\nb\r\nc\r\n");
    chat.save_unsaved("a.txt").await.unwrap();
    assert_eq!(chat.bytes("a.txt"), b"a\r\nb\r\nmine\r\n");
}

#[tokio::test]
async fn edits_that_cannot_follow_an_undo_stay_whole_and_are_marked_until_the_redo() {
    let chat = Chat::with_files(&[("a.txt", "a\n"), ("other.txt", "o\n")]).await;
    let steps = [reported("a.txt", "agent\n"), reported("new.txt", "agent\n")];
    let running = chat.start_turn(&chat.id, &steps).await;
    let turn = chat.end_turn(running).await;
    for name in ["a.txt", "new.txt", "other.txt"] {
        chat.type_unsaved(name, "my agent\n").await;
    }
    let is_marked = |edits: Edits| {
        assert_eq!(edits.text, "my agent\n");
        serde_json::from_str::<Value>(&edits.base).unwrap()["undone"] == true
    };

    let undo = chat.undo(&[turn]).await;

    assert!(!is_marked(chat.unsaved("other.txt").await));
    for name in ["a.txt", "new.txt"] {
        assert!(is_marked(chat.unsaved(name).await), "{name}");
        assert_eq!(code(chat.save_unsaved(name).await), "file-changed");
    }
    chat.undo(&[undo]).await;
    for name in ["a.txt", "new.txt"] {
        assert!(!is_marked(chat.unsaved(name).await), "{name}");
        chat.save_unsaved(name).await.unwrap();
    }
}
