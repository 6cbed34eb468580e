//! Follows the steps of a script: what flows through its pipes and redirections, and where each
//! `cd` leaves the shell. Every function that returns a [`Word`] returns the step's output.

use super::command::analyse_command;
use super::expansion::{count_variants, expand_joined, expand_words};
use super::files::file_words::rate_file_word;
use super::state::budget::STEP_COST;
use super::state::context::Context;
use super::state::scopes::{in_branch, in_subshell, nested};
use super::variables::rate_assignment;
use crate::file_operation::FileOperation;
use crate::grants::GrantRequirement;
use crate::listing_markers;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::syntax::ast::{Dialect, RawWord, Redirection, ScriptStep};
use crate::word::{Word, WordOrigin};

pub fn analyse_step(cx: &mut Context, step: &ScriptStep, input: Option<&Word>) -> Word {
    cx.shell.clear_cd_destination();
    let output = nested(cx, |cx| dispatch_step(cx, step, input));
    // Only a `cd` that is the whole step tells the next link of a chain where that link runs.
    if !matches!(step, ScriptStep::Command { .. } | ScriptStep::Redirected(..)) {
        cx.shell.clear_cd_destination();
    }
    output
}

fn dispatch_step(cx: &mut Context, step: &ScriptStep, input: Option<&Word>) -> Word {
    match step {
        ScriptStep::Command { variables, words } => {
            analyse_each_variant(cx, variables, words, input)
        }
        ScriptStep::Sequence(steps) => analyse_sequence(cx, steps, false, input),
        ScriptStep::Or(steps) => analyse_sequence(cx, steps, true, input),
        ScriptStep::And(steps) => analyse_and_chain(cx, steps, input),
        ScriptStep::Pipeline(stages) => {
            let mut piped = input.cloned();
            for stage in stages {
                piped = Some(in_branch(cx, |cx| analyse_step(cx, stage, piped.as_ref())));
            }
            piped.unwrap_or_default()
        }
        ScriptStep::Conditional(step) => in_branch(cx, |cx| analyse_step(cx, step, input)),
        ScriptStep::Subshell(step) => in_subshell(cx, |cx| analyse_step(cx, step, input)),
        ScriptStep::Redirected(step, redirections) => {
            analyse_redirected(cx, step, redirections, input)
        }
        ScriptStep::Assign { name, values, is_exported } => {
            analyse_assignment(cx, name, values, *is_exported, input);
            Word::default()
        }
        ScriptStep::Function(name, body) => {
            in_subshell(cx, |cx| analyse_step(cx, body, None));
            cx.shell.define_function(name, body);
            Word::default()
        }
        ScriptStep::Evaluate(words) => analyse_expression(cx, words, input),
        ScriptStep::NotUnderstood => {
            cx.parts.add_not_understood("", cx.tier);
            Word::unknown()
        }
        ScriptStep::TooDeep => {
            cx.budget.exhaust();
            Word::unknown()
        }
    }
}

/// Analyses a simple command once for each value that its variables may have.
fn analyse_each_variant(
    cx: &mut Context,
    variables: &[(String, RawWord)],
    words: &[RawWord],
    input: Option<&Word>,
) -> Word {
    let raw_words = words.iter().chain(variables.iter().map(|(_, value)| value));
    let mut outputs = Vec::new();
    for variant in 0..count_variants(&cx.shell, raw_words) {
        let mut assigned = Vec::new();
        for (name, value) in variables {
            assigned.push((name.clone(), expand_joined(cx, value, variant, input)));
        }
        let words = expand_words(cx, words, variant, input);
        outputs.push(analyse_command(cx, &assigned, &words, input));
    }
    Word::join(&outputs, "\n")
}

/// Analyses `a; b`. With `may_stop_early`, each step after the first may be skipped, as in
/// `a || b`.
fn analyse_sequence(
    cx: &mut Context,
    steps: &[ScriptStep],
    may_stop_early: bool,
    input: Option<&Word>,
) -> Word {
    let mut outputs = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        outputs.push(if may_stop_early && index > 0 {
            in_branch(cx, |cx| analyse_step(cx, step, input))
        } else {
            analyse_step(cx, step, input)
        });
    }
    outputs.retain(|output| !output.is_known_empty());
    cx.budget.spend(outputs.iter().map(|output| output.text.len()).sum());
    Word::join(&outputs, "\n")
}

