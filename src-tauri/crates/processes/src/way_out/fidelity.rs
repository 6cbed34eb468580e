//! Keeps a command outside the sandbox from meaning something else than it did inside.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use sightline_exec::Environment;
use sightline_mask::MASK;
use sightline_risk::matches_glob;
use sightline_sandbox::{FileView, SandboxFiles};

use crate::way_out::frame::DoorRequest;

/// The variables that choose what a command acts on.
const STEERING: &str = "KUBE* HELM_* DOCKER_* BUILDX_* COMPOSE_* CONTAINER_* CONTAINERS_* GH_REPO \
GH_HOST GH_CONFIG_DIR GH_TOKEN GITHUB_TOKEN GITLAB_* GL_HOST GLAB_CONFIG_DIR GIT_DIR GIT_WORK_TREE \
GIT_SSH GIT_SSH_COMMAND AWS_PROFILE AWS_REGION CLOUDSDK_* NPM_CONFIG_REGISTRY NPM_CONFIG_TAG \
NPM_CONFIG_DRY_RUN CARGO_REGISTR* TWINE_* UV_PUBLISH_*";
/// The variables that the shell and the sandbox set for themselves.
const LOCAL: &str = "PWD PATH TMPDIR *_PROXY";

/// The variables that the command obeys, and that have another value than the user's. This blocks.
pub fn changed_variables(request: &DoorRequest, users: &Environment) -> BTreeMap<String, String> {
    let compose = compose_files(request);
    let is_listed = |list: &str, name: &str| {
        list.split(' ').any(|pattern| matches_glob(pattern, &name.to_uppercase()))
    };
    let is_named = |name: &String| {
        request.words.windows(2).any(|it| matches!(&*it[0], "-e" | "--env") && it[1] == *name)
            || compose.contains(&format!("${name}"))
            || compose.contains(&format!("${{{name}"))
    };
    let mut variables = request.variables.clone();
    variables.retain(|name, value| {
        let is_word = name.starts_with(|it: char| it.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        is_word
            && (is_listed(STEERING, name) || is_named(name) && !is_listed(LOCAL, name))
            && users.get(name).is_none_or(|own| own != value.as_str())
            && !value.contains(MASK)
    });
    variables
}

/// The text of the folder's Compose files, if the command reads those.
fn compose_files(request: &DoorRequest) -> String {
    if !request.words.iter().any(|word| word == "compose") {
        return String::new();
    }
    let entries = fs::read_dir(&request.folder).into_iter().flatten().flatten();
    let files = entries.filter(|entry| {
        entry.file_name().to_string_lossy().contains("compose")
            && entry.metadata().is_ok_and(|file| file.is_file() && file.len() < 1 << 20)
    });
    files.filter_map(|entry| fs::read_to_string(entry.path()).ok()).collect()
}

/// Where in a word a path below a temporary folder begins, as in `--body-file=/tmp/body.md`.
pub fn temporary_path_in(word: &str) -> Option<usize> {
    let start = if word.starts_with('/') { 0 } else { word.rfind(['=', '@'])? + 1 };
    let path = &word[start..];
    (path.starts_with("/tmp/") || path.starts_with("/var/tmp/")).then_some(start)
}

/// Points the words that name files in the sandbox's own temporary folders at those. This blocks.
pub fn locate_temporary_files(words: &mut [String], files: &SandboxFiles) {
    // What follows these is a command line for a container.
    for word in words.iter_mut().take_while(|word| !matches!(word.as_str(), "exec" | "run")) {
        if let Some(start) = temporary_path_in(word)
            && let Ok(FileView::Real(path)) = files.read(Path::new(&word[start..]))
            && path.exists()
        {
            word.replace_range(start.., &path.to_string_lossy());
        }
    }
}
