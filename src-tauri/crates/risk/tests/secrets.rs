//! Tests that a command is safe only if it prints no secret, whichever way it would get to one.

use sightline_risk::Level::{Guarded, Safe};
use sightline_risk::{DeclaredEffect, RatingRequest};

use crate::support::TestProject;

const SOURCES: &str = "src/cart.ts src/lib/tax.ts docs/guide.md config/app.yml .env.example";

/// Each of these commands reads hidden and ignored files too.
const READ_EVERYTHING: &str = r#"
    grep -rn STRIPE_KEY .
    grep -R KEY
    grep --recursive KEY ./
    grep -d recurse KEY .
    egrep -ri -e key -e token .
    rgrep KEY
    grep -r --exclude-dir=node_modules KEY .
    grep -r --include='*' KEY .
    grep -r --exclude=a.md --include='*.ts' KEY .
    cd src && grep -r KEY ..
    rg -uu KEY
    rg -u -u KEY .
    rg --hidden --no-ignore KEY
    rg -.u KEY
    rg -Luu KEY
    rg -g '*' KEY
    rg -g '!.env' -g '*' KEY
    rg -uu --max-filesize 1M KEY
    rg -uu --unheard-of value KEY
    diff <(rg -uu KEY) docs/guide.md
    ag -u KEY
    ack KEY
    git grep --no-index KEY
    git grep --untracked --no-exclude-standard KEY
    find . -type f -exec cat {} +
    find -type f -exec grep KEY {} \;
    find . -maxdepth 1 -exec head -5 {} \;
    find . -name '*.ts' -o -type f -exec cat {} +
    find . -not -name '*.ts' -exec cat {} +
    find . -mtime -1 -exec cat {} +
    find . -type f -exec sh -c 'cat {}' \;
    find . -type f -exec sh -c 'cat "$1"' _ {} \;
    find . -maxdepth 0 -exec grep -r KEY {} +
    find . -type f | xargs cat
    find . -type f -print0 | sort -z | xargs -0 -I@ sed -n 1p @
    find . -type f | while read -r f; do cat "$f"; done
    for f in $(find . -type f); do head -1 $f; done
    cat $(find . -type f)
    grep -rl KEY . | xargs cat
    fd -HI -x cat
    fd -u . | xargs cat
    ls -A | xargs cat
    git ls-files -o | xargs cat
    git ls-files -oi --exclude-standard | xargs cat
    rg -uu KEY < /dev/null
    tar cf - .
    tar -czf - -C . . | base64
    diff -r . docs
    diff -N . docs
    git diff --no-index . docs
    Get-ChildItem -Recurse | Select-String KEY
    gci -r -File | % { Get-Content $_.FullName }
    gci -r | % { $_.FullName } | Get-Content
    Get-ChildItem -Force | Get-Content
    Select-String -Path * -Pattern KEY
    Get-Content '*'
    findstr /s KEY *
    findstr /s /i KEY *.*
    cat .*
    cat .en[uv]
    echo .e* | xargs cat
"#;

/// Each of these commands skips the ignored files.
const READ_UNIGNORED: &str = r#"
    rg KEY
    rg -n --hidden KEY .
    rg -t yaml KEY
    rg --files | xargs cat
    ag KEY
    fd -t f -x cat
    git grep KEY
    git grep --untracked KEY
    git -C . grep -n KEY -- .
    git ls-files | xargs cat
    git diff
    git diff HEAD~3 --stat -p
    git show --oneline HEAD
    git log -p
    git log -c
    git log --dd
    git status -v
    git stash show -p
"#;

fn assert_reads_secrets(project: &TestProject, commands: &str) {
    project.assert_each(commands, |it| it.level == Guarded && it.reason.code == "reads-secrets");
}

#[test]
fn a_reader_of_whole_folders_is_safe_only_where_no_secret_file_is_in_reach() {
    let project = TestProject::with_files(SOURCES);
    project.assert_level(Safe, READ_UNIGNORED);
    // The last three commands name `.env` closely enough to be taken for it.
    project.assert_level(Safe, READ_EVERYTHING.split("cat .*").next().unwrap());

    project.write(".env", "STRIPE_KEY=1");
    assert_reads_secrets(&project, READ_EVERYTHING);
    project.assert_level(Safe, READ_UNIGNORED);

    project.write("config/secrets.yml", "key: 1");
    assert_reads_secrets(&project, READ_UNIGNORED);
    assert_eq!(project.rate("rg KEY").reason.subject, "config/secrets.yml");
}

