//! Reads a project's `.sightline/project.toml`.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use sightline_risk::{Policy, PolicyError, PolicyErrorKind};
use sightline_support::sha256_hex;

const MAX_FILE_MEBIBYTES: u64 = 1;

/// A project file as it is written, whether or not the user has accepted it.
pub struct ProjectFile {
    pub policy: Policy,
    /// A digest of the file's bytes.
    pub version: String,
}

impl ProjectFile {
    pub const PATH: &str = ".sightline/project.toml";

    /// Reads the file of the project at `root`. A missing file has no rules.
    pub fn read(root: &Path) -> Result<Self> {
        let path: PathBuf = root.join(Self::PATH).components().collect();
        let file = path.display().to_string();
        // The file comes from a clone, and may be a link to a pipe or a device that never ends.
        let bytes = match path.metadata() {
            Ok(found) if found.len() > MAX_FILE_MEBIBYTES << 20 => {
                return Err(Error::FileTooLarge { path: file, mebibytes: MAX_FILE_MEBIBYTES });
            }
            // The files in `/proc` give a length of zero, however long they are.
            Ok(found) if found.is_file() && found.len() == 0 => Ok(Vec::new()),
            Ok(found) if found.is_file() => fs::read(&path),
            Ok(_) => Err(io::Error::other(Phrase::new("cause-not-file"))),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(Vec::new())
            }
            Err(error) => Err(error),
        };
        let bytes = bytes.map_err(|error| Error::SettingsUnreadable {
            file: file.clone(),
            cause: error.into(),
        })?;
        let policy = Policy::parse(&bytes).map_err(|mistake| to_error(file, mistake))?;
        Ok(Self { policy, version: sha256_hex(&bytes) })
    }
}

fn to_error(file: String, PolicyError { line, cause }: PolicyError) -> Error {
    match cause {
        PolicyErrorKind::NotText { encoding } => Error::RulesNotText { file, line, encoding },
        PolicyErrorKind::Syntax { message } => {
            Error::RulesSyntax { file, line, cause: message.into() }
        }
        PolicyErrorKind::UnknownKey { key } => Error::SettingsUnknownKey { file, line, key },
        PolicyErrorKind::RepeatedKey { key } => Error::SettingsRepeatedKey { file, line, key },
        PolicyErrorKind::WrongType { key, expected } => {
            Error::RulesWrongType { file, line, key, expected }
        }
        PolicyErrorKind::MissingKey { key } => Error::RulesMissingKey { file, line, key },
        PolicyErrorKind::UnknownTier { value } => Error::RulesUnknownTier { file, line, value },
        PolicyErrorKind::UnknownRisk { value } => Error::RulesUnknownRisk { file, line, value },
        PolicyErrorKind::FixedTier { id } => Error::RulesFixedTier { file, line, id },
    }
}
