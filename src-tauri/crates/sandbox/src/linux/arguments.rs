//! Turns a file plan into bubblewrap's arguments. Only options that version 0.6 has are used.
//!
//! Bubblewrap mounts the folders, and the files that a plan shows or opens. A file that a plan
//! restricts is left to the outer helper, because bubblewrap would create one that has just gone.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::files::{FilePlan, PathAccess, PathKind, PlanEntry};
use crate::folders::private_folder;
use crate::linux::channel::{COVERS, HIDDEN_NOTE, LAYERS};

/// The folders that bubblewrap fills by itself.
pub(super) const SYSTEM_FOLDERS: [&str; 2] = ["/dev", "/proc"];
/// The user and group that root appears as. A sandbox inside this one couldn't start as root. Every
/// system has a name for this id, and unlike that of `nobody` it isn't taken for an unmapped one.
pub(super) const ROOT_ALIAS: &str = "1";

/// The real folders that a sandbox's own mounts come from.
pub(super) struct MountSources<'a> {
    pub temp: &'a Path,
    pub covers: &'a Path,
    pub layers: &'a Path,
}

#[derive(Default)]
struct ArgumentList(Vec<OsString>);

impl ArgumentList {
    fn add(&mut self, option: &str, values: &[&Path]) {
        self.0.push(option.into());
        self.0.extend(values.iter().map(|value| value.as_os_str().to_owned()));
    }

    fn add_words(&mut self, words: &str) {
        self.0.extend(words.split(' ').map(OsString::from));
    }
}

pub(super) fn bubblewrap_arguments(
    plan: &FilePlan,
    sources: &MountSources<'_>,
    folder: &Path,
    is_root: bool,
) -> Vec<OsString> {
    let mut list = ArgumentList::default();
    // `--new-session` would cost the program its terminal. A seccomp filter does that option's job.
    list.add_words("--unshare-user --unshare-pid --unshare-ipc --unshare-net");
    list.add_words("--cap-drop ALL --ro-bind / /");
    let mut mounts = BTreeMap::<PathBuf, ArgumentList>::new();
    let devices = mounts.entry("/dev".into()).or_default();
    devices.add_words("--dev /dev");
    devices.add("--ro-bind", &[sources.covers, COVERS.as_ref()]);
    devices.add("--bind", &[sources.layers, LAYERS.as_ref()]);
    let processes = mounts.entry("/proc".into()).or_default();
    processes.add_words("--proc /proc");
    if is_root {
        list.add_words(&format!("--uid {ROOT_ALIAS} --gid {ROOT_ALIAS}"));
        // The kernel lets root change its settings even with no capability.
        processes.add_words("--ro-bind /proc/sys /proc/sys");
    }

    let mut hidden = Vec::new();
    for entry in plan.entries().filter(|entry| is_mounted_by_bubblewrap(entry)) {
        let path = &*entry.path;
        let mount = mounts.entry(entry.path.clone()).or_default();
        match entry.access {
            PathAccess::Writable if path.starts_with("/dev") => {
                mount.add("--dev-bind", &[path, path])
            }
            PathAccess::Writable => mount.add("--bind", &[path, path]),
            PathAccess::Temporary => {
                mount.add("--bind", &[&private_folder(sources.temp, path), path])
            }
            PathAccess::Hidden => {
                mount.add("--tmpfs", &[path]);
                mount.add(
                    "--symlink",
                    &[&Path::new(COVERS).join(HIDDEN_NOTE), &path.join(HIDDEN_NOTE)],
                );
                hidden.push(path);
            }
            _ => mount.add("--ro-bind", &[path, path]),
        }
    }
    add_pins(plan, &mut mounts);
    for link in plan.concealed_links() {
        if !SYSTEM_FOLDERS.iter().any(|system| link.path.starts_with(system)) {
            mounts
                .entry(link.path.clone())
                .or_default()
                .add("--symlink", &[&link.target, &link.path]);
        }
    }

    list.0.extend(mounts.into_values().flat_map(|mount| mount.0));
    for path in hidden {
        list.add("--remount-ro", &[path]);
    }
    list.add("--chdir", &[folder]);
    list.0
}

