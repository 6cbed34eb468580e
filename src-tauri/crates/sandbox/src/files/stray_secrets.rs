//! Finds the secret files that lie outside the project and are on no list: in programs' own
//! folders, among the downloads, and in the projects next door.

use std::path::{Path, PathBuf};

use crate::context::RunContext;
use crate::files::real_path::list_folder;
use crate::files::rule::{PathRule, RuleReason};
use crate::files::search::SEARCHES;
use crate::files::stand_in::StandInFormat;

/// The most folders that are looked at in one place, and the most files that get a rule.
const MAX_FOLDERS: usize = 300;
const MAX_FILES: usize = 200;

/// Returns a rule for each such file, unless one of `rules` opens or hides it already.
pub(crate) fn rules_for_strays(
    context: &RunContext,
    top: &Path,
    rules: &[PathRule],
) -> Vec<PathRule> {
    let home = &context.machine.home;
    let is_dotted =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.as_encoded_bytes()[0] == b'.');
    let mut folders: Vec<_> = list_folder(home).filter(is_dotted).take(MAX_FOLDERS).collect();
    folders.push(home.join("Downloads"));
    let shared = ["${XDG_CONFIG_HOME:-~/.config}", "${XDG_DATA_HOME:-~/.local/share}"];
    let shared = shared.into_iter().filter_map(|template| context.expand(template));
    for parent in shared.chain(top.parent().filter(|_| top != home).map(Path::to_owned)) {
        folders.extend(list_folder(&parent).filter(|it| it != top).take(MAX_FOLDERS));
    }
    folders.sort();
    folders.dedup();

    let is_decided = |stray: &PathRule| {
        stray.target.path.starts_with(top)
            || rules.iter().any(|rule| {
                let covers = rule.reason.makes_writable()
                    || matches!(
                        rule.reason,
                        RuleReason::Needed | RuleReason::Credential | RuleReason::Private
                    );
                rule.target.path == stray.target.path
                    || (covers && stray.target.path.starts_with(&rule.target.path))
            })
    };
    let strays = SEARCHES.search_top_level(&folders).secret_files.into_iter().map(|file| {
        PathRule::resolve(&file, RuleReason::ToolSettings(StandInFormat::of_secret_file(&file)))
    });
    strays.filter(|stray| !is_decided(stray)).take(MAX_FILES).collect()
}
