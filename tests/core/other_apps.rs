//! Tests opening a file in the user's editor, the file manager and the default app.

use crate::rig::{Chat, FileAction, Machine, code, path};

#[cfg(unix)]
#[tokio::test]
async fn the_editor_gets_the_file_and_the_line_as_plain_arguments() {
    const NAME: &str = "-a $(b) {line}.ts";
    for (installed, visual, settings, expected) in [
        (&["kate", "code"][..], "vim", "", "code|--goto|FILE:12|"),
        (&["code", "zed"], "zed --wait", "", "zed|FILE:12|"),
        (&["code", "mine"], "code", "editor = ['mine', '+{line}']", "mine|+12|FILE|"),
    ] {
        let mut machine = Machine::new();
        machine.environment.push(("VISUAL", visual.into()));
        machine.settings(settings);
        machine.create_entries(&[NAME]);
        for name in installed {
            machine.program(
                &format!("bin/{name}"),
                "printf '%s|' \"${0##*/}\" \"$@\" > \"$HOME/opened\"",
            );
        }
        let chat = Chat::on(machine).await;

        chat.core.open_in_editor(chat.project, path(NAME), Some(12)).await.unwrap();

        let expected = expected.replace("FILE", chat.machine.project.join(NAME).to_str().unwrap());
        let opened = async || {
            std::fs::read_to_string(chat.machine.root.join("home/opened"))
                .ok()
                .filter(|it| *it == expected)
        };
        crate::rig::until(&expected, opened).await;
    }
}

#[tokio::test]
async fn without_an_editor_the_message_says_how_to_name_one() {
    let chat = Chat::on(Machine::new()).await;
    let open = || chat.core.open_in_editor(chat.project, path(""), None);

    assert!(
        open()
            .await
            .unwrap_err()
            .to_string()
            .ends_with(r#"editor = ["code", "--goto", "{path}:{line}"]"#)
    );
    chat.machine.settings("editor = ['mine']");
    assert_eq!(code(open().await), "editor-not-found");
}

#[tokio::test]
async fn the_system_is_asked_to_show_a_file_but_never_to_run_one() {
    let chat = Chat::on(Machine::new()).await;
    chat.machine.create_entries(&["a.zip", "setup.EXE"]);

    chat.core.open_in_default_app(chat.project, path("a.zip")).await.unwrap();
    chat.core.reveal(chat.project, path("setup.EXE")).await.unwrap();

    assert_eq!(
        code(chat.core.open_in_default_app(chat.project, path("setup.EXE")).await),
        "file-is-program"
    );
    #[cfg(unix)]
    {
        chat.machine.program("home/shop/tool", "");
        assert_eq!(
            code(chat.core.open_in_default_app(chat.project, path("tool")).await),
            "file-is-program"
        );
    }
    let at = |name| chat.machine.project.join(name);
    assert_eq!(
        *chat.desktop.files.lock().unwrap(),
        [(FileAction::Open, at("a.zip")), (FileAction::Reveal, at("setup.EXE"))]
    );
}
