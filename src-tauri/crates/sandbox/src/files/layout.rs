//! Looks at the disk, gathers every rule for one process, and makes its file plan.

use std::fs;
use std::path::{Path, PathBuf};

use sightline_model::{Error, Result};
use sightline_support::blocking;

use crate::context::{RunContext, start_failed};
use crate::files::git::{ConfiguredPaths, GitQueries, SigningSettings};
use crate::files::plan::FilePlan;
use crate::files::real_path::{PathKind, RealPath};
use crate::files::repository::{GitFolders, GitPaths, hook_paths};
use crate::files::rule::{PathRule, RuleReason};
use crate::files::search::SEARCHES;
use crate::files::secret_files::SecretFiles;
use crate::files::stand_in::StandInFormat;
use crate::files::standing_rules::{self, NamedPath, listed_paths, tool_settings, writable_parts};
use crate::files::stray_secrets::rules_for_strays;
use crate::known::KNOWN;
use crate::owner::SandboxNotice;

/// A plan, with what it takes to keep the plan true while the disk changes.
pub struct FileLayout {
    pub plan: FilePlan,
    /// The path that is the same for all worktrees and subfolders of the project's repository.
    pub repository: PathBuf,
    /// The real paths of the sockets that may be connected to, or of folders with such sockets.
    pub sockets: Vec<PathBuf>,
    /// The files that must not come to exist.
    pub forbidden: Vec<PathBuf>,
    /// The project's hook and permission files, which a command must not create either.
    pub reserved: Vec<PathBuf>,
    /// The top of the repository that the project lies in, or else the project.
    pub top: PathBuf,
    /// The folders that were searched for secret files, outermost first.
    pub searched: Vec<PathBuf>,
    pub secret_files: SecretFiles,
    pub signing: SigningSettings,
    /// What the owner is told if a process starts with this layout.
    pub notices: Vec<SandboxNotice>,
}

/// The project's place on the disk.
#[derive(Clone)]
struct ProjectPlace {
    /// The top of the repository that the project lies in, or else the project.
    top: PathBuf,
    checkout: Option<GitFolders>,
    /// The folders to search for secret files.
    roots: Vec<PathBuf>,
    /// The user's `visible`, both as it is written and with its links followed.
    visible: Vec<PathBuf>,
    git: GitQueries,
}

/// Makes the layout. `platform` has the rules of the platform.
pub(crate) async fn lay_out(context: &RunContext, platform: Vec<NamedPath>) -> Result<FileLayout> {
    let owned = context.clone();
    let place = blocking(move || locate_project(&owned)).await;
    let owner = context.owner.clone();
    let secret_files =
        SecretFiles::new(place.roots.clone(), place.visible.clone(), place.git.clone(), owner);

    let searching = async {
        let roots = place.roots.clone();
        let found = blocking(move || SEARCHES.search(&roots)).await;
        (secret_files.select_at_start(found.secret_files.clone()).await, found)
    };
    let owned = context.clone();
    let located = place.clone();
    let standing = blocking(move || resolve_standing_rules(&owned, &located, platform));
    let ((secret, found), configured, standing) =
        tokio::join!(searching, place.git.configured_paths(&place.top), standing);
    let standing = standing?;
    let mut rules = Vec::new();
    let signing = configured.signing.clone();
    let mut notices = Vec::new();
    if found.is_incomplete {
        notices.push(SandboxNotice::Unsearched(place.top.clone()));
    }
    for file in secret {
        let format = StandInFormat::of_secret_file(&file);
        rules.push((file, RuleReason::SecretFile(format)));
    }

    let top = place.top.clone();
    let nested = blocking(move || nested_checkouts(&top, &found.checkouts)).await;
    let mut configured = vec![configured];
    for (checkout, _) in nested.iter().filter(|(_, may_name_paths)| *may_name_paths) {
        configured.push(place.git.configured_paths(&checkout.top).await);
    }

    let context = context.clone();
    blocking(move || {
        let checkouts = place.checkout.iter().chain(nested.iter().map(|(checkout, _)| checkout));
        let forbidden = add_git_rules(checkouts, configured, &mut rules);
        rules.extend(project_rules(&context, &place));
        let rules = standing.into_iter().chain(resolve_rules(rules));
        let (plan, sockets) = make_plan(&context, &place, rules, &mut notices)?;
        let repository = place.checkout.map_or(place.top.clone(), |checkout| checkout.common);
        // New rules may be the user's, and setting those aside would switch them off. They can do no
        // harm, because whatever loosens waits for the user.
        let mut reserved = project_protected(&context, &place.top);
        reserved.retain(|path| !path.ends_with(".sightline"));
        Ok(FileLayout {
            plan,
            repository,
            sockets,
            forbidden,
            reserved,
            top: place.top,
            searched: found.folders,
            secret_files,
            signing,
            notices,
        })
    })
    .await
}

