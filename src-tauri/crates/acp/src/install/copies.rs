//! The installed versions of one agent: `agents/ID/VERSION` in the data folder. A version's folder
//! never changes, so a running chat is not disturbed by an update.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use semver::Version;
use sightline_exec::Environment;
use sightline_files::DataFolder;
use sightline_model::{Error, Result};

use crate::catalogue::known::CATALOGUE;
use crate::install::node;
use crate::install::start_script::StartScript;

/// The file that has the version in use on its first line, and the one before it on its second.
const VERSIONS_FILE: &str = "versions.txt";

/// The copies of one agent that Sightline has installed. The methods read and write the disk.
pub(crate) struct InstalledCopies {
    folder: PathBuf,
    /// The recorded versions that are on disk, the one in use first.
    versions: Vec<Version>,
}

impl InstalledCopies {
    pub fn read(data: &DataFolder, agent: &str) -> Self {
        let folder = data.agents().join(agent);
        let recorded = fs::read_to_string(folder.join(VERSIONS_FILE)).unwrap_or_default();
        let mut copies = Self { folder, versions: Vec::new() };
        let versions = recorded.lines().filter_map(|line| Version::parse(line).ok());
        copies.versions = versions.filter(|version| copies.has(version)).take(2).collect();
        copies
    }

    pub fn current(&self) -> Option<&Version> {
        self.versions.first()
    }

    pub fn previous(&self) -> Option<&Version> {
        self.versions.get(1)
    }

    pub(super) fn has(&self, version: &Version) -> bool {
        self.programs(version).is_dir()
    }

    /// Puts the current copy's one command first on PATH. The private Node.js comes last, so that
    /// the project's commands keep the user's own.
    pub fn add_to_path(&self, environment: Environment, data: &DataFolder) -> Environment {
        let Some(current) = self.current() else { return environment };
        let environment = environment.with_first_on_path(self.programs(current));
        let private = node::private_programs(data);
        if private.is_dir() { environment.with_last_on_path(private) } else { environment }
    }

    pub fn roll_back(self) -> Result<()> {
        let Some(previous) = self.previous() else { return Ok(()) };
        self.switch_to(previous).map_err(Error::file_failed("save", &self.folder))
    }

    /// Leaves the agent to be looked for on the user's PATH. The copies are deleted at the next start.
    pub fn stop_using(self) -> Result<()> {
        fs::write(self.folder.join(VERSIONS_FILE), "")
            .map_err(Error::file_failed("save", &self.folder))
    }

    /// Makes `version` the one in use. Unless it is installed already, it is moved in from `staged`.
    pub(super) fn activate(
        self,
        version: &Version,
        staged: &Path,
        script: &StartScript,
    ) -> Result<()> {
        let target = self.folder.join(version.to_string());
        let activate = || {
            if !self.has(version) {
                script.write(staged)?;
                fs::create_dir_all(&self.folder)?;
                fs::rename(staged, &target)?;
            }
            self.switch_to(version)
        };
        activate().map_err(Error::file_failed("create", &target))
    }

    fn programs(&self, version: &Version) -> PathBuf {
        self.folder.join(version.to_string()).join("bin")
    }

    fn switch_to(&self, version: &Version) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        writeln!(file, "{version}")?;
        if let Some(current) = self.current() {
            writeln!(file, "{current}")?;
        }
        file.as_file().sync_all()?;
        file.persist(self.folder.join(VERSIONS_FILE))?;
        Ok(())
    }
}

/// Lists the folders of unused versions and of unfinished installs. When the host starts, nothing
/// runs in them, so they can be deleted.
pub fn leftovers(data: &DataFolder) -> Vec<PathBuf> {
    if !data.agents().is_dir() {
        return Vec::new();
    }
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let unfinished = entries(&data.agents())
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(".tmp"));
    let mut found: Vec<_> = unfinished.map(|entry| entry.path()).collect();
    for agent in &CATALOGUE.agents {
        let InstalledCopies { folder, versions } = InstalledCopies::read(data, &agent.id);
        // Without the file of versions, nothing says which copies are in use.
        if fs::read(folder.join(VERSIONS_FILE)).is_err() {
            continue;
        }
        let unused = entries(&folder).filter(|entry| {
            let version = entry.file_name().to_str().and_then(|name| Version::parse(name).ok());
            version.is_some_and(|version| !versions.contains(&version))
        });
        found.extend(unused.map(|entry| entry.path()));
    }
    found
}
