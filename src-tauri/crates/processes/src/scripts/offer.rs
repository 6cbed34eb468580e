//! Finds the files that define a project's scripts, and gathers what their readers return.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use sightline_locale::Phrase;
use sightline_mask::{head, mask_command};
use sightline_model::{Cause, Error, ErrorInfo};
use ts_rs::TS;

use crate::scripts::task::ScriptTask;
use crate::scripts::{cargo, just, make, package};

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_SCRIPTS_PER_FILE: usize = 200;
const MAX_DETAIL_BYTES: usize = 300;

/// The names of each source's file, in the order in which its tool looks for them.
const FILES: [(ScriptSource, &[&str]); 4] = [
    (ScriptSource::Package, &["package.json"]),
    (ScriptSource::Make, &["GNUmakefile", "makefile", "Makefile"]),
    (ScriptSource::Just, &["justfile", "Justfile", "JUSTFILE", ".justfile"]),
    (ScriptSource::Cargo, &["Cargo.toml"]),
];

#[derive(Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct ProjectScripts {
    pub scripts: Vec<Script>,
    /// An error for each file that couldn't be read.
    pub errors: Vec<ErrorInfo>,
}

#[derive(Debug, PartialEq, Eq, Serialize, TS)]
pub struct Script {
    pub source: ScriptSource,
    pub name: String,
    /// The command line that runs it in the user's shell.
    pub command: String,
    /// The start of its body or its comment, with secrets masked.
    pub detail: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ScriptSource {
    Package,
    Make,
    Just,
    Cargo,
}

/// Reads the scripts that the files in `folder` define. This blocks.
pub fn read_scripts(folder: &Path) -> ProjectScripts {
    let mut found = ProjectScripts::default();
    for (source, names) in FILES {
        let Some(name) = names.iter().find(|name| folder.join(name).exists()) else { continue };
        match read_tasks(source, folder, name) {
            Ok(mut tasks) => {
                let mut seen = HashSet::new();
                tasks.retain(|task| seen.insert(task.name.clone()));
                tasks.truncate(MAX_SCRIPTS_PER_FILE);
                found.scripts.extend(tasks.into_iter().map(|task| to_script(source, task)));
            }
            Err(cause) => {
                found.errors.push(Error::ScriptsUnreadable { file: (*name).into(), cause }.into());
            }
        }
    }
    found
}

fn read_tasks(source: ScriptSource, folder: &Path, name: &str) -> Result<Vec<ScriptTask>, Cause> {
    let text = read_text(&folder.join(name))?;
    match source {
        ScriptSource::Package => package::read(&text, folder),
        ScriptSource::Make => Ok(make::read(&text)),
        ScriptSource::Just => Ok(just::read(&text)),
        ScriptSource::Cargo => cargo::read(&text, folder),
    }
}

/// Reads a file in UTF-8 or the encoding of its byte order mark, with LF for every line's end.
fn read_text(path: &Path) -> Result<String, Cause> {
    if !path.is_file() {
        return Err(Phrase::new("cause-not-a-file").into());
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Phrase::new("cause-over-one-mebibyte").into());
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.replace("\r\n", "\n"))
}

fn to_script(source: ScriptSource, ScriptTask { name, command, detail }: ScriptTask) -> Script {
    let detail = detail.map(|text| head(&mask_command(&text), MAX_DETAIL_BYTES).to_owned());
    Script { source, name, command, detail }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    const PACKAGE: &str = r#"{
  "scripts": { "//": "a note", "dev": "vite", "predev": "gen", "preview": "vite preview", "view": 1 }
}"#;
    const MAKEFILE: &str = "\
CC := cc
URL = http://localhost:80
# Serves the site
.PHONY: serve \\
  docs.html
serve: build
\techo a: b
build lint:: main.o ## Builds it
build: FLAGS = -g
debug: FLAGS += -g
define RULE
inner: x
endef
ifeq (a:b,c)
endif
main.o docs.html: ; cc -DA=1
%.c $(NAME) .SUFFIXES:
";
    const JUSTFILE: &str = r#"set shell := ["bash", "-c"]
alias s := serve
text := '''
fake: line
'''
# Serves the site
[group('web')]
serve host="a:\"b" port=(
  '80'
): build
    echo inner: 1
