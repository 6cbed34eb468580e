//! Terminals, signals and lifetimes, and the reasons why there may be no sandbox.

use std::sync::Arc;

use sightline_exec::{CommandTree, PipedProcess, Pty, PtyEvent, Size, TreeEvent, TreeKind};
use sightline_model::Error;
use tokio::sync::Mutex;

use crate::rig::{REMOTE, until, with_machine};
use crate::servers::TestServer;

#[test]
fn a_program_keeps_its_terminal_and_its_signals_but_cannot_type_into_it() {
    with_machine(async |machine| {
        let script = r#"
            perl -e 'my $key = "x"; ioctl(STDIN, 0x5412, $key) or print 0 + $!' > typed
            stty size > size < /dev/tty
            trap 'touch interrupted' INT; trap 'touch hung-up; exit' HUP
            touch ready; while :; do sleep 0.02; done"#;
        let sandbox = machine.open().await;
        let start = async |script: &str| {
            let spec = sandbox.wrap(machine.spec(script)).await.unwrap();
            let lease = Arc::new(Mutex::new(())).lock_owned().await;
            Pty::start(spec, "bash".into(), Size { columns: 91, rows: 17 }, lease).await.unwrap()
        };
        let appears = async |name| until(|| machine.request.project.join(name).exists()).await;

        let terminal = start(script).await;
        appears("ready").await;
        assert_eq!(machine.outside("cat size typed"), "17 91\n1");
        terminal.write(b"\x03".to_vec());
        appears("interrupted").await;
        drop(terminal);
        appears("hung-up").await;

        let mut terminal = start("exit 7").await;
        while !matches!(terminal.next_event().await.unwrap(), PtyEvent::Exited(7)) {}
    });
}

#[test]
fn nothing_outlives_its_program_or_its_sandbox_and_a_sandbox_can_nest() {
    with_machine(async |machine| {
        let is_free = || machine.outside("flock -n lock echo free || true") == "free";
        let hold = "setsid flock lock sh -c 'touch held; sleep 600' >/dev/null 2>&1 &";
        let mut shell = machine.shell().await;
        shell.ok("bwrap --unshare-all --ro-bind / / --dev /dev true").await;
        shell.ok(hold).await;
        shell.until("rm held").await;
        assert!(!is_free());
        shell.close().await;
        until(is_free).await;

        let sandbox = machine.open().await;
        let spec = sandbox.wrap(machine.spec(&format!("trap '' TERM; {hold} wait"))).await.unwrap();
        let process = PipedProcess::start(spec, None).unwrap();
        until(|| machine.request.project.join("held").exists()).await;
        drop(sandbox);
        assert_eq!(process.exit.await.unwrap().unwrap().code(), Some(137));
        until(is_free).await;
    });
}

#[test]
fn a_sandbox_that_does_not_start_or_does_not_confine_is_a_reason() {
    with_machine(async |mut machine| {
        let real = which::which("bwrap").unwrap();
        machine.add_to_path("~/bin");
        let leaking = format!("exec {} \"${{@/--ro-bind/--bind}}\"", real.display());
        for (script, expected) in [
            ("echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1", "AppArmor"),
            ("echo 'bwrap: Unknown option' >&2; exit 1", "didn’t start: bwrap: Unknown option"),
            (&leaking, "failed its test “write-home”"),
        ] {
            machine.outside("mkdir -p ~/bin; touch ~/bin/bwrap; chmod +x ~/bin/bwrap");
            std::fs::write(machine.home.join("bin/bwrap"), format!("#!/bin/bash\n{script}\n"))
                .unwrap();
            let checked =
                machine.sandboxes.check(&machine.request.settings, &machine.environment()).await;
            let reason = checked.unwrap_err().to_string();
            assert!(reason.contains(expected), "{reason}");
        }

        machine.outside("rm ~/bin/bwrap");
        machine.open().await;
        machine.set_settings("hidden = ['*.pem']");
        let request = machine.request.clone();
        let opened =
            machine.sandboxes.open(request, &machine.environment(), machine.owner.clone()).await;
        assert!(matches!(opened, Err(Error::SandboxMisconfigured)));
    });
}

#[test]
fn what_a_command_leaves_running_keeps_its_network_and_gets_time_to_stop() {
    with_machine(async |mut machine| {
        TestServer::at(REMOTE, 80);
        machine.set_settings("hosts = ['shop.test']");
        let sandbox = machine.open().await;
        let start = async |line: &str| {
            let shell = sandbox.wrap(machine.bash()).await.unwrap();
            CommandTree::start(shell, line, TreeKind::Batch).unwrap()
        };
        let mut brief = start("printenv | grep _TREE; exit 3").await;
        assert_eq!(next_end(&mut brief).await, TreeEvent::Ended(Some(3)));

        let server =
            "(trap 'sleep 0.1; echo stopped; exit' TERM; until [ -e go ]; do sleep 0.02; done
            curl -s http://shop.test/; while :; do sleep 0.02; done) 2>/dev/null & exit 4";
        let mut tree = start(server).await;
        assert_eq!(tree.next_event().await, TreeEvent::ShellExited(4));
        machine.outside("touch go");
        assert_eq!(tree.next_event().await, TreeEvent::Printed("hello".into()));
        tree.stop();
        assert_eq!(tree.next_event().await, TreeEvent::Printed("stopped\n".into()));
        assert_eq!(tree.next_event().await, TreeEvent::Ended(Some(4)));

        let mut tree = start("sleep 600 &").await;
        assert_eq!(tree.next_event().await, TreeEvent::ShellExited(0));
        sandbox.close().await;
        assert_eq!(tree.next_event().await, TreeEvent::Ended(Some(0)));
    });
}

/// The next event that isn't the shell's exit, which a busy machine reports for any command.
async fn next_end(tree: &mut CommandTree) -> TreeEvent {
    match tree.next_event().await {
        TreeEvent::ShellExited(_) => tree.next_event().await,
        event => event,
    }
}
