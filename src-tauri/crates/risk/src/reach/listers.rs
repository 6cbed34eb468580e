//! Which names `ls`, `fd` and `Get-ChildItem` print.

use regex::RegexBuilder;

use super::{Choice, Command, Ignoring, Walk, depth};
use crate::glob;
use crate::knowledge::arguments::Arguments;
use crate::knowledge::lists;
use crate::word::Word;

pub fn ls(command: &Command<'_>) -> Walk {
    let arguments = command.arguments;
    let deepest = if arguments.may_have("-d|--directory") {
        0
    } else if arguments.may_have("-R|--recursive|--recurse") {
        usize::MAX
    } else {
        1
    };
    Walk {
        deepest,
        follows_links: arguments.may_have("-L|--dereference"),
        skips_hidden: !arguments.may_have("-a|-A|-f|--all|--almost-all"),
        ..Walk::all_below(command.paths_or_here())
    }
}

pub fn fd(command: &Command<'_>) -> Walk {
    // What follows `-x` belongs to the command that it runs.
    let all = command.arguments.words;
    let end = all.iter().position(|word| lists::has("exec-options", &word.text));
    let arguments = command.arguments.before(end.unwrap_or(all.len()));
    let mut starts: Vec<_> = (1..).map_while(|index| arguments.operand(index)).cloned().collect();
    starts.extend(arguments.values("--search-path").into_iter().map(Word::written));
    if starts.is_empty() {
        starts.push(Word::written("."));
    }
    let fits = name_test(&arguments);
    let endings = arguments.values("-e|--extension");
    let excluded = arguments.values("-E|--exclude");
    let types = arguments.values("-t|--type");
    let only_folders = !types.is_empty() && types.iter().all(|name| name.starts_with('d'));
    let only_files = !types.is_empty() && types.iter().all(|name| name.starts_with('f'));
    let reads_ignored = arguments.has("-u|--unrestricted|-I|--no-ignore*|--ignore-file");
    Walk {
        deepest: depth(&arguments, "-d|--max-depth|--exact-depth").unwrap_or(usize::MAX),
        follows_links: arguments.has("-L|--follow"),
        skips_hidden: !arguments.has("-u|--unrestricted|-H|--hidden"),
        ignoring: if reads_ignored { Ignoring::Nothing } else { Ignoring::AsSearcher },
        ..Walk::all_below(starts)
    }
    .choosing(move |entry| {
        if excluded.iter().any(|pattern| glob::matches_name(pattern, entry.name)) {
            return Choice::SKIP;
        }
        let has_ending = |ending: &String| glob::matches(&format!("*{ending}"), entry.name);
        let is_other_type = if entry.is_folder() { only_files } else { only_folders };
        Choice::take_if(
            !is_other_type
                && fits(entry.name)
                && (endings.is_empty() || endings.iter().any(has_ending)),
        )
    })
}

/// Whether fd's pattern may match a name, in any letter case.
fn name_test(arguments: &Arguments<'_>) -> Box<dyn Fn(&str) -> bool> {
    let pattern = arguments.operand(0).map_or("", |word| &word.text).to_owned();
    let is_glob = arguments.has("-g|--glob");
    if arguments.has("-p|--full-path|--regex") || (is_glob && pattern.contains(['{', '[', '/'])) {
        return Box::new(|_| true);
    }
    if is_glob {
        return Box::new(move |name| pattern.is_empty() || glob::matches(&pattern, name));
    }
    let source =
        if arguments.has("-F|--fixed-strings") { regex::escape(&pattern) } else { pattern };
    let regex = RegexBuilder::new(&source).case_insensitive(true).build().ok();
    Box::new(move |name| regex.as_ref().is_none_or(|regex| regex.is_match(name)))
}

/// On Windows a leading dot hides nothing, so such names count even without `-Force`.
pub fn child_item(command: &Command<'_>) -> Walk {
    let arguments = command.arguments;
    let recurses = arguments.has("-Recurse|-Depth|-s");
    let mut patterns = arguments.values("-Filter|-Include");
    let mut starts = Vec::new();
    for path in command.paths {
        if recurses && path.is_known() && glob::has_wildcards(path.file_name()) {
            let (folder, pattern) = folder_and_pattern(path);
            // The pattern may match folders too, and then all that is in them is listed.
            starts.push(Word { glob: true, ..path.clone() });
            patterns.push(pattern);
            // A bare pattern that follows a folder is a further filter for that folder.
            if starts.len() == 1 || folder.text != "." {
                starts.push(folder);
            }
        } else {
            starts.push(path.clone());
        }
    }
    if starts.is_empty() {
        starts.push(Word::written("."));
    }
    // The second of a list of exclusions can't be told from a path or a filter.
    if arguments.has("-Exclude") {
        patterns.clear();
    }
    let deepest = if recurses { usize::MAX } else { 1 };
    let follows_links = arguments.has("-FollowSymlink");
    Walk { deepest, follows_links, ..Walk::all_below(starts) }.choosing(move |entry| {
        let fits = |pattern: &String| pattern.contains('[') || glob::matches(pattern, entry.name);
        Choice::take_if(patterns.is_empty() || patterns.iter().any(fits))
    })
}

/// Splits `api\*.yml` into the folder and the pattern for names.
pub fn folder_and_pattern(path: &Word) -> (Word, String) {
    let name = path.file_name();
    let folder = &path.text[..path.text.len() - name.len()];
    let pattern = if name == "*.*" { "*" } else { name };
    let folder = path.with_text(if folder.is_empty() { "." } else { folder });
    (folder, pattern.to_owned())
}
