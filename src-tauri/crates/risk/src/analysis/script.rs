//! Parses a script for one shell, and analyses its steps. Each function returns the script's
//! output.

use super::dialects::{detect_windows_dialect, strip_heredoc_bodies};
use super::state::budget::STEP_COST;
use super::state::context::Context;
use super::state::scopes::{in_dialect, in_subshell};
use super::steps::analyse_step;
use crate::grants::GrantRequirement;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::syntax::ast::Dialect;
use crate::syntax::{bash, windows};
use crate::word::Word;

pub fn analyse_posix(cx: &mut Context, source: &str, input: Option<&Word>) -> Word {
    if !cx.budget.spend(parsing_cost(source)) {
        return Word::unknown();
    }
    let script = bash::parse(source);
    in_dialect(cx, Dialect::Posix, |cx| {
        let output = analyse_step(cx, &script.step, input);
        let source = strip_heredoc_bodies(source);
        if script.has_errors {
            add_dangers_of_malformed_script(cx, &source, input);
        }
        add_windows_dangers(cx, &source, input);
        output
    })
}

pub fn analyse_windows(
    cx: &mut Context,
    source: &str,
    dialect: Dialect,
    input: Option<&Word>,
) -> Word {
    if !cx.budget.spend(parsing_cost(source)) {
        return Word::unknown();
    }
    in_dialect(cx, dialect, |cx| analyse_step(cx, &windows::parse(source, dialect), input))
}

fn parsing_cost(source: &str) -> usize {
    STEP_COST + 2 * source.len()
}

/// The bash grammar may have lost a command in a script with syntax errors, so the Windows parser,
/// which rejects nothing, looks for dangers too.
fn add_dangers_of_malformed_script(cx: &mut Context, source: &str, input: Option<&Word>) {
    let checkpoint = cx.parts.checkpoint();
    // The first pass takes only the structure from that parser, and keeps the POSIX meanings.
    let step = windows::parse(source, Dialect::PowerShell);
    in_subshell(cx, |cx| analyse_step(cx, &step, input));
    in_subshell(cx, |cx| analyse_windows(cx, source, Dialect::PowerShell, input));
    // cmd's `for` and `if` are syntax errors to bash, wherever in the line they stand.
    in_subshell(cx, |cx| analyse_windows(cx, &source.replace(';', "&"), Dialect::Cmd, input));
    let mut findings = cx.parts.take_dangers_since(checkpoint);
    findings.push(RiskFinding::new(ReasonCode::NotUnderstood, ""));
    cx.parts.add(findings, cx.tier, GrantRequirement::default());
}

/// Adds what a Windows shell would destroy, if a command at any depth of the script is meant for
/// one.
fn add_windows_dangers(cx: &mut Context, source: &str, input: Option<&Word>) {
    let checkpoint = cx.parts.checkpoint();
    let script_dialect = detect_windows_dialect(source);
    // `analyse_line` reads a whole request in its own dialect, but not a script inside the request.
    if let Some(dialect) = script_dialect
        && cx.budget.is_nested()
    {
        in_subshell(cx, |cx| analyse_windows(cx, source, dialect, input));
    }
    let mut was_read_as_powershell = script_dialect == Some(Dialect::PowerShell);
    for command in windows::command_texts(source) {
        if !cx.budget.spend(command.text.len()) {
            break;
        }
        match detect_windows_dialect(command.text) {
            Some(Dialect::PowerShell) if !was_read_as_powershell => {
                was_read_as_powershell = true;
                in_subshell(cx, |cx| analyse_windows(cx, source, Dialect::PowerShell, input));
            }
            // Reading the whole script as cmd would miss a command inside another shell's brackets.
            Some(Dialect::Cmd)
                if script_dialect != Some(Dialect::Cmd) || source.contains(['$', ';']) =>
            {
                in_subshell(cx, |cx| analyse_windows(cx, command.text, Dialect::Cmd, input));
            }
            _ => {}
        }
    }
    cx.parts.keep_only_dangers_since(checkpoint, cx.tier);
}
