//! Analyses a whole command line, which doesn't say which shell it is for.

use super::dialects::{detect_windows_dialect, is_posix_command, strip_heredoc_bodies};
use super::script::{analyse_posix, analyse_windows};
use super::state::budget::MAX_COMMAND_BYTES;
use super::state::context::Context;
use super::state::scopes::in_subshell;
use crate::levels::Level;
use crate::listing_markers;
use crate::syntax::ast::Dialect;
use crate::syntax::windows;

/// Analyses the line as a POSIX shell would read it, and also as a Windows shell would if the line
/// shows signs of one.
pub fn analyse_line(cx: &mut Context, line: &str) {
    if line.len() > MAX_COMMAND_BYTES {
        cx.budget.exhaust();
        return;
    }
    if line.trim().is_empty() || line.contains('\0') || listing_markers::occur_in(line) {
        cx.parts.add_not_understood("", cx.tier);
    }
    let line = line.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let checkpoint = cx.parts.checkpoint();
    in_subshell(cx, |cx| analyse_posix(cx, &line, None));
    let Some(dialect) = detect_windows_dialect(&line) else { return };
    let is_misread = is_misread_by_posix(&line, dialect);
    if is_misread {
        cx.parts.keep_only_dangers_since(checkpoint, cx.tier);
    }
    let sets_variables = in_subshell(cx, |cx| {
        analyse_windows(cx, &line, dialect, None);
        cx.shell.has_variables()
    });
    if is_misread {
        analyse_posix_commands(cx, &line, dialect, sets_variables);
    }
}

/// Whether a POSIX shell would make nonsense of a Windows line's blocks, variables or cmdlets. Of
/// such a reading, only the dangers count.
fn is_misread_by_posix(line: &str, dialect: Dialect) -> bool {
    if dialect == Dialect::Cmd {
        line.contains(['(', '%', '@'])
    } else {
        line.contains(['{', '$', '(', '%', '?']) || !line.contains([';', '&', '\n', '`'])
    }
}

/// In a line for a Windows shell, a command that shows no sign of that shell keeps the rating that
/// it would have alone. Only its guarded findings are added here, because its dangers are already
/// known from the readings of the whole line, which follow each `cd`.
fn analyse_posix_commands(cx: &mut Context, line: &str, dialect: Dialect, sets_variables: bool) {
    let line = strip_heredoc_bodies(line);
    let checkpoint = cx.parts.checkpoint();
    for command in windows::command_texts(&line) {
        let uses_windows_variable = command.text.contains(if sets_variables { "$" } else { "$_" });
        if !uses_windows_variable && is_posix_command(&command, dialect) {
            in_subshell(cx, |cx| analyse_posix(cx, command.text, None));
        }
    }
    cx.parts.keep_only_level_since(checkpoint, Level::Guarded);
}
