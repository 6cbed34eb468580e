//! Rates a call of a tool by its name, and by the SQL, commands and paths in its arguments.

use serde_json::Value;

use super::files::path_risk::rate_path;
use super::line::analyse_line;
use super::state::budget::{Budget, STEP_COST};
use super::state::context::Context;
use super::state::target::PathTarget;
use crate::file_operation::FileOperation;
use crate::grants::{AllowedGrants, GrantRequirement};
use crate::languages::sql;
use crate::levels::Level;
use crate::lists;
use crate::rating::RatedPart;
use crate::reasons::{ReasonCode, RiskFinding, escalate_in_production};
use crate::request::DeclaredEffect;

/// A string anywhere in a tool's arguments.
struct StringArgument<'a> {
    /// The nearest object key above the string.
    key: &'a str,
    text: &'a str,
}

/// What one argument tells a tool to do.
struct ArgumentRating {
    findings: Vec<RiskFinding>,
    /// Whether the argument is a command line that isn't safe.
    is_unsafe_command: bool,
}

pub fn analyse_tool(
    cx: &mut Context,
    name: &str,
    arguments: &Value,
    effect: Option<DeclaredEffect>,
) {
    let strings = collect_strings(arguments, &mut cx.budget);
    if !cx.budget.spend(name.len() * STEP_COST) {
        return;
    }
    let texts = strings.iter().map(|argument| argument.text);
    let tier = cx.policy.tier_targeted_by(texts, cx.tier).unwrap_or(cx.tier);
    cx.tier = tier;

    // A tool's name and arguments count against it even if it declares that it only reads.
    let declared = match effect {
        Some(DeclaredEffect::Reads) => ReasonCode::ToolReads,
        Some(DeclaredEffect::ReadsAnywhere) => ReasonCode::ToolReadsAnywhere,
        Some(DeclaredEffect::Destroys) => ReasonCode::ToolDestroys,
        Some(DeclaredEffect::StopsProcess) => ReasonCode::StopsProcess,
        Some(DeclaredEffect::StopsOwnProcess) => ReasonCode::StopsOwnProcess,
        None => ReasonCode::UnknownTool,
    };
    let mut findings = vec![RiskFinding::new(declared, name)];
    let is_known = matches!(declared, ReasonCode::StopsProcess | ReasonCode::StopsOwnProcess);
    if let Some(code) = reason_from_name(name).filter(|_| !is_known) {
        findings.push(RiskFinding::new(code, name));
    }
    escalate_in_production(&mut findings, tier);
    let rules = cx.policy.apply_to_tool(name, tier, &mut findings);

    // A project's rule vouches for the tool, and not for what the tool is told to run.
    let mut argument_findings = Vec::new();
    let mut requirement = GrantRequirement::exact([name]);
    for argument in strings.iter().filter(|argument| !lists::matches("prose-keys", argument.key)) {
        let rating = rate_argument(cx, name, argument);
        if rating.is_unsafe_command || !rating.findings.is_empty() {
            requirement.append(argument.text);
            requirement.restrict(AllowedGrants::Verbatim);
        }
        argument_findings.extend(rating.findings);
    }
    escalate_in_production(&mut argument_findings, tier);
    findings.extend(argument_findings);
    cx.parts.push(RatedPart { findings, tier, rules, requirement });
}

fn rate_argument(
    cx: &mut Context,
    tool_name: &str,
    argument: &StringArgument<'_>,
) -> ArgumentRating {
    let sql_summary = if lists::matches("sql-keys", argument.key) {
        sql::inspect(argument.text)
    } else {
        sql::inspect_possible_sql(argument.text)
    };
    let mut findings = sql_summary.reasons.to_findings(tool_name);
    findings.retain(|finding| finding.code.level() > Level::Safe);
    if lists::matches("path-keys", argument.key) {
        findings.extend(rate_path_argument(cx, tool_name, argument));
    }
    let mut is_unsafe_command = false;
    if lists::matches("command-keys", argument.key) {
        let checkpoint = cx.parts.checkpoint();
        analyse_line(cx, argument.text);
        for finding in cx.parts.findings_since(checkpoint) {
            is_unsafe_command |= finding.code.level() > Level::Safe;
            if finding.code.reveals_secrets() || finding.code.affects_other_people() {
                findings.push(finding.clone());
            }
        }
        findings.extend(cx.parts.take_guessed_dangers_since(checkpoint));
    }
    ArgumentRating { findings, is_unsafe_command }
}

/// The path may be one on another system, so only a secret's name and a local loss count.
fn rate_path_argument(
    cx: &Context,
    tool_name: &str,
    argument: &StringArgument<'_>,
) -> Option<RiskFinding> {
    let name_words = split_name(tool_name);
    let name_has = |list| name_words.iter().any(|word| lists::matches(list, word));
    let operation = if lists::matches("source-keys", argument.key) {
        if name_has("tool-moves") { FileOperation::Move } else { FileOperation::Read }
    } else if name_has("tool-moves") || name_has("tool-writes") {
        FileOperation::Write
    } else {
        FileOperation::Read
    };
    let target = PathTarget::from_tool_argument(cx.project, argument.text.as_ref());
    rate_path(&cx.disk, operation, &target, cx.tier).filter(|finding| {
        matches!(finding.code, ReasonCode::ReadsSecrets | ReasonCode::EditsSecrets)
            || finding.code.is_permanent_loss()
    })
}

/// Every string in the arguments. The list is empty if collecting them exhausts the budget.
fn collect_strings<'a>(arguments: &'a Value, budget: &mut Budget) -> Vec<StringArgument<'a>> {
    let mut strings = Vec::new();
    let mut stack = vec![("", arguments)];
    while let Some((key, value)) = stack.pop() {
        if !budget.spend(STEP_COST / 10 + value.as_str().map_or(0, str::len)) {
            return Vec::new();
        }
        match value {
            Value::String(text) => strings.push(StringArgument { key, text }),
            Value::Array(items) => stack.extend(items.iter().map(|item| (key, item))),
            Value::Object(members) => {
                stack.extend(members.iter().map(|(key, value)| (key.as_str(), value)));
            }
            _ => {}
        }
    }
    strings
}

/// The words of a name such as `mcp__db__drop_table` or `deleteUser`, without the server's name.
fn split_name(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lowercase = false;
    let tool = name.split_once('/').or(name.rsplit_once("__")).map_or(name, |(_, tool)| tool);
    for character in tool.chars() {
        if character.is_uppercase() && follows_lowercase {
            spaced.push(' ');
        }
        follows_lowercase = character.is_lowercase();
        spaced.push(character);
    }
    spaced.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect()
}

/// The reason that the first verb in a tool's name suggests, unless that verb only reads.
fn reason_from_name(name: &str) -> Option<ReasonCode> {
    let verb = split_name(name)
        .into_iter()
        .take_while(|word| !lists::matches("reads", word))
        .find(|word| lists::matches_any(&["destroys", "changes", "tool-changes"], word))?;
    if lists::matches("destroys", &verb) {
        Some(ReasonCode::LooksDestructive)
    } else {
        Some(ReasonCode::ChangesRemote)
    }
}
