//! What a variable stands for, and whether assigning to one is a risk.

use super::state::context::Context;
use super::state::shell::without_subscript;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::syntax::ast::Dialect;
use crate::word::{Word, WordOrigin};
use crate::{lists, temp_folder};

/// Gives a finding if the assignment can make a harmless program do something else.
pub fn rate_assignment(name: &str, value: &Word, is_exported: bool) -> Option<RiskFinding> {
    let is_harmless = lists::matches("harmless-settings", &format!("{name}={}", value.text));
    // Without `export`, only a variable that is already in the environment reaches programs.
    let reaches_programs =
        is_exported || (lists::matches("steering-variables", name) && name == name.to_uppercase());
    (reaches_programs && !is_harmless).then(|| RiskFinding::new(ReasonCode::SetsVariable, name))
}

/// The variable's value in this variant of a command. `input` is what PowerShell's `$_` stands for.
pub fn variable_value(cx: &Context, name: &str, variant: usize, input: Option<&Word>) -> Word {
    let is_powershell_variable = cx.dialect != Dialect::Posix && !name.starts_with("env:");
    let name = without_subscript(name.trim_start_matches("env:"));
    let values = cx.shell.values(if name == "*" { "@" } else { name });
    if let Some(value) = values.get(variant).or(values.last()) {
        return value.clone();
    }
    let name = if cx.dialect == Dialect::Posix { name.to_owned() } else { name.to_uppercase() };
    match (name.as_str(), input) {
        ("HOME" | "USERPROFILE", _) => Word::literal("~"),
        ("PWD" | "CD", _) => Word::literal("."),
        ("TMPDIR" | "TEMP" | "TMP", _) => Word::literal(temp_folder::shell_path()),
        ("IFS", _) => Word::literal(" "),
        ("_" | "PSITEM", Some(input)) if is_powershell_variable => input.clone(),
        ("NULL", _) if is_powershell_variable => Word::literal("/dev/null"),
        _ if lists::matches("outside-variables", &name) => Word::literal(format!("/${name}")),
        _ if is_powershell_variable && lists::matches("powershell-variables", &name) => {
            Word::new(WordOrigin::Unknown, format!("${name}"))
        }
        // Any other name counts as the environment's in PowerShell too. PowerShell itself has no
        // value for it, so the line may be meant for a POSIX shell.
        _ if !is_harmless_to_print(&name) => Word::new(WordOrigin::Environment, format!("${name}")),
        _ => Word::new(WordOrigin::Unknown, format!("${name}")),
    }
}

fn is_harmless_to_print(name: &str) -> bool {
    !name.contains(char::is_alphabetic) || lists::matches("harmless-variables", name)
}
