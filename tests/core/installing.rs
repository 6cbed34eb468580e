//! Tests installing, updating and rolling back, with stand-ins for npm, Node.js and its download
//! site.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::rig::{Chat, Machine, until};

/// Installs stand-ins for two tools. `node` runs shell scripts. `npm` makes a package whose command
/// is the scripted agent, and obeys the files `latest`, `fail` and `hang`.
fn install_fake_tools(machine: &Machine, folder: &str, node: &str) {
    let root = machine.root.display();
    let agent = Machine::agent();
    // Where there is a sandbox the copy runs in it, and needs only the scripted agent's own files.
    let journal = json!(machine.write("journal", ""));
    let visible = json!([agent, machine.root.join("script.json")]);
    machine.settings(format!("[sandbox]\nwritable = [{journal}]\nvisible = {visible}\n"));
    machine.program(
        &format!("{folder}/node"),
        &format!("[ $1 = --version ] && echo {node} && exit\nexport NODE=$0\nexec /bin/sh \"$@\""),
    );
    machine.program(&format!("{folder}/npm"), &format!(r#"PATH=/usr/bin:/bin
[ $1 = view ] && exec cat '{root}/latest'
mkdir -p "$4/node_modules/${{2%@*}}" && cd "$4/node_modules/${{2%@*}}"
echo 'npm http fetch GET 200 /a.tgz' >&2
[ -e '{root}/fail' ] && echo 'npm error code E404' >&2 && exit 1
[ -e '{root}/hang' ] && echo $$ > '{root}/hang' && exec sleep 300
echo '{{ "bin": {{ "claude-agent-acp": "./index.js" }} }}' > package.json
printf '#!/usr/bin/env node\nCOPY=%s exec %s %s %s' ${{2##*@}} "'{agent}'" "'{root}/script.json'" "'{root}/journal'" > index.js"#));
}

async fn with_node(node: &str) -> Chat {
    let machine = Machine::new();
    machine.script(json!({ "turns": [{ "steps": [{ "say": "ok" }] }] }));
    install_fake_tools(&machine, "bin", node);
    Chat::on(machine).await
}

async fn install(chat: &Chat) -> bool {
    chat.core.install_agent("claude".into()).await.unwrap()
}

async fn status(chat: &Chat) -> Value {
    json!(chat.core.list_agents(false).await.unwrap().agents[0])
}

async fn error(chat: &Chat) -> String {
    let state = chat.core.agent_states().await.unwrap().remove("claude").unwrap();
    state.error.map(|it| it.to_string()).unwrap_or_default()
}

fn last_start(chat: &Chat) -> Value {
    chat.machine.agent_log().into_iter().rfind(|it| it["env"].is_object()).unwrap()["env"].take()
}

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| {
        entry.file_name().into_string().unwrap() + if entry.path().is_file() { "" } else { "/" }
    };
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(name).collect();
    names.sort();
    names
}

#[tokio::test]
async fn a_cli_without_its_adapter_is_one_step_from_a_chat() {
    let chat = with_node("v22.1.0").await;
    chat.machine.program("bin/claude", "exit 1");
    let before = status(&chat).await;
    assert_eq!((&before["program"], &before["cli"]), (&Value::Null, &json!("claude")));

    install(&chat).await;

    assert_eq!(chat.ask("hi").await, ["> hi", "ok"]);
    assert_eq!(last_start(&chat)["COPY"], status(&chat).await["copy"]);
    assert_eq!(names(&chat.machine.root.join("data/agents")), ["claude/", "empty/"]);
}

#[tokio::test]
async fn an_update_spares_a_running_chat_and_can_be_rolled_back() {
    let chat = with_node("v24.0.0").await;
    install(&chat).await;
    let first = status(&chat).await["copy"].take();
    chat.ask("one").await;

    for latest in ["7.0.0", "8.0.0"] {
        chat.machine.write("latest", format!("{latest}\n"));
        assert!(!install(&chat).await);
        assert_eq!(last_start(&chat)["COPY"], latest);
    }
    assert!(install(&chat).await, "the agent is up to date");

    let copies = chat.machine.root.join("data/agents/claude");
    let starts = chat.machine.start_count();
    assert_eq!(chat.ask("two").await.len(), 4);
    assert!(chat.machine.start_count() == starts && copies.join(first.as_str().unwrap()).exists());

    chat.core.roll_back_agent("claude".into()).await.unwrap();
    let chat = chat.restart().await;
    chat.ask("three").await;
    assert_eq!(last_start(&chat)["COPY"], "7.0.0");
    until("the oldest to go", async || {
        (names(&copies) == ["7.0.0/", "8.0.0/", "versions.txt"]).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_failed_or_cancelled_update_leaves_the_old_version_and_nothing_else() {
    let chat = with_node("v22.1.0").await;
    install(&chat).await;
    let before = status(&chat).await;
    let agents = chat.machine.root.join("data/agents");
    let files = Machine::tree(&agents);

    chat.machine.write("latest", "../../elsewhere");
    install(&chat).await;
    assert!(error(&chat).await.contains("nothing was changed"));
    chat.machine.write("latest", "9.0.0");
    let fail = chat.machine.write("fail", "");
    install(&chat).await;
    assert!(error(&chat).await.ends_with("npm error code E404"));

    fs::remove_file(fail).unwrap();
    let hang = chat.machine.write("hang", "");
    let cancel = async {
        let npm =
            until("npm", async || fs::read_to_string(&hang).ok().filter(|it| it.ends_with('\n')))
                .await;
        let progress = async || {
            (json!(chat.core.agent_states().await.unwrap())["claude"]["work"]["fetched"] == 1)
                .then_some(())
        };
        until("progress", progress).await;
        chat.core.cancel_agent_work("claude".into()).await.unwrap();
        npm
    };
    let (_, npm) = tokio::join!(install(&chat), cancel);

    assert!(
        !Command::new("sh")
            .args(["-c", "kill -0 $0", npm.trim()])
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(
        (error(&chat).await, status(&chat).await, Machine::tree(&agents)),
        (String::new(), before, files)
    );
}

/// Serves the files of `folder` by their names.
fn serve(folder: &Path) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = folder.to_owned();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let name = head[0].split(' ').nth(1).unwrap().rsplit('/').next().unwrap();
            let body = fs::read(folder.join(name)).unwrap();
            let head = format!(
                "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n",
                body.len()
            );
            stream.write_all(&[head.as_bytes(), &body].concat()).unwrap();
        }
    });
    address
}

#[tokio::test]
async fn an_old_node_is_left_to_the_project_and_a_checked_download_runs_the_agent() {
    use sha2::Digest;
    let mut machine = Machine::new();
    machine.script(json!({ "turns": [{ "steps": [{ "say": "ok" }] }] }));
    install_fake_tools(&machine, "bin", "v18.0.0");
    install_fake_tools(&machine, "site/node-v22/bin", "v22.9.0");
    let site = machine.root.join("site");
    let system = if cfg!(target_os = "macos") { "darwin" } else { "linux" };
    let archive = format!(
        "node-v22-{system}-{}.tar.gz",
        if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" }
    );
    assert!(
        Command::new("tar")
            .args(["-czf", &archive, "node-v22"])
            .current_dir(&site)
            .status()
            .unwrap()
            .success()
    );
    machine.environment.push(("NODEJS_ORG_MIRROR", serve(&site).into()));
    let chat = Chat::on(machine).await;

    chat.machine
        .write("site/SHASUMS256.txt", format!("00  node-v22-aix-ppc64.tar.gz\n11  {archive}\n"));
    install(&chat).await;
    assert!(error(&chat).await.contains("doesn’t match its checksum"));
    assert_eq!(Machine::tree(&chat.machine.root.join("data/agents")), [""; 0]);

    let sum: String = sha2::Sha256::digest(fs::read(site.join(&archive)).unwrap())
        .iter()
        .map(|it| format!("{it:02x}"))
        .collect();
    chat.machine.write("site/SHASUMS256.txt", format!("{sum}  {archive}\n"));
    install(&chat).await;

    assert_eq!(chat.ask("hi").await, ["> hi", "ok"]);
    let started = last_start(&chat);
    let private = chat.machine.root.join("data/agents/node/bin");
    assert_eq!(fs::canonicalize(started["NODE"].as_str().unwrap()).unwrap(), private.join("node"));
    let folders: Vec<_> = std::env::split_paths(started["PATH"].as_str().unwrap()).collect();
    assert!(folders.ends_with(&[chat.machine.root.join("bin"), private]), "{folders:?}");
}

#[tokio::test]
async fn giving_a_copy_up_leads_back_to_the_users_own() {
    let chat = with_node("v22.1.0").await;
    let own = chat.machine.program("bin/claude-agent-acp", "exit 1");
    install(&chat).await;
    assert_ne!(status(&chat).await["program"], json!(own));

    chat.core.uninstall_agent("claude".into()).await.unwrap();

    let chat = chat.restart().await;
    assert_eq!(status(&chat).await["program"], json!(own));
    let copies = chat.machine.root.join("data/agents/claude");
    until("the copy to go", async || (names(&copies) == ["versions.txt"]).then_some(())).await;
}
