//! Plans which files the programs that read whole folders take.

use ignore::overrides::{Override, OverrideBuilder};
use ignore::types::{Types, TypesBuilder};

use super::command::{WalkCommand, max_depth, paths_or_cwd, split_folder_and_pattern};
use crate::disk::plan::{EntryChoice, IgnoreMode, WalkPlan};
use crate::disk::reader::FolderEntryKind;
use crate::glob;
use crate::programs::arguments::ParsedArguments;
use crate::word::Word;

/// Plans for `tar`, `rsync`, `cp` and the like, which leave out the names that `--exclude` matches.
pub fn plain(command: &WalkCommand<'_>) -> WalkPlan {
    let arguments = command.arguments;
    let may_override_exclusions = arguments.has("--include*|--filter|--anchored|--no-wildcards");
    // To tar, an exclusion holds only for the operands that follow it.
    let first_path = arguments.words().iter().position(|word| command.paths.contains(word));
    let excluded: Vec<_> = arguments
        .options("--exclude")
        .filter(|option| !may_override_exclusions && first_path.is_none_or(|it| option.index < it))
        .filter_map(|option| Some(option.value.clone()?.text))
        .collect();
    let follows_links = arguments.has("-L|-h|--dereference|--copy-links");
    let plan = WalkPlan { follows_links, ..WalkPlan::everything_below(command.paths.to_vec()) };
    plan.with_filter(move |entry| {
        let is_excluded = excluded.iter().any(|pattern| glob::fnmatch(pattern, entry.name));
        if is_excluded { EntryChoice::SKIP } else { EntryChoice::TAKE }
    })
}

/// Even without `-r`, `diff` compares the files at the top of two folders.
pub fn diff(command: &WalkCommand<'_>) -> WalkPlan {
    let max_depth = if command.arguments.may_have("-r|--recursive") { usize::MAX } else { 1 };
    WalkPlan { max_depth, follows_links: true, ..plain(command) }
}

/// One `--include` or `--exclude` of grep.
struct GrepFilter {
    includes: bool,
    pattern: String,
}

pub fn grep(command: &WalkCommand<'_>, always_recurses: bool) -> WalkPlan {
    let arguments = command.arguments;
    let follows_links = arguments.may_have("-R|-S|--dereference-recursive|--follow");
    let recurses = always_recurses
        || follows_links
        || arguments.may_have("-r|--recursive")
        || arguments.values("-d|--directories").iter().any(|action| action.starts_with("rec"));
    if !recurses {
        return WalkPlan { max_depth: 0, ..WalkPlan::everything_below(command.paths.to_vec()) };
    }
    let excluded_folders = arguments.values("--exclude-dir|--ignore-dir");
    let mut filters = Vec::new();
    for option in arguments.options("--include|--exclude") {
        if let Some(value) = &option.value {
            filters.push(GrepFilter {
                includes: option.name == "--include",
                pattern: value.text.clone(),
            });
        }
    }
    let plan = WalkPlan { follows_links, ..WalkPlan::everything_below(paths_or_cwd(command)) };
    plan.with_filter(move |entry| {
        let matches = |pattern: &String| glob::fnmatch(pattern.trim_end_matches('/'), entry.name);
        if entry.kind == FolderEntryKind::Folder {
            let is_excluded = excluded_folders.iter().any(matches);
            return if is_excluded { EntryChoice::SKIP } else { EntryChoice::TAKE };
        }
        // The last filter that matches decides. If none matches, the opposite of the first holds.
        EntryChoice::enter_and_take_if(match filters.iter().rfind(|it| matches(&it.pattern)) {
            Some(filter) => filter.includes,
            None => filters.first().is_none_or(|filter| !filter.includes),
        })
    })
}

/// The starts of ripgrep and ag, which search their input if they have input and no path.
fn starts_unless_piped(command: &WalkCommand<'_>) -> Vec<Word> {
    let reads_input = command.has_input && !command.arguments.has("--files");
    if reads_input { command.paths.to_vec() } else { paths_or_cwd(command) }
}

