//! The input of a walker, and the ways of reading it that several walkers share.

use std::path::Path;

use crate::paths;
use crate::programs::arguments::ParsedArguments;
use crate::word::Word;

/// A command that goes through folders.
pub struct WalkCommand<'a> {
    pub arguments: &'a ParsedArguments<'a>,
    /// The operands that the program's rule selects as paths.
    pub paths: &'a [Word],
    pub has_input: bool,
    /// The folder that the command runs in.
    pub cwd: &'a Path,
    pub project_root: &'a Path,
}

/// The command's paths, and also the current folder if the command may have no path.
pub fn paths_or_cwd(command: &WalkCommand<'_>) -> Vec<Word> {
    let mut starts = command.paths.to_vec();
    if starts.is_empty() || only_path_may_be_pattern(command) {
        starts.push(Word::literal("."));
    }
    starts
}

/// An option that the rules don't know may have taken a value. That value then passed for the
/// search pattern, and the real pattern passed for the path.
fn only_path_may_be_pattern(command: &WalkCommand<'_>) -> bool {
    let [path] = command.paths else { return false };
    let Some(first) = command.arguments.operands().first() else { return false };
    first.may_be_option_value
        && command.arguments.words()[first.index - 1].text.starts_with("--")
        && !paths::exists(&command.cwd.join(&path.text))
}

/// The depth that the last of these options sets, or else no limit.
pub fn max_depth(arguments: &ParsedArguments<'_>, names: &str) -> usize {
    arguments.values(names).last().and_then(|value| value.parse().ok()).unwrap_or(usize::MAX)
}

/// Splits a path such as `api\*.yml` into the folder and the pattern for names.
pub fn split_folder_and_pattern(path: &Word) -> (Word, String) {
    let name = path.file_name();
    let folder = &path.text[..path.text.len() - name.len()];
    let pattern = if name == "*.*" { "*" } else { name };
    let folder = path.with_text(if folder.is_empty() { "." } else { folder });
    (folder, pattern.to_owned())
}
