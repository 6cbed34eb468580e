//! Rates one simple command from start to end: its tier, its program, the project's rules and the
//! grant that it needs.

use super::effects::apply_spec;
use super::invocation::Invocation;
use super::source_code::analyse_written_script;
use super::unknown_program::analyse_unknown_program;
use super::widening_words::check_widening_words;
use crate::analysis::state::budget::STEP_COST;
use crate::analysis::state::context::Context;
use crate::analysis::state::parts::Checkpoint;
use crate::analysis::state::scopes::nested;
use crate::analysis::variables::rate_assignment;
use crate::levels::Level;
use crate::lists;
use crate::programs::effect::RunLocation;
use crate::programs::registry;
use crate::rating::RatedPart;
use crate::reasons::{ReasonCode, escalate_in_production};
use crate::word::{Word, WordOrigin};

/// Adds the command's part to `cx.parts`, and returns what the command would print. `variables` are
/// the assignments in front of the command.
pub fn analyse_command(
    cx: &mut Context,
    variables: &[(String, Word)],
    words: &[Word],
    input: Option<&Word>,
) -> Word {
    let words_cost: usize = words.iter().map(|word| STEP_COST / 5 + word.text.len()).sum();
    if !cx.budget.spend(words_cost + input.map_or(0, |input| input.text.len())) {
        return Word::unknown();
    }
    nested(cx, |cx| rate_command(cx, variables, words, input))
}

fn rate_command(
    cx: &mut Context,
    variables: &[(String, Word)],
    words: &[Word],
    input: Option<&Word>,
) -> Word {
    let all_words = || variables.iter().map(|(_, value)| value).chain(words);
    let outer_tier = cx.tier;
    let texts = all_words().map(|word| word.text.as_str());
    let tier = cx.policy.tier_targeted_by(texts, outer_tier).unwrap_or(outer_tier);
    cx.tier = outer_tier.max(tier);
    for (name, value) in variables {
        cx.shell.assign(name, vec![value.clone()], &mut cx.budget);
    }

    let checkpoint = cx.parts.checkpoint();
    let mut call = Invocation::new(words.first().map_or("", Word::file_name), input, tier);
    match words.split_first() {
        Some((program, arguments)) => analyse_program(cx, &mut call, program, arguments),
        None => call.output = Some(Word::default()),
    }
    check_own_words(cx, &mut call, words);
    if let Some(folders) = call.folders_to_restore.take() {
        cx.shell.set_folders(folders);
    }
    // A command that changes something, as `kubectl config use-context` does, may aim the rest of
    // the line at its target too. Only a safe command gives the outer tier back.
    if call.findings.level() == Level::Safe && call.wrapped_words.is_none() {
        cx.tier = outer_tier;
    }

    let output = match call.output.take() {
        Some(output) => output,
        None if all_words().chain(input).any(|word| word.origin == WordOrigin::Downloaded) => {
            Word::new(WordOrigin::Downloaded, "")
        }
        None => input.map_or_else(Word::unknown, Word::to_uncertain),
    };
    add_part(cx, call, variables, words, checkpoint);
    output
}

fn analyse_program(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    program: &Word,
    arguments: &[Word],
) {
    if program.origin == WordOrigin::Downloaded {
        call.findings.add(ReasonCode::RunsDownload);
        return;
    }
    // `[` and PowerShell's `?` are commands, although they look like wildcards.
    let is_wildcard = program.is_glob && program.text != "[" && program.text != "?";
    if !program.is_literal() || is_wildcard {
        call.findings.add(ReasonCode::NotUnderstood);
    } else if program.text.contains(['/', '\\'])
        && let Some(script) = cx.written_files.known_contents(program)
    {
        analyse_written_script(cx, call, &script);
    }
    let is_installed = is_installed_program(program);
    if !is_installed {
        call.findings.add_with_subject(ReasonCode::RunsCode, &program.text);
    }
    let function_body = cx.shell.function_body(&program.text);
    if let Some(body) = &function_body {
        cx.shell.set_positional_parameters(arguments);
        call.output = Some(cx.interpreter.analyse_step(cx, body, call.input));
    }
    let only_asks_for_help =
        matches!(arguments, [only] if lists::matches("asks-about-itself", &only.text));
    match registry::find(&program.program_name(), cx.dialect) {
        Some(_) if is_installed && only_asks_for_help => call.findings.add(ReasonCode::ReadOnly),
        Some(spec) => apply_spec(cx, call, spec, arguments, 1),
        None if function_body.is_some() => {}
        None => analyse_unknown_program(cx, call, arguments, 1),
    }
}

