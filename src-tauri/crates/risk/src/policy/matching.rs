//! Matches a project's rules and targets against a command or a tool, and applies the matching
//! rules to its findings.

use super::types::{PolicyEntry, Rule};
use crate::levels::{Level, Tier};
use crate::programs::arguments::ParsedArguments;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::word::Word;
use crate::{glob, grants};

/// How sure a match has to be. A possible match is enough to raise a rating, but not to lower it.
#[derive(Clone, Copy, PartialEq)]
pub enum Certainty {
    Possible,
    Certain,
}

/// Raises or lowers the findings by the strictest rule whose pattern `matches`, and returns the
/// matching rules that had an effect.
pub fn apply_rules(
    rules: &[PolicyEntry<Rule>],
    tier: Tier,
    findings: &mut Vec<RiskFinding>,
    matches: impl Fn(&str, Certainty) -> bool,
) -> Vec<Rule> {
    let matching: Vec<_> = rules
        .iter()
        .filter(|rule| rule.item.tiers.contains(&tier))
        .filter(|rule| matches(&rule.item.pattern, Certainty::Possible))
        .collect();
    let may_lower = matching.iter().any(|rule| {
        rule.may_lower
            && rule.item.risk.is_some()
            && matches(&rule.item.pattern, Certainty::Certain)
    });
    if let Some(strictest) = matching.iter().rev().max_by_key(|rule| rule.item.risk)
        && let Some(risk) = strictest.item.risk
    {
        if may_lower {
            findings.retain(|finding| {
                finding.code.level() <= risk || is_unforeseen(finding, &matching)
            });
        }
        let code = match risk {
            Level::Safe => ReasonCode::RuleSafe,
            Level::Guarded => ReasonCode::RuleGuarded,
            Level::Dangerous => ReasonCode::RuleDangerous,
        };
        if may_lower || risk > Level::Safe {
            findings.push(RiskFinding::new(code, &strictest.item.pattern));
        }
    }
    let has_effect =
        |rule: &&Rule| may_lower || rule.risk != Some(Level::Safe) || rule.role.is_some();
    matching.into_iter().map(|rule| &rule.item).filter(has_effect).cloned().collect()
}

/// Whether the finding is the loss of a file that no accepted rule names. The user accepted a rule
/// such as `rm *` with ordinary files in mind.
fn is_unforeseen(finding: &RiskFinding, rules: &[&PolicyEntry<Rule>]) -> bool {
    finding.code.is_permanent_loss()
        && !rules
            .iter()
            .any(|rule| rule.may_lower && names_file(&rule.item.pattern, &finding.subject))
}

/// Whether a word of a rule's pattern names the file, or a folder above it.
fn names_file(pattern: &str, file: &str) -> bool {
    let words = grants::split_words(pattern).into_iter().skip(1);
    words.filter(|word| word.contains(char::is_alphanumeric)).any(|word| {
        let path = word.trim_start_matches("./").trim_end_matches('/');
        glob::matches(path, file) || glob::matches(&format!("{path}/*"), file)
    })
}

/// Whether the text names the target, as a whole word or as a part such as the host of a URL.
pub fn names_target(text: &str, target: &str) -> bool {
    let is_name_char = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    if !target.chars().all(|c| is_name_char(c) || "*?".contains(c)) {
        return glob::matches(&format!("*{target}*"), text);
    }
    text.split(|c| !is_name_char(c)).any(|name| {
        // A value may be attached to its option, as in `-hdb.example.com`.
        let attached_value = name.strip_prefix('-').and_then(|option| option.get(1..));
        glob::matches(target, name.trim_end_matches('.'))
            || attached_value.is_some_and(|value| glob::matches(target, value))
    })
}

/// Whether a rule's pattern matches a command.
pub fn matches_command(
    pattern: &str,
    program: &Word,
    arguments: &ParsedArguments<'_>,
    certainty: Certainty,
) -> bool {
    let globs = grants::split_words(pattern);
    let Some((program_glob, argument_globs)) = globs.split_first() else { return false };
    (program.is_literal() || certainty == Certainty::Possible)
        && glob::matches(&Word::literal(program_glob).program_name(), &program.program_name())
        && matches_arguments(argument_globs, arguments, certainty)
}

/// Whether the globs match words in order, with nothing but options between those words.
fn matches_arguments(
    globs: &[String],
    arguments: &ParsedArguments<'_>,
    certainty: Certainty,
) -> bool {
    let is_lenient = certainty == Certainty::Possible;
    let words = arguments.words();
    let mut can_skip = vec![true; words.len()];
    for operand in arguments.operands() {
        let looks_like_option = words[operand.index].text.starts_with('-');
        can_skip[operand.index] = is_lenient && (operand.may_be_option_value || looks_like_option);
    }
    // `is_reachable[n]` says whether the globs so far can have consumed exactly `n` words.
    let mut is_reachable: Vec<_> = (0..=words.len()).map(|count| count == 0).collect();
    for pattern in globs {
        // An option may stand anywhere, as in `git push origin main --force`.
        let skips_any_word = pattern == "*" || pattern.starts_with('-');
        for index in 0..words.len() {
            is_reachable[index + 1] |= is_reachable[index] && (skips_any_word || can_skip[index]);
        }
        if pattern == "*" {
            continue;
        }
        let matches_word = |text: &str| {
            let is_option_with_value =
                pattern.starts_with("--") && text.split('=').next() == Some(pattern);
            glob::matches(pattern, text) || (is_option_with_value && is_lenient)
        };
        is_reachable = (0..=words.len())
            .map(|count| {
                count > 0 && is_reachable[count - 1] && matches_word(&words[count - 1].text)
            })
            .collect();
    }
    is_reachable.contains(&true)
}

/// Whether a rule's pattern matches a tool, which the pattern calls `TOOL` or `server/TOOL`.
pub fn matches_tool(pattern: &str, name: &str, certainty: Certainty) -> bool {
    // In `server_tool`, the server's name may end at any underscore. Only the first underscore is
    // certain, unless the pattern names the server as well.
    let tries_every_underscore = certainty == Certainty::Possible || pattern.contains('/');
    // A rule can spell the gateway's `server/tool` as an agent does.
    let matches_as = |start: &str, separator: &str| {
        name.contains('/')
            && glob::matches(pattern, &format!("{start}{}", name.replacen('/', separator, 1)))
    };
    glob::matches(pattern, name)
        || pattern.starts_with("mcp__") && matches_as("mcp__", "__")
        || certainty == Certainty::Possible && !pattern.contains('*') && matches_as("", "_")
        || split_tool_name(name, tries_every_underscore).into_iter().any(|(server, tool)| {
            glob::matches(pattern, tool) || glob::matches(pattern, &format!("{server}/{tool}"))
        })
}

/// Each way to split a name into a server and a tool, by the spellings that agents use.
fn split_tool_name(name: &str, tries_every_underscore: bool) -> Vec<(&str, &str)> {
    if let Some(rest) = name.strip_suffix(" MCP Server)")
        && let Some((tool, server)) = rest.rsplit_once(" (")
    {
        return vec![(server, tool)];
    }
    let unprefixed = name.strip_prefix("mcp__").unwrap_or(name);
    if let Some(split) = ["/", "__", "."].into_iter().find_map(|it| unprefixed.split_once(it)) {
        return vec![split];
    }
    let name = name.strip_prefix("mcp_").unwrap_or(name);
    let count = if tries_every_underscore { usize::MAX } else { 1 };
    let underscores = name.match_indices('_').take(count);
    underscores.map(|(offset, _)| (&name[..offset], &name[offset + 1..])).collect()
}
