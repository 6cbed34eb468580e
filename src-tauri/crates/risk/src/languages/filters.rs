//! Tells whether a program for sed, awk or jq does more than print.

use super::code::outline;
use super::{Reading, writes};
use crate::knowledge::effect::Verb;
use crate::reasons::Why;

/// The text up to the first delimiter that no backslash escapes, and what follows it.
fn until(text: &str, delimiter: char) -> Option<(&str, &str)> {
    let mut escaped = false;
    text.split_once(|c| {
        let ends = c == delimiter && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    })
}

fn line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

pub fn sed(script: &str) -> Reading {
    let mut reading = Reading::default();
    if sed_commands(script, &mut reading).is_none() {
        reading.note(Why::NotUnderstood, "");
    }
    reading
}

fn sed_commands(mut rest: &str, reading: &mut Reading) -> Option<()> {
    loop {
        let mut letters = rest.chars();
        let Some(command) = letters.next() else { return Some(()) };
        rest = letters.as_str();
        match command {
            '/' => rest = until(rest, '/')?.1,
            '\\' | 's' | 'y' => {
                let delimiter = letters.next()?;
                rest = until(letters.as_str(), delimiter)?.1;
                if command != '\\' {
                    let (replacement, after) = until(rest, delimiter)?;
                    rest = after
                        .trim_start_matches(|c: char| c.is_ascii_digit() || "gpiImM".contains(c));
                    reading.commands.extend(rest.starts_with('e').then(|| replacement.to_owned()));
                }
            }
            'e' | 'w' | 'W' | 'r' | 'R' => {
                let argument;
                (argument, rest) = line(rest.trim_start_matches(' '));
                match command {
                    'e' => {
                        reading.note(Why::RunsCode, "");
                        reading.commands.push(argument.to_owned());
                    }
                    'w' | 'W' => reading.files.push((Verb::Write, argument.to_owned())),
                    _ => reading.files.push((Verb::Read, argument.to_owned())),
                }
            }
            'a' | 'i' | 'c' => rest = until(rest, '\n').map_or("", |(_, rest)| rest),
            '#' => rest = line(rest).1,
            ':' | 'b' | 't' | 'T' => rest = rest.trim_start_matches(|c| !";\n".contains(c)),
            _ if command.is_ascii_digit() || command.is_whitespace() => {}
            _ if "$,~+!;{}=IMdDgGhHlnNpPqQxzF".contains(command) => {}
            _ => return None,
        }
    }
}

pub fn awk(program: &str) -> Reading {
    let mut reading = Reading::default();
    let code = without_literals(program);
    let names = outline(&code).names;
    let uses = |wanted: &str| names.iter().any(|(name, _)| *name == wanted);
    // `>` compares, except after `print` and outside parentheses.
    let redirects = code.split([';', '}', '\n']).filter_map(|part| part.split_once("print")).any(
        |(_, rest)| {
            let mut depth = 0;
            rest.chars().any(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                c == '>' && depth <= 0
            })
        },
    );
    let runs = uses("system") || code.replace("||", "").contains(['|', '@']);
    if runs || redirects || (uses("getline") && code.contains('<')) || uses("ARGV") {
        reading.note(Why::RunsCode, "");
    }
    if redirects {
        reading.files = writes::in_awk(program);
    }
    if runs {
        // What follows the string is a field, which could be any name.
        let strings = outline(program).strings.into_iter().flatten();
        reading.commands =
            strings.map(|text| if text.ends_with(' ') { text + "$1" } else { text }).collect();
    }
    if uses("ENVIRON") {
        reading.note(Why::ReadsEnvironment, "");
    }
    reading
}

/// An awk program with its strings and patterns left out.
fn without_literals(program: &str) -> String {
    let (mut code, mut rest) = (String::new(), program);
    while let Some(at) = rest.find(['"', '/']) {
        code.push_str(&rest[..at]);
        let mark = if rest[at..].starts_with('"') { '"' } else { '/' };
        let divides = mark == '/'
            && code
                .trim_end_matches(' ')
                .ends_with(|c: char| c.is_alphanumeric() || ")]_+-".contains(c));
        rest = &rest[at + 1..];
        if !divides {
            rest = until(rest, mark).map_or(rest, |(_, after)| after);
            code.push_str(" 0");
        }
    }
    code + rest
}

pub fn jq(filter: &str) -> Reading {
    let mut reading = Reading::default();
    let words = filter.split(|c: char| !c.is_alphanumeric() && !"_$.\"".contains(c));
    let mut names = words.filter_map(|word| word.split('.').next());
    if names.any(|name| matches!(name, "env" | "$ENV" | "strenv" | "load" | "load_str")) {
        reading.note(Why::ReadsEnvironment, "");
    }
    reading
}
