//! Tests which hooks and scripts are found for a commit, a merge and a new worktree.

use std::fs;
use std::path::Path;

use sightline_exec::Spawner;
use sightline_git::{Git, GitHook, HookedJob};

use crate::rig::Machine;

async fn hooks_in(machine: &Machine, folder: &Path, job: HookedJob) -> Vec<GitHook> {
    let config = machine.config();
    let spawner = Spawner::new(config.home, config.environment, config.supervisor);
    let git = Git::find(&spawner, &config.data, folder.to_owned()).await.unwrap();
    git.hooks(&job).await.unwrap()
}

async fn hooks(machine: &Machine, job: HookedJob) -> Vec<GitHook> {
    hooks_in(machine, &machine.project, job).await
}

fn files(hooks: &[GitHook]) -> Vec<&str> {
    hooks.iter().map(|hook| hook.file.as_str()).collect()
}

/// Lays out what Husky 9 generates, for the project in `folder`.
fn install_husky(machine: &Machine, folder: &str) {
    let generated = format!("{folder}.husky/_");
    machine.put(&format!("{generated}/.gitignore"), "*");
    let runner = "#!/bin/sh\ns=$(dirname \"$(dirname \"$0\")\")/$(basename \"$0\")\nsh -e \"$s\"";
    machine.put(&format!("{generated}/h"), runner);
    for name in ["pre-commit", "post-merge", "post-checkout"] {
        machine.program(&format!("home/shop/{generated}/{name}"), ". \"$(dirname \"$0\")/h\"");
    }
    machine.git(&format!("config core.hooksPath {generated}"));
}

#[tokio::test]
async fn each_job_has_its_own_hooks_and_an_id_changes_with_the_contents() {
    let machine = Machine::new().with_repository(&[("a", "1")]);
    assert_eq!(hooks(&machine, HookedJob::Commit).await, []);
    let ran = machine.root.join("ran");
    let body = format!(": > '{}'", ran.display());
    for name in ["pre-commit", "post-checkout", "pre-push", "pre-rebase"] {
        machine.program(&format!("home/shop/.git/hooks/{name}"), &body);
    }
    machine.put(".git/hooks/commit-msg", "Git skips a hook that isn't executable.");

    let first = hooks(&machine, HookedJob::Commit).await;
    assert_eq!(files(&first), [".git/hooks/pre-commit"]);
    assert_eq!(first[0].text, format!("#!/bin/sh\n{body}\n"));
    let add = HookedJob::AddWorktree { base: "trunk".into() };
    assert_eq!(files(&hooks(&machine, add).await), [".git/hooks/post-checkout"]);
    assert_eq!(files(&hooks(&machine, HookedJob::Publish).await), [".git/hooks/pre-push"]);
    assert!(!ran.exists());

    machine.git("worktree add ../other");
    let other = machine.root.join("home/other");
    assert_eq!(hooks_in(&machine, &other, HookedJob::Commit).await, first);

    // A change beyond the text that is shown counts too.
    let long = "true\n".repeat(5000);
    machine.program("home/shop/.git/hooks/pre-commit", &long);
    let before = hooks(&machine, HookedJob::Commit).await.remove(0);
    machine.program("home/shop/.git/hooks/pre-commit", &(long + "false"));
    let after = hooks(&machine, HookedJob::Commit).await.remove(0);
    assert!(after.cut && after.text == before.text && after.id != before.id);
}

#[tokio::test]
async fn husky_leads_to_its_scripts_and_to_what_they_run_but_not_to_what_they_check() {
    let package = r#"{
        "version": "1.0.0",
        "scripts": { "precheck": "node tools/prepare.mjs", "check": "tsc", "deploy": "./deploy.sh" },
        "lint-staged": { "*.ts": "tools/format.sh" }
    }"#;
    let machine = Machine::new().with_repository(&[
        (
            "web/.husky/pre-commit",
            "# deploy.sh\ncd web\nnpm run check\nnpx lint-staged\ncat notes.md",
        ),
        ("web/package.json", package),
        ("web/deploy.sh", ""),
        ("web/notes.md", ""),
        ("web/tools/prepare.mjs", "import './cart.js';"),
        ("web/tools/cart.js", ""),
        ("web/tools/format.sh", "source \"${0%/*}/common\"\n./tools/format.sh"),
        ("web/tools/common", "true"),
    ]);
    install_husky(&machine, "web/");
    let web = machine.project.join("web");

    let found = hooks_in(&machine, &web, HookedJob::Commit).await;
    let expected = [
        "web/.husky/pre-commit",
        "web/.husky/_/pre-commit",
        "web/package.json · scripts.check",
        "web/package.json · scripts.precheck",
        "web/package.json · lint-staged",
        "web/.husky/_/h",
        "web/tools/prepare.mjs",
        "web/tools/format.sh",
        "web/tools/common",
    ];
    let mut names = files(&found);
    assert_eq!(names[0], expected[0]);
    names.sort_by_key(|name| expected.iter().position(|it| it == name));
    assert_eq!(names, expected);

    machine.put("web/package.json", package.replace("1.0.0", "1.0.1"));
    assert_eq!(hooks_in(&machine, &web, HookedJob::Commit).await, found);
}

#[tokio::test]
async fn a_merge_and_a_worktree_count_the_scripts_that_their_branch_brings() {
    let machine = Machine::new().with_repository(&[("a", "1")]);
    install_husky(&machine, "");
    machine.git("switch -c fix");
    machine.put(".husky/post-merge", "sh tools/link");
    machine.put("tools/real", "echo from the branch");
    machine.link("tools/link", "real");
    for args in ["add .", "commit --no-verify -m Fix", "switch trunk"] {
        machine.git(args);
    }
    assert!(!machine.project.join("tools").exists());

    let merge = hooks(&machine, HookedJob::Merge { branch: "fix".into() }).await;
    assert_eq!(
        files(&merge),
        [".husky/post-merge", ".husky/_/post-merge", "tools/real", ".husky/_/h"]
    );
    assert_eq!(merge[2].text, "echo from the branch");

    machine.put(".husky/post-checkout", "sh tools/real");
    let add =
        async |base: &str| hooks(&machine, HookedJob::AddWorktree { base: base.into() }).await;
    assert!(add("fix").await.contains(&merge[2]));
    assert!(!add("trunk").await.contains(&merge[2]));
}

#[tokio::test]
async fn links_and_the_users_own_folder_are_followed_and_odd_files_are_no_trouble() {
    let machine = Machine::new().with_repository(&[("lefthook.yml", "run: tools/lint")]);
    machine.program("home/shop/tools/hook", "lefthook run pre-commit; ./loop; ./tools; /bin/sh");
    machine.link(".git/hooks/pre-commit", "../../tools/hook");
    machine.link("loop", "loop");
    let compiled = machine.program("home/shop/tools/lint", "");
    fs::write(compiled, b"\x7fELF\0\0").unwrap();

    let found = hooks(&machine, HookedJob::Commit).await;
    assert_eq!(
        files(&found),
        [".git/hooks/pre-commit", "lefthook.yml", "tools/hook", "tools/lint"]
    );
    assert!(found[3].cut && found[3].text.is_empty());

    let own = machine.program("home/hooks/commit-msg", "true");
    machine.git("config --global core.hooksPath ~/hooks");
    assert_eq!(files(&hooks(&machine, HookedJob::Commit).await), [own.to_str().unwrap()]);
}
