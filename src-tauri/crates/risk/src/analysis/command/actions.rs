//! Applies a rule's verb to the words that the rule selected.

use super::file_arguments::{rate_files, rate_files_by_name, remove_folders, run_in_folders};
use super::git::check_printed_config;
use super::invocation::Invocation;
use super::searches::{analyse_listing, analyse_search};
use super::source_code::analyse_source;
use super::transfers::{CopyMode, analyse_copy, analyse_upload, plan_links};
use super::wrappers::{run_for_each_item, run_wrapped};
use crate::analysis::files::change_folder::change_folder;
use crate::analysis::files::targets::may_name_existing_path;
use crate::analysis::state::context::Context;
use crate::file_operation::FileOperation;
use crate::programs::arguments::ParsedArguments;
use crate::programs::effect::{Selector, Verb};
use crate::reasons::ReasonCode;
use crate::syntax::ast::Dialect;
use crate::syntax::quoting;
use crate::word::{COMPUTED_TEXT, Word, WordOrigin};

/// `selected` holds the words that `selectors` picked from `arguments`.
pub fn apply_action(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    verb: Verb,
    selectors: &[Selector],
    selected: &[Word],
    arguments: &ParsedArguments<'_>,
) {
    if !cx.budget.spend(selected.iter().map(|word| word.text.len()).sum()) {
        return;
    }
    match verb {
        // A removal without operands gets its names from somewhere else, such as a pipeline.
        Verb::OnFiles(FileOperation::Remove) if selected.is_empty() => {
            call.findings.add(ReasonCode::DeletesFiles);
        }
        Verb::OnFiles(operation) => rate_files(cx, call, operation, selected),
        Verb::Search => analyse_search(cx, call, selected, arguments),
        Verb::PrintNames => call.output = Some(analyse_listing(cx, call, selected, arguments)),
        Verb::ReadByName => rate_files_by_name(call, selected),
        Verb::PrintGitConfig => check_printed_config(cx, call, selected),
        Verb::Source => call.sources = selected.to_vec(),
        Verb::Move => {
            call.sources = selected.to_vec();
            call.moves_sources = true;
            rate_files(cx, call, FileOperation::Move, selected);
        }
        Verb::CopyInto | Verb::CopyOnto => {
            let mode = if verb == Verb::CopyInto { CopyMode::Into } else { CopyMode::Onto };
            for destination in selected {
                analyse_copy(cx, call, mode, destination);
            }
        }
        Verb::Link => {
            for destination in selected {
                plan_links(cx, &call.sources, destination, arguments);
            }
        }
        Verb::Upload => {
            for destination in selected {
                analyse_upload(cx, call, destination);
            }
        }
        Verb::RemoveTree => remove_folders(cx, call, selected, true),
        Verb::RemoveBelow => remove_folders(cx, call, selected, false),
        Verb::Stop if selected.iter().any(|word| word.origin == WordOrigin::ProcessIds) => {
            call.findings.add(ReasonCode::StopsMany);
        }
        Verb::Stop => call.findings.add(ReasonCode::StopsProcess),
        Verb::RunInFolder => run_in_folders(cx, call, selected),
        Verb::Discard => {
            if selected.iter().any(|word| may_name_existing_path(cx, word)) {
                call.findings.add(ReasonCode::DiscardsWork);
            }
        }
        Verb::ChangeFolder => call.findings.extend(change_folder(cx, selected.first(), call.tier)),
        Verb::Print => call.output = Some(printed_text(cx.dialect, call, selected, arguments)),
        Verb::PrintSimilar => call.output = Some(Word::join(selected, " ").to_uncertain()),
        Verb::Download => {
            let download = Word::new(WordOrigin::Downloaded, "");
            for name in selected.iter().filter_map(|word| word.file_name().split('?').next()) {
                cx.written_files.write(name, download.clone());
            }
            call.output = Some(download);
        }
        Verb::AssignInput => {
            let value = input_as_variable_value(call.input);
            for name in selected {
                cx.shell.assign(&name.text, vec![value.clone()], &mut cx.budget);
            }
        }
        Verb::Run => run_wrapped(cx, call, selected, selected.len()),
        Verb::RunForEach => run_for_each_item(cx, call, selected, arguments),
        Verb::Interpret(language) => {
            analyse_source(cx, call, language, selectors, selected, arguments)
        }
    }
}

/// What `echo`, `printf` or a Windows equivalent prints for these words.
fn printed_text(
    dialect: Dialect,
    call: &Invocation<'_>,
    words: &[Word],
    arguments: &ParsedArguments<'_>,
) -> Word {
    let joined = Word::join(words, " ");
    let text = if call.findings.label().starts_with("printf") {
        quoting::decode_escapes(&joined.text)
    } else if dialect == Dialect::Posix {
        echoed_text(&joined.text, arguments.has("-e"))
    } else {
        joined.text
    };
    Word::new(joined.origin, text)
}

/// What a POSIX `echo` may print. Without `-e`, one shell decodes escapes and another doesn't, so
/// the result has both texts. No shell's `echo` decodes an escaped single quote.
fn echoed_text(text: &str, has_escape_option: bool) -> String {
    let decoded = text.split("\\'").map(quoting::decode_escapes).collect::<Vec<_>>().join("\\'");
    if has_escape_option || decoded == text { decoded } else { format!("{decoded}\n{text}") }
}

/// The value that `read` gives a variable. Only listed names come through unchanged.
fn input_as_variable_value(input: Option<&Word>) -> Word {
    let mut value = match input {
        Some(input) if input.origin == WordOrigin::Listed => input.clone(),
        Some(input) => input.to_uncertain(),
        None => Word::unknown(),
    };
    if value.text.is_empty() {
        value.text = COMPUTED_TEXT.to_owned();
    }
    value
}
