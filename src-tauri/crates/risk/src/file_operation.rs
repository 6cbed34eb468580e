//! The things that a request can do to one path.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileOperation {
    /// Showing the names in a folder, or facts about a file.
    List,
    /// Showing a file's contents.
    Read,
    /// Changing a file while keeping its contents, as appending or `chmod` does.
    Amend,
    /// Overwriting a file.
    Write,
    /// Overwriting files of unknown names below a folder, as unpacking an archive does.
    WriteBelow,
    /// Moving a file or a folder away from the path.
    Move,
    Remove,
}