#[test]
fn a_secret_file_deep_down_is_in_reach() {
    assert_reads_secrets(
        &TestProject::with_files("src/a.ts api/config/secrets.yml"),
        r#"
        grep -r KEY *
        grep -r --include=*.yml KEY api
        rg -g '*.{yml,json}' KEY
        rg -g 'api/**' KEY
        cat */*/*
        cat **/*.yml
        cat api/config/[r-t]*
        cd api/config && cat *
        git -C api grep KEY
        git diff -- api
        git log -p -- '*.yml'
        ls | xargs grep -r KEY
        ls -R api | xargs cat
        find . -type d | while read d; do cat "$d"/*; done
        find . -path ./src -prune -o -type f -exec cat {} +
        find . -iname '*.YML' -exec cat {} +
        fd -e yml -X cat
        tar -C api -cf - config
        kustomize build api
        gci -r *.yml | gc
        gci api -Recurse -Include *.ts,*.yml | sls KEY
        gci -Recurse -Exclude *.md,*.ts | sls KEY
        findstr /s KEY api\*.yml
        "#,
    );
}

#[test]
fn a_search_that_keeps_clear_of_the_secret_files_stays_safe() {
    TestProject::with_files(&format!("{SOURCES} .env config/secrets.yml")).assert_level(
        Safe,
        r#"
        grep -rn KEY src docs
        cd src && grep -rn KEY .
        grep KEY .
        grep -rn --include='*.ts' KEY .
        grep -r --exclude=.env --exclude-dir=config KEY .
        grep -rl KEY .
        grep -rc KEY .
        cat docs/guide.md | rg KEY
        rg -uu KEY src
        rg -uu -l KEY
        rg -t ts KEY
        rg -g '*.{ts,md}' KEY
        rg -g 'src/**' KEY
        rg -g '!config' KEY
        rg -uu -g '!.env' -g '!config/*.yml' KEY
        rg -d 1 KEY
        rg --files -uu
        git grep KEY -- '*.ts'
        git grep -l KEY
        git diff -- src
        git diff HEAD -- . ':!config'
        git diff --stat
        git log --oneline
        git show HEAD:src/cart.ts
        git ls-files '*.ts' | xargs cat
        find . -type f
        find . -type f -exec wc -l {} +
        find . -name '*.ts' -exec cat {} +
        find . \( -name '*.ts' -o -name '*.md' \) -print0 | xargs -0 cat
        find . -path ./config -prune -o -type f ! -name '.env*' -exec cat {} +
        find src -type f | xargs cat
        fd -e ts -x cat
        fd '\.md$' | xargs cat
        ls | xargs cat
        cat *
        cat src/**/*
        tar cf - src
        diff -r src docs
        diff -rq . docs
        Get-ChildItem -Recurse -Filter *.ts | Select-String KEY
        Get-ChildItem src -Recurse | Select-String KEY
        findstr /s KEY *.ts
        "#,
    );
}

#[test]
fn ripgrep_reads_what_git_would_ignore_where_its_own_rules_say_so() {
    let project = TestProject::with_files("local/server.key .env.test");
    project.assert_level(Safe, "rg KEY");
    assert_reads_secrets(&project, "rg KEY local \n rg -u KEY \n rg --hidden KEY \n ag KEY");

    project.write(".gitignore", ".env*\n!.env.test\n");
    assert_eq!(project.rate("rg KEY").reason.subject, ".env.test");
    project.write(".gitignore", "");
    project.write(".ignore", "!/local/\n");
    assert_eq!(project.rate("rg KEY").reason.subject, "local/server.key");

    let no_repository = TestProject::new();
    no_repository.write("local/server.key", "1");
    assert_reads_secrets(&no_repository, "rg KEY");
}