pub fn ripgrep(command: &WalkCommand<'_>) -> WalkPlan {
    let arguments = command.arguments;
    let unrestricted_count = arguments.options("-u|--unrestricted").count();
    let reads_ignored = unrestricted_count > 0 || arguments.has("--no-ignore*|--ignore-file");
    let globs = ripgrep_globs(command).unwrap_or_else(Override::empty);
    let types = ripgrep_types(arguments).unwrap_or_else(Types::empty);
    let plan = WalkPlan {
        max_depth: max_depth(arguments, "-d|--max-depth|--maxdepth"),
        follows_links: arguments.has("-L|--follow"),
        skips_hidden: unrestricted_count < 2 && !arguments.has("-.|--hidden"),
        ignore_mode: if reads_ignored { IgnoreMode::Off } else { IgnoreMode::LikeRipgrep },
        ..WalkPlan::everything_below(starts_unless_piped(command))
    };
    plan.with_filter(move |entry| {
        let is_folder = entry.kind == FolderEntryKind::Folder;
        let by_glob = globs.matched(entry.path, is_folder);
        let by_type = types.matched(entry.path, is_folder);
        if by_glob.is_whitelist() {
            EntryChoice { overrides_hidden: true, overrides_ignored: true, ..EntryChoice::TAKE }
        } else if by_glob.is_ignore() || by_type.is_ignore() {
            EntryChoice::SKIP
        } else {
            EntryChoice { overrides_hidden: by_type.is_whitelist(), ..EntryChoice::TAKE }
        }
    })
}

/// Builds ripgrep's own matcher for `--glob`, and adds the globs in the order that ripgrep does.
fn ripgrep_globs(command: &WalkCommand<'_>) -> Option<Override> {
    let arguments = command.arguments;
    let mut builder = OverrideBuilder::new(command.cwd);
    for names in ["-g|--glob", "--iglob"] {
        let ignores_case = names == "--iglob" || arguments.has("--glob-case-insensitive");
        builder.case_insensitive(ignores_case).ok()?;
        for glob in arguments.values(names) {
            builder.add(&glob).ok()?;
        }
    }
    builder.build().ok()
}

/// Builds ripgrep's own matcher for `--type`.
fn ripgrep_types(arguments: &ParsedArguments<'_>) -> Option<Types> {
    if !arguments.has("-t|--type|-T|--type-not") || arguments.has("--type-clear") {
        return None;
    }
    let mut builder = TypesBuilder::new();
    builder.add_defaults();
    for definition in arguments.values("--type-add") {
        builder.add_def(&definition).ok()?;
    }
    for option in arguments.options("-t|--type|-T|--type-not") {
        let name = &option.value.as_ref()?.text;
        match option.name.as_str() {
            "-t" | "--type" => builder.select(name),
            _ => builder.negate(name),
        };
    }
    builder.build().ok()
}

/// Ignore files don't count for ag, because it reads them in its own way, and reads none above the
/// folder where it starts.
pub fn silver_searcher(command: &WalkCommand<'_>) -> WalkPlan {
    let arguments = command.arguments;
    WalkPlan {
        follows_links: arguments.may_have("-f|--follow"),
        skips_hidden: !arguments.may_have("-u|--unrestricted|--hidden"),
        ..WalkPlan::everything_below(starts_unless_piped(command))
    }
}

/// With `/s`, findstr takes the last component of each path for a pattern, and tries that in every
/// folder below the rest of the path.
pub fn findstr(command: &WalkCommand<'_>) -> WalkPlan {
    if !command.arguments.has("-s") {
        return WalkPlan::everything_below(Vec::new());
    }
    let (starts, patterns): (Vec<_>, Vec<_>) =
        command.paths.iter().map(split_folder_and_pattern).unzip();
    WalkPlan::everything_below(starts).with_filter(move |entry| {
        EntryChoice::enter_and_take_if(patterns.iter().any(|it| glob::matches(it, entry.name)))
    })
}
