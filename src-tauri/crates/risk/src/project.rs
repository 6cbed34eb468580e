//! The folders of the project that a request is rated in, and what a path means to that project.

use std::path::{Path, PathBuf};

use crate::request::RatingContext;
use crate::secret_paths::is_secret_path;
use crate::{lists, paths};

/// The folders of a `RatingContext`, with their links resolved. Every method that takes a `Path`
/// expects a resolved one.
pub struct ProjectPaths {
    root: PathBuf,
    home: PathBuf,
    cwd: PathBuf,
}

impl ProjectPaths {
    pub fn resolve(context: &RatingContext) -> Self {
        let resolve = |path: &Path| {
            let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
            paths::resolve(Path::new(""), dunce::simplified(&path))
        };
        let root = resolve(&context.root);
        Self { cwd: resolve(&root.join(&context.cwd)), home: resolve(&context.home), root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn cwd(&self) -> &Path {
        &self.cwd
    }

    /// The path that a shell on any system would mean by this text.
    pub fn parse_shell_path(&self, text: &str) -> PathBuf {
        let slashed = text.replace('\\', "/");
        let bytes = slashed.as_bytes();
        match slashed.strip_prefix('~') {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => {
                self.home.join(rest.trim_start_matches('/'))
            }
            Some(_other_user) => Path::new("/").join(&slashed),
            // Git Bash spells `C:\x` as `/c/x`.
            None if cfg!(windows) && matches!(bytes, [b'/', b'a'..=b'z', b'/', ..]) => {
                PathBuf::from(format!("{}:{}", slashed[1..2].to_uppercase(), &slashed[2..]))
            }
            None if paths::starts_with_drive(text) && !Path::new(text).is_absolute() => {
                Path::new("/").join(slashed.replace(':', "_"))
            }
            None => PathBuf::from(slashed),
        }
    }

    pub fn contains(&self, path: &Path) -> bool {
        path.starts_with(&self.root)
    }

    /// The path as if the project's root were `/`, so that the names of the folders above the
    /// project match no list.
    pub fn rooted(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.root).unwrap_or(path);
        format!("/{}", relative.to_string_lossy().replace('\\', "/"))
    }

    /// The path as a card shows it.
    pub fn display(&self, path: &Path) -> String {
        match path.strip_prefix(&self.root) {
            Ok(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
            Ok(relative) => paths::with_slashes(relative),
            Err(_) => paths::with_slashes(path),
        }
    }

    /// Whether the folder is an installed package, or the packed objects of a repository. A search
    /// prints none of the user's secrets from there.
    pub fn is_published(&self, folder: &Path) -> bool {
        lists::matches("published-folders", &self.rooted(folder))
    }

    /// Whether the path is, or lies in, a folder such as `.git` that an agent must not edit.
    pub fn is_protected(&self, path: &Path) -> bool {
        let rooted = self.rooted(path);
        rooted.split('/').any(|name| lists::matches("protected", name.trim_end_matches(['.', ' '])))
    }

    pub fn is_secret_file(&self, path: &Path) -> bool {
        is_secret_path(&self.rooted(path))
    }

    /// Whether the file makes an agent, an editor or a shell run something without being asked.
    pub fn is_autorun_file(&self, path: &Path) -> bool {
        lists::matches("autorun-paths", self.rooted(path).trim_end_matches(['.', ' ']))
    }
}
