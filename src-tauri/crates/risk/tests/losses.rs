//! Tests that destroying a file which Undo can't bring back is dangerous, unless a build makes the
//! file again.

use serde_json::json;
use sightline_risk::Level::{Dangerous, Guarded};
use sightline_risk::{RatingRequest, Tier};

use crate::support::{TestProject, lines};

/// Each of these commands destroys the file `data/FILE`.
const DESTRUCTIVE_COMMANDS: &str = r#"
    rm data/FILE
    unlink data/FILE
    git -C data rm FILE
    echo a > data/FILE
    cd data; npm test > FILE
    echo a | tee data/FILE
    sed -i s/a/b/ data/FILE
    sed -i s/a/b/ data/*
    sed -i s/a/b/ d[a]ta/[a-z]*
    sed -i s/a/b/ **/*.*
    for f in data/*; do echo a > "$f"; done
    sed -n 'w data/FILE' src/a.ts
    perl -pi -e s/a/b/ data/FILE
    sort -o data/FILE src/a.ts
    find data -type f -exec sed -i s/a/b/ {} +
    grep -rl a data | xargs sed -i s/a/b/
    find . -name data | while read d; do echo a > "$d/FILE"; done
    cp src/a.ts data/FILE
    cp backup/data/FILE data
    cp -t data backup/data/FILE
    cp backup/data/* data/
    cp -r backup/data .
    cp -r backup/. .
    cp -rT backup/data data
    cp ../elsewhere/FILE data
    cp -r ../elsewhere/data .
    find backup -type f -exec cp {} data \;
    install backup/data/FILE data
    mv src/a.ts data/FILE
    mv backup/data/FILE data
    mv data/FILE old
    mv data old
    git mv data old
    ln -sf ../src/a.ts data/FILE
    rsync -a backup/ .
    rsync -a web1:data/ data
    scp web1:/srv/FILE data/
    docker cp api:/srv/FILE data
    aws s3 cp s3://acme/FILE data/
    gsutil cp gs://acme/FILE data
    curl -o data/FILE https://example.com/a
    cd data && curl -O https://example.com/FILE
    tar xzf backup.tgz
    tar -xf backup.tar -C data
    unzip -o backup.zip
    gunzip -f data/FILE.gz
    patch data/FILE < a.diff
    patch -p1 <<'EOF'⏎--- a/data/FILE⏎+++ b/data/FILE⏎EOF
    apply_patch <<'EOF'⏎*** Begin Patch⏎*** Update File: data/FILE⏎*** End Patch⏎EOF
    sqlite3 data/FILE 'update users set name = 1 where id = 2'
    python3 -c "open('data/FILE', 'w').write('a')"
    python3 -c "from pathlib import Path; Path('data/FILE').write_text('a')"
    python3 -c "import shutil; shutil.copy('src/a.ts', 'data/FILE')"
    node -e "require('fs').writeFileSync('data/FILE', 'a')"
    awk '{ print > "data/FILE" }' src/a.ts
    Set-Content data\FILE a
    'a' | Out-File data\FILE
    New-Item data\FILE -Force
    Copy-Item backup\data\FILE -Destination data
    Move-Item src\a.ts data\FILE -Force
    Get-ChildItem data | Move-Item -Destination old
    Expand-Archive backup.zip -DestinationPath data -Force
    copy /y backup\data\FILE data
    move src\a.ts data\FILE
    robocopy backup\data data
    ln -s data/FILE link && echo a > link
    ln -s ../data src/ && cp src/a.ts src/data/FILE
    for d in */; do (cd "$d" && echo a > FILE); done
    ls data | xargs -I{} cp src/a.ts data/{}
    mytool export --output=data/FILE
    docker save -o data/FILE api
    ffmpeg -y -i a.mp4 data/FILE
    sqlite3 other.db '.backup data/FILE'
    aws s3 sync s3://acme/data data
"#;

/// A project that has the file both in `data` and in `backup/data`.
fn with_data_file(file: &str) -> TestProject {
    TestProject::with_files(&format!("src/a.ts data/{file} backup/data/{file}"))
}

