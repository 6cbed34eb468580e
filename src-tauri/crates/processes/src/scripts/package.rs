//! Reads the scripts of `package.json`, and finds the package manager that runs them.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};
use sightline_model::Cause;

use crate::scripts::task::ScriptTask;

const MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];
/// A stray `package-lock.json` is common beside another manager's file, so it comes last.
const LOCK_FILES: [(&str, &str); 6] = [
    ("pnpm-lock.yaml", "pnpm"),
    ("pnpm-workspace.yaml", "pnpm"),
    ("yarn.lock", "yarn"),
    ("bun.lock", "bun"),
    ("bun.lockb", "bun"),
    ("package-lock.json", "npm"),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PackageManifest {
    scripts: Option<Map<String, Value>>,
    package_manager: Option<String>,
}

pub fn read(text: &str, folder: &Path) -> Result<Vec<ScriptTask>, Cause> {
    let manifest: PackageManifest = serde_json::from_str(text)?;
    let declared = manifest.package_manager.as_deref().and_then(|it| it.trim().split('@').next());
    let manager = MANAGERS.into_iter().find(|manager| Some(*manager) == declared);
    let runner = format!("{} run", manager.unwrap_or_else(|| manager_by_lock_file(folder)));
    let scripts = manifest.scripts.unwrap_or_default();
    let is_hook_or_comment = |name: &str| {
        let hooked = name.strip_prefix("pre").or(name.strip_prefix("post"));
        let is_hook = name != "preview" && hooked.is_some_and(|other| scripts.contains_key(other));
        name.starts_with("//") || is_hook
    };
    let offered = scripts.iter().filter(|(name, _)| !is_hook_or_comment(name));
    Ok(offered
        .filter_map(|(name, body)| ScriptTask::named(&runner, name, Some(body.as_str()?)))
        .collect())
}

/// A package of a workspace has its lock file further up, as far as the top of its repository.
fn manager_by_lock_file(folder: &Path) -> &'static str {
    let top = folder.ancestors().position(|above| above.join(".git").exists()).unwrap_or(0);
    let found = folder
        .ancestors()
        .take(top + 1)
        .find_map(|above| LOCK_FILES.into_iter().find(|(file, _)| above.join(file).exists()));
    found.map_or("npm", |(_, manager)| manager)
}