@build *flags:
deploy target region='eu':
_helper:
[no-cd, private]
hidden:
[openbsd]
elsewhere:
"#;

    fn scripts_of(files: &[(&str, &[u8])], project: &str) -> ProjectScripts {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        read_scripts(&folder.path().join(project))
    }

    fn commands(found: ProjectScripts) -> Vec<String> {
        assert_eq!(found.errors, []);
        let describe = |script: Script| match script.detail {
            Some(detail) => format!("{} # {detail}", script.command),
            None => script.command,
        };
        found.scripts.into_iter().map(describe).collect()
    }

    #[test]
    fn each_file_gives_the_same_scripts_in_every_byte_form() {
        let forms: [fn(&str) -> Vec<u8>; 3] = [
            |text| text.into(),
            |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for form in forms {
            let files: [(_, &[u8]); 5] = [
                ("package.json", &form(PACKAGE)),
                ("Makefile", &form(MAKEFILE)),
                ("justfile", &form(JUSTFILE)),
                ("Cargo.toml", &form("[package]\nname = 'shop'\n")),
                ("src/main.rs", b""),
            ];
            let expected = [
                "npm run dev # vite",
                "npm run preview # vite preview",
                "make serve # Serves the site",
                "make build # Builds it",
                "make lint # Builds it",
                "make docs.html",
                "just serve # Serves the site",
                "just build",
                "cargo run",
                "cargo build",
                "cargo test",
            ];
            assert_eq!(commands(scripts_of(&files, "")), expected);
        }
    }

    #[test]
    fn the_package_manager_is_the_declared_one_or_that_of_the_nearest_lock_file() {
        for (declared, others, manager) in [
            ("yarn@4.1.0", &["web/pnpm-lock.yaml"][..], "yarn"),
            ("rm -rf x@1", &["web/bun.lock", "web/package-lock.json"], "bun"),
            ("", &["pnpm-lock.yaml", ".git"], "pnpm"),
            ("", &["pnpm-lock.yaml", "web/.git"], "npm"),
        ] {
            let manifest =
                json!({ "packageManager": declared, "scripts": { "a": "" } }).to_string();
            let mut files = vec![("web/package.json", manifest.as_bytes())];
            files.extend(others.iter().map(|name| (*name, &b""[..])));
            assert_eq!(commands(scripts_of(&files, "web")), [format!("{manager} run a")]);
        }
    }

    #[test]
    fn cargo_names_the_program_when_there_are_several() {
        let manifest = b"[package]\nname = 'shop'\n[[bin]]\nname = 'web'\npath = 'src/main.rs'\n";
        let files = [("Cargo.toml", &manifest[..]), ("src/main.rs", b""), ("src/bin/seed.rs", b"")];
        let expected = ["cargo run --bin seed", "cargo run --bin web", "cargo build", "cargo test"];
        assert_eq!(commands(scripts_of(&files, "")), expected);
    }

    #[test]
    fn a_broken_file_is_named_and_hides_no_other() {
        let huge = vec![b'#'; MAX_FILE_BYTES as usize + 1];
        let files = [
            ("package.json", &b"{\"scripts\": {"[..]),
            ("GNUmakefile", b"# caf\xe9\ncaf\xe9 tea:"),
            ("justfile", b"serve:"),
            ("Cargo.toml", &huge),
        ];
        let found = scripts_of(&files, "");
        let errors: Vec<_> = found.errors.iter().map(ToString::to_string).collect();
        let expected = [
            "The scripts in package.json can’t be read: EOF while parsing an object at line 1 column 13",
            "The scripts in Cargo.toml can’t be read: it is larger than 1 MiB",
        ];
        assert_eq!(errors, expected);
        let offered: Vec<_> = found.scripts.iter().map(|script| &script.command).collect();
        assert_eq!(offered, ["make tea", "just serve"]);
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[cfg(unix)]
        #[test]
        fn a_script_is_run_by_exactly_its_name(name in "[-a: '\"$`;&(#\\\\\n设]{1,8}") {
            let manifest = json!({ "scripts": { &name: "x" } }).to_string();
            let tasks = package::read(&manifest, Path::new("/nowhere")).unwrap();
            let is_usable = !name.starts_with('-') && !name.contains('\n') && !name.trim().is_empty();
            prop_assert_eq!(tasks.len(), usize::from(is_usable));
            for task in tasks {
                prop_assert_eq!(shlex::split(&task.command).unwrap(), ["npm", "run", &name]);
            }
        }

        #[test]
        fn any_text_gives_only_names_that_are_in_it(text in "(define|'''|[a设 :=#\\[(\"'\\\\\t\n$@*-]){0,30}") {
            for task in make::read(&text) {
                prop_assert!(text.contains(&task.name) && !task.name.contains(['=', '$', ' ']));
            }
            for task in just::read(&text) {
                prop_assert!(task.name.chars().all(|c| c.is_ascii_alphabetic() || c == '-'));
            }
        }
    }
}
