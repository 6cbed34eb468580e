//! What happens when the disk changes while a sandbox runs.

use sightline_sandbox::SandboxNotice;

use crate::rig::{SECRET, with_machine};
use crate::servers::TestServer;

#[test]
fn what_the_user_replaces_or_adds_meanwhile_is_protected_too() {
    with_machine(async |machine| {
        machine.outside(
            r#"git init -q .; mkdir api .sightline; echo $S > ~/.netrc; printf 'PORT=1\nTOKEN=%s\n' $S > .env
            git commit -q --allow-empty -m first; git checkout -qb fixtures
            echo "TOKEN=${S}tracked" > .env.test; git add .env.test; git commit -qm fixture; git checkout -q -"#,
        );
        let mut shell = machine.shell().await;
        shell
            .ok("git checkout -q fixtures; echo PORT=2 > .env.new; echo TOKEN=made-up-1 > .env.own")
            .await;
        machine.outside(
            r#"sed -i s/PORT=1/PORT=2/ .env; echo HOST=a >> .env; git config core.abbrev 9
            rm -r .sightline; mkdir .sightline; sed -i s/x/y/ ~/.netrc
            mkdir -p ~/.config/gh; echo $S > ~/.config/gh/hosts.yml; echo "export A_TOKEN=$S" > ~/.zshrc
            echo "TOKEN=$S" > api/.env.local"#,
        );
        let files = ".env api/.env.local ~/.netrc ~/.config/gh ~/.zshrc";
        shell.until(&format!("! grep -r {SECRET} {files} && grep HOST=a .env")).await;
        assert_eq!(shell.ok("cat .env").await, "PORT=2\nTOKEN=\"[masked value]\"\nHOST=a");
        for file in [".git/config", ".sightline/project.toml", ".env", "api/.env.local"] {
            shell.refused(&format!("echo x >> {file}")).await;
        }
        // What a checkout or the agent has written, and what holds no secret, stays as it is.
        shell
            .ok("for file in .env.test .env.new .env.own; do echo A=1 >> $file || exit; done")
            .await;

        for path in ["later.sock", "src/shop/later.sock"] {
            let server = TestServer::at_socket(&machine.home.join(path));
            shell.refused(&format!("curl -fsS --unix-socket ~/{path} http://localhost/")).await;
            assert!(server.requests().is_empty());
        }
    });
}

#[test]
fn a_protected_path_that_appears_is_reported_and_git_cannot_be_redirected() {
    with_machine(async |machine| {
        machine.outside("git init -q .; rm -r .git/hooks");
        let mut shell = machine.shell().await;
        shell.refused("echo true > .git/hooks/pre-commit").await;
        shell.ok("mkdir .claude && echo '{}' > .claude/settings.json; echo ../other > .git/commondir").await;
        shell.close().await;

        let project = &machine.request.project;
        let mut notices = machine.owner.notices.lock().unwrap().clone();
        notices.dedup();
        let appeared = SandboxNotice::Appeared(project.join(".claude/settings.json"));
        assert_eq!(notices, [appeared, SandboxNotice::Removed(project.join(".git/commondir"))]);
        assert_eq!(machine.outside("git rev-parse --git-common-dir"), ".git");
        machine.shell().await.refused("echo x > .claude/settings.json").await;
    });
}