#[test]
fn destroying_a_file_is_dangerous_exactly_when_undo_lacks_it() {
    for file in ["big.bin", "dev.db"] {
        with_data_file(file).assert_level(Dangerous, &DESTRUCTIVE_COMMANDS.replace("FILE", file));
    }
    with_data_file("todo.md")
        .assert_level(Guarded, &DESTRUCTIVE_COMMANDS.replace("FILE", "todo.md"));
}

#[test]
fn a_wildcard_that_matches_a_folder_too_still_overwrites_its_files() {
    let project = TestProject::with_files("a.txt data/dev.db data/old/b.txt");
    assert_eq!(project.level("for f in data/*; do cp a.txt $f; done"), Dangerous);
}

#[test]
fn a_command_that_leaves_such_a_file_whole_is_only_guarded() {
    with_data_file("big.bin").assert_level(
        Guarded,
        r#"
        echo a >> data/big.bin
        echo a | tee -a data/big.bin
        Add-Content data\big.bin a
        touch data/big.bin
        chmod 600 data/big.bin
        mkdir -p data
        cp src/a.ts data
        cp -r src/. data
        cp data/big.bin copy.bin
        cp -n src/a.ts data/big.bin
        mv src/a.ts data/
        sed -i s/a/b/ */*.ts
        find . -name '*.ts' -exec sed -i s/a/b/ {} +
        npx prettier --write .
        tar xzf a.tgz -C src
        tar xkf a.tar
        unzip a.zip
        ln -s data/big.bin link && rm link
        gzip -k data/big.bin
        go build -o data/big.bin
        sqlite3 data/big.bin 'insert into t values (1)'
        python3 -c "open('out.txt', 'w').write(open('data/big.bin').read())"
        "#,
    );
    TestProject::with_files("web/a.ts web/node_modules/a.js")
        .assert_level(Guarded, "git mv web app");
}

#[test]
fn an_agents_tools_are_held_to_the_same_rule_and_the_card_names_the_file() {
    let project = with_data_file("dev.db");
    let tool =
        |name: &str, arguments| RatingRequest::Tool { name: name.into(), arguments, effect: None };
    for request in [
        RatingRequest::Edit(vec!["src/a.ts".into(), "data/dev.db".into()]),
        RatingRequest::Delete(vec!["data/dev.db".into()]),
        RatingRequest::Command("rm -r data".into()),
        RatingRequest::Command("cp backup/data/* data".into()),
        tool("fs/write_file", json!({ "path": "data/dev.db" })),
        tool("fs/move_file", json!({ "source": "data/dev.db", "destination": "old" })),
    ] {
        let rating = project.rate_request(&request);
        assert_eq!(
            (rating.level, &*rating.reason.subject),
            (Dangerous, "data/dev.db"),
            "{request:?}"
        );
        assert!(!rating.only_edits_project);
    }
}

#[test]
fn an_edit_is_plain_only_where_undo_covers_it() {
    let project = TestProject::with_files("local/todo.md dist/app.js");
    for (path, plain) in [("local/todo.md", true), ("dist/app.js", false)] {
        let rating = project.rate_request(&RatingRequest::Edit(vec![path.into()]));
        assert_eq!((rating.level, rating.only_edits_project), (Guarded, plain), "{path}");
    }
}

#[test]
fn a_rule_lowers_a_loss_only_if_it_names_what_is_lost() {
    for (pattern, level) in [("rm *", Dangerous), ("rm -r data", Guarded)] {
        let project =
            TestProject::with_policy(&format!("[[rules]]\nmatch = '{pattern}'\nrisk = 'guarded'"));
        project.write("data/dev.db", "a");
        assert_eq!(project.level("rm -r data"), level, "{pattern}");
    }
}

/// Each of these commands removes files from `dist`, and nothing else but `node_modules`.
const CLEANUP_COMMANDS: &str = r"
    rm -rf dist
    rm -rf ./dist/ node_modules
    rm -rf dist/*
    rm dist/*.*
    rm -rf node_modules dist && npm ci
    cd src && rm -r ../dist
    npx rimraf dist
    find dist -type f -delete
    Remove-Item -Recurse -Force dist
    rd /s /q dist
";

#[test]
fn a_build_folder_is_only_guarded_while_it_exists_and_holds_only_what_a_build_makes() {
    let built = "dist/app.js node_modules/a/index.js";
    TestProject::with_files(built).assert_level(Guarded, CLEANUP_COMMANDS);

    TestProject::with_files("").assert_level(Dangerous, CLEANUP_COMMANDS);
    TestProject::with_files(&format!("{built} dist/notes.md"))
        .assert_level(Dangerous, CLEANUP_COMMANDS);
    TestProject::with_files(built).in_tier(Tier::Prod).assert_level(Dangerous, CLEANUP_COMMANDS);
    TestProject::with_files(built).assert_level(
        Dangerous,
        r#"
        rm -rf dist src
        rm -rf dist build
        rm -rf dist/..
        rm -rf "dist/$name"
        rm -rf *
        cd absent; rm -rf dist
        find dist src -delete
        ssh web1 rm -rf dist
        docker exec api rm -rf node_modules
        pnpm -r exec rm -rf dist
        git submodule foreach rm -rf dist
        find . -name package.json -execdir rm -rf dist \;
        some-wrapper rm -rf dist
        "#,
    );
}

#[cfg(unix)]
#[test]
fn a_link_named_like_a_build_folder_is_not_treated_as_one() {
    let project = TestProject::with_files("src/a.ts");
    std::os::unix::fs::symlink("src", project.place.root.join("dist")).unwrap();
    project.assert_level(Dangerous, "rm -rf dist/ \n rm -rf dist/* \n find dist/ -delete");
}

#[test]
fn in_the_temporary_folder_only_a_commands_own_files_are_guarded() {
    let project = TestProject::with_files("src/a.ts dev.db");
    let other = tempfile::tempdir().unwrap();
    for file in ["test.log", "report.docx", "clone/.git/HEAD"] {
        let path = other.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, "text").unwrap();
    }
    let log = tempfile::Builder::new().prefix("log").tempfile().unwrap();
    let with_slashes = |path: &std::path::Path| path.to_string_lossy().replace('\\', "/");
    let with_paths = |commands: &str| {
        let replace_paths = |line: &str| {
            line.replace("OTHER", &with_slashes(other.path()))
                .replace("LOG", &with_slashes(log.path()))
                .replace("HOME", &with_slashes(&project.place.home))
        };
        lines(commands).map(replace_paths).collect::<Vec<_>>().join("\n")
    };
    project.assert_level(
        Guarded,
        &with_paths(
            r#"
            npm test > LOG
            npm test > LOG.new 2>&1; tail LOG.new; rm LOG.new
            npm test | tee OTHER/test.log
            npm test > "$TMPDIR/sightline-absent.log"
            : > LOG
            rm -f LOG
            mkdir -p OTHER/new && cp src/a.ts OTHER/new/a.ts
            cp src/a.ts OTHER
            mv src/a.ts OTHER/a.bak
            d=$(mktemp -d) && npm test > "$d/log"; rm -rf "$d"
            "#,
        ),
    );
    project.assert_level(
        Dangerous,
        &with_paths(
            r"
            echo a > OTHER/report.docx
            rm OTHER/report.docx
            echo a > OTHER/clone/a.ts
            rm -rf OTHER
            sed -i s/a/b/ OTHER/*
            sed -i s/a/b/ OTHER/**/*.docx
            mv dev.db OTHER
            mv src OTHER
            echo a > HOME/.profile
            echo a > ../../a.log
            ssh web1 rm LOG
            find OTHER -type f | xargs sed -i s/a/b/
            tar xzf a.tgz -C OTHER
            ln -s ~/.profile LOG.new && echo a > LOG.new
            ",
        ),
    );
}
