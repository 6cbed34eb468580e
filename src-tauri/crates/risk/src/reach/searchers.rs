//! Which files the programs that read whole folders take.

use ignore::overrides::{Override, OverrideBuilder};
use ignore::types::{Types, TypesBuilder};

use super::{Choice, Command, Ignoring, Walk, depth};
use crate::glob;
use crate::knowledge::arguments::Arguments;
use crate::word::Word;

/// For `tar`, `rsync`, `cp` and their like, which leave out the names that `--exclude` matches.
pub fn plain(command: &Command<'_>) -> Walk {
    let arguments = command.arguments;
    let may_include = arguments.has("--include*|--filter|--anchored|--no-wildcards");
    // To tar, an exclusion holds only for the operands that follow it.
    let first_path = arguments.words.iter().position(|word| command.paths.contains(word));
    let exclusions = arguments.named("--exclude", false);
    let exclusions = exclusions.filter(|it| !may_include && first_path.is_none_or(|at| it.at < at));
    let excluded: Vec<_> = exclusions.filter_map(|it| Some(it.value.clone()?.text)).collect();
    let follows_links = arguments.has("-L|-h|--dereference|--copy-links");
    Walk { follows_links, ..Walk::all_below(command.paths.to_vec()) }.choosing(move |entry| {
        let is_excluded = excluded.iter().any(|pattern| glob::matches_name(pattern, entry.name));
        if is_excluded { Choice::SKIP } else { Choice::TAKE }
    })
}

/// Even without `-r`, it compares the files at the top of two folders.
pub fn diff(command: &Command<'_>) -> Walk {
    let deepest = if command.arguments.may_have("-r|--recursive") { usize::MAX } else { 1 };
    Walk { deepest, follows_links: true, ..plain(command) }
}

pub fn grep(command: &Command<'_>, always_recurses: bool) -> Walk {
    let arguments = command.arguments;
    let follows_links = arguments.may_have("-R|-S|--dereference-recursive|--follow");
    let recurses = always_recurses
        || follows_links
        || arguments.may_have("-r|--recursive")
        || arguments.values("-d|--directories").iter().any(|action| action.starts_with("rec"));
    if !recurses {
        return Walk { deepest: 0, ..Walk::all_below(command.paths.to_vec()) };
    }
    let folders = arguments.values("--exclude-dir|--ignore-dir");
    let rules = arguments.named("--include|--exclude", false);
    let rules: Vec<_> =
        rules.filter_map(|it| Some((it.name == "--include", it.value.clone()?.text))).collect();
    Walk { follows_links, ..Walk::all_below(command.paths_or_here()) }.choosing(move |entry| {
        let fits = |pattern: &String| glob::matches_name(pattern.trim_end_matches('/'), entry.name);
        if entry.is_folder() {
            return if folders.iter().any(fits) { Choice::SKIP } else { Choice::TAKE };
        }
        // The last rule that matches decides. If none does, the opposite of the first holds.
        Choice::take_if(match rules.iter().rfind(|(_, pattern)| fits(pattern)) {
            Some((includes, _)) => *includes,
            None => rules.first().is_none_or(|(includes, _)| !includes),
        })
    })
}

/// Without a path, these search their input if they have one.
fn starts_unless_piped(command: &Command<'_>) -> Vec<Word> {
    let reads_input = command.has_input && !command.arguments.has("--files");
    if reads_input { command.paths.to_vec() } else { command.paths_or_here() }
}

pub fn ripgrep(command: &Command<'_>) -> Walk {
    let arguments = command.arguments;
    let unrestricted = arguments.named("-u|--unrestricted", false).count();
    let reads_ignored = unrestricted > 0 || arguments.has("--no-ignore*|--ignore-file");
    let (globs, types) = (globs(command).unwrap_or_else(Override::empty), types(arguments));
    let types = types.unwrap_or_else(Types::empty);
    Walk {
        deepest: depth(arguments, "-d|--max-depth|--maxdepth").unwrap_or(usize::MAX),
        follows_links: arguments.has("-L|--follow"),
        skips_hidden: unrestricted < 2 && !arguments.has("-.|--hidden"),
        ignoring: if reads_ignored { Ignoring::Nothing } else { Ignoring::AsSearcher },
        ..Walk::all_below(starts_unless_piped(command))
    }
    .choosing(move |entry| {
        let by_glob = globs.matched(entry.path, entry.is_folder());
        let by_type = types.matched(entry.path, entry.is_folder());
        if by_glob.is_whitelist() {
            Choice { despite_hidden: true, despite_ignored: true, ..Choice::TAKE }
        } else if by_glob.is_ignore() || by_type.is_ignore() {
            Choice::SKIP
        } else {
            Choice { despite_hidden: by_type.is_whitelist(), ..Choice::TAKE }
        }
    })
}

/// It is ripgrep's own matcher, given the globs in ripgrep's order.
fn globs(command: &Command<'_>) -> Option<Override> {
    let arguments = command.arguments;
    let mut builder = OverrideBuilder::new(command.from);
    for names in ["-g|--glob", "--iglob"] {
        let ignores_case = names == "--iglob" || arguments.has("--glob-case-insensitive");
        builder.case_insensitive(ignores_case).ok()?;
        for glob in arguments.values(names) {
            builder.add(&glob).ok()?;
        }
    }
    builder.build().ok()
}

fn types(arguments: &Arguments<'_>) -> Option<Types> {
    if !arguments.has("-t|--type|-T|--type-not") || arguments.has("--type-clear") {
        return None;
    }
    let mut builder = TypesBuilder::new();
    builder.add_defaults();
    for definition in arguments.values("--type-add") {
        builder.add_def(&definition).ok()?;
    }
    for option in arguments.named("-t|--type|-T|--type-not", false) {
        let name = &option.value.as_ref()?.text;
        match option.name.as_str() {
            "-t" | "--type" => builder.select(name),
            _ => builder.negate(name),
        };
    }
    builder.build().ok()
}

/// It reads ignore files in a way of its own, and none above where it starts, so they don't count.
pub fn silver_searcher(command: &Command<'_>) -> Walk {
    let arguments = command.arguments;
    Walk {
        follows_links: arguments.may_have("-f|--follow"),
        skips_hidden: !arguments.may_have("-u|--unrestricted|--hidden"),
        ..Walk::all_below(starts_unless_piped(command))
    }
}

/// With `/s`, the last part of each path is a pattern that is tried in every folder below the rest.
pub fn findstr(command: &Command<'_>) -> Walk {
    if !command.arguments.has("-s") {
        return Walk::all_below(Vec::new());
    }
    let (starts, patterns): (Vec<_>, Vec<_>) =
        command.paths.iter().map(super::listers::folder_and_pattern).unzip();
    Walk::all_below(starts).choosing(move |entry| {
        Choice::take_if(patterns.iter().any(|pattern| glob::matches(pattern, entry.name)))
    })
}
