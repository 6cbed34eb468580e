//! Reads what is added to the files that a process's output goes to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::time::Duration;

use encoding_rs::{Decoder, UTF_8};
use sightline_exec::ProcessFamily;
use sightline_exec::process_table::open_output_files;
use sightline_mask::tail;

/// How often the files are looked at.
pub const FILE_INTERVAL: Duration = Duration::from_millis(250);
/// A file that has grown by more than this is read only at its end.
const MAX_READ_BYTES: u64 = 512 << 10;
const MAX_FILES: usize = 4;

/// The files of one process. Every method may block.
#[derive(Default)]
pub struct OutputFiles(Vec<OutputFile>);

struct OutputFile {
    file: File,
    offset: u64,
    decoder: Decoder,
}

impl OutputFiles {
    /// Opens the files that the members of a family print to.
    pub fn of_family(family: &ProcessFamily) -> Self {
        let mut files = Self::default();
        for file in family.ids().flat_map(open_output_files) {
            files.add(file);
        }
        files
    }

    pub fn add(&mut self, file: File) {
        if self.0.len() < MAX_FILES && !self.0.iter().any(|known| is_same(&known.file, &file)) {
            self.0.push(OutputFile { file, offset: 0, decoder: UTF_8.new_decoder() });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns what has been added since the last call. A file that can't be read adds nothing.
    pub fn read_new(&mut self) -> String {
        self.0.iter_mut().filter_map(|file| file.read_new().ok()).collect()
    }
}

impl OutputFile {
    fn read_new(&mut self) -> io::Result<String> {
        let length = self.file.metadata()?.len();
        // A file that has shrunk was emptied, and is being written again.
        let unread = if length < self.offset { 0 } else { self.offset };
        let start = unread.max(length.saturating_sub(MAX_READ_BYTES));
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(start))?;
        (&self.file).take(length - start).read_to_end(&mut bytes)?;
        self.offset = start + bytes.len() as u64;

        let capacity = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0);
        let mut text = String::with_capacity(capacity);
        // The capacity is enough for all of the input, and malformed bytes become U+FFFD.
        let _ = self.decoder.decode_to_string(&bytes, &mut text, false);
        if start == unread {
            return Ok(text);
        }
        Ok(format!("\n…\n{}", tail(&text, text.len().saturating_sub(1))))
    }
}

#[cfg(unix)]
fn is_same(first: &File, second: &File) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |file: &File| file.metadata().ok().map(|facts| (facts.dev(), facts.ino()));
    identity(first) == identity(second)
}

/// On Windows a process's files can't be found, so there is at most the one that its agent names.
#[cfg(windows)]
fn is_same(_first: &File, _second: &File) -> bool {
    false
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_once_through_growth_truncation_and_a_flood() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.log");
        let mut files = OutputFiles::default();
        std::fs::write(&path, b"one \xe8\xae").unwrap();
        for _ in 0..2 {
            files.add(File::open(&path).unwrap());
        }
        assert_eq!(files.read_new(), "one ");

        std::fs::write(&path, "one 设\n").unwrap();
        assert_eq!(files.read_new(), "设\n");
        std::fs::write(&path, "two\n").unwrap();
        assert_eq!(files.read_new(), "two\n");
        assert_eq!(files.read_new(), "");

        std::fs::write(&path, "a line\n".repeat(100_000) + "last\n").unwrap();
        let flood = files.read_new();
        assert!(flood.starts_with("\n…\na line\n") && flood.ends_with("last\n"));
        assert!(flood.len() as u64 <= MAX_READ_BYTES + 5);
    }
}
