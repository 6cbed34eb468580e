//! Which files a git command covers. The files that git doesn't ignore stand in for those that it
//! tracks.

use std::path::Path;

use super::{Choice, Command, Ignoring, Walk, slashed, tidied};
use crate::word::Word;
use crate::{glob, paths};

/// `whole` is the folder that the command covers when it is given no path.
pub fn walk(command: &Command<'_>, whole: &Path) -> Walk {
    let arguments = command.arguments;
    let names_one_file = |word: &Word| word.text.contains(':') && !word.text.starts_with(':');
    let shows_only_named_files = whole == command.root
        && !command.paths.is_empty()
        && command.paths.iter().all(|word| names_one_file(word) && !word.text.ends_with(':'));
    if shows_only_named_files && !arguments.has("--") {
        return Walk::all_below(Vec::new());
    }

    let (mut included, mut excluded) = (Vec::new(), Vec::new());
    let absolute = |spec: &str| slashed(&tidied(&command.from.join(spec)));
    for spec in pathspecs(command) {
        match [":!", ":^", ":(exclude)"].iter().find_map(|mark| spec.strip_prefix(mark)) {
            Some(rest) => excluded.push(absolute(rest)),
            None if spec.starts_with(':') => included.push(slashed(command.root)),
            None => included.push(absolute(spec)),
        }
    }
    if included.is_empty() || arguments.has("--full-diff|--follow") {
        included.push(slashed(whole));
    }
    // With `-i`, `git ls-files` turns the standard exclusions round.
    let excludes = arguments.has("--exclude-standard") && !arguments.has("-i");
    let sees_ignored = arguments.may_have("--no-exclude-standard|--ignored")
        || (arguments.may_have("--no-index|-o|--others") && !excludes);
    let ignoring = if sees_ignored { Ignoring::Nothing } else { Ignoring::AsGit };
    let start = Word::written(slashed(command.root));
    Walk { ignoring, ..Walk::all_below(vec![start]) }.choosing(move |entry| {
        let path = slashed(entry.path);
        let covers = |spec: &String| {
            entry.path.starts_with(spec)
                || glob::matches_name(spec, &path)
                || glob::matches_name(&format!("{spec}/*"), &path)
        };
        let may_lead_to = |spec: &String| {
            glob::has_wildcards(spec) || Path::new(spec).starts_with(entry.path) || covers(spec)
        };
        if excluded.iter().any(covers) || !included.iter().any(may_lead_to) {
            return Choice::SKIP;
        }
        Choice::take_if(!entry.is_folder() && included.iter().any(covers))
    })
}

/// What follows `--`. Without that, git takes a word for a path if it names a file or has wildcards.
fn pathspecs<'a>(command: &Command<'a>) -> Vec<&'a str> {
    let words = command.arguments.words;
    if let Some(at) = words.iter().position(|word| word.text == "--") {
        return words[at + 1..].iter().map(|word| word.text.as_str()).collect();
    }
    let is_path = |text: &&str| {
        text.starts_with(':') || text.contains('*') || paths::exists(&command.from.join(text))
    };
    command.paths.iter().map(|word| word.text.as_str()).filter(is_path).collect()
}
