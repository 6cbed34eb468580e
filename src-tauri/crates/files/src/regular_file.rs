//! A regular file inside a project, which is safe to open.

use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};

use sightline_locale::Phrase;
use sightline_model::{Error, ProjectPath, Result};

use crate::text::DecodedText;

pub(crate) struct RegularFile {
    /// The path by which errors name the file to the user.
    shown_path: String,
    real_path: PathBuf,
    metadata: Metadata,
}

impl RegularFile {
    /// Finds the file that `path` leads to with links followed, or returns `None` if it is missing.
    pub fn find(root: &Path, path: &ProjectPath) -> Result<Option<Self>> {
        if matches!(path.join_to(root).try_exists(), Ok(false)) {
            return Ok(None);
        }
        let real_path = path.resolve(root)?;
        let metadata = fs::metadata(&real_path).map_err(Error::file_failed("read", &real_path))?;
        // Opening a pipe would wait for good.
        if !metadata.is_file() {
            return Err(Error::file_failed("read", &real_path)(Phrase::new("cause-not-a-file")));
        }
        Ok(Some(Self { shown_path: path.to_display_string(), real_path, metadata }))
    }

    pub fn real_path(&self) -> &Path {
        &self.real_path
    }

    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// Reads the whole file, or fails with `FileTooLarge` if it has more than `mebibytes`.
    pub fn read(&self, mebibytes: u64) -> Result<Vec<u8>> {
        let limit = mebibytes << 20;
        if self.metadata.len() <= limit {
            let mut bytes = Vec::new();
            File::open(&self.real_path)
                .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
                .map_err(Error::file_failed("read", &self.real_path))?;
            // The file can have grown since its metadata was read.
            if bytes.len() as u64 <= limit {
                return Ok(bytes);
            }
        }
        Err(Error::FileTooLarge { path: self.shown_path.clone(), mebibytes })
    }

    /// Fails with the reason if the file, whose content is `text`, can't be saved from the editor.
    pub fn check_editable(&self, text: &DecodedText) -> Result<()> {
        let path = self.shown_path.clone();
        if text.is_binary() {
            Err(Error::FileBinary { path })
        } else if text.is_malformed() {
            Err(Error::FileNotText { path, encoding: text.encoding_name().to_owned() })
        } else if self.metadata.permissions().readonly() {
            Err(Error::FileReadOnly { path })
        } else {
            Ok(())
        }
    }
}
