//! Writes one sandbox's stand-ins, and works out the mounts that make its plan true.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};
use rustix::process::geteuid;
use sightline_locale::Phrase;
use sightline_mask::MASK;
use sightline_model::OsPath;

use crate::files::{
    FilePlan, MAX_FILE_BYTES, PathAccess, PathKind, PlanEntry, RealPath, StandInFormat,
};
use crate::folders::layer_name;
use crate::linux::arguments::{ROOT_ALIAS, is_mounted_by_bubblewrap};
use crate::linux::channel::{CacheLayer, EMPTY_FILE, HIDDEN_FOLDER, HIDDEN_NOTE, MountStep};
use crate::linux::relocation::Relocation;
use crate::linux::{excludes, names};

pub(super) struct Covers {
    plan: FilePlan,
    relocations: Vec<Relocation>,
    /// The real folder that the sandbox has as `COVERS`.
    folder: PathBuf,
    /// The name in `folder` of each path's stand-in.
    names: HashMap<PathBuf, String>,
}

impl Covers {
    pub fn create(
        plan: FilePlan,
        relocations: Vec<Relocation>,
        folder: PathBuf,
    ) -> io::Result<Self> {
        fs::create_dir_all(folder.join(HIDDEN_FOLDER))?;
        let note = format!("# {}\n", Phrase::new("sandbox-hidden-note"));
        fs::write(folder.join(HIDDEN_FOLDER).join(HIDDEN_NOTE), &note)?;
        fs::write(folder.join(HIDDEN_NOTE), note)?;
        fs::write(folder.join(EMPTY_FILE), "")?;
        Ok(Self { plan, relocations, folder, names: HashMap::new() })
    }

    pub fn plan(&self) -> &FilePlan {
        &self.plan
    }

    /// Everything that bubblewrap leaves to be done.
    pub fn first_steps(&mut self) -> io::Result<Vec<MountStep>> {
        let root = Path::new("/");
        self.write_stand_ins(root)?;
        let mut steps = vec![MountStep::Layers(self.layers())];
        steps.extend(self.steps(root));
        steps.extend(self.exclude_steps()?);
        for (path, text) in names::resolver_files().into_iter().chain(root_users_file()) {
            let name = path.replace('/', "-");
            fs::write(self.folder.join(&name), text)?;
            steps.push(MountStep::Cover(OsPath(RealPath::resolve(path.as_ref()).path), name));
        }
        Ok(steps)
    }

    /// The mounts at and below a path, with the stand-ins as they are. This doesn't touch the disk.
    pub fn steps(&self, path: &Path) -> Vec<MountStep> {
        let mut steps = Vec::new();
        if self.plan.nearest(path).is_some_and(|entry| entry.access == PathAccess::Writable) {
            let pins = self.plan.pins().into_iter().filter(|pin| !pin.is_for_stand_ins);
            let pins = pins.filter(|pin| pin.path.starts_with(path));
            steps.extend(pins.map(|pin| MountStep::Pin(OsPath(pin.path))));
        }
        let links = self.plan.pinned_links().iter().filter(|link| link.starts_with(path));
        steps.extend(links.map(|link| MountStep::ReadOnly(OsPath(link.clone()))));
        steps.extend(self.plan.entries_in(path).filter_map(|entry| self.step(entry)));
        for Relocation { file, alias, .. } in &self.relocations {
            if file.starts_with(path) {
                steps.push(MountStep::Alias(OsPath(alias.clone()), OsPath(file.clone())));
            }
        }
        steps
    }

    /// Brings the stand-ins at and below a path up to date. Returns whether one of them is new.
    pub fn write_stand_ins(&mut self, path: &Path) -> io::Result<bool> {
        let count_before = self.names.len();
        for entry in self.plan.entries_in(path).filter(|entry| !could_not_be_protected(entry)) {
            let (PathAccess::Masked(format) | PathAccess::Scrubbed(format)) = entry.access else {
                continue;
            };
            let is_always = matches!(entry.access, PathAccess::Masked(_));
            let contents = match read_without_links(&entry.path) {
                Ok(bytes) => match format.mask(&bytes) {
                    Some(masked) => masked.into_bytes(),
                    None if is_always || self.names.contains_key(&entry.path) => bytes,
                    None => continue,
                },
                Err(_) if is_always => MASK.into(),
                Err(_) => continue,
            };
            let number = self.names.len();
            let name = self.names.entry(entry.path.clone()).or_insert_with(|| number.to_string());
            // The file is written in place, because a mount holds on to it.
            let stand_in = self.folder.join(name);
            if !fs::read(&stand_in).is_ok_and(|old| old == contents) {
                fs::write(stand_in, contents)?;
            }
        }
        Ok(self.names.len() > count_before)
    }

