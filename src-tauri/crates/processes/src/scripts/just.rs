//! Reads the public recipes of a justfile that need no argument. Imports and modules aren't read.

use std::env::consts::{FAMILY, OS};

use crate::scripts::task::ScriptTask;

const SYSTEMS: [&str; 5] = ["linux", "macos", "openbsd", "unix", "windows"];
const QUOTES: [&str; 6] = ["'''", "\"\"\"", "```", "'", "\"", "`"];

pub fn read(text: &str) -> Vec<ScriptTask> {
    let mut tasks = Vec::new();
    let mut comment = None;
    let mut attributes = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (line, after_line) = rest.split_once('\n').unwrap_or((rest, ""));
        if let Some(text) = line.strip_prefix('#') {
            comment = (!text.starts_with('!')).then_some(text);
        } else if line.starts_with('[') {
            attributes.extend(line.split(['[', ']', ',']).map(str::trim));
        } else if line.starts_with(|first: char| !first.is_whitespace()) {
            let (code, after_item) = take_item(rest);
            let name =
                recipe_name(&code).filter(|name| is_offered(&attributes) && !name.starts_with('_'));
            tasks.extend(name.and_then(|name| ScriptTask::named("just", name, comment)));
            comment = None;
            attributes.clear();
            rest = after_item;
            continue;
        } else {
            comment = None;
        }
        rest = after_line;
    }
    tasks
}

/// Whether a recipe with these attributes is public, and meant for this system.
fn is_offered(attributes: &[&str]) -> bool {
    let names_a_system = attributes.iter().any(|attribute| SYSTEMS.contains(attribute));
    let names_this_system = attributes.contains(&OS) || attributes.contains(&FAMILY);
    !attributes.contains(&"private") && (names_this_system || !names_a_system)
}

/// Takes one unindented item, whose strings and brackets may span lines. Returns it without those
/// and without its comment, and then the rest of the text.
fn take_item(mut text: &str) -> (String, &str) {
    let mut code = String::new();
    let mut depth = 0_u32;
    while let Some(next) = text.chars().next() {
        if let Some(quote) = QUOTES.into_iter().find(|quote| text.starts_with(quote)) {
            text = after_string(&text[quote.len()..], quote);
            continue;
        }
        text = &text[next.len_utf8()..];
        match next {
            '\n' if depth == 0 => break,
            '#' => text = &text[text.find('\n').unwrap_or(text.len())..],
            '\\' => text = text.strip_prefix('\n').unwrap_or(text),
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 => code.push(next),
            _ => {}
        }
    }
    (code, text)
}

/// Returns what follows the string's closing quote. Only double quotes know escapes.
fn after_string<'a>(mut text: &'a str, quote: &str) -> &'a str {
    loop {
        if let Some(rest) = text.strip_prefix(quote) {
            return rest;
        }
        let mut characters = text.chars();
        match characters.next() {
            Some('\\') if quote.starts_with('"') => drop(characters.next()),
            Some(_) => {}
            None => return text,
        }
        text = characters.as_str();
    }
}

/// The name of the recipe that `code` heads, if every parameter is optional.
fn recipe_name(code: &str) -> Option<&str> {
    let (head, rest) = code.split_once(':')?;
    let head = head.trim_start_matches('@').trim();
    let (name, parameters) = head.split_once(char::is_whitespace).unwrap_or((head, ""));
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    // No parameter without a default may follow one that has one.
    let required = parameters.split('=').next().unwrap_or_default().split_whitespace();
    let required_count = required.filter(|word| !word.starts_with('*')).count();
    let needs_argument = required_count > usize::from(parameters.contains('='));
    (is_name && !rest.starts_with('=') && !needs_argument).then_some(name)
}