fn locate_project(context: &RunContext) -> ProjectPlace {
    let home = &context.machine.home;
    let project = &context.request.project;
    // A repository of dotfiles in the home folder is not that of every project below it.
    let checkout = GitFolders::around(project)
        .filter(|checkout| checkout.top == *project || !home.starts_with(&checkout.top));
    let top = checkout.as_ref().map_or(project, |checkout| &checkout.top).clone();

    let mut roots: Vec<_> = if top == *home {
        standing_rules::ordinary_entries(home).collect()
    } else {
        vec![top.clone()]
    };
    let main = checkout.as_ref().filter(|it| it.is_confirmed()).and_then(GitFolders::main_checkout);
    roots.extend(main.filter(|main| !home.starts_with(main)).map(Path::to_owned));

    let mut visible = Vec::new();
    for path in listed_paths(context, &context.request.settings.visible) {
        let real = RealPath::resolve(&path);
        if !real.links.iter().any(|link| link.path.starts_with(&top) && top != *home) {
            visible.push(real.path);
        }
        visible.push(path);
    }
    ProjectPlace { top, checkout, roots, visible, git: GitQueries::new(context) }
}

/// The repositories below `top`, each with whether git must be asked about its configuration.
fn nested_checkouts(top: &Path, found: &[PathBuf]) -> Vec<(GitFolders, bool)> {
    let below = found.iter().filter(|folder| folder.starts_with(top) && *folder != top);
    let checkouts = below.filter_map(|folder| GitFolders::at(folder));
    checkouts.map(|checkout| (checkout.clone(), checkout.may_name_paths())).collect()
}

/// Adds the rules for git's configuration and hooks. Returns the files that must not come to exist.
fn add_git_rules<'a>(
    checkouts: impl Iterator<Item = &'a GitFolders>,
    configured: Vec<ConfiguredPaths>,
    rules: &mut Vec<NamedPath>,
) -> Vec<PathBuf> {
    let mut paths = GitPaths::default();
    for checkout in checkouts {
        checkout.list_protected(&mut paths);
    }
    for ConfiguredPaths { configs, hook_folders, .. } in configured {
        paths.configs.extend(configs);
        paths.protected.extend(hook_folders.into_iter().flat_map(hook_paths));
    }
    let forbidden: Vec<_> = paths.forbidden.iter().map(|it| RealPath::resolve(it).path).collect();
    let protected = paths.protected.into_iter().chain(forbidden.clone());
    rules.extend(protected.map(|path| (path, RuleReason::Protected)));
    rules.extend(paths.configs.into_iter().map(tool_settings));
    forbidden
}

fn project_protected(context: &RunContext, top: &Path) -> Vec<PathBuf> {
    let folders = [top, &context.request.project].into_iter();
    folders
        .flat_map(|folder| KNOWN.project_protected.iter().map(|name| folder.join(name)))
        .collect()
}

