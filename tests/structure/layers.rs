//! The rules for the crates under `src-tauri/crates`: dependencies point down, and none leads to a GUI toolkit.
//!
//! Both are checked against `Cargo.lock`, which lists the dependencies of every kind and platform.

use std::collections::{BTreeSet, VecDeque};
use std::fs;

use serde::Deserialize;

use crate::source::{SourceFile, Violation, assert_none, checkout, locations, made_up, read_files};

/// The crates, lowest first. A crate may depend only on those before it.
const LAYERS: &[&str] = &[
    "test-support",
    "support",
    "shim",
    "locale",
    "mask",
    "toml-reader",
    "risk",
    "model",
    "diff",
    "files",
    "settings",
    "exec",
    "sandbox",
    "store",
    "git",
    "prompt",
    "undo",
    "mcp",
    "processes",
    "agent",
    "acp",
    "guard",
    "threads",
    "protocol",
    "host",
];

/// The first words of the names of the packages that need a display's libraries.
const GUI_TOOLKITS: [&str; 7] = ["gdk", "gtk", "gtk4", "tao", "tauri", "webkit2gtk", "wry"];

#[derive(Deserialize)]
struct LockFile {
    package: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    /// The registry or repository, or `None` for a member of the workspace.
    source: Option<String>,
    /// Each is a name, followed by a version if the name alone is ambiguous.
    #[serde(default)]
    dependencies: Vec<String>,
}

impl LockFile {
    fn read() -> Self {
        toml::from_str(&fs::read_to_string(checkout().join("Cargo.lock")).unwrap()).unwrap()
    }

    fn find(&self, entry: &str) -> &Package {
        let mut words = entry.split(' ');
        let name = words.next().unwrap();
        let version = words.next();
        self.package
            .iter()
            .filter(|package| package.name == name)
            .find(|package| version.is_none_or(|version| package.version == version))
            .unwrap_or_else(|| panic!("{entry} is not in Cargo.lock"))
    }

    fn dependencies_of<'a>(&'a self, package: &'a Package) -> impl Iterator<Item = &'a Package> {
        package.dependencies.iter().map(|entry| self.find(entry))
    }

    /// The shortest chain of dependencies from `start` to a GUI toolkit, if there is one.
    fn chain_to_toolkit<'a>(&'a self, start: &'a Package) -> Option<Vec<&'a str>> {
        let mut seen = BTreeSet::new();
        let mut queue = VecDeque::from([(start, Vec::new())]);
        while let Some((package, mut chain)) = queue.pop_front() {
            chain.push(package.name.as_str());
            if GUI_TOOLKITS.contains(&package.name.split('-').next()?) {
                return Some(chain);
            }
            for entry in &package.dependencies {
                if seen.insert(entry) {
                    queue.push_back((self.find(entry), chain.clone()));
                }
            }
        }
        None
    }
}

/// The name of the folder under `src-tauri/crates`, if this is the manifest of a crate there.
fn crate_folder(manifest: &SourceFile) -> Option<&str> {
    let folder = manifest.path.strip_prefix("src-tauri/crates/")?.strip_suffix("/Cargo.toml")?;
    (!folder.contains('/')).then_some(folder)
}

/// The line of `manifest` that declares a dependency, or else the first line.
fn line_of_dependency(manifest: &SourceFile, name: &str) -> usize {
    let declares = |line: &str| line.split(['.', ' ', '=']).next() == Some(name);
    manifest.text.lines().position(declares).map_or(1, |index| index + 1)
}

fn check_layers(layers: &[&str], lock: &LockFile, manifests: &[SourceFile]) -> Vec<Violation> {
    let layer_of = |package: &Package| {
        let folder = package.name.strip_prefix("sightline-")?;
        layers.iter().position(|layer| *layer == folder)
    };
    let mut violations = Vec::new();
    for manifest in manifests {
        let Some(folder) = crate_folder(manifest) else { continue };
        let package = lock.find(&format!("sightline-{folder}"));
        let Some(own_layer) = layer_of(package) else {
            violations.push(manifest.violation(1, "add this crate to LAYERS in tests/structure"));
            continue;
        };
        for member in lock.dependencies_of(package).filter(|other| other.source.is_none()) {
            if layer_of(member).is_none_or(|layer| layer > own_layer) {
                let line = line_of_dependency(manifest, &member.name);
                let message = format!("{} is not below {}", member.name, package.name);
                violations.push(manifest.violation(line, message));
            }
        }
    }
    violations
}

fn check_toolkits(lock: &LockFile, manifests: &[SourceFile]) -> Vec<Violation> {
    let mut violations = Vec::new();
    for manifest in manifests {
        let Some(folder) = crate_folder(manifest) else { continue };
        if let Some(chain) = lock.chain_to_toolkit(lock.find(&format!("sightline-{folder}"))) {
            let message = format!("only the shell may link a GUI toolkit: {}", chain.join(" → "));
            violations.push(manifest.violation(line_of_dependency(manifest, chain[1]), message));
        }
    }
    violations
}

#[test]
fn the_table_of_layers_names_exactly_the_crates_that_exist() {
    let manifests = read_files(&["/Cargo.toml"]);
    let existing: BTreeSet<_> = manifests.iter().filter_map(crate_folder).collect();
    assert_eq!(existing, LAYERS.iter().copied().collect());
}

#[test]
fn every_dependency_between_crates_points_down() {
    assert_none(check_layers(LAYERS, &LockFile::read(), &read_files(&["/Cargo.toml"])));
}

#[test]
fn no_crate_below_the_shell_depends_on_a_gui_toolkit() {
    assert_none(check_toolkits(&LockFile::read(), &read_files(&["/Cargo.toml"])));
}

fn made_up_workspace() -> (LockFile, Vec<SourceFile>) {
    let lock = r#"package = [
        { name = "sightline-disk", version = "1", dependencies = ["dialogs 1"] },
        { name = "sightline-tree", version = "1", dependencies = ["dialogs 2", "sightline-disk"] },
        { name = "dialogs", version = "1", source = "registry" },
        { name = "dialogs", version = "2", source = "registry", dependencies = ["gtk-sys"] },
        { name = "gtk-sys", version = "1", source = "registry" },
    ]"#;
    let tree = "[dependencies]\ndialogs = '2'\nsightline-disk.workspace = true";
    let manifests = made_up(&[
        ("src-tauri/crates/disk/Cargo.toml", "[dependencies]\ndialogs = '1'"),
        ("src-tauri/crates/tree/Cargo.toml", tree),
    ]);
    (toml::from_str(lock).unwrap(), manifests)
}

#[test]
fn a_dependency_that_points_up_and_a_crate_without_a_layer_are_found() {
    let (lock, manifests) = made_up_workspace();
    let check = |layers| locations(check_layers(layers, &lock, &manifests));
    assert!(check(&["disk", "tree"][..]).is_empty());
    assert_eq!(check(&["tree", "disk"]), ["src-tauri/crates/tree/Cargo.toml:3"]);
    assert_eq!(check(&["disk"]), ["src-tauri/crates/tree/Cargo.toml:1"]);
}

#[test]
fn an_indirect_dependency_on_a_gui_toolkit_is_found() {
    let (lock, manifests) = made_up_workspace();
    assert_eq!(
        locations(check_toolkits(&lock, &manifests)),
        ["src-tauri/crates/tree/Cargo.toml:2"]
    );
}
