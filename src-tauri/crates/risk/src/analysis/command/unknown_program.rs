//! Rates a program or a subcommand that no rule knows, by what its name and arguments suggest.

use super::invocation::Invocation;
use crate::analysis::state::context::Context;
use crate::analysis::state::scopes::{analyse_in_posix_subshell, in_subshell, nested};
use crate::languages::sql;
use crate::lists;
use crate::reasons::ReasonCode;
use crate::word::Word;

/// The most words that are taken for an unknown program's subcommand.
const MAX_SUBCOMMAND_WORDS: usize = 3;
/// The most plain words that are tested for being a destructive verb.
const MAX_POSSIBLE_VERBS: usize = 4;

/// Rates the command as guarded, unless `words` show that it destroys, deploys or wraps a dangerous
/// command. The command has `offset` words before them.
pub fn analyse_unknown_program(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    words: &[Word],
    offset: usize,
) {
    call.findings.add(ReasonCode::UnknownProgram);
    call.grant.extend_subcommand(offset + guess_subcommand_length(words));
    call.grant.mark_program_has_subcommands();
    let is_dry_run = words.iter().any(|word| lists::matches("rehearsals", &word.text));
    if !is_dry_run {
        rate_by_verbs(call, words);
    }
    analyse_embedded_commands(cx, call, words);
    // The program may be a wrapper that runs the rest of its words.
    let is_often_wrapped = |word: &Word| lists::matches("often-wrapped", &word.program_name());
    if let Some(index) = words.iter().position(is_often_wrapped) {
        let checkpoint = cx.parts.checkpoint();
        in_subshell(cx, |cx| cx.interpreter.analyse_command(cx, &[], &words[index..], call.input));
        call.findings.extend(cx.parts.take_guessed_dangers_since(checkpoint));
    }
}

/// Whether the word could be a subcommand, as opposed to an option, a path or a sentence.
fn is_plain_word(word: &Word) -> bool {
    word.text.starts_with(char::is_alphabetic) && !word.text.contains(['/', '.', ' '])
}

/// How many leading words are the subcommand, which ends with its verb, as in `mytool db status`.
fn guess_subcommand_length(words: &[Word]) -> usize {
    let mut length = 0;
    for word in words.iter().take_while(|word| is_plain_word(word)).take(MAX_SUBCOMMAND_WORDS) {
        length += 1;
        if lists::matches_any(&["takes-names", "reads", "changes"], &word.text) {
            break;
        }
    }
    length
}

/// Adds a finding if the program's name, a verb or an option suggests that it destroys or deploys.
fn rate_by_verbs(call: &mut Invocation<'_>, words: &[Word]) {
    let plain_words = words.iter().filter(|word| is_plain_word(word)).take(MAX_POSSIBLE_VERBS);
    let verbs: Vec<_> = plain_words.map(|word| word.text.as_str()).collect();
    let label = call.findings.label();
    if let Some(destructive_word) = find_destructive_word(&verbs, words) {
        let subject = format!("{label} {destructive_word}");
        call.findings.add_with_subject(ReasonCode::LooksDestructive, &subject);
    } else if lists::matches("destroying-scripts", label) {
        call.findings.add(ReasonCode::LooksDestructive);
    } else if verbs.iter().chain([&label]).any(|name| lists::matches("deploying-tasks", name)) {
        call.findings.add(ReasonCode::ChangesRemote);
    }
}

fn find_destructive_word<'w>(verbs: &[&'w str], words: &'w [Word]) -> Option<&'w str> {
    if let Some(verb) =
        verbs.iter().find(|it| lists::matches_any(&["destroys", "destroying-tasks"], it))
    {
        return Some(verb);
    }
    // The word after `test` or `search` is a name, which may be anything.
    let mut before_names = verbs.iter().take_while(|verb| !lists::matches("takes-names", verb));
    if let Some(verb) = before_names.find(|verb| lists::matches("glued-destroys", verb)) {
        return Some(verb);
    }
    words
        .iter()
        .map(|word| word.text.as_str())
        .find(|text| lists::matches("destroying-options", text))
}

/// Adds the dangers of any SQL or command line in the arguments or the input of a program that is
/// neither a database client nor a shell.
pub fn analyse_embedded_commands(cx: &mut Context, call: &mut Invocation<'_>, words: &[Word]) {
    let mut values: Vec<_> = (0..words.len()).map(|index| key_and_value(words, index)).collect();
    if let Some(input) = call.input {
        values.push(("", &input.text));
    }
    let checkpoint = cx.parts.checkpoint();
    for (key, text) in values {
        if !text.contains(' ') || lists::matches("prose-keys", key) {
            continue;
        }
        let mut sql_findings = sql::inspect_possible_sql(text).reasons.to_findings("");
        sql_findings.retain(|finding| finding.code == ReasonCode::DestroysData);
        call.findings.extend(sql_findings);
        if lists::matches("command-options", key) {
            // The value may be a JSON list of lines, as in `commands=["cd /srv", "ls"]`.
            let lines = serde_json::from_str::<Vec<String>>(text);
            let script = lines.map_or_else(|_| text.to_owned(), |lines| lines.join("\n"));
            nested(cx, |cx| analyse_in_posix_subshell(cx, &script, None));
        }
    }
    call.findings.extend(cx.parts.take_guessed_dangers_since(checkpoint));
}

/// Reads the word at this index as `key=value`, or as the value of the option before it. The key
/// has no dashes, and is empty for a plain operand.
fn key_and_value(words: &[Word], index: usize) -> (&str, &str) {
    let text = words[index].text.as_str();
    let previous = words[..index].last().map_or("", |word| word.text.as_str());
    let (key, value) = match text.split_once('=') {
        Some((key, value)) if !key.contains(' ') => (key, value),
        _ if previous.starts_with('-') => (previous, text),
        _ => ("", text),
    };
    (key.trim_start_matches('-'), value)
}