/// Analyses `a && b`. If a link fails, the rest is skipped and the shell stays where it was then.
fn analyse_and_chain(cx: &mut Context, steps: &[ScriptStep], input: Option<&Word>) -> Word {
    let mut folders_after_failure = Vec::new();
    let mut outputs = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let folders_before = cx.shell.folders().to_vec();
        outputs.push(analyse_step(cx, step, input));
        // A `cd` that may fail leaves its starting point among the shell's folders, but the next
        // link runs only if the `cd` succeeded.
        if let Some(destination) = cx.shell.take_cd_destination()
            && index + 1 < steps.len()
        {
            folders_after_failure.extend_from_slice(cx.shell.folders());
            cx.shell.set_folders(destination);
        }
        if index > 0 && folders_before != cx.shell.folders() {
            folders_after_failure.extend(folders_before);
        }
    }
    cx.shell.add_folders(folders_after_failure, &mut cx.budget);
    outputs.retain(|output| !output.is_known_empty());
    Word::join(&outputs, "\n")
}

fn analyse_assignment(
    cx: &mut Context,
    name: &str,
    raw_values: &[RawWord],
    is_exported: bool,
    input: Option<&Word>,
) {
    let mut values = Vec::new();
    for variant in 0..count_variants(&cx.shell, raw_values) {
        values.extend(expand_words(cx, raw_values, variant, input));
    }
    let joined = Word::join(&values, " ");
    if is_exported && let Some(tier) = cx.policy.tier_targeted_by([&*joined.text], cx.tier) {
        cx.tier = cx.tier.max(tier);
    }
    if let Some(finding) = rate_assignment(name, &joined, is_exported) {
        let assignment = format!("{name}={}", listing_markers::strip(&joined.text));
        cx.parts.add(vec![finding], cx.tier, GrantRequirement::exact([assignment]));
    }
    cx.shell.assign(name, values, &mut cx.budget);
}

fn analyse_expression(cx: &mut Context, words: &[RawWord], input: Option<&Word>) -> Word {
    let value = Word::join(&expand_words(cx, words, 0, input), " ");
    if cx.dialect != Dialect::PowerShell {
        return Word::default();
    }
    // PowerShell prints a value that nothing consumes.
    if value.origin == WordOrigin::Environment {
        let finding = RiskFinding::new(ReasonCode::ReadsEnvironment, &value.text);
        cx.parts.add(vec![finding], cx.tier, GrantRequirement::exact([&value.text]));
    }
    value
}

/// A file that a step's output is redirected to.
struct OutputFile {
    file: Word,
    appends: bool,
    /// The findings for writing to the file, as the disk is before the step runs.
    findings: Vec<RiskFinding>,
}

fn analyse_redirected(
    cx: &mut Context,
    step: &ScriptStep,
    redirections: &[Redirection],
    input: Option<&Word>,
) -> Word {
    let mut input = input.cloned();
    let mut output_files = Vec::new();
    for redirection in redirections {
        match redirection {
            Redirection::HereText(text) => input = Some(expand_joined(cx, text, 0, None)),
            Redirection::Input(file) => {
                for variant in 0..count_variants(&cx.shell, [file]) {
                    let file = expand_joined(cx, file, variant, None);
                    let findings = rate_file_word(cx, FileOperation::Read, &file, cx.tier);
                    cx.parts.add(findings, cx.tier, redirection_requirement("<", &file));
                    input = Some(cx.written_files.presumed_contents(&file));
                }
            }
            &Redirection::Output { ref file, appends } => {
                let operation = if appends { FileOperation::Amend } else { FileOperation::Write };
                for variant in 0..count_variants(&cx.shell, [file]) {
                    let file = expand_joined(cx, file, variant, None);
                    let findings = rate_file_word(cx, operation, &file, cx.tier);
                    output_files.push(OutputFile { file, appends, findings });
                }
            }
        }
    }
    let checkpoint = cx.parts.checkpoint();
    let output = analyse_step(cx, step, input.as_ref());
    // The only purpose of a command such as `: > file` is to empty the file.
    let only_empties_files = output.is_known_empty()
        && cx.parts.findings_since(checkpoint).all(|finding| finding.code == ReasonCode::ReadOnly);
    for OutputFile { file, appends, mut findings } in output_files {
        let is_worth_keeping =
            findings.iter().any(|finding| finding.code != ReasonCode::EditsTemporary);
        if only_empties_files && !appends && is_worth_keeping {
            findings.push(RiskFinding::new(ReasonCode::DeletesFiles, &format!("> {}", file.text)));
        }
        cx.parts.add(findings, cx.tier, redirection_requirement(">", &file));
        if cx.budget.spend(STEP_COST + output.text.len()) && file.text != "/dev/null" {
            cx.written_files.append_line(file.file_name(), &output);
        }
    }
    output
}

fn redirection_requirement(operator: &str, file: &Word) -> GrantRequirement {
    GrantRequirement::exact([operator, &listing_markers::strip(&file.text)])
}
