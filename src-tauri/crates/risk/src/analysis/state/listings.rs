//! The file names that commands such as `find` would print. The disk is only read for a listing
//! whose names a later command uses.

use std::cell::OnceCell;
use std::path::PathBuf;

use super::target::PathTarget;
use crate::disk::plan::WalkPlan;
use crate::disk::reader::{DiskReader, TooManyEntries};
use crate::disk::walk::walk;
use crate::listing_markers;

/// A command's walk from one of the folders that the shell may be in.
pub struct PlannedWalk {
    pub plan: WalkPlan,
    pub cwd: PathBuf,
    /// The plan's starts, with their wildcards and listings expanded.
    pub starts: Result<Vec<PathTarget>, TooManyEntries>,
}

/// The output of one listing command.
pub struct FileListing {
    /// The text that stands for the names in a word: a representative path, and then the marker.
    placeholder: String,
    walks: Vec<PlannedWalk>,
    /// Whether the command may print a name without its folder, as `ls src` does.
    prints_bare_names: bool,
    names: OnceCell<Result<Vec<PathBuf>, TooManyEntries>>,
}

impl FileListing {
    pub fn new(placeholder: String, walks: Vec<PlannedWalk>, prints_bare_names: bool) -> Self {
        Self { placeholder, walks, prints_bare_names, names: OnceCell::new() }
    }

    pub fn placeholder(&self) -> &str {
        &self.placeholder
    }

    /// The names that the command would print. The first call reads the disk.
    pub fn names(&self, disk: &DiskReader<'_>) -> Result<&[PathBuf], TooManyEntries> {
        self.names.get_or_init(|| self.read_names(disk)).as_deref().map_err(|error| *error)
    }

    fn read_names(&self, disk: &DiskReader<'_>) -> Result<Vec<PathBuf>, TooManyEntries> {
        let mut names = Vec::new();
        for PlannedWalk { plan, cwd, starts } in &self.walks {
            for start in starts.as_ref().map_err(|error| *error)? {
                for path in walk(disk, plan, cwd, &start.path, &|_, _| true)? {
                    if self.prints_bare_names
                        && let Ok(relative) = path.strip_prefix(&start.path)
                        && relative.iter().count() == 1
                    {
                        names.push(relative.to_owned());
                    }
                    names.push(path);
                }
            }
        }
        Ok(names)
    }
}

/// Every listing of the line so far, in the order of their markers.
#[derive(Default)]
pub struct Listings {
    listings: Vec<FileListing>,
}

impl Listings {
    /// The marker for the listing that is pushed next, or `None` if the markers have run out.
    pub fn next_marker(&self) -> Option<char> {
        listing_markers::for_listing(self.listings.len())
    }

    pub fn push(&mut self, listing: FileListing) {
        self.listings.push(listing);
    }

    /// The listing of each marker in the text.
    pub fn referenced_by<'s>(&'s self, text: &'s str) -> impl Iterator<Item = &'s FileListing> {
        listing_markers::find_all(text).filter_map(|(_, index)| self.listings.get(index))
    }
}
