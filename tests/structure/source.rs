//! Reads the checkout's source files, and reports violations of a rule in them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use syn::spanned::Spanned;
use walkdir::WalkDir;

const SOURCE_FOLDERS: [&str; 4] = ["src-tauri", "tests", "ui", "xtask"];
/// Files and folders that a tool writes.
const GENERATED: [&str; 5] = ["dist", "gen", "generated.ts", "node_modules", "target"];

pub struct SourceFile {
    /// The path from the top of the checkout, with forward slashes.
    pub path: String,
    pub text: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Violation {
    pub path: String,
    pub line: usize,
    pub message: String,
}

impl SourceFile {
    pub fn parse(&self) -> syn::File {
        syn::parse_file(&self.text)
            .unwrap_or_else(|error| panic!("{}:{}: {error}", self.path, error.span().start().line))
    }

    pub fn violation(&self, line: usize, message: impl Into<String>) -> Violation {
        Violation { path: self.path.clone(), line, message: message.into() }
    }
}

pub fn line_of(syntax: &impl Spanned) -> usize {
    syntax.span().start().line
}

/// The top of the checkout. Cargo sets the variable when it runs a test.
pub fn checkout() -> PathBuf {
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("CARGO_MANIFEST_DIR is set");
    Path::new(&package).parent().expect("the tests are inside the checkout").to_owned()
}

/// Reads the source files whose names end with one of `suffixes`.
pub fn read_files(suffixes: &[&str]) -> Vec<SourceFile> {
    let checkout = checkout();
    let mut files = Vec::new();
    for folder in SOURCE_FOLDERS {
        let entries = WalkDir::new(checkout.join(folder))
            .into_iter()
            .filter_entry(|entry| !GENERATED.iter().any(|name| entry.file_name() == *name));
        for entry in entries {
            let entry = entry.unwrap();
            let relative = entry.path().strip_prefix(&checkout).unwrap();
            let path = relative.to_string_lossy().replace('\\', "/");
            if entry.file_type().is_file() && suffixes.iter().any(|suffix| path.ends_with(suffix)) {
                files.push(SourceFile { path, text: fs::read_to_string(entry.path()).unwrap() });
            }
        }
    }
    assert!(!files.is_empty(), "no {suffixes:?} file is in {}", checkout.display());
    files
}

/// Makes source files from pairs of a path and a text.
pub fn made_up(files: &[(&str, &str)]) -> Vec<SourceFile> {
    files
        .iter()
        .map(|(path, text)| SourceFile { path: path.to_string(), text: text.to_string() })
        .collect()
}

/// The `path:line` of each violation, in order.
pub fn locations(mut violations: Vec<Violation>) -> Vec<String> {
    violations.sort();
    violations.iter().map(|violation| format!("{}:{}", violation.path, violation.line)).collect()
}

#[track_caller]
pub fn assert_none(mut violations: Vec<Violation>) {
    violations.sort();
    violations.dedup();
    let lines: Vec<_> = violations
        .iter()
        .map(|Violation { path, line, message }| format!("{path}:{line}: {message}"))
        .collect();
    assert!(lines.is_empty(), "{} violations:\n{}\n", lines.len(), lines.join("\n"));
}
