//! The rules that don't depend on what is in the project: for the home folder, PATH, the caches,
//! the agent and the user's settings.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sightline_risk::is_secret_path;
use sightline_settings::SandboxItem;

use crate::context::RunContext;
use crate::files::real_path::{PathKind, RealPath, list_folder};
use crate::files::rule::{PathRule, RuleReason};
use crate::files::stand_in::StandInFormat;
use crate::known::KNOWN;

/// Entries of a home folder that hold programs' settings, although their names have no dot.
const SETTINGS_FOLDERS: [&str; 2] = ["Library", "snap"];

/// A larger dotfile is no shell's or tool's settings, and would take long to search for secrets.
const MAX_DOTFILE_BYTES: u64 = 32 << 10;

/// A path with the reason for its rule, before its links are followed.
pub(crate) type NamedPath = (PathBuf, RuleReason);

/// The rules for the home folder, PATH and the user's tools.
pub(crate) fn for_surroundings(context: &RunContext) -> Vec<NamedPath> {
    let home = &context.machine.home;
    let mut rules = vec![
        (home.clone(), RuleReason::Surroundings),
        (home.clone(), RuleReason::Dotfile),
        (context.machine.helper.clone(), RuleReason::Surroundings),
        (context.machine.helper.clone(), RuleReason::Protected),
        (context.machine.data.path().to_owned(), RuleReason::Private),
    ];
    for folder in env::split_paths(&context.environment.search_path()) {
        if folder.is_absolute() {
            rules.push((folder.clone(), RuleReason::Surroundings));
            rules.push((folder, RuleReason::Protected));
        }
    }
    let scrubbed = context.expand_table(&KNOWN.scrubbed);
    let hidden = context.expand_table(&KNOWN.hidden);
    for path in list_folder(home) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_dotfile = name.starts_with('.');
        // A backup has the name of a hidden entry, and then a suffix.
        let mut stems = name.match_indices(['.', '~']).map(|(end, _)| home.join(&name[..end]));
        let is_backup = is_dotfile && stems.any(|stem| hidden.contains(&stem));
        let size = path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        let is_secret = is_secret_path(&name) || (is_dotfile && name.contains("secret"));
        if !scrubbed.contains(&path) && ((is_secret && size.is_some()) || is_backup) {
            rules.push((path, RuleReason::Credential));
        } else if is_dotfile && size.is_some_and(|size| size <= MAX_DOTFILE_BYTES) {
            rules.push(tool_settings(path));
        } else if is_dotfile && path.is_symlink() {
            rules.push((path, RuleReason::Dotfile));
        }
    }
    let config = context.expand("${XDG_CONFIG_HOME:-~/.config}").unwrap_or_default();
    let linked = list_folder(&config).filter(|path| path.is_symlink());
    rules.extend(linked.map(|path| (path, RuleReason::Dotfile)));
    rules.extend(scrubbed.into_iter().map(tool_settings));
    rules.extend(list_folder(&config.join("fish/conf.d")).map(tool_settings));
    rules.extend(hidden.into_iter().map(|path| (path, RuleReason::Credential)));
    let protected = context.expand_table(&KNOWN.protected);
    rules.extend(protected.into_iter().map(|path| (path, RuleReason::Protected)));
    rules
}

pub(crate) fn tool_settings(path: PathBuf) -> NamedPath {
    let format = StandInFormat::of_tool_settings(&path);
    (path, RuleReason::ToolSettings(format))
}

/// The rules for the download caches, except those in `writable`, which are written directly.
pub(crate) fn for_caches(context: &RunContext, writable: &[PathBuf]) -> Vec<PathRule> {
    let home = &context.machine.home;
    let is_installed = |name: &String| context.environment.find_program(name, home).is_some();
    let mut rules = Vec::new();
    for cache in &KNOWN.caches {
        let Some(path) = context.expand(&cache.path) else { continue };
        let mut target = RealPath::resolve(&path);
        if writable.iter().any(|folder| target.path.starts_with(folder)) {
            continue;
        }
        if target.kind == PathKind::Missing
            && target.path.starts_with(home)
            && cache.programs.iter().any(is_installed)
            && fs::create_dir_all(&target.path).is_ok()
        {
            target.kind = PathKind::Folder;
        }
        if target.kind == PathKind::Folder {
            rules.push(PathRule {
                target,
                reason: if cache.is_direct { RuleReason::State } else { RuleReason::Cache },
            });
        }
    }
    rules
}

/// The rules for the agent's own files. What is missing of those is created first.
pub(crate) fn for_agent(context: &RunContext) -> io::Result<Vec<NamedPath>> {
    let agent = &context.request.agent;
    let mut rules = Vec::new();
    let mut state_folders = Vec::new();
    for template in &agent.state {
        let Some(path) = context.expand(template) else { continue };
        if template.ends_with('/') {
            create_private_folder(&path)?;
            state_folders.push(RealPath::resolve(&path).path);
        }
        rules.extend(writable_parts(context, path, RuleReason::State));
    }
    for protected in &agent.protected {
        let Some(path) = context.expand(&protected.path) else { continue };
        let real = RealPath::resolve(&path);
        if real.kind == PathKind::Missing
            && state_folders.iter().any(|it| real.path.starts_with(it))
        {
            if protected.path.ends_with('/') {
                create_private_folder(&real.path)?;
            } else if let Some(contents) = &protected.empty {
                create_file(&real.path, contents)?;
            }
        }
        rules.push((path, RuleReason::Protected));
    }
    let readable = agent.readable.iter().filter_map(|template| context.expand(template));
    let needed = readable.chain(context.request.sockets.iter().cloned());
    rules.extend(needed.map(|path| (path, RuleReason::Needed)));
    Ok(rules)
}

/// The paths among the entries of `hidden` or `visible`.
pub(crate) fn listed_paths(context: &RunContext, items: &[SandboxItem]) -> Vec<PathBuf> {
    let paths = items.iter().filter_map(|item| match item {
        SandboxItem::Path(path) => Some(context.locate(path.as_ref(), &context.request.project)),
        SandboxItem::Variable(_) => None,
    });
    paths.collect()
}

/// The rules that make a folder writable. Of a home folder only the ordinary entries become so,
/// because a new dotfile could run at the next login.
pub(crate) fn writable_parts(
    context: &RunContext,
    folder: PathBuf,
    reason: RuleReason,
) -> Vec<NamedPath> {
    let home = &context.machine.home;
    let real = RealPath::resolve(&folder).path;
    let mut rules = Vec::new();
    if home.starts_with(&real) {
        rules.extend(ordinary_entries(home).map(|entry| (entry, RuleReason::Project)));
    }
    if real != *home {
        rules.push((folder, reason));
    }
    rules
}

pub(crate) fn ordinary_entries(home: &Path) -> impl Iterator<Item = PathBuf> {
    list_folder(home).filter(|entry| {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && !SETTINGS_FOLDERS.contains(&&*name) && !entry.is_symlink()
    })
}

fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

fn create_file(path: &Path, contents: &str) -> io::Result<()> {
    create_private_folder(path.parent().unwrap_or(path))?;
    match File::create_new(path) {
        Ok(mut file) => file.write_all(contents.as_bytes()),
        // Another sandbox has started at the same time.
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
    }
}