/// A folder that is a mount point can't be renamed, so a pin mounts its folder on itself.
///
/// Files can't be renamed from one mount to another, though, and `git mv` fails at that. A pin that
/// only keeps stand-ins in place is therefore buried under a second mount of its root: it is still
/// a mount point, but no path crosses it.
fn add_pins(plan: &FilePlan, mounts: &mut BTreeMap<PathBuf, ArgumentList>) {
    let mut buried = BTreeMap::<PathBuf, ArgumentList>::new();
    for pin in plan.pins() {
        let list = if pin.is_for_stand_ins && pin.root.parent().is_some() {
            buried.entry(pin.root).or_default()
        } else {
            mounts.entry(pin.path.clone()).or_default()
        };
        list.add("--bind", &[&pin.path, &pin.path]);
    }
    for (root, pins) in buried {
        let mount = mounts.entry(root.clone()).or_default();
        mount.0.extend(pins.0);
        mount.add("--bind", &[&root, &root]);
    }
}

pub(super) fn is_mounted_by_bubblewrap(entry: &PlanEntry) -> bool {
    let is_system = entry.path == Path::new("/dev") || entry.path.starts_with("/proc");
    match entry.kind {
        PathKind::Folder => !is_system,
        PathKind::File => entry.access == PathAccess::Writable || entry.around.is_concealed(),
        PathKind::Missing => false,
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::OsStr;

    use super::*;
    use crate::files::{PathRule, RealPath, RuleReason, StandInFormat, Symlink};

    #[test]
    fn folders_are_mounted_from_the_outside_in_and_nothing_missing_is() {
        let rules = [
            ("/tmp", PathKind::Folder, RuleReason::Temporary),
            ("/run", PathKind::Folder, RuleReason::Credential),
            ("/tmp/a/shop", PathKind::Folder, RuleReason::Project),
            ("/tmp/a/shop/.git/config", PathKind::File, RuleReason::Protected),
            ("/tmp/a/shop/.git/hooks", PathKind::Folder, RuleReason::Protected),
            ("/tmp/a/shop/.claude/settings.json", PathKind::Missing, RuleReason::Protected),
            (
                "/tmp/a/shop/api/.env",
                PathKind::File,
                RuleReason::SecretFile(StandInFormat::Variables),
            ),
            ("/run/gateway", PathKind::File, RuleReason::Needed),
            ("/opt/node", PathKind::Folder, RuleReason::Surroundings),
        ];
        let mut rules = rules.map(|(path, kind, reason)| PathRule {
            target: RealPath { path: path.into(), kind, links: Vec::new() },
            reason,
        });
        rules[8]
            .target
            .links
            .push(Symlink { path: "/run/node".into(), target: "/opt/node".into() });
        let sources =
            MountSources { temp: "/T".as_ref(), covers: "/C".as_ref(), layers: "/L".as_ref() };
        let arguments =
            bubblewrap_arguments(&FilePlan::new(rules.into()), &sources, "/P".as_ref(), false);
        let text = arguments.join(OsStr::new(" ")).to_string_lossy().replace("/tmp/a/shop", "P");
        let text = text
            .replace(&format!("--symlink {COVERS}/{HIDDEN_NOTE}"), "NOTE")
            .replace(HIDDEN_NOTE, "");
        assert_eq!(
            text.split_once("--proc /proc ").unwrap().1,
            "--tmpfs /run NOTE /run/ --ro-bind /run/gateway /run/gateway --symlink /opt/node /run/node \
             --bind /T/tmp /tmp --tmpfs /tmp/a NOTE /tmp/a/ --bind P P --bind P/api P/api --bind P P \
             --bind P/.git P/.git --ro-bind P/.git/hooks P/.git/hooks \
             --remount-ro /run --remount-ro /tmp/a --chdir /P"
        );
    }
}
