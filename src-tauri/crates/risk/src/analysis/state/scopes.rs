//! Runs a piece of the analysis in a scope, and restores the state that the scope would restore.

use super::context::Context;
use crate::syntax::ast::Dialect;
use crate::word::Word;

/// Runs `analyse` one level deeper. Once the budget is exhausted, this returns a default instead.
pub fn nested<T: Default>(cx: &mut Context, analyse: impl FnOnce(&mut Context) -> T) -> T {
    if !cx.budget.enter_level() {
        return T::default();
    }
    let result = analyse(cx);
    cx.budget.leave_level();
    result
}

/// Runs `analyse` for code that may be skipped, so that afterwards the shell may also be in any
/// folder where it was before.
pub fn in_branch<T>(cx: &mut Context, analyse: impl FnOnce(&mut Context) -> T) -> T {
    let folders_before = cx.shell.folders().to_vec();
    let result = analyse(cx);
    cx.shell.add_folders(folders_before, &mut cx.budget);
    result
}

/// Runs `analyse` in a copy of the shell, whose folders, variables and functions are then dropped.
pub fn in_subshell<T>(cx: &mut Context, analyse: impl FnOnce(&mut Context) -> T) -> T {
    cx.budget.spend(cx.shell.clone_cost());
    let parent = cx.shell.clone();
    let result = analyse(cx);
    cx.shell = parent;
    cx.shell.clear_cd_destination();
    result
}

/// Runs `analyse` for a script in this dialect.
pub fn in_dialect<T>(
    cx: &mut Context,
    dialect: Dialect,
    analyse: impl FnOnce(&mut Context) -> T,
) -> T {
    let outer_dialect = std::mem::replace(&mut cx.dialect, dialect);
    let result = analyse(cx);
    cx.dialect = outer_dialect;
    result
}

/// Analyses a POSIX script in a subshell, as `sh -c` would run it, and returns its output.
pub fn analyse_in_posix_subshell(cx: &mut Context, script: &str, input: Option<&Word>) -> Word {
    in_subshell(cx, |cx| cx.interpreter.analyse_script(cx, script, Dialect::Posix, input))
}
