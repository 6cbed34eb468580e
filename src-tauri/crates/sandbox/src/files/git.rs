//! The two questions that the sandbox asks git. Neither runs a program that a repository names.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sightline_exec::{Lifetime, SpawnSpec};
use sightline_mask::MASK;

use crate::context::RunContext;
use crate::files::real_path::path_from_bytes;

const TIMEOUT: Duration = Duration::from_secs(10);
/// The most paths on one command line.
const MAX_PATHS: usize = 200;

#[derive(Clone)]
pub(crate) struct GitQueries {
    /// `None` if git isn't installed.
    program: Option<PathBuf>,
    context: RunContext,
}

/// The paths that a repository's configuration names, the user's own included.
#[derive(Default)]
pub(crate) struct ConfiguredPaths {
    pub configs: Vec<PathBuf>,
    pub hook_folders: Vec<PathBuf>,
    pub signing: SigningSettings,
}

/// How git signs commits and tags.
#[derive(Clone, Default)]
pub struct SigningSettings {
    pub is_used: bool,
    /// The value of `gpg.format`, which is empty for OpenPGP.
    pub format: String,
    pub key: Option<String>,
    /// The user's program for each format.
    pub programs: BTreeMap<String, String>,
}

impl SigningSettings {
    /// Takes one of git's settings. A repository can't name a program, which would run outside.
    fn add(&mut self, name: &str, value: &str, is_users_own: bool) {
        let program_format = name.strip_prefix("gpg.").and_then(|it| it.strip_suffix("program"));
        let spell = |format: &str| format.trim_end_matches('.').replace("openpgp", "");
        match (name, program_format) {
            ("commit.gpgsign" | "tag.gpgsign", _) => self.is_used = true,
            ("gpg.format", _) => self.format = spell(value),
            ("user.signingkey", _) => {
                self.is_used = true;
                self.key = Some(value.to_owned());
            }
            (_, Some(format)) if is_users_own => {
                self.programs.insert(spell(format), value.to_owned());
            }
            _ => {}
        }
    }
}

impl GitQueries {
    pub fn new(context: &RunContext) -> Self {
        Self { program: context.find_tool("git"), context: context.clone() }
    }

    pub async fn configured_paths(&self, top: &Path) -> ConfiguredPaths {
        let output = self.query(top, ["config", "-lz", "--show-scope", "--show-origin"]).await;
        let fields: Vec<_> = output.split(|&byte| byte == 0).collect();
        let mut paths = ConfiguredPaths::default();
        for [scope, origin, setting] in fields.as_chunks().0 {
            let file = origin.strip_prefix(b"file:").map(|file| top.join(path_from_bytes(file)));
            let mut parts = setting.splitn(2, |&byte| byte == b'\n');
            let key = parts.next().unwrap_or_default();
            let value = path_from_bytes(parts.next().unwrap_or_default());
            let is_users_own = matches!(*scope, b"global" | b"system");
            paths.signing.add(
                &String::from_utf8_lossy(key),
                &value.to_string_lossy(),
                is_users_own,
            );
            if key == b"core.hookspath" {
                let folder = self.context.locate(&value, top);
                // Husky's generated hooks lie in `.husky/_`, and run the scripts beside that folder.
                if folder.ends_with("_") {
                    paths.hook_folders.extend(folder.parent().map(Path::to_owned));
                }
                paths.hook_folders.push(folder);
            } else if key.starts_with(b"include") && key.ends_with(b".path") {
                let folder = file.as_deref().and_then(Path::parent).unwrap_or(top);
                paths.configs.push(self.context.locate(&value, folder));
            }
            if paths.configs.last() != file.as_ref() {
                paths.configs.extend(file);
            }
        }
        paths
    }

    /// Returns those of `files` that the repository at `top` tracks. A stand-in that a sandbox has added
    /// doesn't count, or `git add -A` would uncover the real file at the next start.
    pub async fn tracked(&self, top: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
        let mut tracked = Vec::new();
        for files in files.chunks(MAX_PATHS) {
            let args = ["grep", "--cached", "--files-without-match", "-zFe", MASK, "--"];
            let files = files.iter().filter_map(|file| file.strip_prefix(top).ok());
            let args = args.into_iter().map(OsStr::new).chain(files.map(Path::as_os_str));
            let output = self.query(top, args.collect::<Vec<_>>()).await;
            let names = output.split(|&byte| byte == 0).filter(|name| !name.is_empty());
            tracked.extend(names.map(|name| top.join(path_from_bytes(name))));
        }
        tracked
    }

    /// Returns git's stdout. A failure gives nothing, so every file then counts as untracked.
    async fn query(
        &self,
        top: &Path,
        args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Vec<u8> {
        let Some(program) = &self.program else { return Vec::new() };
        let lifetime = Lifetime::Attached { kill_on_drop: true };
        let mut spec = SpawnSpec::new(program, &self.context.environment, top, lifetime);
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            spec = spec.env_remove(name);
        }
        // A partial clone would fetch a missing file, with the repository's own ssh command.
        let spec = spec.env("GIT_ALLOW_PROTOCOL", "").env("GIT_LITERAL_PATHSPECS", "1");
        let settings = ["core.fsmonitor=false", "submodule.recurse=false", "color.grep=false"];
        let spec = spec.args(settings.into_iter().flat_map(|setting| ["-c", setting])).args(args);
        let output = tokio::time::timeout(TIMEOUT, spec.output()).await;
        output.ok().and_then(Result::ok).map(|output| output.stdout).unwrap_or_default()
    }
}
