//! Rates source code that a command runs: a shell's `-c`, SQL, or a program in another language.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::invocation::Invocation;
use crate::analysis::files::file_words::rate_file_word;
use crate::analysis::state::context::Context;
use crate::analysis::state::scopes::{analyse_in_posix_subshell, in_subshell, nested};
use crate::file_operation::FileOperation;
use crate::grants::AllowedGrants;
use crate::languages::summary::CodeSummary;
use crate::languages::{filters, general, mongo, patch, sql};
use crate::programs::arguments::ParsedArguments;
use crate::programs::effect::{Selector, SourceLanguage};
use crate::reasons::ReasonCode;
use crate::syntax::ast::Dialect;
use crate::word::{COMPUTED_TEXT, Word, WordOrigin};

/// Source code, and how the command receives it.
struct SourceCode {
    language: SourceLanguage,
    code: Word,
    is_from_file: bool,
    is_from_input: bool,
}

/// Rates running a file that the line itself wrote. The file's language isn't known, so it is read
/// both as a shell script and as a general program.
pub fn analyse_written_script(cx: &mut Context, call: &mut Invocation<'_>, script: &Word) {
    if script.origin == WordOrigin::Downloaded {
        call.findings.add(ReasonCode::RunsDownload);
    }
    let checkpoint = cx.parts.checkpoint();
    analyse_in_posix_subshell(cx, &script.text, None);
    call.findings.extend(cx.parts.take_guessed_dangers_since(checkpoint));
    apply_summary(cx, call, general::inspect(&script.text));
}

/// Rates the words that `selectors` picked as source code in the language.
pub fn analyse_source(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    language: SourceLanguage,
    selectors: &[Selector],
    selected: &[Word],
    arguments: &ParsedArguments<'_>,
) {
    if selected.is_empty() {
        return;
    }
    let source = SourceCode {
        language,
        code: join_source(language, selected),
        is_from_file: selectors.iter().all(|it| matches!(it, Selector::FileContents(_))),
        is_from_input: selectors.contains(&Selector::Input),
    };
    let is_fully_inspected =
        matches!(language, SourceLanguage::Sed | SourceLanguage::Jq | SourceLanguage::Patch);
    if !source.is_from_file && !is_fully_inspected {
        call.grant.make_offer_exact();
    }
    if let Some(code) = reason_from_origin(&source) {
        call.findings.add(code);
    }
    // A query or a filter may write SQL for the next program in the pipeline to run.
    if let Some(keywords) = find_generated_destruction(&source) {
        let mut output = call.input.map_or_else(Word::unknown, Word::to_uncertain);
        output.push(&Word::new(source.code.origin, format!("\n;{keywords}")));
        call.output = Some(output);
    }
    let text = &source.code.text;
    let summary = match language {
        SourceLanguage::Sql => sql::inspect(text),
        SourceLanguage::Mongo => mongo::inspect(text),
        SourceLanguage::Sed => filters::inspect_sed(text),
        SourceLanguage::Awk => filters::inspect_awk(text),
        SourceLanguage::Jq => filters::inspect_jq(text),
        SourceLanguage::Patch => patch::inspect(text),
        SourceLanguage::General => general::inspect(text),
        SourceLanguage::Shell
        | SourceLanguage::PowerShell
        | SourceLanguage::EncodedPowerShell
        | SourceLanguage::Cmd => {
            analyse_shell_source(cx, call, &source, selectors, selected.len(), arguments);
            return;
        }
    };
    let has_downloaded_input =
        call.input.is_some_and(|input| input.origin == WordOrigin::Downloaded);
    if language == SourceLanguage::General && summary.evaluates_text && has_downloaded_input {
        call.findings.add(ReasonCode::RunsDownload);
    }
    if language == SourceLanguage::Sed && !summary.commands.is_empty() {
        call.grant.restrict(AllowedGrants::Verbatim);
    }
    if summary.overwrites_rows {
        for database in &call.sources {
            call.findings.extend(rate_file_word(cx, FileOperation::Write, database, call.tier));
        }
    }
    apply_summary(cx, call, summary);
}

