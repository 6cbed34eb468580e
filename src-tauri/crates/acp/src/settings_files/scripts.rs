//! Finds the project's scripts that a hook or a server runs, and those that they load in turn.
//!
//! Nothing is run or parsed. A word counts if it names a file that could be a program.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use sightline_support::sha256_hex;

use crate::settings_files::bounded_json5;
use crate::settings_files::paths::normalised;
use crate::settings_files::reading::{MAX_FILE_BYTES, decode, read_bytes};

/// The search stops after this many scripts, and takes those that are nearest to a hook first.
const MAX_SCRIPTS: usize = 200;
const MAX_PATH_BYTES: usize = 260;
const EXTENSIONS: [&str; 23] = [
    "sh", "bash", "zsh", "fish", "js", "mjs", "cjs", "ts", "mts", "cts", "py", "rb", "pl", "php",
    "lua", "go", "awk", "mk", "jar", "ps1", "bat", "cmd", "exe",
];
/// The endings that an import may leave out.
const IMPLIED_ENDINGS: [&str; 6] = [".js", ".ts", ".mjs", ".rb", "/index.js", "/index.ts"];
const PACKAGE_MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];
/// Programs that run a file which their command line doesn't name.
const RUNNERS: [(&str, &[&str]); 3] = [
    ("make", &["GNUmakefile", "Makefile", "makefile"]),
    ("just", &["justfile", "Justfile", ".justfile"]),
    ("task", &["Taskfile.yml", "Taskfile.yaml"]),
];

/// Matches a redirection to a file. A hook's log changes all the time, and is no script.
static OUTPUT_FILE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(\s\d?>>?|\btee\s+(-a\s)?) *[^\s;&|()]+").expect("a valid pattern")
});

pub(crate) struct ReferencedScript {
    pub path: PathBuf,
    /// The key of a script in a `package.json`, such as `scripts.lint`. It is empty for a whole file.
    pub key: String,
    /// The script's text, which is empty for a compiled program, and `None` if the file is empty or
    /// doesn't exist yet.
    pub text: Option<String>,
    /// A value that changes whenever the script does.
    pub version: String,
}

/// Text that may name scripts.
struct ScriptCaller {
    text: String,
    /// The folder of the file that has the text.
    folder: PathBuf,
    /// Whether the text is a command, in which any word can be a file. In a whole program only a word
    /// that looks like a path can.
    is_command: bool,
}

/// Finds the scripts that `text` runs, directly or not. The text is from a file in `folder`, and runs
/// in `root`. Only scripts below `top` count.
pub(crate) fn find_referenced(
    text: &str,
    is_command: bool,
    folder: &Path,
    root: &Path,
    top: &Path,
) -> Vec<ReferencedScript> {
    let mut scripts = Vec::new();
    let mut seen = BTreeSet::new();
    let first = ScriptCaller { text: text.to_owned(), folder: folder.to_owned(), is_command };
    let mut callers = VecDeque::from([first]);
    let mut found = 0;
    while let Some(caller) = callers.pop_front() {
        for (path, key) in caller.candidates(root, top) {
            if found == MAX_SCRIPTS || !seen.insert((path.clone(), key.clone())) {
                continue;
            }
            let Some(script) = ReferencedScript::read(path, key) else { continue };
            if script.text.is_some() {
                found += 1;
            }
            let is_installed = script.path.components().any(|it| it.as_os_str() == "node_modules");
            if !is_installed
                && let Some(text) = &script.text
                && let Some(folder) = script.path.parent()
            {
                let is_command = !script.key.is_empty();
                callers.push_back(ScriptCaller {
                    text: text.clone(),
                    folder: folder.to_owned(),
                    is_command,
                });
            }
            scripts.push(script);
        }
    }
    scripts
}

impl ReferencedScript {
    fn read(path: PathBuf, key: String) -> Option<Self> {
        let Some(metadata) = path.metadata().ok().filter(|it| it.is_file() && it.len() > 0) else {
            let may_be_created = key.is_empty() && has_script_extension(&path);
            return may_be_created.then_some(Self {
                path,
                key,
                text: None,
                version: String::new(),
            });
        };
        let bytes = read_bytes(&path);
        let mut text = decode(&bytes);
        if let Some(name) = key.strip_prefix("scripts.") {
            text = bounded_json5::parse(&text)?["scripts"][name].as_str()?.to_owned();
            return Some(Self { path, key, version: text.clone(), text: Some(text) });
        }
        let mut version = sha256_hex(&bytes);
        if bytes.len() == MAX_FILE_BYTES {
            version += &format!(" {} {:?}", metadata.len(), metadata.modified().ok());
        }
        // A shell runs a script that has a zero byte further down.
        if text.lines().next().is_some_and(|line| line.contains('\0')) {
            text.clear();
        }
        Some(Self { path, key, text: Some(text), version })
    }
}

