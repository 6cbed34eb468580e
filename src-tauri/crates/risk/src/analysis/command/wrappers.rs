//! Follows the commands that run other commands: `sudo` and its like, `xargs` and `find -exec`.

use super::invocation::Invocation;
use crate::analysis::state::budget::Budget;
use crate::analysis::state::context::Context;
use crate::analysis::state::scopes::{analyse_in_posix_subshell, in_branch};
use crate::programs::arguments::ParsedArguments;
use crate::reasons::ReasonCode;
use crate::word::{COMPUTED_TEXT, Word, WordOrigin};
use crate::{glob, lists};

/// Analyses `words` as the command that the wrapper runs. That command is spelled by the wrapper's
/// last `spelled_count` words, to which the wrapper may have added more.
pub fn run_wrapped(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    words: &[Word],
    spelled_count: usize,
) {
    let variables: Vec<_> = words.iter().map_while(parse_assignment).collect();
    let words = &words[variables.len()..];
    if words.is_empty() {
        return;
    }
    let input = call.input;
    call.wrapped_words = Some(spelled_count);
    call.output = Some(match words {
        // `npx -c`, `flock -c` and their like take a whole line as one word.
        [line] if line.text.contains(' ') => analyse_in_posix_subshell(cx, &line.text, input),
        _ => in_branch(cx, |cx| cx.interpreter.analyse_command(cx, &variables, words, input)),
    });
}

/// Splits a word such as the `NAME=value` after `env`.
fn parse_assignment(word: &Word) -> Option<(String, Word)> {
    let (name, value) = word.text.split_once('=')?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then(|| (name.to_owned(), word.with_text(value)))
}

/// Analyses the command that `xargs` builds from `words` and the items of its input.
pub fn run_for_each_item(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    words: &[Word],
    arguments: &ParsedArguments<'_>,
) {
    // `xargs` consumes its input, so the command that it runs has none.
    let input = call.input.take();
    let items = split_items(input);
    let placeholder =
        arguments.values("-I|-J").into_iter().next().unwrap_or_else(|| "{}".to_owned());
    if !placeholder.is_empty() && words.iter().any(|word| word.text.contains(&placeholder)) {
        for item in &items {
            let command = replace_placeholder(words, &placeholder, item, &mut cx.budget);
            run_wrapped(cx, call, &command, words.len());
        }
    } else if !words.is_empty() {
        run_wrapped(cx, call, &[words, &items].concat(), words.len());
    }
    call.input = input;
}

/// The words that `xargs` takes from its input.
fn split_items(input: Option<&Word>) -> Vec<Word> {
    let Some(input) = input else { return vec![Word::new(WordOrigin::Unknown, COMPUTED_TEXT)] };
    match input.origin {
        // The items count as listed, because they don't stand one by one in the command's own
        // words.
        WordOrigin::Literal => {
            let to_item = |text| Word {
                is_glob: glob::has_wildcards(text),
                ..Word::new(WordOrigin::Listed, text)
            };
            input.text.split_whitespace().map(to_item).collect()
        }
        WordOrigin::Listed => vec![input.clone()],
        origin => vec![Word::new(origin, COMPUTED_TEXT)],
    }
}

/// Analyses the command after each `-exec` in `words`. An earlier effect of the rule has made the
/// found names the command's output.
pub fn run_exec_options(cx: &mut Context, call: &mut Invocation<'_>, words: &[Word]) {
    let found_names = call.output.take().unwrap_or_else(Word::unknown);
    let is_exec_option = |word: &Word| lists::matches("exec-options", &word.text);
    let is_terminator = |word: &Word| matches!(word.text.as_str(), ";" | "\\;" | "+");
    // The option may be bundled with others, as in `fd -Hx rm`, where it isn't found.
    if !words.iter().any(is_exec_option) {
        call.findings.add(ReasonCode::NotUnderstood);
    }
    let mut rest = words;
    while let Some(index) = rest.iter().position(is_exec_option) {
        rest = &rest[index + 1..];
        let terminator = rest.iter().position(is_terminator);
        let template = &rest[..terminator.unwrap_or(rest.len())];
        let mut command = replace_placeholder(template, "{}", &found_names, &mut cx.budget);
        // fd appends the name when no placeholder says where it goes.
        if terminator.is_none() && command == template {
            command.push(found_names.clone());
        }
        run_wrapped(cx, call, &command, rest.len());
        rest = &rest[template.len()..];
    }
}

/// The words with the item in the place of each placeholder, or no words if that exhausts the
/// budget.
fn replace_placeholder(
    words: &[Word],
    placeholder: &str,
    item: &Word,
    budget: &mut Budget,
) -> Vec<Word> {
    let occurrences: usize = words.iter().map(|word| word.text.matches(placeholder).count()).sum();
    if !budget.spend(occurrences.saturating_mul(item.text.len()) + words.len()) {
        return Vec::new();
    }
    let replace = |word: &Word| {
        if word.text.contains(placeholder) {
            Word::new(word.origin.max(item.origin), word.text.replace(placeholder, &item.text))
        } else {
            word.clone()
        }
    };
    words.iter().map(replace).collect()
}
