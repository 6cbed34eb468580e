//! What real tools print leads to what was blocked, and what is offered lets them work.

use sightline_sandbox::{Blocked, BlockedKind, FileView, SandboxGrant, may_be_blocked};

use crate::rig::{SECRET, with_machine};
use crate::servers::TestServer;

const MACHINE: &str = r#"
mkdir -p ~/.ssh ~/.config ~/.local/bin ~/private '../next door' ~/../elsewhere
for file in .ssh/known_hosts .netrc private/diary notes.txt ../elsewhere/report
do echo $S > ~/$file; done
printf 'PORT=3000\nTOKEN=%s\n' $S > .env
git init -q .
"#;

fn describe(blocked: &Blocked) -> String {
    let grant = match &blocked.grant {
        Some(SandboxGrant::Writable(path)) => format!("writable {path}"),
        Some(SandboxGrant::Visible(item)) => format!("visible {item}"),
        None => "nothing".to_owned(),
    };
    format!("{:?}: {grant}", blocked.kind)
}

#[test]
fn a_failure_is_explained_and_its_grant_mends_it() {
    with_machine(async |mut machine| {
        machine.outside(MACHINE);
        machine.add_program("node");
        machine.add_to_path("~/.local/bin");
        machine.set("SHOP_TOKEN", SECRET);
        machine.set_settings("hidden = ['~/private']");
        TestServer::at_socket(&machine.home.join(".docker/docker.sock"));
        let docker = "node -e 'net.connect(`${os.homedir()}/.docker/docker.sock`, process.exit)'";
        let mut shell = machine.shell().await;
        let sandbox = shell.sandbox.clone();
        let files = sandbox.files(&machine.environment()).await.unwrap();
        let mut settings = machine.request.settings.clone();

        let mut mended = Vec::new();
        for (command, expected) in [
            ("echo x > ~/src/next\\ door/a", "ReadOnly: writable ~/src/next door"),
            ("echo x >> ~/notes.txt", "ReadOnly: writable ~/notes.txt"),
            ("mkdir -p ~/.config/tool/a", "ReadOnly: writable ~/.config/tool/"),
            (
                "test -d ../new || node -e 'fs.mkdirSync(\"../new\")'",
                "ReadOnly: writable ~/src/new/",
            ),
            ("touch ~/new.txt", "ReadOnly: nothing"),
            ("touch ~/.local/bin/ls", "Protected: nothing"),
            ("echo x > .git/hooks/pre-commit", "Protected: nothing"),
            ("git config core.pager true", "Protected: nothing"),
            ("git config --global core.pager true", "Protected: nothing"),
            ("echo A=1 >> .env", "Masked: visible ~/src/shop/.env"),
            ("cat ~/.ssh/known_hosts", "Hidden: visible ~/.ssh/known_hosts"),
            ("cat ~/../elsewhere/report", "Hidden: visible ~/../elsewhere/report"),
            ("cat ~/private/diary", "Hidden: nothing"),
            (docker, "Socket: visible ~/.docker/docker.sock"),
            ("set -u; echo $SHOP_TOKEN", "Variable: visible $SHOP_TOKEN"),
            ("cat ~/.ssh/missing src/missing; set -u; echo $OTHER_TOKEN", ""),
        ] {
            let (has_succeeded, output) = shell.run(command).await;
            assert!(!has_succeeded, "{command}");
            let found = files.find_blocked(&output, &machine.request.project);
            let described = found.iter().map(describe).collect::<Vec<_>>().join(", ");
            let scratch = machine.home.parent().unwrap().to_str().unwrap();
            let described =
                described.replace(&format!("{scratch}/home"), "~").replace(scratch, "~/..");
            assert_eq!(described, expected, "{command}\n{output}");
            assert!(found.is_empty() || may_be_blocked(&output));
            match found.into_iter().find_map(|blocked| blocked.grant) {
                Some(SandboxGrant::Writable(path)) => settings.writable.push(path),
                Some(SandboxGrant::Visible(item)) => settings.visible.push(item),
                None => continue,
            }
            mended.push(command);
        }
        assert!(shell.ok("cat ~/.netrc").await.starts_with("# Sightline’s sandbox hides"));
        assert!(shell.ok("cat ~/.ssh/*").await.starts_with("# Sightline’s sandbox hides"));

        sandbox.set_settings(settings);
        let mut shell = machine.shell_in(sandbox).await;
        for command in mended {
            shell.ok(command).await;
        }
    });
}

#[test]
fn the_host_finds_the_files_that_a_command_finds() {
    with_machine(async |machine| {
        machine.outside(MACHINE);
        let project = &machine.request.project;
        let mut shell = machine.shell().await;
        shell.ok("echo mine > /tmp/a; ln -s ~/.netrc /tmp/link; ln -s /tmp/link link").await;
        let files = shell.sandbox.files(&machine.environment()).await.unwrap();
        let read = |path: &str| match files.read(&project.join(path)) {
            Ok(FileView::Real(path)) => Ok(std::fs::read_to_string(path).unwrap()),
            Ok(FileView::StandIn(text)) => Ok(text),
            Err(blocked) => Err(blocked.kind),
        };

        for path in [".env", "/tmp/a", "../../notes.txt"] {
            assert_eq!(read(path).unwrap().trim(), shell.ok(&format!("cat {path}")).await);
        }
        for path in ["link", "/tmp/link", "../../.ssh/known_hosts", "/proc/self/environ"] {
            assert_eq!(read(path), Err(BlockedKind::Hidden), "{path}");
        }
        for path in ["new", "/tmp/new"] {
            std::fs::write(files.write(&project.join(path)).unwrap(), "written").unwrap();
            assert_eq!(shell.ok(&format!("cat {path}")).await, "written");
        }
        for path in [".env", "link", "../new", ".git/config", ".sightline/project.toml"] {
            assert!(files.write(&project.join(path)).is_err(), "{path}");
        }
    });
}
