//! Searches a project for files with a secret's name, and for the repositories inside it.
//!
//! Ignored folders are searched too, because keeping a secret is a usual reason to ignore one.

use std::collections::{HashMap, VecDeque};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, SystemTime};

use sightline_risk::is_secret_path;
use sightline_support::locked;

/// The search goes level by level, so a limit leaves out only the deepest files.
const MAX_ENTRIES: usize = 200_000;
const MAX_CACHED_SEARCHES: usize = 8;
/// The coarsest step in which a file system records times.
const CLOCK_STEP: Duration = Duration::from_secs(2);
/// Folders of packages, which hold none of the user's secrets.
const PACKAGE_FOLDERS: [&str; 3] = ["node_modules", "site-packages", "__pycache__"];
/// Files that mark their folder as a cache or a virtual environment.
const CACHE_MARKERS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];
/// Endings that rule a secret file out more quickly than the full test does.
const SOURCE_ENDINGS: [&str; 34] = [
    "c", "cc", "cpp", "cs", "css", "dts", "dtsi", "go", "h", "hpp", "html", "java", "jpg", "js",
    "jsx", "kt", "map", "md", "o", "php", "png", "py", "rb", "rs", "rst", "S", "scss", "snap",
    "svelte", "svg", "swift", "ts", "tsx", "vue",
];

#[derive(Default)]
pub(crate) struct ProjectSearch {
    pub secret_files: Vec<PathBuf>,
    /// The folders that have a `.git`.
    pub checkouts: Vec<PathBuf>,
    /// The folders that were searched, outermost first.
    pub folders: Vec<PathBuf>,
    pub is_incomplete: bool,
}

pub(crate) static SEARCHES: LazyLock<SearchCache> = LazyLock::new(SearchCache::default);

/// What earlier searches have found in each folder. Reading a large project again would take far
/// longer than seeing that its folders haven't changed.
#[derive(Default)]
pub(crate) struct SearchCache {
    /// The listings below each set of roots, with the latest search last.
    searches: Mutex<Vec<(Vec<PathBuf>, Listings)>>,
}

/// The keys are paths, which hash far more quickly as strings.
type Listings = HashMap<OsString, FolderListing>;

/// What the search needs of one folder.
struct FolderListing {
    /// When the folder last changed, unless that was so recent that it could change again unseen.
    changed: Option<SystemTime>,
    entry_count: usize,
    is_checkout: bool,
    secret_files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl SearchCache {
    /// Searches below `roots`, and follows no link.
    pub fn search(&self, roots: &[PathBuf]) -> ProjectSearch {
        self.search_at(roots, true, SystemTime::now())
    }

    /// Looks only at what lies directly in `roots`.
    pub fn search_top_level(&self, roots: &[PathBuf]) -> ProjectSearch {
        self.search_at(roots, false, SystemTime::now())
    }

    fn search_at(&self, roots: &[PathBuf], descends: bool, now: SystemTime) -> ProjectSearch {
        let mut known = self.take(roots);
        let mut listings = Listings::with_capacity(known.len());
        let mut found = ProjectSearch::default();
        let mut pending: VecDeque<_> = roots.iter().map(|root| (root, root.clone())).collect();
        let mut entry_count = 0;
        while let Some((root, folder)) = pending.pop_front() {
            if entry_count >= MAX_ENTRIES {
                found.is_incomplete = true;
                break;
            }
            let changed = change_time(&folder).filter(|&changed| changed + CLOCK_STEP < now);
            let unchanged = known
                .remove(folder.as_os_str())
                .filter(|it| changed.is_some() && it.changed == changed);
            let Some(listing) = unchanged.or_else(|| list(root, &folder, changed)) else {
                continue;
            };
            entry_count += listing.entry_count;
            if listing.is_checkout {
                found.checkouts.push(folder.clone());
            }
            found.secret_files.extend_from_slice(&listing.secret_files);
            if descends {
                pending.extend(listing.folders.iter().map(|inner| (root, inner.clone())));
            }
            found.folders.push(folder.clone());
            listings.insert(folder.into_os_string(), listing);
        }
        let mut searches = locked(&self.searches);
        if searches.len() == MAX_CACHED_SEARCHES {
            searches.remove(0);
        }
        searches.push((roots.to_vec(), listings));
        found
    }

    fn take(&self, roots: &[PathBuf]) -> Listings {
        let mut searches = locked(&self.searches);
        let index = searches.iter().position(|(searched, _)| searched == roots);
        index.map(|index| searches.remove(index).1).unwrap_or_default()
    }
}

fn list(root: &Path, folder: &Path, changed: Option<SystemTime>) -> Option<FolderListing> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    let entries: Vec<_> = entries.map(|entry| (entry.file_name(), entry)).collect();
    let is_cache = folder != root
        && entries.iter().any(|(name, _)| CACHE_MARKERS.iter().any(|marker| name == marker));
    let mut listing = FolderListing {
        changed,
        entry_count: entries.len(),
        is_checkout: false,
        secret_files: Vec::new(),
        folders: Vec::new(),
    };
    for (name, entry) in entries {
        if name == ".git" {
            listing.is_checkout = true;
        } else if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            if !is_source(&name) && has_secret_name(root, &entry.path()) {
                listing.secret_files.push(entry.path());
            }
        } else if !is_cache && !PACKAGE_FOLDERS.iter().any(|packages| name == *packages) {
            listing.folders.push(entry.path());
        }
    }
    Some(listing)
}