impl ScriptCaller {
    /// Lists the paths that the text may mean, each with the key of a script in a `package.json`.
    fn candidates(&self, root: &Path, top: &Path) -> Vec<(PathBuf, String)> {
        // The text may be JSON, and may have Windows' separators.
        let text = self.text.replace("\\\\", "/").replace("\\\"", "\"");
        let text = if self.is_command { text.replace("\\n", " ") } else { text };
        let text = OUTPUT_FILE.replace_all(&text, " ").replace('\\', "/");
        let is_separator = |c: char| c.is_whitespace() || "\"'`;&|()<>=,:[]{}".contains(c);
        let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();

        let mut folders = BTreeSet::from([root.to_owned(), top.to_owned(), self.folder.clone()]);
        let mut files = BTreeSet::new();
        let mut package_scripts = BTreeSet::new();
        let quoted = text.split(['"', '\'']).filter(|it| it.contains(' ') && !it.contains('\n'));
        for word in words.iter().copied().chain(quoted).filter(|it| it.len() <= MAX_PATH_BYTES) {
            files.extend(self.files_meant_by(word));
        }
        for (index, word) in words.iter().enumerate() {
            let mut rest = words[index + 1..].iter().take(4);
            if PACKAGE_MANAGERS.contains(word) {
                for name in rest.flat_map(|word| self.package_script_names(word)) {
                    package_scripts
                        .extend(["pre", "", "post"].map(|it| format!("scripts.{it}{name}")));
                }
            } else if let Some(next) = rest.next() {
                match *word {
                    "cd" | "cwd" | "--directory" | "--prefix" | "-C" if folders.len() < 8 => {
                        folders.insert(root.join(without_variable(next).trim_start_matches('/')));
                    }
                    "-m" | "import" | "from" => files.extend(python_files(next)),
                    _ => {}
                }
            }
        }

        let mut names = Vec::new();
        for folder in &folders {
            for file in &files {
                let path = Path::new(file);
                let below = if path.starts_with(top) {
                    path
                } else {
                    Path::new(file.trim_start_matches('/'))
                };
                names.push((normalised(&folder.join(below)), String::new()));
            }
            let manifest = normalised(&folder.join("package.json"));
            names.extend(package_scripts.iter().map(|key| (manifest.clone(), key.clone())));
        }
        names.retain(|(path, _)| path.starts_with(top));
        names
    }

    fn files_meant_by(&self, word: &str) -> Vec<String> {
        let word = without_variable(word);
        let path = Path::new(word);
        let mut files = Vec::new();
        let is_hidden = word.rsplit('/').next().is_some_and(|name| name.starts_with('.'));
        let is_bare = path.extension().is_none() && !is_hidden;
        if has_script_extension(path) || is_bare && (self.is_command || word.contains('/')) {
            files.push(word.to_owned());
        }
        if word.starts_with("./") || word.starts_with("../") {
            let stem = word.strip_suffix(".js").unwrap_or(word);
            files.extend(IMPLIED_ENDINGS.map(|ending| format!("{stem}{ending}")));
        }
        if let Some((_, names)) = RUNNERS.iter().find(|(program, _)| *program == word) {
            files.extend(names.iter().map(|name| (*name).to_owned()));
        }
        files
    }

    /// Lists the names in the text that begin with the word `start`. Words end at a colon, but the
    /// name of a package's script may go on, as in `lint:fix`.
    fn package_script_names<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a str> {
        let is_in_name = |c: char| c.is_alphanumeric() || "-_.:".contains(c);
        let names = self.text.split(move |c| !is_in_name(c));
        names.filter(move |name| name.split(':').next() == Some(start))
    }
}

/// Drops a variable at the start of a path, which usually stands for one of the folders that are tried.
fn without_variable(word: &str) -> &str {
    match word.split_once('/') {
        Some((start, rest)) if start.starts_with(['$', '%', '~']) => rest,
        _ => word,
    }
}

/// Lists the files in which a Python module may be.
fn python_files(module: &str) -> [String; 3] {
    let path = module.trim_start_matches('.').replace('.', "/");
    [".py", "/__init__.py", "/__main__.py"].map(|ending| format!("{path}{ending}"))
}

fn has_script_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|it| found.eq_ignore_ascii_case(it)))
}
