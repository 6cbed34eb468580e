//! Rates what only the repository can tell about a git command: where a push goes, and whether the
//! config that the command prints holds a credential.

use super::invocation::Invocation;
use crate::analysis::state::budget::STEP_COST;
use crate::analysis::state::context::Context;
use crate::credentials;
use crate::git_repository::GitRepository;
use crate::grants::AllowedGrants;
use crate::programs::arguments::ParsedArguments;
use crate::reasons::ReasonCode;
use crate::word::Word;

/// The cost of reading one repository's files.
const REPOSITORY_COST: usize = 20 * STEP_COST;

/// Adds a finding if the printed config holds a credential. `keys` are the names of the printed
/// entries, or patterns for them. With no keys, the command prints the URLs of the remotes.
pub fn check_printed_config(cx: &mut Context, call: &mut Invocation<'_>, keys: &[Word]) {
    let label = call.findings.label();
    let keys_are_patterns = label.contains("-regexp") || label.contains("-urlmatch");
    let prints_secret = |(key, value): &(String, String)| {
        if keys.is_empty() {
            let is_url = key.starts_with("remote.") || key.starts_with("url.");
            return is_url && credentials::is_in_url(&format!("{key} {value}"));
        }
        let may_name_key = |word: &Word| !word.is_literal() || word.text.eq_ignore_ascii_case(key);
        (keys_are_patterns || keys.iter().any(may_name_key))
            && credentials::is_in_text(&format!("{key} = {value}"))
    };
    if possible_repositories(cx).iter().flat_map(GitRepository::config).any(prints_secret) {
        call.findings.add(ReasonCode::ReadsSecrets);
    }
}

/// Rates `git push`, whose operands are the remote and then the refspecs.
pub fn analyse_push(cx: &mut Context, call: &mut Invocation<'_>, arguments: &ParsedArguments<'_>) {
    let may_be_url = |remote: &Word| !remote.is_literal() || remote.text.contains([':', '/']);
    if arguments.operand(0).is_some_and(may_be_url) || arguments.has("--repo") {
        call.grant.restrict(AllowedGrants::Verbatim);
    }
    if arguments.may_have("--all|--branches|--tags|--follow-tags") {
        call.findings.add(ReasonCode::ChangesSharedBranch);
        return;
    }
    let mut refspecs = arguments.operand_words(1..arguments.operands().len());
    if refspecs.is_empty() {
        refspecs.push(Word::literal("HEAD"));
    }
    for repository in possible_repositories(cx) {
        for refspec in &refspecs {
            let destination = push_destination(cx, &repository, refspec);
            if destination.as_ref().is_some_and(|name| !repository.is_shared(name)) {
                continue;
            }
            let subject = format!("{} {}", call.findings.label(), destination.unwrap_or_default());
            call.findings.add_with_subject(ReasonCode::ChangesSharedBranch, subject.trim_end());
            // The same words may push another branch another time, so no grant can mean this push.
            if means_current_branch(refspec) || !refspec.is_literal() {
                call.grant.restrict(AllowedGrants::Nothing);
            }
        }
    }
}

/// The remote reference that a refspec is pushed to, or `None` if that can't be known.
fn push_destination(cx: &Context, repository: &GitRepository, refspec: &Word) -> Option<String> {
    if !refspec.is_literal() {
        None
    } else if let Some((_, destination)) = refspec.text.split_once(':') {
        Some(destination.to_owned())
    } else if !means_current_branch(refspec) {
        repository.push_destination(&refspec.text)
    } else if cx.may_have_switched_branch {
        None
    } else {
        repository.push_destination(repository.current_branch()?)
    }
}

fn means_current_branch(refspec: &Word) -> bool {
    matches!(&*refspec.text, "HEAD" | "@")
}

/// The repository around each folder that the shell may be in.
fn possible_repositories(cx: &mut Context) -> Vec<GitRepository> {
    let folders = cx.shell.folders();
    if !cx.budget.spend(REPOSITORY_COST * folders.len()) {
        return Vec::new();
    }
    folders.iter().map(|folder| GitRepository::discover(folder, cx.project.home())).collect()
}
