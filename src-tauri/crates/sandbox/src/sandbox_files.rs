//! A sandbox's view of the disk, for what the host reads or writes in an agent's name, and for
//! telling why a command has failed.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_risk::matches_glob;
use sightline_settings::SandboxItem;

use crate::blocked::{Blocked, BlockedKind, SandboxGrant};
use crate::context::RunContext;
use crate::failures::{OutputFailure, find_failures};
use crate::files::{FileLayout, FilePlan, PathAccess, PathKind, RealPath, RuleReason, read_start};
use crate::folders::{caches_folder, layer_name, private_folder};
use crate::known::KnownLogin;
use crate::variables;

/// The most that one output is found to have blocked.
const MAX_BLOCKED: usize = 5;
/// The folders in the home folder that hold many programs' files, and so are never offered whole.
const SHARED_FOLDERS: [&str; 5] = [".config", ".local", ".local/share", ".local/state", "Library"];

/// The plan of one moment. Its methods touch the disk, take absolute paths, and follow links.
#[derive(Clone)]
pub struct SandboxFiles {
    plan: Arc<FilePlan>,
    context: RunContext,
    /// The real folder that holds the sandbox's temporary ones.
    temp: PathBuf,
    /// The real folder that holds the caches' layers.
    layers: PathBuf,
    /// The top of the project's repository.
    top: PathBuf,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FileView {
    /// The path to open, which may be missing.
    Real(PathBuf),
    StandIn(String),
}

impl SandboxFiles {
    pub(crate) fn new(layout: FileLayout, context: RunContext, temp: PathBuf) -> Self {
        let layers = caches_folder(&context.machine.data, &layout.repository);
        Self { plan: Arc::new(layout.plan), context, temp, layers, top: layout.top }
    }

    pub fn read(&self, path: &Path) -> Result<FileView, Blocked> {
        let path = self.resolve(path).path;
        let on_disk = self.locate(&path);
        match self.plan.access(&path) {
            PathAccess::Masked(format) | PathAccess::Scrubbed(format) => {
                let stand_in = read_start(&path).and_then(|bytes| format.mask(&bytes));
                Ok(stand_in.map_or(FileView::Real(path), FileView::StandIn))
            }
            PathAccess::Temporary if on_disk != path && (on_disk.exists() || !path.exists()) => {
                Ok(FileView::Real(on_disk))
            }
            PathAccess::Hidden | PathAccess::Temporary => Err(self.hidden(&path)),
            PathAccess::Cache => Ok(FileView::Real(self.in_layer(&path).unwrap_or(path))),
            _ => Ok(FileView::Real(path)),
        }
    }

    /// Returns the path to write.
    pub fn write(&self, path: &Path) -> Result<PathBuf, Blocked> {
        self.check_write(&self.resolve(path).path, false)
    }

    /// What the sandbox has kept from a command that ran in `folder`, as far as its output says.
    pub fn find_blocked(&self, output: &str, folder: &Path) -> Vec<Blocked> {
        let resolve = |word: &str| self.resolve(&self.context.locate(word.as_ref(), folder)).path;
        let mut found = Vec::new();
        for failure in find_failures(output) {
            let blocked = match failure {
                OutputFailure::Write { words, is_folder } => {
                    // Git names a file from the top of its repository.
                    let from_top =
                        words.first().map(|word| self.resolve(&self.top.join(word)).path);
                    let from_top = from_top.filter(|path| path.is_file());
                    let mut paths = words.into_iter().map(resolve).chain(from_top);
                    // A cache takes a command's writes, although it takes none of the host's.
                    let is_cached = |path: &Path| self.plan.access(path) == PathAccess::Cache;
                    paths.find_map(|it| {
                        self.check_write(&it, is_folder).err().filter(|_| !is_cached(&it))
                    })
                }
                OutputFailure::Read(words) => {
                    let mut existing = words.into_iter().map(resolve).filter(|path| path.exists());
                    existing.find_map(|path| self.read(&path).err())
                }
                OutputFailure::Unset(words) => words.into_iter().find_map(|it| self.variable(it)),
                OutputFailure::Login(login) => self.login(login),
            };
            found.extend(blocked.filter(|blocked| !is_listed(&found, blocked)));
            if found.len() == MAX_BLOCKED {
                break;
            }
        }
        found
    }

    /// Follows links as a sandboxed process would, those in its temporary folders included.
    fn resolve(&self, path: &Path) -> RealPath {
        RealPath::resolve_through(path, &|path| self.locate(path))
    }

    /// Where the disk has what a sandboxed process finds at a real path.
    fn locate(&self, path: &Path) -> PathBuf {
        let entry = self.plan.nearest(path).filter(|entry| entry.access == PathAccess::Temporary);
        let Some(entry) = entry.filter(|_| cfg!(target_os = "linux")) else { return path.into() };
        let mut located = private_folder(&self.temp, &entry.path);
        located.extend(path.strip_prefix(&entry.path).unwrap_or(path));
        located
    }