    /// The mounts for a secret file that has appeared.
    pub fn add_secret_file(&mut self, path: &Path) -> io::Result<Vec<MountStep>> {
        let real = RealPath::resolve(path).path;
        self.plan.add_secret_file(&real, StandInFormat::of_secret_file(path));
        self.write_stand_ins(&real)?;
        let mut steps = self.exclude_steps()?;
        steps.extend(self.steps(&real));
        Ok(steps)
    }

    /// Writes each repository's `info/exclude` as the sandbox has it, and returns the mounts.
    fn exclude_steps(&self) -> io::Result<Vec<MountStep>> {
        let mut steps = Vec::new();
        for (path, lines) in excludes::added_lines(&self.plan) {
            let name = format!("exclude-{}", layer_name(&path));
            let real = read_without_links(&path).unwrap_or_default();
            fs::write(self.folder.join(&name), [real, lines, b"\n".to_vec()].concat())?;
            steps.push(MountStep::Cover(OsPath(path), name));
        }
        Ok(steps)
    }

    fn step(&self, entry: &PlanEntry) -> Option<MountStep> {
        let path = OsPath(entry.path.clone());
        if let Some(name) = self.names.get(&entry.path) {
            return Some(MountStep::Cover(path, name.clone()));
        }
        match (entry.access, entry.around) {
            (PathAccess::Hidden, _) => Some(MountStep::Hide(path)),
            _ if could_not_be_protected(entry) => None,
            (
                PathAccess::ReadOnly | PathAccess::Scrubbed(_),
                PathAccess::Writable | PathAccess::Cache,
            ) => Some(MountStep::ReadOnly(path)),
            (PathAccess::Writable, PathAccess::ReadOnly) if entry.kind != PathKind::Folder => {
                Some(MountStep::Writable(path))
            }
            _ => None,
        }
    }

    fn layers(&self) -> Vec<CacheLayer> {
        let caches = self.plan.entries().filter(|entry| entry.access == PathAccess::Cache);
        let layers = caches.map(|cache| {
            let is_directly_in_cache = |entry: &&PlanEntry| {
                entry.path.parent().and_then(|parent| self.plan.nearest(parent)) == Some(cache)
            };
            let inner = self.plan.entries_in(&cache.path).filter(is_directly_in_cache);
            let inner = inner.filter(|entry| is_mounted_by_bubblewrap(entry));
            CacheLayer {
                path: OsPath(cache.path.clone()),
                name: layer_name(&cache.path),
                work: self.folder.file_name().unwrap_or_default().to_string_lossy().into(),
                inner_mounts: inner.map(|entry| OsPath(entry.path.clone())).collect(),
            }
        });
        layers.collect()
    }
}

/// Whether an entry is protected, but was missing from a writable folder. Making it read-only when
/// it appears would protect nothing that has been written by then, and would break a checkout.
pub(super) fn could_not_be_protected(entry: &PlanEntry) -> bool {
    entry.kind == PathKind::Missing
        && entry.around == PathAccess::Writable
        && matches!(entry.access, PathAccess::ReadOnly | PathAccess::Scrubbed(_))
}

/// The list of users for root's sandbox, in which the id that it has there has its name and home.
fn root_users_file() -> Option<(&'static str, String)> {
    const PATH: &str = "/etc/passwd";
    let users = geteuid().is_root().then(|| fs::read_to_string(PATH).ok()).flatten()?;
    let root = users.lines().find(|user| user.contains(":0:0:"))?;
    let alias = root.replacen(":0:0:", &format!(":{ROOT_ALIAS}:{ROOT_ALIAS}:"), 1);
    Some((PATH, format!("{alias}\n{users}")))
}

/// Reads a regular file. A link that the sandbox has put in the way could lead to a hidden file.
fn read_without_links(path: &Path) -> io::Result<Vec<u8>> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    let file = File::from(openat2(CWD, path, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS)?);
    if !file.metadata()?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
