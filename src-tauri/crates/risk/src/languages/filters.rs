//! Decides whether a program for sed, awk or jq does more than print.

use super::outline::outline;
use super::summary::CodeSummary;
use super::written_files;
use crate::file_operation::FileOperation;
use crate::reasons::ReasonCode;

/// The characters of sed's addresses, blocks and commands that take no argument and only print.
const HARMLESS_SED_CHARACTERS: &str = "$,~+!;{}=IMdDgGhHlnNpPqQxzF";

pub fn inspect_sed(script: &str) -> CodeSummary {
    let mut summary = CodeSummary::default();
    if scan_sed_commands(script, &mut summary).is_none() {
        summary.reasons.add(ReasonCode::NotUnderstood);
    }
    summary
}

/// The replacement text of each line of a sed script that is an `s` command.
pub fn sed_replacements(script: &str) -> impl Iterator<Item = &str> {
    script.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('s')?;
        let delimiter = rest.chars().next()?;
        rest.split(delimiter).nth(2)
    })
}

/// Adds what each command does to the summary. The result is `None` at the first syntax error.
fn scan_sed_commands(mut rest: &str, summary: &mut CodeSummary) -> Option<()> {
    loop {
        let mut characters = rest.chars();
        let Some(command) = characters.next() else { return Some(()) };
        rest = characters.as_str();
        match command {
            '/' => rest = split_at_unescaped(rest, '/')?.1,
            '\\' | 's' | 'y' => {
                let delimiter = characters.next()?;
                rest = split_at_unescaped(characters.as_str(), delimiter)?.1;
                if command != '\\' {
                    let (replacement, flags) = split_at_unescaped(rest, delimiter)?;
                    rest = flags
                        .trim_start_matches(|c: char| c.is_ascii_digit() || "gpiImM".contains(c));
                    // The `e` flag runs the result of the substitution as a command.
                    if rest.starts_with('e') {
                        summary.commands.push(replacement.to_owned());
                    }
                }
            }
            'e' | 'w' | 'W' | 'r' | 'R' => {
                let (argument, next_lines) = split_first_line(rest.trim_start_matches(' '));
                rest = next_lines;
                match command {
                    'e' => {
                        summary.reasons.add(ReasonCode::RunsCode);
                        summary.commands.push(argument.to_owned());
                    }
                    'w' | 'W' => summary.files.push((FileOperation::Write, argument.to_owned())),
                    _ => summary.files.push((FileOperation::Read, argument.to_owned())),
                }
            }
            'a' | 'i' | 'c' => rest = split_at_unescaped(rest, '\n').map_or("", |(_, rest)| rest),
            '#' => rest = split_first_line(rest).1,
            ':' | 'b' | 't' | 'T' => rest = rest.trim_start_matches(|c| !";\n".contains(c)),
            _ if command.is_ascii_digit() || command.is_whitespace() => {}
            _ if HARMLESS_SED_CHARACTERS.contains(command) => {}
            _ => return None,
        }
    }
}

pub fn inspect_awk(program: &str) -> CodeSummary {
    let mut summary = CodeSummary::default();
    let code = strip_awk_literals(program);
    let names = outline(&code).names;
    let uses = |wanted: &str| names.iter().any(|name| name.text == wanted);
    let redirects = code.split([';', '}', '\n']).any(redirects_print);
    let runs_commands = uses("system") || code.replace("||", "").contains(['|', '@']);
    if runs_commands || redirects || (uses("getline") && code.contains('<')) || uses("ARGV") {
        summary.reasons.add(ReasonCode::RunsCode);
    }
    if redirects {
        summary.files = written_files::in_awk(program);
    }
    if runs_commands {
        // A string that ends in a space is followed by a field, which could be any name.
        let strings = outline(program).string_groups.into_iter().flatten();
        summary.commands =
            strings.map(|text| if text.ends_with(' ') { text + "$1" } else { text }).collect();
    }
    if uses("ENVIRON") {
        summary.reasons.add(ReasonCode::ReadsEnvironment);
    }
    summary
}

/// Whether an awk statement prints to a file. `>` compares, except after `print` and outside
/// parentheses.
fn redirects_print(statement: &str) -> bool {
    let Some((_, arguments)) = statement.split_once("print") else { return false };
    let mut depth = 0;
    for character in arguments.chars() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            '>' if depth <= 0 => return true,
            _ => {}
        }
    }
    false
}

/// The awk program with a `0` in the place of each string and regular expression.
fn strip_awk_literals(program: &str) -> String {
    let mut code = String::new();
    let mut rest = program;
    while let Some(offset) = rest.find(['"', '/']) {
        code.push_str(&rest[..offset]);
        let delimiter = if rest[offset..].starts_with('"') { '"' } else { '/' };
        let ends_value = |c: char| c.is_alphanumeric() || ")]_+-".contains(c);
        let is_division = delimiter == '/' && code.trim_end_matches(' ').ends_with(ends_value);
        rest = &rest[offset + 1..];
        if !is_division {
            rest = split_at_unescaped(rest, delimiter).map_or(rest, |(_, after)| after);
            code.push_str(" 0");
        }
    }
    code + rest
}

pub fn inspect_jq(filter: &str) -> CodeSummary {
    let mut summary = CodeSummary::default();
    let words = filter.split(|c: char| !c.is_alphanumeric() && !"_$.\"".contains(c));
    let mut names = words.filter_map(|word| word.split('.').next());
    if names.any(|name| matches!(name, "env" | "$ENV" | "strenv" | "load" | "load_str")) {
        summary.reasons.add(ReasonCode::ReadsEnvironment);
    }
    summary
}

/// Splits the text at the first delimiter that no backslash escapes.
fn split_at_unescaped(text: &str, delimiter: char) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    for (offset, character) in text.char_indices() {
        if character == delimiter && !is_escaped {
            return Some((&text[..offset], &text[offset + character.len_utf8()..]));
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    None
}

fn split_first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}
