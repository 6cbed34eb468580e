//! Plans which names `ls`, `fd` and `Get-ChildItem` print.

use regex::RegexBuilder;

use super::command::{WalkCommand, max_depth, paths_or_cwd, split_folder_and_pattern};
use crate::disk::plan::{EntryChoice, IgnoreMode, WalkPlan};
use crate::disk::reader::FolderEntryKind;
use crate::programs::arguments::ParsedArguments;
use crate::word::Word;
use crate::{glob, lists};

pub fn ls(command: &WalkCommand<'_>) -> WalkPlan {
    let arguments = command.arguments;
    let max_depth = if arguments.may_have("-d|--directory") {
        0
    } else if arguments.may_have("-R|--recursive|--recurse") {
        usize::MAX
    } else {
        1
    };
    WalkPlan {
        max_depth,
        follows_links: arguments.may_have("-L|--dereference"),
        skips_hidden: !arguments.may_have("-a|-A|-f|--all|--almost-all"),
        ..WalkPlan::everything_below(paths_or_cwd(command))
    }
}

pub fn fd(command: &WalkCommand<'_>) -> WalkPlan {
    // The words after `-x` belong to the command that fd runs.
    let words = command.arguments.words();
    let exec_index = words.iter().position(|word| lists::matches("exec-options", &word.text));
    let arguments = command.arguments.truncated(exec_index.unwrap_or(words.len()));
    let mut starts = arguments.operand_words(1..arguments.operands().len());
    starts.extend(arguments.values("--search-path").into_iter().map(Word::literal));
    if starts.is_empty() {
        starts.push(Word::literal("."));
    }
    let matches_name = fd_name_matcher(&arguments);
    let extensions = arguments.values("-e|--extension");
    let excluded = arguments.values("-E|--exclude");
    let types = arguments.values("-t|--type");
    let only_folders = !types.is_empty() && types.iter().all(|name| name.starts_with('d'));
    let only_files = !types.is_empty() && types.iter().all(|name| name.starts_with('f'));
    let reads_ignored = arguments.has("-u|--unrestricted|-I|--no-ignore*|--ignore-file");
    let plan = WalkPlan {
        max_depth: max_depth(&arguments, "-d|--max-depth|--exact-depth"),
        follows_links: arguments.has("-L|--follow"),
        skips_hidden: !arguments.has("-u|--unrestricted|-H|--hidden"),
        ignore_mode: if reads_ignored { IgnoreMode::Off } else { IgnoreMode::LikeRipgrep },
        ..WalkPlan::everything_below(starts)
    };
    plan.with_filter(move |entry| {
        if excluded.iter().any(|pattern| glob::fnmatch(pattern, entry.name)) {
            return EntryChoice::SKIP;
        }
        let has_extension =
            |extension: &String| glob::matches(&format!("*{extension}"), entry.name);
        let is_other_type =
            if entry.kind == FolderEntryKind::Folder { only_files } else { only_folders };
        EntryChoice::enter_and_take_if(
            !is_other_type
                && matches_name(entry.name)
                && (extensions.is_empty() || extensions.iter().any(has_extension)),
        )
    })
}

/// Makes a test of whether fd's pattern may match a name, in any letter case.
fn fd_name_matcher(arguments: &ParsedArguments<'_>) -> Box<dyn Fn(&str) -> bool> {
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

/// On Windows a leading dot hides nothing, so names with one are listed even without `-Force`.
pub fn get_child_item(command: &WalkCommand<'_>) -> WalkPlan {
    let arguments = command.arguments;
    let recurses = arguments.has("-Recurse|-Depth|-s");
    let mut patterns = arguments.values("-Filter|-Include");
    let mut starts = Vec::new();
    for path in command.paths {
        if recurses && path.is_literal() && glob::has_wildcards(path.file_name()) {
            let (folder, pattern) = split_folder_and_pattern(path);
            // The pattern may match folders too, and then everything in those folders is listed.
            starts.push(Word { is_glob: true, ..path.clone() });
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
        starts.push(Word::literal("."));
    }
    // The second item of a list of exclusions can't be told from a path or a filter.
    if arguments.has("-Exclude") {
        patterns.clear();
    }
    let plan = WalkPlan {
        max_depth: if recurses { usize::MAX } else { 1 },
        follows_links: arguments.has("-FollowSymlink"),
        ..WalkPlan::everything_below(starts)
    };
    plan.with_filter(move |entry| {
        let may_match =
            |pattern: &String| pattern.contains('[') || glob::matches(pattern, entry.name);
        EntryChoice::enter_and_take_if(patterns.is_empty() || patterns.iter().any(may_match))
    })
}
