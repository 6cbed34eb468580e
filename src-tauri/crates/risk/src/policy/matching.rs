//! Which rules and targets a command or a tool meets, and what that makes of its rating.

use super::{Environment, Held, Policy, Rule};
use crate::knowledge::{self, arguments::Arguments};
use crate::reasons::{Finding, Why};
use crate::syntax::Dialect;
use crate::word::Word;
use crate::{Level, Tier, glob, grants};

impl Policy {
    /// The strictest tier whose target one of the texts names.
    pub(crate) fn tier_named<'t>(
        &self,
        texts: impl IntoIterator<Item = &'t str>,
        otherwise: Tier,
    ) -> Option<Tier> {
        let mut named = None;
        for text in texts.into_iter().take_while(|_| !self.targets.is_empty()) {
            for Held { item, may_lower } in &self.targets {
                // A mention in a message or a script is not where the command is aimed.
                let counts =
                    item.tier >= otherwise || (*may_lower && !text.contains(char::is_whitespace));
                if counts && names(text, &item.pattern) {
                    named = named.max(Some(item.tier));
                }
            }
        }
        named
    }

    /// The first environment of this tier that has a target which the text names.
    pub fn environment_named(&self, text: &str, tier: Tier) -> Option<&Environment> {
        let mut of_tier = self.environments.iter().filter(|it| it.tier == tier);
        of_tier.find(|it| it.targets.iter().any(|target| names(text, target)))
    }

    pub(crate) fn judge_command(
        &self,
        words: &[Word],
        tier: Tier,
        findings: &mut Vec<Finding>,
    ) -> Vec<Rule> {
        let Some((program, words)) = words.split_first().filter(|_| !self.rules.is_empty()) else {
            return Vec::new();
        };
        let name = program.program();
        let plain = knowledge::Program::default();
        let arguments =
            Arguments::sort(words, knowledge::program(&name, Dialect::Posix).unwrap_or(&plain));
        let is_known = program.is_known();
        self.judge(tier, findings, |pattern, surely| {
            let wanted = grants::split(pattern);
            wanted.split_first().is_some_and(|(first, rest)| {
                (is_known || !surely)
                    && glob::matches(&Word::written(first).program(), &name)
                    && follows(rest, &arguments, surely)
            })
        })
    }

    pub(crate) fn judge_tool(
        &self,
        name: &str,
        tier: Tier,
        findings: &mut Vec<Finding>,
    ) -> Vec<Rule> {
        self.judge(tier, findings, |pattern, surely| {
            spellings(name.trim(), surely, pattern.contains('/'))
                .iter()
                .any(|name| glob::matches(pattern, name))
        })
    }

    /// `matches` is asked whether a pattern may match, or with `true` whether it surely does. A
    /// doubt is enough to raise a rating, and not to lower it.
    fn judge(
        &self,
        tier: Tier,
        findings: &mut Vec<Finding>,
        matches: impl Fn(&str, bool) -> bool,
    ) -> Vec<Rule> {
        let met = self.rules.iter().filter(|rule| rule.item.tiers.contains(&tier));
        let met: Vec<_> = met.filter(|rule| matches(&rule.item.pattern, false)).collect();
        let lowers = met.iter().any(|rule| {
            rule.may_lower && rule.item.risk.is_some() && matches(&rule.item.pattern, true)
        });
        if let Some(strictest) = met.iter().rev().max_by_key(|rule| rule.item.risk)
            && let Some(risk) = strictest.item.risk
        {
            if lowers {
                // `rm *` was accepted with ordinary files in mind.
                let is_foreseen = |finding: &Finding| {
                    !finding.why.is_loss()
                        || met
                            .iter()
                            .any(|it| it.may_lower && names_file(&it.item.pattern, finding))
                };
                findings.retain(|finding| finding.why.level() <= risk || !is_foreseen(finding));
            }
            let why = match risk {
                Level::Safe => Why::RuleSafe,
                Level::Guarded => Why::RuleGuarded,
                Level::Dangerous => Why::RuleDangerous,
            };
            findings.extend(
                (lowers || risk > Level::Safe).then(|| Finding::new(why, &strictest.item.pattern)),
            );
        }
        let has_effect = |rule: &&Held<Rule>| {
            lowers || rule.item.risk != Some(Level::Safe) || rule.item.role.is_some()
        };
        met.into_iter().filter(has_effect).map(|rule| rule.item.clone()).collect()
    }
}