/// The rest of a repository stays read-only, because an undo covers only the project.
fn project_rules(context: &RunContext, place: &ProjectPlace) -> Vec<NamedPath> {
    let project = &context.request.project;
    let mut rules = writable_parts(context, project.clone(), RuleReason::Project);
    rules.extend(
        project_protected(context, &place.top)
            .into_iter()
            .map(|path| (path, RuleReason::Protected)),
    );
    if place.top != *project {
        rules.push((place.top.clone(), RuleReason::Surroundings));
    }
    match &place.checkout {
        Some(checkout) if checkout.is_confirmed() && !checkout.common.starts_with(project) => {
            rules.push((checkout.common.clone(), RuleReason::Project));
        }
        Some(_) => {}
        // The owner is told if a repository appears, since its hooks are the sandbox's to write.
        None => rules.push((place.top.join(".git"), RuleReason::Protected)),
    }
    rules
}

/// The rules that need no search of the project, with their links followed. `named` are the platform's.
fn resolve_standing_rules(
    context: &RunContext,
    place: &ProjectPlace,
    mut named: Vec<NamedPath>,
) -> Result<Vec<PathRule>> {
    let request = &context.request;
    let mut written_directly = vec![request.project.clone()];
    for written in &request.settings.writable {
        let path = context.locate(written.as_ref(), &request.project);
        if written.ends_with('/') && RealPath::resolve(&path).kind == PathKind::Missing {
            // A folder that can't be created is as one that is missing.
            let _ = fs::create_dir_all(&path);
        }
        written_directly.push(RealPath::resolve(&path).path);
        named.extend(writable_parts(context, path, RuleReason::UserWritable));
    }
    written_directly.retain(|folder| !context.machine.home.starts_with(folder));
    named.extend(standing_rules::for_agent(context).map_err(start_failed)?);
    let mut rules = standing_rules::for_caches(context, &written_directly);
    named.extend(standing_rules::for_surroundings(context));
    named.extend(place.visible.iter().map(|path| (path.clone(), RuleReason::Needed)));
    let hidden = listed_paths(context, &request.settings.hidden);
    named.extend(hidden.into_iter().map(|path| (path, RuleReason::Private)));
    rules.extend(resolve_rules(named));
    rules.extend(rules_for_strays(context, &place.top, &rules));
    Ok(rules)
}

fn resolve_rules(mut named: Vec<NamedPath>) -> impl Iterator<Item = PathRule> {
    named.sort();
    named.dedup();
    named.into_iter().map(|(path, reason)| PathRule::resolve(&path, reason))
}

/// Makes the plan, without the rules that the project or the user overrides. Also returns the
/// allowed sockets.
fn make_plan(
    context: &RunContext,
    place: &ProjectPlace,
    candidates: impl Iterator<Item = PathRule>,
    notices: &mut Vec<SandboxNotice>,
) -> Result<(FilePlan, Vec<PathBuf>)> {
    let request = &context.request;
    let mut rules = Vec::new();
    let mut sockets: Vec<_> = request.sockets.iter().map(|it| RealPath::resolve(it).path).collect();
    sockets.extend(place.visible.iter().filter(|path| !path.is_dir()).cloned());
    for rule in candidates {
        let target = &rule.target;
        let is_project = [&place.top, &request.project].contains(&&target.path)
            && target.path != context.machine.home;
        let is_allowed =
            place.visible.iter().chain(&sockets).any(|allowed| target.path.starts_with(allowed));
        match rule.reason {
            RuleReason::Surroundings if is_project && target.path == request.project => {
                notices.push(SandboxNotice::ProjectOnPath(target.path.clone()));
            }
            RuleReason::Protected | RuleReason::Dotfile if is_project => {}
            RuleReason::Credential if is_allowed => {}
            RuleReason::ToolSettings(_) if is_allowed || target.kind == PathKind::Folder => {
                rules.push(PathRule { reason: RuleReason::Protected, ..rule });
            }
            _ => rules.push(rule),
        }
    }
    let plan = FilePlan::new(rules);
    if plan.access(&request.project).is_concealed() {
        return Err(Error::SandboxHidesProject { path: request.project.display().to_string() });
    }
    Ok((plan, sockets))
}