fn join_source(language: SourceLanguage, words: &[Word]) -> Word {
    let code = Word::join(words, if language.is_shell() { " " } else { "\n;\n" });
    if language != SourceLanguage::EncodedPowerShell {
        return code;
    }
    match BASE64_STANDARD.decode(code.text.trim()) {
        Ok(bytes) => code.with_text(encoding_rs::UTF_16LE.decode(&bytes).0),
        Err(_) => Word::unknown(),
    }
}

/// The reason for running code whose text the request doesn't fully spell out.
fn reason_from_origin(source: &SourceCode) -> Option<ReasonCode> {
    let is_from_stream = source.is_from_file || source.is_from_input;
    let is_query = matches!(source.language, SourceLanguage::Sql | SourceLanguage::Mongo);
    match source.code.origin {
        WordOrigin::Downloaded
            if source.language.is_shell()
                || is_from_stream
                || source.code.text == COMPUTED_TEXT =>
        {
            Some(ReasonCode::RunsDownload)
        }
        WordOrigin::Literal => None,
        WordOrigin::Listed if !source.is_from_input => None,
        _ if is_query && is_from_stream => Some(ReasonCode::ChangesData),
        _ if source.is_from_file => Some(ReasonCode::RunsCode),
        _ => Some(ReasonCode::NotUnderstood),
    }
}

/// The destructive SQL keywords that the code would print, if any.
fn find_generated_destruction(source: &SourceCode) -> Option<String> {
    let text = &source.code.text;
    match source.language {
        SourceLanguage::Sql | SourceLanguage::Awk | SourceLanguage::Jq => {
            sql::find_destruction_in_strings(text)
        }
        SourceLanguage::Sed => sql::find_destruction(filters::sed_replacements(text)),
        _ => None,
    }
}

/// Analyses a shell script as the commands that it is, with the shell as their wrapper.
fn analyse_shell_source(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    source: &SourceCode,
    selectors: &[Selector],
    selected_count: usize,
    arguments: &ParsedArguments<'_>,
) {
    if source.code.text.is_empty() {
        return;
    }
    let is_rest_of_command = selectors.iter().any(|it| matches!(it, Selector::WordsFrom(_)));
    call.wrapped_words = if source.is_from_file {
        None
    } else if is_rest_of_command {
        Some(selected_count)
    } else if source.is_from_input {
        Some(0)
    } else {
        Some(1)
    };
    // In `sh -c SCRIPT NAME ARGUMENT…`, the positional parameters start at the third operand.
    let parameters = if is_rest_of_command { &[] } else { arguments.words_from_operand(2) };
    let dialect = match source.language {
        SourceLanguage::Shell => Dialect::Posix,
        SourceLanguage::Cmd => Dialect::Cmd,
        _ => Dialect::PowerShell,
    };
    let input = if source.is_from_input { None } else { call.input };
    call.output = Some(in_subshell(cx, |cx| {
        if dialect == Dialect::Posix && !parameters.is_empty() {
            cx.shell.set_positional_parameters(parameters);
        }
        cx.interpreter.analyse_script(cx, &source.code.text, dialect, input)
    }));
}

/// Adds the findings for what a piece of code would do.
fn apply_summary(cx: &mut Context, call: &mut Invocation<'_>, summary: CodeSummary) {
    let findings = summary.reasons.to_findings(call.findings.label());
    call.findings.extend(findings);
    for (operation, path) in summary.files {
        call.findings.extend(rate_file_word(cx, operation, &Word::literal(path), call.tier));
    }
    // The commands are guesses at what the code runs, so they can't make it safe or earn a grant.
    let checkpoint = cx.parts.checkpoint();
    for command in summary.commands {
        nested(cx, |cx| analyse_in_posix_subshell(cx, &command, None));
    }
    call.findings.extend(cx.parts.take_guessed_dangers_since(checkpoint));
}