/// Whether a word of a rule's pattern names the file that a finding is about, or a folder above it.
fn names_file(pattern: &str, finding: &Finding) -> bool {
    let words = grants::split(pattern).into_iter().skip(1);
    words.filter(|word| word.contains(char::is_alphanumeric)).any(|word| {
        let path = word.trim_start_matches("./").trim_end_matches('/');
        glob::matches(path, &finding.subject)
            || glob::matches(&format!("{path}/*"), &finding.subject)
    })
}

/// A target is named by a whole word, or by a part of one such as the host of an address.
fn names(text: &str, target: &str) -> bool {
    let is_name = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    if !target.chars().all(|c| is_name(c) || "*?".contains(c)) {
        return glob::matches(&format!("*{target}*"), text);
    }
    text.split(|c| !is_name(c)).any(|piece| {
        // `-hdb.example.com`
        let attached = piece.strip_prefix('-').and_then(|piece| piece.get(1..));
        glob::matches(target, piece.trim_end_matches('.'))
            || attached.is_some_and(|piece| glob::matches(target, piece))
    })
}

/// Whether the globs appear in order, with nothing but options between them.
fn follows(globs: &[String], arguments: &Arguments<'_>, surely: bool) -> bool {
    let words = arguments.words;
    let mut passable = vec![true; words.len()];
    for operand in &arguments.operands {
        let is_option = words[operand.at].text.starts_with('-');
        passable[operand.at] = !surely && (operand.doubtful || is_option);
    }
    // Each place that the globs so far may have led to.
    let mut reached: Vec<_> = (0..=words.len()).map(|at| at == 0).collect();
    for wanted in globs {
        // An option may stand anywhere, as in `git push origin main --force`.
        let anywhere = wanted == "*" || wanted.starts_with('-');
        for at in 0..words.len() {
            reached[at + 1] |= reached[at] && (anywhere || passable[at]);
        }
        if wanted != "*" {
            let fits = |at: usize| {
                let text = &words[at].text;
                let named = wanted.starts_with("--") && text.split('=').next() == Some(wanted);
                glob::matches(wanted, text) || (named && !surely)
            };
            reached =
                (0..=words.len()).map(|at| at > 0 && reached[at - 1] && fits(at - 1)).collect();
        }
    }
    reached.contains(&true)
}

/// A tool's name as `TOOL` and `server/TOOL`, from the ways in which agents spell it.
fn spellings(name: &str, surely: bool, with_server: bool) -> Vec<String> {
    let titled = name.strip_suffix(" MCP Server)").and_then(|rest| rest.rsplit_once(" ("));
    let marked = titled.map(|(tool, server)| (server, tool)).or_else(|| {
        let name = name.strip_prefix("mcp__").unwrap_or(name);
        name.split_once("__").or(name.split_once(['/', '.']))
    });
    let splits: Vec<_> = match marked {
        Some(split) => vec![split],
        // In `server_tool` the server may end at any underscore. Only the first is taken for
        // sure, unless the rule names the server as well.
        None => {
            let name = name.strip_prefix("mcp_").unwrap_or(name);
            let count = if surely && !with_server { 1 } else { usize::MAX };
            name.match_indices('_')
                .take(count)
                .map(|(at, _)| (&name[..at], &name[at + 1..]))
                .collect()
        }
    };
    let each =
        splits.into_iter().flat_map(|(server, tool)| [tool.to_owned(), format!("{server}/{tool}")]);
    each.chain([name.to_owned()]).collect()
}
