//! Reads which programs a `Cargo.toml` builds, and offers Cargo's usual commands.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use sightline_model::Cause;

use crate::scripts::task::ScriptTask;

#[derive(Deserialize)]
struct CargoManifest {
    package: Option<CargoTarget>,
    #[serde(default)]
    bin: Vec<CargoTarget>,
}

/// A package or a program.
#[derive(Deserialize)]
struct CargoTarget {
    name: Option<String>,
    path: Option<String>,
}

pub fn read(text: &str, folder: &Path) -> Result<Vec<ScriptTask>, Cause> {
    let manifest: CargoManifest =
        toml::from_str(text).map_err(|error| error.message().to_owned())?;
    let programs = programs(manifest, folder);
    let mut tasks = Vec::new();
    if programs.len() == 1 {
        tasks.extend(ScriptTask::named("cargo", "run", None));
    } else {
        let run = |name: &String| ScriptTask::named("cargo run --bin", name, None);
        let named_as_run =
            |task: ScriptTask| ScriptTask { name: format!("run {}", task.name), ..task };
        tasks.extend(programs.iter().filter_map(run).map(named_as_run));
    }
    tasks.extend(
        ["build", "test"].into_iter().filter_map(|name| ScriptTask::named("cargo", name, None)),
    );
    Ok(tasks)
}

/// The names of the declared programs, and of those that Cargo finds by their place.
fn programs(manifest: CargoManifest, folder: &Path) -> BTreeSet<String> {
    let Some(package) = manifest.package else { return BTreeSet::new() };
    let entries = folder.join("src/bin").read_dir().into_iter().flatten().flatten();
    let in_bin_folder = entries.filter_map(|entry| {
        let file = entry.file_name().into_string().ok()?;
        Some(match file.strip_suffix(".rs") {
            Some(name) => (name.to_owned(), format!("src/bin/{file}")),
            None => (file.clone(), format!("src/bin/{file}/main.rs")),
        })
    });
    let main = package.name.map(|name| (name, "src/main.rs".to_owned()));
    let is_declared =
        |path: &String| manifest.bin.iter().any(|bin| bin.path.as_ref() == Some(path));
    let found = in_bin_folder
        .chain(main)
        .filter(|(_, path)| folder.join(path).is_file() && !is_declared(path));
    found
        .map(|(name, _)| name)
        .chain(manifest.bin.iter().filter_map(|bin| bin.name.clone()))
        .collect()
}