/// The time of a folder's last change, which unlike its modification time no program can set back.
#[cfg(unix)]
fn change_time(folder: &Path) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;

    let metadata = folder.symlink_metadata().ok()?;
    let age =
        Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(age)
}

#[cfg(not(unix))]
fn change_time(_: &Path) -> Option<SystemTime> {
    None
}

/// Whether a file's path below `root` is that of a secret file.
pub(crate) fn has_secret_name(root: &Path, file: &Path) -> bool {
    // Emacs keeps the unsaved text of a file in `#NAME#`.
    let is_secret = |path: &Path| is_secret_path(&path.to_string_lossy().replace('#', ""));
    !is_source(file.file_name().unwrap_or_default()) && file.strip_prefix(root).is_ok_and(is_secret)
}

/// Whether the search would enter this folder, which lies in one that it has entered.
#[cfg(target_os = "linux")]
pub(crate) fn is_searched(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    name != ".git"
        && !PACKAGE_FOLDERS.iter().any(|packages| name == *packages)
        && !CACHE_MARKERS.iter().any(|marker| folder.with_file_name(marker).exists())
}

fn is_source(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    let ending = name.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
    !name.starts_with(b".") && SOURCE_ENDINGS.iter().any(|source| source.as_bytes() == ending)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_later_search_finds_what_has_changed_and_what_has_not() {
        let scratch = tempfile::tempdir().unwrap();
        let roots = [scratch.path().to_owned()];
        let put = |file: &str| {
            let file = scratch.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        };
        for file in ["api/.env", "web/a.ts", "web/node_modules/a/.env", "old/a.pem"] {
            put(file);
        }
        let cache = SearchCache::default();
        let search = || {
            let found =
                cache.search_at(&roots, true, SystemTime::now() + 2 * CLOCK_STEP).secret_files;
            let mut found: Vec<_> =
                found.iter().map(|file| file.strip_prefix(&roots[0]).unwrap().to_owned()).collect();
            found.sort();
            found
        };
        assert_eq!(search(), ["api/.env", "old/a.pem"].map(PathBuf::from));

        let before = change_time(&roots[0].join("old")).max(change_time(&roots[0]));
        while change_time(&roots[0].join("web")) <= before {
            put("web/tick");
            fs::remove_file(roots[0].join("web/tick")).unwrap();
        }
        put("web/.env.local");
        fs::remove_dir_all(roots[0].join("old")).unwrap();
        assert_eq!(search(), ["api/.env", "web/.env.local"].map(PathBuf::from));
    }
}
