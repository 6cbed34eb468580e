//! Rates the words that a command takes for files and folders.

use super::invocation::Invocation;
use crate::analysis::files::change_folder::change_folder;
use crate::analysis::files::file_words::{rate_file_word, rate_lossless_removal};
use crate::analysis::state::context::Context;
use crate::file_operation::FileOperation;
use crate::reasons::{ReasonCode, RiskFinding};
use crate::word::{Word, WordOrigin};
use crate::{credentials, listing_markers, lists};

/// Adds findings about the command's files. Unless they are all ordinary edits, the offered grant
/// is for these very files.
pub fn add_file_findings(
    call: &mut Invocation<'_>,
    findings: impl IntoIterator<Item = RiskFinding>,
) {
    for finding in findings {
        if finding.code != ReasonCode::Edits {
            call.grant.make_offer_exact();
        }
        call.findings.extend([finding]);
    }
}

/// Rates the operation on each file. A file that is written is taken to get the command's input.
pub fn rate_files(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    operation: FileOperation,
    files: &[Word],
) {
    for file in files {
        let path = if operation == FileOperation::Read {
            strip_curl_prefix(&file.text)
        } else {
            &file.text
        };
        let findings = rate_file_word(cx, operation, &file.with_text(path), call.tier);
        add_file_findings(call, findings);
        if matches!(operation, FileOperation::Write | FileOperation::Amend)
            && let Some(input) = call.input
            && input.origin != WordOrigin::Unknown
            && cx.budget.spend(input.text.len())
        {
            cx.written_files.write(file.file_name(), input.clone());
        }
    }
}

/// The path in curl's `@path` or `field=@path`. Any other text is returned as it is.
fn strip_curl_prefix(text: &str) -> &str {
    text.rsplit_once("=@").map_or(text, |(_, path)| path).trim_start_matches('@')
}

/// Adds a finding for each secret file that is named as `HEAD:path`, or at the end of a URL.
pub fn rate_files_by_name(call: &mut Invocation<'_>, words: &[Word]) {
    for word in words.iter().filter(|word| !lists::matches("exclusions", &word.text)) {
        let path = word.text.rsplit(':').next().and_then(|path| path.split('?').next());
        let path = listing_markers::strip(path.unwrap_or_default()).replace('*', "");
        if credentials::has_secret_name(&path) {
            add_file_findings(call, [RiskFinding::new(ReasonCode::ReadsSecrets, &word.text)]);
        }
    }
}

/// Rates removing files from the folders. With `removes_everything`, the folders themselves go too.
pub fn remove_folders(
    cx: &mut Context,
    call: &mut Invocation<'_>,
    folders: &[Word],
    removes_everything: bool,
) {
    let lossless: Option<Vec<_>> =
        folders.iter().map(|folder| rate_lossless_removal(cx, folder, call.tier)).collect();
    match lossless {
        Some(findings) if !findings.is_empty() => add_file_findings(call, findings),
        _ => {
            call.findings.add(ReasonCode::DeletesFiles);
            if removes_everything {
                rate_files(cx, call, FileOperation::Remove, folders);
            }
        }
    }
}

/// Follows an option such as git's `-C`. The shell moves back once the command has been rated.
pub fn run_in_folders(cx: &mut Context, call: &mut Invocation<'_>, folders: &[Word]) {
    for folder in folders {
        if call.folders_to_restore.is_none() {
            call.folders_to_restore = Some(cx.shell.folders().to_vec());
        }
        rate_files(cx, call, FileOperation::List, std::slice::from_ref(folder));
        // `rate_files` has rated the folder already, so only the move matters here.
        let _ = change_folder(cx, Some(folder), call.tier);
        let destination = cx.shell.take_cd_destination();
        cx.shell.set_folders(destination.unwrap_or_else(|| vec![cx.project.cwd().to_owned()]));
    }
}
