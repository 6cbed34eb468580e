//! Reads from a hook's text which files it may run, without running it.

use std::path::Path;

/// The programs that take their commands from a file, with the names that this file can have.
const RUNNERS: [(&str, &str); 7] = [
    ("pre-commit", ".pre-commit-config.yaml"),
    ("prek", ".pre-commit-config.yaml prek.toml"),
    (
        "lefthook",
        "lefthook.yml lefthook.yaml lefthook.toml lefthook.json .lefthook.yml .lefthook.yaml \
        lefthook-local.yml .lefthook-local.yml",
    ),
    (
        "lint-staged",
        ".lintstagedrc .lintstagedrc.json .lintstagedrc.yaml .lintstagedrc.yml .lintstagedrc.js \
        .lintstagedrc.mjs .lintstagedrc.cjs lint-staged.config.js lint-staged.config.mjs \
        lint-staged.config.cjs lint-staged.config.ts",
    ),
    (
        "commitlint",
        ".commitlintrc.js .commitlintrc.mjs .commitlintrc.cjs commitlint.config.js \
        commitlint.config.mjs commitlint.config.cjs commitlint.config.ts",
    ),
    ("make", "GNUmakefile Makefile"),
    ("just", "justfile Justfile"),
];
const PACKAGE_MANAGERS: [&str; 5] = ["npm", "npx", "pnpm", "yarn", "bun"];
/// The commands that run the file which is named next, whatever its name.
const SHELLS: [&str; 6] = [".", "source", "sh", "bash", "zsh", "dash"];
const SHELL_EXTENSIONS: [&str; 3] = ["sh", "bash", "zsh"];
/// The extensions of programs in other languages, whose text isn't read as commands.
const PROGRAM_EXTENSIONS: [&str; 10] =
    ["js", "mjs", "cjs", "ts", "mts", "py", "rb", "pl", "php", "ps1"];

/// The words of a script, without its comment lines.
pub(super) struct ScriptWords<'a>(Vec<&'a str>);

impl<'a> ScriptWords<'a> {
    pub fn split(text: &'a str) -> Self {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let is_separator = |it: char| it.is_whitespace() || "\"'`;|&()<>=,[]\\".contains(it);
        Self(lines.flat_map(|line| line.split(is_separator)).filter(|it| !it.is_empty()).collect())
    }

    /// The folders that the script changes to.
    pub fn folders(&self) -> impl Iterator<Item = &'a str> {
        self.after(&["cd", "--prefix", "--cwd", "-C"])
    }

    /// The paths that count only if they lead to a script, which any word may.
    pub fn paths(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(|word| without_variables(word))
    }

    /// The paths that count whatever they lead to: what a shell is given, and runners' files.
    pub fn sure_paths(&self) -> impl Iterator<Item = &'a str> {
        let runners = RUNNERS.iter().filter(|(program, _)| self.has_program(program));
        self.after(&SHELLS).chain(runners.flat_map(|(_, files)| files.split(' ')))
    }

    /// Lists the settings of a `package.json` that the script may run, each with its key and text.
    pub fn package_settings(&self, package: &serde_json::Value) -> Vec<(String, String)> {
        let mut settings = Vec::new();
        for (name, command) in package["scripts"].as_object().into_iter().flatten() {
            let names = [Some(name.as_str()), name.strip_prefix("pre"), name.strip_prefix("post")];
            if let Some(command) = command.as_str()
                && names.iter().flatten().any(|name| self.0.contains(name))
            {
                settings.push((format!("scripts.{name}"), command.to_owned()));
            }
        }
        if let Some(tasks) = package.get("lint-staged").filter(|_| self.has_program("lint-staged"))
        {
            settings.push(("lint-staged".to_owned(), format!("{tasks:#}")));
        }
        settings
    }

    /// Whether the script runs a program that takes commands from `package.json`.
    pub fn uses_package(&self) -> bool {
        PACKAGE_MANAGERS.iter().chain(&["lint-staged"]).any(|program| self.has_program(program))
    }

    fn has_program(&self, program: &str) -> bool {
        self.0.iter().any(|word| word.rsplit('/').next() == Some(program))
    }

    fn after(&self, commands: &[&str]) -> impl Iterator<Item = &'a str> {
        let pairs = self.0.windows(2).filter(|pair| commands.contains(&pair[0]));
        pairs.map(|pair| without_variables(pair[1]))
    }
}

/// Drops the start of a path that a variable or a command stands for, as in `$(dirname "$0")/lib`.
fn without_variables(word: &str) -> &str {
    let after_slash = |at: usize| word[at..].split_once('/').map_or("", |(_, rest)| rest);
    let rest = word.rfind(['$', '}']).map_or(word, after_slash);
    rest.trim_start_matches('/')
}

/// Whether a file's name or first bytes say that it is a script.
pub(super) fn is_script(path: &Path, bytes: &[u8]) -> bool {
    bytes.starts_with(b"#!") || has_extension(path, &SHELL_EXTENSIONS) || is_program(path)
}

/// Whether the file is written in another language than the shell's.
pub(super) fn is_program(path: &Path) -> bool {
    has_extension(path, &PROGRAM_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own == *it))
}
