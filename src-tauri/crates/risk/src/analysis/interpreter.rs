//! Connects the lower layers of the analysis back to the upper ones, for commands inside commands.

use super::state::context::{Context, Interpreter};
use super::{command, script, steps};
use crate::syntax::ast::{Dialect, ScriptStep};
use crate::word::Word;

pub struct ShellInterpreter;

impl Interpreter for ShellInterpreter {
    fn analyse_script(
        &self,
        cx: &mut Context,
        source: &str,
        dialect: Dialect,
        input: Option<&Word>,
    ) -> Word {
        match dialect {
            Dialect::Posix => script::analyse_posix(cx, source, input),
            Dialect::PowerShell | Dialect::Cmd => {
                script::analyse_windows(cx, source, dialect, input)
            }
        }
    }

    fn analyse_step(&self, cx: &mut Context, step: &ScriptStep, input: Option<&Word>) -> Word {
        steps::analyse_step(cx, step, input)
    }

    fn analyse_command(
        &self,
        cx: &mut Context,
        variables: &[(String, Word)],
        words: &[Word],
        input: Option<&Word>,
    ) -> Word {
        command::analyse_command(cx, variables, words, input)
    }
}
