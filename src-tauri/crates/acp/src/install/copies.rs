//! The installed versions of one agent: `agents/ID/VERSION` in the data folder. A version's folder
//! never changes, so a running chat is not disturbed by an update.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use semver::Version;
use serde_json::Value;
use sightline_exec::Environment;
use sightline_files::DataFolder;
use sightline_model::{Error, Result};

use crate::catalogue::CATALOGUE;
use crate::install::node;

/// The version in use on its first line, and the one before it on the second.
const RECORD: &str = "versions.txt";

pub struct Copies {
    folder: PathBuf,
    pub current: Option<Version>,
    pub previous: Option<Version>,
}

impl Copies {
    pub fn of(data: &DataFolder, agent: &str) -> Self {
        let folder = data.agents().join(agent);
        let record = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
        let mut copies = Self { folder, current: None, previous: None };
        let listed = record.lines().filter_map(|line| Version::parse(line).ok());
        let mut listed =
            listed.filter(|version| copies.has(version)).collect::<Vec<_>>().into_iter();
        (copies.current, copies.previous) = (listed.next(), listed.next());
        copies
    }

    pub(super) fn has(&self, version: &Version) -> bool {
        self.programs(version).is_dir()
    }

    fn programs(&self, version: &Version) -> PathBuf {
        self.folder.join(version.to_string()).join("bin")
    }

    /// With the copy's one command in front. The private Node.js comes last, so that the project's
    /// commands keep the user's own.
    pub fn on_path(&self, environment: Environment, data: &DataFolder) -> Environment {
        let Some(current) = &self.current else { return environment };
        let environment = environment.with_folder(self.programs(current), true);
        match node::programs(data) {
            private if private.is_dir() => environment.with_folder(private, false),
            _ => environment,
        }
    }

    pub fn roll_back(self) -> Result<()> {
        let Some(previous) = self.previous.clone() else { return Ok(()) };
        self.switch_to(&previous).map_err(Error::file_failed("save", &self.folder))
    }

    /// The agent is looked for on PATH again. Its copies go at the next start.
    pub fn give_up(self) -> Result<()> {
        fs::write(self.folder.join(RECORD), "").map_err(Error::file_failed("save", &self.folder))
    }

    /// Makes `version` the one in use. Unless it is there already, it comes from `staged`.
    pub(super) fn adopt(
        self,
        version: Version,
        staged: &Path,
        (package, command): (&str, &str),
        own_node: bool,
    ) -> Result<()> {
        let adopt = || {
            if !self.has(&version) {
                write_starter(staged, package, command, own_node)?;
                fs::create_dir_all(&self.folder)?;
                fs::rename(staged, self.folder.join(version.to_string()))?;
            }
            self.switch_to(&version)
        };
        adopt().map_err(Error::file_failed("create", &self.folder.join(version.to_string())))
    }

    fn switch_to(&self, version: &Version) -> io::Result<()> {
        let mut record = tempfile::NamedTempFile::new_in(&self.folder)?;
        for version in [version].into_iter().chain(&self.current) {
            writeln!(record, "{version}")?;
        }
        record.as_file().sync_all()?;
        Ok(record.persist(self.folder.join(RECORD)).map(drop)?)
    }
}

/// What older versions and unfinished installs have left. At the app's start nothing runs in them.
pub fn leftovers(data: &DataFolder) -> Vec<PathBuf> {
    let inside = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let unfinished =
        inside(&data.agents()).filter(|it| it.file_name().to_string_lossy().starts_with(".tmp"));
    let mut found: Vec<_> = unfinished.map(|it| it.path()).collect();
    for agent in CATALOGUE.agents.iter().take_while(|_| data.agents().is_dir()) {
        let Copies { folder, current, previous } = Copies::of(data, &agent.id);
        // Without its record, nothing says which are in use.
        if fs::read(folder.join(RECORD)).is_err() {
            continue;
        }
        let unused = inside(&folder).filter(|entry| {
            let version = entry.file_name().to_str().and_then(|it| Version::parse(it).ok());
            version.is_some() && version != current && version != previous
        });
        found.extend(unused.map(|it| it.path()));
    }
    found
}

/// `bin/COMMAND`. npm's own links would take whichever `node` comes first, and lie among others.
/// Its paths are relative, so that the data folder can move.
fn write_starter(staged: &Path, package: &str, command: &str, own_node: bool) -> io::Result<()> {
    let inside = format!("node_modules/{package}");
    let manifest: Value =
        serde_json::from_slice(&fs::read(staged.join(&inside).join("package.json"))?)?;
    let entry = manifest["bin"][command].as_str().or(manifest["bin"].as_str());
    let plain =
        |entry: &&str| entry.chars().all(|c| c.is_ascii_alphanumeric() || "./_-".contains(c));
    let entry = format!("{inside}/{}", entry.filter(plain).ok_or(io::ErrorKind::NotFound)?);
    let mut start = Vec::new();
    fs::File::open(staged.join(&entry))?.take(64).read_to_end(&mut start)?;
    let is_script = start.starts_with(b"#!") && String::from_utf8_lossy(&start).contains("node");

    let (here, private) =
        if cfg!(windows) { ("%~dp0", "node/node.exe") } else { ("${0%/*}/", "node/bin/node") };
    let node = match (is_script, own_node) {
        (false, _) => String::new(),
        (true, false) => "node ".to_owned(),
        (true, true) => format!("\"{here}../../../{private}\" "),
    };
    let line = format!("{node}\"{here}../{entry}\"");
    let folder = staged.join("bin");
    fs::create_dir(&folder)?;
    #[cfg(windows)]
    return fs::write(folder.join(format!("{command}.cmd")), format!("@{line} %*\r\n"));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        fs::write(folder.join(command), format!("#!/bin/sh\nexec {line} \"$@\"\n"))?;
        fs::set_permissions(folder.join(command), fs::Permissions::from_mode(0o755))
    }
}
