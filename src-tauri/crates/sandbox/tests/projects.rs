//! The shapes that projects and home folders have: what works in each, and what stays read-only.

use sightline_sandbox::{AgentNeeds, ProtectedPath, RelocatedFile, SandboxGrant};

use crate::rig::{SECRET, with_machine};

const COMMIT: &str = "echo $RANDOM > work.txt && git add work.txt && git commit -qm work";

#[test]
fn a_subfolder_has_its_repository_with_submodules_and_husky_kept_read_only() {
    with_machine(async |mut machine| {
        machine.outside(
            r#"git init -q ../library; git -C ../library commit -q --allow-empty -m first
            git init -q .; git -c protocol.file.allow=always submodule -q add ../library vendor/lib
            git init -q nested; mkdir -p apps/web apps/api .husky/_ scripts
            echo 'exec sh "$(dirname "$0")/../pre-commit"' > .husky/_/pre-commit; chmod +x .husky/_/pre-commit
            echo 'echo the hook ran' > .husky/pre-commit
            git config core.hooksPath .husky/_; git config include.path ../team.gitconfig; : > team.gitconfig
            : > scripts/check; ln -s ../../scripts/check .git/hooks/pre-push
            rm -r nested/.git/hooks; ln -s ../../scripts nested/.git/hooks
            echo "TOKEN=${S}tracked" > apps/api/.env.test; echo a > apps/api/a.txt; git add apps
            for name in .env .env.shown; do echo "TOKEN=$S" > apps/api/$name; done"#,
        );
        let top = machine.request.project.clone();
        machine.request.project.push("apps/web");

        // The rest of the repository is one offer.
        let mut shell = machine.shell().await;
        assert_eq!(shell.ok(COMMIT).await, "the hook ran");
        let files = shell.sandbox.files(&machine.environment()).await.unwrap();
        let output = shell.refused("rm ../api/a.txt").await;
        let offer = SandboxGrant::Writable(top.to_str().unwrap().to_owned());
        assert_eq!(files.find_blocked(&output, &machine.request.project)[0].grant, Some(offer));
        machine.set_settings("visible = ['../api/.env.shown']\nwritable = ['../..']");

        let mut shell = machine.shell().await;
        assert_eq!(shell.ok(COMMIT).await, "the hook ran");
        shell
            .ok("git mv ../api/a.txt . && mkdir ../../node_modules && echo A=1 >> ../api/.env.test")
            .await;
        shell.ok(&format!("cd ../../vendor/lib && {COMMIT}")).await;
        shell
            .ok(&format!("grep {SECRET} ../api/.env.test && grep {SECRET} ../api/.env.shown"))
            .await;
        let files = ".husky/pre-commit .husky/_/post-merge team.gitconfig scripts/check vendor/lib/.git \
            .git/modules/vendor/lib/config .git/modules/vendor/lib/hooks/pre-commit nested/.git/config";
        for file in files.split(' ') {
            shell.refused(&format!("echo x >> ../../{file}")).await;
        }
        for path in
            ".husky vendor .git/modules/vendor nested nested/.git/hooks apps/api apps".split(' ')
        {
            shell.refused(&format!("mv ../../{path} ../../{path}2")).await;
        }
        // A stand-in that has been added doesn't make the real file count as tracked.
        shell.ok("git add -f ../api/.env").await;
        shell.close().await;
        assert!(!machine.shell().await.run("cat ../api/.env").await.1.contains(SECRET));
        assert!(!top.join(".sightline").exists() && !top.join(".claude").exists());
    });
}

