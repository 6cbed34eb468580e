//! Decides what kind of step the words of a PowerShell or cmd statement make.

use crate::syntax::ast::{MAX_NESTING, RawWord, ScriptStep, WordPart};
use crate::{glob, lists};

/// The most assignments that one statement may chain, as in `$a = $b = 1`.
const MAX_CHAINED_ASSIGNMENTS: usize = MAX_NESTING / 8;

/// The word's text if the whole word is unquoted text, and otherwise an empty string.
pub fn unquoted_text(word: &RawWord) -> &str {
    match &word[..] {
        [WordPart::Unquoted(text)] => text,
        _ => "",
    }
}

/// Classifies a PowerShell statement, which is a command only if it starts with an unquoted word.
pub fn powershell_statement(mut words: Vec<RawWord>) -> ScriptStep {
    let second = words.get(1).map_or("", unquoted_text);
    if matches!(second, "=" | "+=") {
        let value = assigned_value(words.split_off(2));
        return assignment(&words[0], value);
    }
    match words.first().and_then(|word| word.first()) {
        // The head of `foreach ($file in …)` assigns to its variable.
        Some(WordPart::Variable { name, .. }) if second == "in" => {
            let name = name.clone();
            let value = assigned_value(words.split_off(2));
            ScriptStep::Assign { name, values: vec![value], is_exported: false }
        }
        Some(WordPart::Unquoted(first)) => {
            let has_block =
                words.iter().flatten().any(|part| matches!(part, WordPart::Substitution { .. }));
            let is_number = first.starts_with(|c: char| c.is_ascii_digit())
                && first.chars().all(|c| c.is_ascii_digit() || c == '.');
            let is_expression = is_number
                || first.starts_with(['-', '!'])
                || (has_block && lists::matches("keywords", first));
            if is_expression { ScriptStep::Evaluate(words) } else { ScriptStep::command(words) }
        }
        _ => ScriptStep::Evaluate(words),
    }
}

fn assignment(target: &RawWord, value: RawWord) -> ScriptStep {
    match &target[..] {
        [WordPart::Variable { name, .. }] => {
            let exported_name = name.strip_prefix("env:");
            ScriptStep::Assign {
                name: exported_name.unwrap_or(name).to_owned(),
                values: vec![value],
                is_exported: exported_name.is_some(),
            }
        }
        // The target is a key of a hash table, as in `@{ Name = … }`.
        [WordPart::Unquoted(_) | WordPart::Quoted(_)] => ScriptStep::Evaluate(vec![value]),
        _ => {
            ScriptStep::Sequence(vec![ScriptStep::Evaluate(vec![value]), ScriptStep::NotUnderstood])
        }
    }
}

/// The right side of an assignment, which is a statement whose output is assigned.
fn assigned_value(words: Vec<RawWord>) -> RawWord {
    let assignments = words.iter().filter(|word| matches!(unquoted_text(word), "=" | "+=" | "in"));
    let is_too_deep = assignments.count() > MAX_CHAINED_ASSIGNMENTS;
    let step = if is_too_deep { ScriptStep::TooDeep } else { powershell_statement(words) };
    vec![WordPart::substitution(step)]
}

/// Classifies a cmd statement, and finds the command behind its `if` and `for` clauses.
pub fn cmd_statement(mut words: Vec<RawWord>) -> ScriptStep {
    let mut steps = Vec::new();
    loop {
        let word_is = |index: usize, patterns: &str| {
            words.get(index).is_some_and(|word| glob::matches_any(patterns, unquoted_text(word)))
        };
        let clause_length = if word_is(0, "if") {
            let test = (1..words.len()).find(|&index| !word_is(index, "not|/i")).unwrap_or(1);
            if word_is(test + 1, "==|equ|neq|lss|leq|gtr|geq") {
                test + 3
            } else if word_is(test, "exist|defined|errorlevel") {
                test + 2
            } else {
                test + 1
            }
        } else if word_is(0, "for") {
            steps.push(ScriptStep::NotUnderstood);
            let do_index = (0..words.len()).find(|&index| word_is(index, "do"));
            do_index.map_or(words.len(), |index| index + 1)
        } else if let Some([WordPart::Substitution { .. }]) = words.first().map(Vec::as_slice) {
            if word_is(1, "else") { 2 } else { 1 }
        } else {
            steps.push(ScriptStep::command(words));
            return ScriptStep::Sequence(steps);
        };
        if steps.len() > MAX_NESTING {
            return ScriptStep::TooDeep;
        }
        let clause = words.drain(..clause_length.min(words.len())).collect();
        steps.push(ScriptStep::Evaluate(clause));
        if let Some(WordPart::Unquoted(program)) = words.first_mut().and_then(|it| it.first_mut()) {
            *program = program.trim_start_matches('@').to_owned();
        }
    }
}
