//! Applies a program's rules to the words that it was given, one effect at a time.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::actions::apply_action;
use super::git::{analyse_push, check_printed_config};
use super::invocation::Invocation;
use super::selectors::select_words;
use super::unknown_program::{analyse_embedded_commands, analyse_unknown_program};
use super::wrappers::run_exec_options;
use crate::analysis::state::budget::STEP_COST;
use crate::analysis::state::context::Context;
use crate::analysis::state::scopes::nested;
use crate::programs::arguments::ParsedArguments;
use crate::programs::effect::RuleEffect;
use crate::programs::pattern::PatternMatch;
use crate::programs::registry;
use crate::programs::spec::{ProgramSpec, RuleMatch};
use crate::reasons::ReasonCode;
use crate::word::{Word, WordOrigin};
use crate::{grants, temp_folder};

/// A rule's match, and where the matched arguments stand in the whole command.
struct MatchedArguments<'a> {
    arguments: &'a ParsedArguments<'a>,
    matched: &'a PatternMatch,
    /// How many words of the command come before the arguments.
    offset: usize,
}

impl MatchedArguments<'_> {
    /// The words after the operands that the rule consumed.
    fn remaining_words(&self) -> &[Word] {
        &self.arguments.words()[self.arguments.end_of_operands(self.matched.operand_count)..]
    }

    /// How many words of the command come before `tail`, which is an end of the arguments.
    fn offset_of(&self, tail: &[Word]) -> usize {
        self.offset + self.arguments.words().len() - tail.len()
    }

    /// How many words the command has up to the last one that made the rule match.
    fn match_end(&self) -> usize {
        let operands_end = self.arguments.end_of_operands(self.matched.operand_count);
        self.offset + operands_end.max(self.matched.conditions_end)
    }
}

/// Applies each rule of the section that matches `words`. The command has `offset` words before
/// them.
pub fn apply_spec(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    spec: &ProgramSpec,
    words: &[Word],
    offset: usize,
) {
    if !cx.budget.spend(STEP_COST + words.len() * STEP_COST / 2) {
        return;
    }
    let arguments = ParsedArguments::parse(words, spec.syntax());
    let base_label = call.findings.label().to_owned();
    if spec.has_subcommands() {
        call.grant.mark_program_has_subcommands();
    }
    for RuleMatch { effects, matched } in spec.matching_rules(&arguments, call.input.is_some()) {
        let mut label_words = vec![base_label.as_str()];
        label_words.extend(matched.words.iter().map(String::as_str));
        call.findings.set_label(label_words.join(" "));
        call.walker = spec.walker();
        let rule = MatchedArguments { arguments: &arguments, matched: &matched, offset };
        call.grant.extend_subcommand(rule.match_end());
        for effect in effects {
            apply_effect(cx, call, effect, &rule);
        }
    }
}

fn apply_effect(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    effect: &RuleEffect,
    rule: &MatchedArguments<'_>,
) {
    let arguments = rule.arguments;
    match effect {
        RuleEffect::Reason(code) => {
            if matches!(
                code,
                ReasonCode::Network | ReasonCode::SendsData | ReasonCode::ReadsSecrets
            ) {
                call.grant.make_offer_exact();
            }
            // An option such as `-e` turns `node` into another program.
            if *code == ReasonCode::RunsCode && rule.matched.conditions_end > 0 {
                call.grant.pin(rule.match_end());
            }
            call.findings.add(*code);
        }
        RuleEffect::Action(verb, selectors) => {
            let mut selected = Vec::new();
            for selector in selectors {
                let matched_operands = rule.matched.operand_count;
                selected.extend(select_words(
                    cx,
                    selector,
                    arguments,
                    matched_operands,
                    call.input,
                ));
            }
            apply_action(cx, call, *verb, selectors, &selected, arguments);
        }
        RuleEffect::RateRestAs(section) => {
            let rest = rule.remaining_words();
            delegate(cx, call, section, rest, rule.offset_of(rest));
        }
        RuleEffect::RateSubcommandAs(section) => {
            let rest = arguments.words_from_operand(rule.matched.operand_count);
            delegate(cx, call, section, rest, rule.offset_of(rest));
        }
        RuleEffect::RateInputLinesAs(section) => apply_to_input_lines(cx, call, section),
        RuleEffect::RunsIn(location) => call.run_location = Some(*location),
        RuleEffect::PrintsNothing => call.output = Some(Word::default()),
        RuleEffect::PrintsProcessIds => call.output = Some(Word::new(WordOrigin::ProcessIds, "")),
        RuleEffect::PrintsTempPath => call.output = Some(Word::literal(temp_folder::mktemp_path())),
        RuleEffect::PrintsRemoteUrls => check_printed_config(cx, call, &[]),
        RuleEffect::PrintsText(text) => {
            call.output = Some(Word::new(WordOrigin::Unknown, text.replace('_', " ")));
        }
        RuleEffect::PinsMatchedWords => call.grant.pin(rule.match_end()),
        RuleEffect::Pushes => analyse_push(cx, call, arguments),
        RuleEffect::SwitchesBranch => cx.may_have_switched_branch = true,
        RuleEffect::FiltersInput => {
            // With a second operand, the filter reads that file instead of its input.
            let reads_input = arguments.operands().len() < 2;
            call.output =
                call.input.filter(|it| reads_input && it.origin == WordOrigin::Listed).cloned();
        }
        RuleEffect::DecodesBase64 => call.output = call.input.and_then(decode_base64),
        RuleEffect::RunsExecOptions => run_exec_options(cx, call, arguments.words()),
        RuleEffect::EmbedsCommands => analyse_embedded_commands(cx, call, arguments.words()),
        RuleEffect::Unknown => {
            let rest = rule.remaining_words();
            analyse_unknown_program(cx, call, rest, rule.offset_of(rest));
        }
    }
}

/// Has another section rate the rest of the command.
fn delegate(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    section: &str,
    words: &[Word],
    offset: usize,
) {
    if let Some(spec) = registry::find(section, cx.dialect) {
        nested(cx, |cx| apply_spec(cx, call, spec, words, offset));
    }
}

/// Rates each line of the input as the arguments of the section, as for `redis-cli`.
fn apply_to_input_lines(cx: &mut Context, call: &mut Invocation<'_>, section: &str) {
    let Some(spec) = registry::find(section, cx.dialect) else { return };
    // A line has no input of its own, so the input is set aside while the lines are rated.
    let Some(input) = call.input.take() else { return };
    if !input.is_literal() {
        call.findings.add(ReasonCode::ChangesData);
    }
    call.grant.make_offer_exact();
    let base_label = call.findings.label().to_owned();
    for line in input.text.lines().filter(|line| !line.trim().is_empty()) {
        let words: Vec<_> = grants::split_words(line).into_iter().map(Word::literal).collect();
        call.findings.set_label(base_label.clone());
        apply_spec(cx, call, spec, &words, 0);
    }
    call.input = Some(input);
}

fn decode_base64(input: &Word) -> Option<Word> {
    let bytes = BASE64_STANDARD.decode(input.text.trim()).ok()?;
    Some(input.to_uncertain().with_text(String::from_utf8(bytes).ok()?))
}