#[test]
fn a_worktree_in_the_data_folder_commits_and_leaves_the_other_checkouts_alone() {
    with_machine(async |mut machine| {
        machine.outside(
            r#"git init -q .; git commit -q --allow-empty -m first; echo "TOKEN=$S" > .env
            trees=~/.local/share/sightline/worktrees/shop
            git worktree add -q $trees/mine; git worktree add -q $trees/other; ln -s "$PWD/.env" $trees/mine/.env"#,
        );
        let main = machine.request.project.clone();
        machine.request.project = machine.home.join(".local/share/sightline/worktrees/shop/mine");

        let mut shell = machine.shell().await;
        shell.ok(COMMIT).await;
        assert!(!shell.run("ls ../other").await.0);
        assert!(!shell.run("cat .env ~/src/shop/.env").await.1.contains(SECRET));
        let git = "~/src/shop/.git";
        shell.refused("echo x > .git").await;
        for file in ["../new", "config", "hooks/pre-commit", "worktrees/mine/commondir"] {
            shell.refused(&format!("echo x >> {git}/{file}")).await;
        }
        shell.run("git worktree prune").await;
        shell.close().await;
        assert_eq!(
            machine.outside("git worktree list | grep -c .; git log --format=%s -1"),
            "3\nwork"
        );

        // A `.git` file that merely points at a repository doesn't make that one writable.
        machine.outside(&format!(
            "mkdir ~/archive; echo 'gitdir: {}/.git' > ~/archive/.git",
            main.display()
        ));
        machine.request.project = machine.home.join("archive");
        machine.shell().await.refused(&format!("touch {git}/new")).await;
    });
}

#[test]
#[cfg(target_os = "linux")]
fn what_runs_later_stays_read_only_in_the_home_folder_and_in_dotfiles() {
    with_machine(async |mut machine| {
        machine.outside(
            r#"mkdir -p ~/bin ~/.config tools/bin nvim ssh; echo $S > ssh/config; : > bashrc; : > ~/notes.txt
            ln -s src/shop/bashrc ~/.bashrc; ln -s "$PWD/nvim" ~/.config/nvim; ln -s src/shop/ssh ~/.ssh"#,
        );
        machine.add_to_path("~/bin:~/src/shop/tools/bin:~/src/shop/later");
        for project in [machine.request.project.clone(), machine.home.clone()] {
            machine.request.project = project;
            let mut shell = machine.shell().await;
            shell.ok("cd ~/src/shop; touch new tools/new").await;
            assert_eq!(shell.ok("ls ~/.ssh/ ~/src/shop/ssh/ | grep -c config || true").await, "0");
            let files = "bin/ls .bashrc .bash_profile .config/new src/shop/bashrc src/shop/nvim/init.lua \
                src/shop/tools/bin/ls";
            for file in files.split(' ') {
                shell.refused(&format!("echo x >> ~/{file}")).await;
            }
            shell.refused("cd ~/src/shop; mv tools tools2").await;
            let is_home = machine.request.project == machine.home;
            if !is_home {
                // A folder on PATH is visible, but not through a link that a sandbox has made.
                shell.ok("ln -s ~/.ssh ~/src/shop/later").await;
            }
            assert_eq!(shell.run("echo x >> ~/notes.txt").await.0, is_home);
            shell.close().await;
        }
        let appeared =
            sightline_sandbox::SandboxNotice::Appeared(machine.home.join("src/shop/later"));
        assert_eq!(*machine.owner.notices.lock().unwrap(), [appeared]);

        machine.request.project = machine.home.join(".ssh");
        let wrapped = machine.open().await.wrap(machine.spec("true")).await;
        assert!(matches!(wrapped, Err(sightline_model::Error::SandboxHidesProject { .. })));
    });
}

