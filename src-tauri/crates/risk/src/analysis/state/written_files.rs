//! What the commands of a line would put into files, so that a later command which runs or reads
//! such a file can be rated by its contents.

use std::collections::HashMap;

use crate::lists;
use crate::word::{Word, WordOrigin};

/// The number of the first `/dev/fd/N` that stands for a process substitution.
const FIRST_PIPE_DESCRIPTOR: usize = 10;

/// Files are known by their names alone, whatever folder they are in.
#[derive(Default)]
pub struct WrittenFiles {
    contents_by_name: HashMap<String, Word>,
}

impl WrittenFiles {
    pub fn write(&mut self, name: &str, contents: Word) {
        self.contents_by_name.insert(name.to_owned(), contents);
    }

    pub fn append_line(&mut self, name: &str, line: &Word) {
        let contents = self.contents_by_name.entry(name.to_owned()).or_default();
        contents.push(line);
        contents.text.push('\n');
    }

    /// Stores the output of a process substitution, and returns the path that stands for it.
    pub fn add_pipe(&mut self, output: Word) -> Word {
        let descriptor = (FIRST_PIPE_DESCRIPTOR + self.contents_by_name.len()).to_string();
        self.write(&descriptor, output);
        Word::literal(format!("/dev/fd/{descriptor}"))
    }

    /// The contents of a file that the line itself wrote, or of `/dev/null`.
    pub fn known_contents(&self, file: &Word) -> Option<Word> {
        match file.text.as_str() {
            "/dev/null" => Some(Word::default()),
            _ => self.contents_by_name.get(file.file_name()).cloned(),
        }
    }

    /// The contents that a command is taken to read from the file.
    ///
    /// Files on the disk aren't opened, but the name of an SQL file may show that it destroys. For
    /// that name to reach a database client through pipes, the file's contents are taken to be the
    /// client's command to include the file.
    pub fn presumed_contents(&self, file: &Word) -> Word {
        if let Some(contents) = self.known_contents(file) {
            contents
        } else if lists::matches("sql-files", file.file_name()) {
            Word::new(WordOrigin::Unknown, format!("\\i {}\n", file.file_name()))
        } else {
            Word::unknown()
        }
    }
}