/// Whether the program is found on the `PATH` or in a system folder, and so is what its name says.
fn is_installed_program(program: &Word) -> bool {
    let folder = &program.text[..program.text.len() - program.file_name().len()];
    folder.is_empty()
        || (lists::matches("program-folders", &folder.replace('\\', "/")) && !folder.contains(".."))
}

/// Applies the checks that hold for any program to the words that don't belong to a wrapped
/// command.
fn check_own_words(cx: &Context, call: &mut Invocation<'_>, words: &[Word]) {
    match call.findings.level() {
        Level::Guarded => {
            let own_count = words.len().saturating_sub(call.wrapped_words.unwrap_or(0));
            check_widening_words(cx, call, &words[..own_count]);
        }
        Level::Safe if call.wrapped_words.is_none() => {
            if let Some(variable) = find_printed_variable(call, words) {
                call.findings.add_with_subject(ReasonCode::ReadsEnvironment, &variable.text);
            }
        }
        Level::Safe | Level::Dangerous => {}
    }
}

/// Finds a value from the environment that a read-only command may print. A query sends the values
/// of its options to a server instead of printing them, because those values are how it signs in.
fn find_printed_variable<'w>(call: &Invocation<'w>, words: &'w [Word]) -> Option<&'w Word> {
    let is_from_environment = |word: &&Word| word.origin == WordOrigin::Environment;
    if !call.findings.has(ReasonCode::Queries) {
        return words.iter().chain(call.input).find(is_from_environment);
    }
    words
        .windows(2)
        .filter(|pair| pair.iter().all(|word| !word.text.starts_with('-')))
        .map(|pair| &pair[1])
        .filter(is_from_environment)
        .find(|word| lists::matches("secret-variables", &word.text))
}

/// Turns the rated command into a part. The parts since the checkpoint are those of the commands
/// that this one runs.
fn add_part(
    cx: &mut Context,
    call: Invocation<'_>,
    variables: &[(String, Word)],
    words: &[Word],
    checkpoint: Checkpoint,
) {
    let tier = call.tier;
    match call.run_location {
        Some(RunLocation::Remote) => {
            cx.parts.mark_remote_since(checkpoint, call.findings.label(), tier)
        }
        Some(RunLocation::Container) => cx.parts.mark_in_container_since(checkpoint),
        Some(RunLocation::OtherFolders) => cx.parts.mark_folder_unknown_since(checkpoint),
        None => {}
    }
    let mut findings = call.findings.into_vec();
    escalate_in_production(&mut findings, tier);
    let rules = cx.policy.apply_to_command(words, tier, &mut findings);
    let mut requirement = call.grant.to_requirement(words, &findings, call.input.is_some());

    // The variables are rated after the project's rules, because a rule for a program doesn't vouch
    // for the variables that the program is given.
    let risky_variables: Vec<_> =
        variables.iter().filter_map(|(name, value)| rate_assignment(name, value, true)).collect();
    if !risky_variables.is_empty() {
        let assignments: Vec<_> =
            variables.iter().map(|(name, value)| format!("{name}={}", value.text)).collect();
        requirement.prepend(&assignments);
        findings.extend(risky_variables);
    }

    let part = RatedPart { findings, tier, rules, requirement };
    match call.wrapped_words {
        Some(count) => cx.parts.push_wrapper(checkpoint, part, count, &mut cx.budget),
        None => cx.parts.push(part),
    }
}
