//! The rules for comments: a Rust file starts with one, and none leaves its subject to a neighbour.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};

use crate::source::{SourceFile, Violation, assert_none, locations, made_up, read_files};

/// A comment that starts with one of these words can't be understood alone.
const BANNED_FIRST_WORDS: [&str; 5] = ["It", "They", "Those", "So", "Of"];

/// The first line of a comment, without its marker.
struct CommentStart<'a> {
    line: usize,
    text: &'a str,
}

fn check_module_comments(files: &[SourceFile]) -> Vec<Violation> {
    files
        .iter()
        .filter(|file| !file.text.starts_with("//! "))
        .map(|file| {
            file.violation(1, "start the file with a `//!` comment that says what its job is")
        })
        .collect()
}

fn check_first_words(files: &[SourceFile]) -> Vec<Violation> {
    let mut violations = Vec::new();
    for file in files {
        let is_rust = file.path.ends_with(".rs");
        let comments =
            if is_rust { rust_comments(&file.text) } else { script_comments(&file.text) };
        for CommentStart { line, text } in comments {
            let first_word = text.split([' ', ',', '\'', '’']).next().unwrap_or_default();
            if BANNED_FIRST_WORDS.contains(&first_word) {
                violations.push(file.violation(line, format!("name the subject: {text}")));
            }
        }
    }
    violations
}

fn rust_comments(source: &str) -> Vec<CommentStart<'_>> {
    let mut literals = Vec::new();
    collect_literals(source.parse().unwrap(), &mut literals);
    // The lexer turns a doc comment into a literal.
    literals.retain(|literal| !source[literal.start..].starts_with("//"));

    let mut comments = Vec::new();
    let mut line_start = 0;
    let mut previous_marker = "";
    for (index, line) in source.split_inclusive('\n').enumerate() {
        let column = line.match_indices("//").map(|(column, _)| column).find(|column| {
            !literals.iter().any(|literal| literal.contains(&(line_start + column)))
        });
        line_start += line.len();
        let (code, comment) = line.split_at(column.unwrap_or(line.len()));
        let text = comment.trim_start_matches(['/', '!']);
        let marker = &comment[..comment.len() - text.len()];
        let follows_code = !code.trim().is_empty();
        if !marker.is_empty() && (follows_code || marker != previous_marker) {
            comments.push(CommentStart { line: index + 1, text: text.trim() });
        }
        previous_marker = if follows_code { "" } else { marker };
    }
    comments
}

fn collect_literals(tokens: TokenStream, literals: &mut Vec<Range<usize>>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => collect_literals(group.stream(), literals),
            TokenTree::Literal(literal) => literals.push(literal.span().byte_range()),
            TokenTree::Ident(_) | TokenTree::Punct(_) => {}
        }
    }
}

/// Finds the comments of TypeScript, Svelte and CSS. There is no lexer for those here, so a comment
/// counts only if it starts its line.
fn script_comments(source: &str) -> Vec<CommentStart<'_>> {
    let lines: Vec<_> = source.lines().map(str::trim).collect();
    let mut comments = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let text = ["//", "/**", "/*", "<!--"].iter().find_map(|marker| line.strip_prefix(marker));
        let continues = line.starts_with("//") && index > 0 && lines[index - 1].starts_with("//");
        if let Some(mut text) = text.filter(|_| !continues) {
            if text.is_empty() {
                text = lines.get(index + 1).map_or("", |next| next.trim_start_matches('*'));
            }
            comments.push(CommentStart { line: index + 1, text: text.trim() });
        }
    }
    comments
}

#[test]
fn every_rust_file_starts_with_a_module_comment() {
    assert_none(check_module_comments(&read_files(&[".rs"])));
}

#[test]
fn no_comment_starts_with_a_word_that_hides_its_subject() {
    assert_none(check_first_words(&read_files(&[".rs", ".ts", ".mjs", ".svelte", ".css"])));
}

#[test]
fn a_file_without_a_module_comment_is_found() {
    let files = made_up(&[("a.rs", "//! Cars.\n"), ("b.rs", "/// A car.\nstruct Car;")]);
    assert_eq!(locations(check_module_comments(&files)), ["b.rs:1"]);
}

#[test]
fn a_banned_first_word_is_found_only_at_the_start_of_a_comment() {
    let rust = r#"/// It drives.
        struct Car; // Of steel.
        // Often a comment has a second sentence.
        // It may start as it likes.
        const TEXT: &str = "é
        // So does a string."; // They're found after one.
    "#;
    let script = "// A car.\n// It drives.\n/**\n * Those wheels.\n */\n<!-- So on. -->";
    let files = made_up(&[("a.rs", rust), ("b.svelte", script)]);
    assert_eq!(
        locations(check_first_words(&files)),
        ["a.rs:1", "a.rs:2", "a.rs:6", "b.svelte:3", "b.svelte:6"]
    );
}
