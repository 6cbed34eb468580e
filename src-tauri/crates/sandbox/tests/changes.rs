//! What happens when the disk changes while a sandbox runs.

use sightline_sandbox::SandboxNotice;

use crate::rig::{SECRET, until, with_machine};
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
fn a_secret_file_in_a_new_folder_gets_a_stand_in_which_is_offered_and_which_git_ignores() {
    with_machine(async |machine| {
        machine.outside(
            r#"git init -q .; rm -r .git/info; git commit -q --allow-empty -m first; echo "TOKEN=$S" > '.env [a]'"#,
        );
        let mut shell = machine.shell().await;
        shell.ok("mkdir -p app/api; touch app/api/a.js").await;
        machine.outside(r#"echo "TOKEN=$S" > app/api/.env"#);
        until(|| !machine.owner.stand_ins.lock().unwrap().is_empty()).await;

        let offer = machine.owner.stand_ins.lock().unwrap()[0].clone();
        assert!(offer.subject.ends_with("/app/api/.env") && offer.grant.is_some());
        assert!(!shell.ok("cat app/api/.env").await.contains(SECRET));
        shell.ok("git stash -u && git stash pop && git add -A && git commit -qm work").await;
        assert_eq!(machine.outside("git ls-files; cat .git/info/exclude"), "app/api/a.js");
    });
}

#[test]
fn a_protected_path_that_a_command_creates_is_set_aside_and_git_cannot_be_redirected() {
    with_machine(async |machine| {
        machine.outside(
            "git init -q .; git commit -q --allow-empty -m first; git checkout -qb team; echo {} > .mcp.json
            git add .; git commit -qm servers; git checkout -q -; rm -r .git/hooks",
        );
        let mut shell = machine.shell().await;
        shell.refused("echo true > .git/hooks/pre-commit").await;
        shell.ok("git checkout -q team").await;
        until(|| machine.owner.notices.lock().unwrap().len() == 1).await;
        machine.outside("mkdir .sightline");
        until(|| machine.owner.notices.lock().unwrap().len() == 2).await;
        shell.ok("mkdir .claude && echo '{}' > .claude/settings.json").await;
        shell.until("test -e .claude/settings.json.blocked").await;
        shell.ok("echo ../other > .git/commondir").await;
        shell.close().await;

        let project = &machine.request.project;
        let mut notices = machine.owner.notices.lock().unwrap().clone();
        notices.dedup();
        let expected = [
            SandboxNotice::Appeared(project.join(".mcp.json")),
            SandboxNotice::Appeared(project.join(".sightline")),
            SandboxNotice::SetAside(project.join(".claude/settings.json.blocked")),
            SandboxNotice::Removed(project.join(".git/commondir")),
        ];
        assert_eq!(notices, expected);
        assert_eq!(machine.outside("git rev-parse --git-common-dir"), ".git");
        machine.shell().await.refused("echo x > .mcp.json").await;
    });
}