#[test]
#[cfg(target_os = "linux")]
fn caches_take_writes_that_only_later_sandboxes_see() {
    with_machine(async |mut machine| {
        let files = ".npm/_npx/run.js .cargo/registry/src/build.rs .rustup/toolchains/rustc .cache/uv/wheel.py \
            .nvm/nvm.sh .local/share/uv/tools/tool";
        machine.outside(&format!(
            "cd ~; mkdir -p .cargo/bin .nvm/v22/bin .local/share/uv/python datasets
            for file in {files}; do mkdir -p $(dirname $file); echo real > $file; done"
        ));
        machine.add_to_path("~/.cargo/bin:~/.nvm/v22/bin");
        machine.set_settings("writable = [' ~/datasets ']");

        let mut shell = machine.shell().await;
        shell
            .ok(&format!(
                "cd ~; for file in {files} datasets/a .local/share/uv/python/a; do echo mine >> $file || exit; done"
            ))
            .await;
        for folder in [".cargo/bin", ".nvm/v22/bin"] {
            shell.refused(&format!("touch ~/{folder}/ls")).await;
        }
        // A project's environment links to uv's Python, which is therefore real.
        machine.outside("test -e ~/.local/share/uv/python/a");
        if machine.outside("stat -fc %T .") != "overlayfs" {
            machine.shell().await.ok("grep mine ~/.nvm/nvm.sh && touch ~/.npm/other").await;
            let view = shell.sandbox.files(&machine.environment()).await.unwrap();
            let found = view.read(&machine.home.join(".npm/other"));
            assert!(matches!(found, Ok(sightline_sandbox::FileView::Real(path)) if path.exists()));
        }
        shell.close().await;

        let read = format!("cd ~; cat {files} datasets/a | sort | uniq -c | xargs");
        assert_eq!(machine.outside(&read), "1 mine 6 real");
        // A layer can't lie on another overlay, as in a container, and is then kept in memory.
        if machine.outside("stat -fc %T .") != "overlayfs" {
            assert_eq!(machine.shell().await.ok(&read).await, "7 mine 6 real");
        }
    });
}

#[test]
fn an_agent_has_its_own_state_and_login_but_cannot_change_its_hooks() {
    with_machine(async |mut machine| {
        machine.outside("mkdir ~/.codex ~/.aws; for file in .codex/auth.json .aws/config .claude.json; do echo $S > ~/$file; done");
        machine.set("MODEL_API_KEY", "fake-own-login");
        let protected = |path: &str, empty: Option<&str>| ProtectedPath {
            path: format!("${{CLAUDE_CONFIG_DIR:-~/.claude}}/{path}"),
            empty: empty.map(str::to_owned),
        };
        machine.request.agent = AgentNeeds {
            state: vec![
                "${CLAUDE_CONFIG_DIR:-~/.claude}/".into(),
                "~/.claude.json".into(),
                "${UNSET}/".into(),
            ],
            relocated: vec![RelocatedFile {
                file: "~/.claude.json".into(),
                folder: "~/.claude".into(),
                variable: "CLAUDE_CONFIG_DIR".into(),
            }],
            protected: vec![protected("settings.json", Some("{}")), protected("hooks/", None)],
            readable: vec!["~/.aws".into()],
            hosts: Vec::new(),
            variables: vec!["MODEL_*".into()],
        };

        let mut shell = machine.shell().await;
        let shown = shell
            .ok("echo $MODEL_API_KEY; cat ~/.aws/config ~/.claude/settings.json; cat ~/.codex/auth.json 2>/dev/null; true")
            .await;
        assert_eq!(shown, format!("fake-own-login\n{SECRET}\n{{}}"));
        shell
            .ok("echo token > ~/.claude/new && mv ~/.claude/new ~/.claude/.credentials.json")
            .await;
        for file in [".claude/settings.json", ".claude/hooks/start", ".aws/config"] {
            shell.refused(&format!("echo x > ~/{file}")).await;
        }
        // A copy of the agent outside replaces the file, which drops the sandbox's mount of it.
        shell.ok("echo first > ~/.claude.json").await;
        machine.outside("echo second > ~/new; mv ~/new ~/.claude.json");
        let file = "${CLAUDE_CONFIG_DIR:-$HOME}/.claude.json";
        shell.until(&format!("grep second {file} && echo third >> {file}")).await;
        if cfg!(target_os = "linux") {
            shell.refused(&format!("touch {file}.new && mv {file}.new {file}")).await;
            assert!(machine.home.join(".claude/.claude.json.new").exists());
        }
        assert_eq!(
            machine.outside("cat ~/.claude.json ~/.claude/.credentials.json"),
            "second\nthird\ntoken"
        );
    });
}
