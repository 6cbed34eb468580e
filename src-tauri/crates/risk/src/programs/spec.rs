//! One section of a `.rules` file: a program's option syntax and rules, and which rules apply to a
//! command.

use super::arguments::{OptionStyle, OptionSyntax, ParsedArguments};
use super::effect::RuleEffect;
use super::pattern::{ArgumentPattern, MatchOptions, PatternMatch};
use super::walker::Walker;
use crate::levels::Level;

/// What is known about one program, or about several that behave alike.
pub struct ProgramSpec {
    syntax: OptionSyntax,
    walker: Walker,
    rules: Vec<ProgramRule>,
}

/// A line of the form `pattern => effects`.
#[derive(Clone)]
struct ProgramRule {
    pattern: ArgumentPattern,
    effects: Vec<RuleEffect>,
    /// Whether the line starts with `also`, and so applies in addition to the deciding rule.
    is_additional: bool,
}

/// A rule that matched a command.
pub struct RuleMatch<'a> {
    pub effects: &'a [RuleEffect],
    pub matched: PatternMatch,
}

impl ProgramSpec {
    pub fn new(style: OptionStyle) -> Self {
        let syntax = OptionSyntax { style, ..OptionSyntax::default() };
        Self { syntax, walker: Walker::default(), rules: Vec::new() }
    }

    /// Adds a line of the section, and returns `None` if the line is invalid. `find_section` looks
    /// up the earlier section that a `use` line names.
    pub fn add_line<'a>(
        &mut self,
        line: &'static str,
        find_section: impl Fn(&str) -> Option<&'a Self>,
    ) -> Option<()> {
        if let Some((pattern, effects)) = line.split_once("=> ") {
            self.rules.push(ProgramRule::parse(pattern, effects)?);
            return Some(());
        }
        let syntax = &mut self.syntax;
        match line.split_once(' ')? {
            ("style", name) => syntax.style = OptionStyle::parse(name)?,
            ("takes", options) => syntax.value_options.extend(options.split_whitespace()),
            ("joins", options) => syntax.attached_value_options.extend(options.split_whitespace()),
            ("ordered", count) => syntax.options_end_after = Some(count.parse().ok()?),
            ("walks", name) => self.walker = Walker::parse(name)?,
            ("use", name) => {
                let section = find_section(name)?;
                syntax.value_options.extend(&section.syntax.value_options);
                self.rules.extend(section.rules.iter().cloned());
            }
            _ => return None,
        }
        Some(())
    }

    pub fn syntax(&self) -> &OptionSyntax {
        &self.syntax
    }

    pub fn walker(&self) -> Walker {
        self.walker
    }

    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn has_subcommands(&self) -> bool {
        self.rules.iter().any(|rule| rule.pattern.names_subcommand())
    }

    #[cfg(test)]
    pub fn effects(&self) -> impl Iterator<Item = &RuleEffect> {
        self.rules.iter().flat_map(|rule| &rule.effects)
    }

    /// The `also` rules that match the command, and then the deciding rule. If no rule decides, the
    /// last match has the effect [`RuleEffect::Unknown`].
    pub fn matching_rules(
        &self,
        arguments: &ParsedArguments<'_>,
        has_input: bool,
    ) -> Vec<RuleMatch<'_>> {
        let mut matches = Vec::new();
        for rule in self.rules.iter().filter(|rule| rule.is_additional) {
            if let Some(matched) = rule.match_arguments(arguments, has_input, false) {
                matches.push(RuleMatch { effects: &rule.effects, matched });
            }
        }
        matches.push(match self.deciding_rule(arguments, has_input) {
            Some((rule, matched)) => RuleMatch { effects: &rule.effects, matched },
            None => RuleMatch { effects: &[RuleEffect::Unknown], matched: PatternMatch::default() },
        });
        matches
    }

    /// The first rule that matches, unless the arguments can also be read as a riskier subcommand.
    fn deciding_rule(
        &self,
        arguments: &ParsedArguments<'_>,
        has_input: bool,
    ) -> Option<(&ProgramRule, PatternMatch)> {
        let candidates = || self.rules.iter().filter(|rule| !rule.is_additional);
        let first = candidates()
            .find_map(|rule| Some((rule, rule.match_arguments(arguments, has_input, false)?)));
        // The word that passed for the subcommand may be the value of an unknown option.
        let is_ambiguous = first.as_ref().is_none_or(|(rule, _)| rule.pattern.is_general())
            && arguments.operands().iter().any(|operand| operand.may_be_option_value);
        if !is_ambiguous {
            return first;
        }
        let alternative = candidates()
            .filter(|rule| !rule.pattern.is_general() && !rule.is_safe())
            .find_map(|rule| Some((rule, rule.match_arguments(arguments, has_input, true)?)));
        match (&first, &alternative) {
            (None, _) => alternative,
            (Some((rule, _)), Some((other, _))) if !rule.is_safe() && other.outweighs(rule) => {
                alternative
            }
            _ => first,
        }
    }
}

impl ProgramRule {
    fn parse(pattern: &'static str, effects: &'static str) -> Option<Self> {
        let after_also = pattern.strip_prefix("also ");
        Some(Self {
            pattern: ArgumentPattern::parse(after_also.unwrap_or(pattern))?,
            effects: effects.split_whitespace().map(RuleEffect::parse).collect::<Option<_>>()?,
            is_additional: after_also.is_some(),
        })
    }

    fn match_arguments(
        &self,
        arguments: &ParsedArguments<'_>,
        has_input: bool,
        skips_possible_values: bool,
    ) -> Option<PatternMatch> {
        let options = MatchOptions {
            skips_possible_values,
            allows_abbreviation: self.level() == Level::Dangerous,
            needs_certain_operand: self.is_safe(),
        };
        self.pattern.match_arguments(arguments, has_input, options)
    }

    fn level(&self) -> Level {
        let reasons = self.effects.iter().filter_map(RuleEffect::reason);
        reasons.map(|code| code.level()).max().unwrap_or(Level::Safe)
    }

    fn delegates(&self) -> bool {
        self.effects.iter().any(RuleEffect::delegates)
    }

    fn is_safe(&self) -> bool {
        self.level() == Level::Safe && !self.delegates()
    }

    /// Whether this rule may give a higher level than the other one.
    fn outweighs(&self, other: &Self) -> bool {
        self.level() > other.level() || self.delegates()
    }
}