    /// Where a layer has a file of a cache, or a folder that the real cache lacks.
    fn in_layer(&self, path: &Path) -> Option<PathBuf> {
        let cache = &self.plan.nearest(path)?.path;
        let upper = self.layers.join(layer_name(cache)).join("upper");
        let found = RealPath::resolve(&upper.join(path.strip_prefix(cache).ok()?));
        let is_there = found.path.is_file() || (found.path.is_dir() && !path.exists());
        (is_there && found.links.is_empty()).then_some(found.path)
    }

    fn check_write(&self, path: &Path, is_folder: bool) -> Result<PathBuf, Blocked> {
        let is_protected =
            self.plan.nearest_reason(path).is_some_and(|(at, reason)| match reason {
                RuleReason::Protected | RuleReason::ToolSettings(_) => true,
                RuleReason::Dotfile => at != self.context.machine.home,
                _ => false,
            });
        let (kind, grant) = match self.plan.access(path) {
            PathAccess::Writable => return Ok(path.into()),
            PathAccess::Temporary if cfg!(target_os = "linux") => return Ok(self.locate(path)),
            PathAccess::Masked(_) => (BlockedKind::Masked, visible(path)),
            PathAccess::Hidden => (BlockedKind::Hidden, None),
            _ if is_protected => (BlockedKind::Protected, None),
            PathAccess::ReadOnly => (BlockedKind::ReadOnly, self.writable_for(path, is_folder)),
            _ => (BlockedKind::ReadOnly, None),
        };
        Err(Blocked { subject: path.display().to_string(), kind, grant })
    }

    /// The entry of `writable` to offer for a path: its folder, unless that would give much more.
    fn writable_for(&self, path: &Path, is_folder: bool) -> Option<SandboxGrant> {
        let home = &self.context.machine.home;
        if path.starts_with(&self.top) && !home.starts_with(&self.top) {
            return Some(SandboxGrant::Writable(self.top.to_str()?.to_owned()));
        }
        let folder = path.ancestors().find(|folder| folder.is_dir())?;
        if !have_same_owner(&folder.metadata().ok()?, &home.metadata().ok()?) {
            return None;
        }
        let is_shared = folder.components().count() <= 2
            || home.starts_with(folder)
            || self.context.request.project.starts_with(folder)
            || SHARED_FOLDERS.iter().any(|shared| folder == home.join(shared));
        if !is_shared {
            return Some(SandboxGrant::Writable(folder.to_str()?.to_owned()));
        }
        let entry = path.ancestors().find(|entry| entry.parent() == Some(folder))?;
        if entry.exists() {
            return Some(SandboxGrant::Writable(entry.to_str()?.to_owned()));
        }
        // The slash has the folder created. A missing file can't be made writable by itself.
        let created = format!("{}/", entry.to_str()?);
        (is_folder || entry != path).then_some(SandboxGrant::Writable(created))
    }

    fn hidden(&self, path: &Path) -> Blocked {
        let is_private = matches!(self.plan.nearest_reason(path), Some((_, RuleReason::Private)));
        let is_special = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        let kind =
            if is_special && !is_private { BlockedKind::Socket } else { BlockedKind::Hidden };
        let grant = visible(path).filter(|_| !is_private && path.exists());
        Blocked { subject: path.display().to_string(), kind, grant }
    }

    fn variable(&self, name: &str) -> Option<Blocked> {
        let request = &self.context.request;
        let value = self.context.environment.get(name)?;
        let item = SandboxItem::Variable(name.to_owned());
        let subject = item.to_string();
        let grant =
            (!request.settings.hidden.contains(&item)).then_some(SandboxGrant::Visible(item));
        variables::is_withheld_secret(request, name, &value.to_string_lossy()).then_some(Blocked {
            subject,
            kind: BlockedKind::Variable,
            grant,
        })
    }

    /// The file or the variable in which the sandbox withholds a registry's login.
    fn login(&self, login: &KnownLogin) -> Option<Blocked> {
        let entries = self.plan.entries().filter(|entry| entry.kind == PathKind::File);
        let mut files = entries.filter(|it| login.files.iter().any(|file| it.path.ends_with(file)));
        let in_file = files.find_map(|entry| match self.read(&entry.path) {
            Ok(FileView::Real(_)) => None,
            Ok(FileView::StandIn(_)) => Some(Blocked::masked(&entry.path)),
            Err(blocked) => Some(blocked),
        });
        let names = self.context.environment.variables().filter_map(|(name, _)| name.to_str());
        let mut names =
            names.filter(|name| login.variables.iter().any(|it| matches_glob(it, name)));
        in_file.or_else(|| names.find_map(|name| self.variable(name)))
    }
}

fn visible(path: &Path) -> Option<SandboxGrant> {
    Some(SandboxGrant::Visible(SandboxItem::Path(path.to_str()?.to_owned())))
}

/// Whether the list has the same subject, or something that the same grant would allow.
fn is_listed(list: &[Blocked], blocked: &Blocked) -> bool {
    list.iter().any(|listed| {
        listed.subject == blocked.subject
            || (listed.grant.is_some() && listed.grant == blocked.grant)
    })
}

#[cfg(unix)]
fn have_same_owner(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;

    a.uid() == b.uid()
}

#[cfg(not(unix))]
fn have_same_owner(_: &Metadata, _: &Metadata) -> bool {
    true
}