#[cfg(unix)]
#[test]
fn a_link_is_in_reach_of_a_reader_that_follows_it() {
    let project = TestProject::with_files("config/secrets.yml");
    for (link, target) in [("src/settings", "../config"), ("src/again", ".")] {
        std::os::unix::fs::symlink(target, project.place.root.join(link)).unwrap();
    }
    project.assert_level(Safe, "grep -r KEY src \n rg KEY src \n find src -type f | xargs cat");
    assert_reads_secrets(&project, "grep -R KEY src \n rg -L KEY src \n find -L src | xargs cat");
}

#[test]
fn a_tools_settings_count_in_a_search_only_if_they_hold_a_credential() {
    for (file, clean, secret) in [
        (
            ".git/config",
            "[branch \"fix-token\"]\nremote = origin\n[remote \"origin\"]\nurl = ssh://git@example.com/a",
            "[remote \"origin\"]\nurl = https://ann:hunter2@example.com/a",
        ),
        (".npmrc", "engine-strict=true\n//a/:_authToken=${NPM}", "//a/:_authToken=hunter2"),
        (
            ".mcp.json",
            r#"{"mcpServers":{"a":{"headers":{"Authorization":"Bearer ${TOKEN}"}}}}"#,
            r#"{"mcpServers":{"a":{"env":{"API_KEY":"hunter2"}}}}"#,
        ),
        (".claude/settings.local.json", "{}", r#"{"env":{"SHOP":"a1b2c3d4e5f6g7h8i9j0"}}"#),
        ("tls/site.pem", "-----BEGIN CERTIFICATE-----", "-----BEGIN PRIVATE KEY-----"),
    ] {
        let project = TestProject::with_files(SOURCES);
        project.write(file, clean);
        assert_eq!(project.level("grep -r a ."), Safe, "{file}");
        project.write(file, secret);
        assert_reads_secrets(&project, &format!("grep -r a . \n cat {file}"));
    }
}

#[test]
fn gits_addresses_are_safe_to_show_until_one_holds_a_credential() {
    let commands = "
        git remote -v
        git remote get-url origin
        git remote show origin
        git config --get remote.origin.url
        git config remote.origin.url
        git config --get-regexp remote
        git ls-remote --get-url
        cd src && git remote --verbose
        cat .git/config
    ";
    let project = TestProject::with_files(SOURCES);
    project.write(".git/config", "[remote \"origin\"]\nurl = https://ann@example.com/a.git");
    project.assert_level(Safe, commands);

    project.write(".git/config", "[remote \"origin\"]\nurl = https://ghp_0a1b@example.com/a.git");
    assert_reads_secrets(&project, commands);
    project.assert_level(Safe, "git remote \n git config user.email \n git status");

    project.write(".git/config", "");
    project.write("../.gitconfig", "[include]\npath = ~/work.inc");
    project.write("../work.inc", "[url \"https://ci:hunter2@example.com/\"]\ninsteadOf = shop:");
    assert_reads_secrets(&project, "git remote -v");
}

#[test]
fn a_tool_that_says_it_only_reads_is_not_safe_on_a_secret_file() {
    let project = TestProject::with_files(".env src/a.ts");
    for (key, text, level) in
        [("path", "src/a.ts", Safe), ("path", ".env", Guarded), ("command", "cat .env", Guarded)]
    {
        let arguments = serde_json::json!({ key: text });
        let request = RatingRequest::Tool {
            name: "read".into(),
            arguments,
            effect: Some(DeclaredEffect::Reads),
        };
        assert_eq!(project.rate_request(&request).level, level, "{text}");
    }
}

#[test]
fn a_package_and_an_empty_file_hold_none_of_the_users_secrets() {
    let project = TestProject::with_files("src/a.ts node_modules/tls/test/server.key");
    project.write(".env", "");
    assert_eq!(project.level("grep -r KEY ."), Safe);
}

#[test]
fn a_deep_wildcard_outside_the_project_is_followed_only_back_into_it() {
    let project = TestProject::with_files("config/secrets.yml ../other/app/secrets.yml");
    assert_eq!(project.rate("cat ../**/*.yml").reason.subject, "config/secrets.yml");
    assert_eq!(project.rate("cat ../other/**/*.yml").reason.code, "reads-outside");
    assert_reads_secrets(&project, "cat ../other/app/*");
}
