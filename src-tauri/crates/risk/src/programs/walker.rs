//! Names the ways in which programs go through folders. `disk::walkers` implements each of them.

/// How a program goes through folders. A `.rules` file chooses one with `walks NAME`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Walker {
    /// The program takes everything below its operands, as `cp -r` and `tar` do.
    #[default]
    Plain,
    Diff,
    Grep,
    /// The program acts as `grep -r` without being told to, as `rgrep` and `ack` do.
    RecursiveGrep,
    Ripgrep,
    SilverSearcher,
    Findstr,
    Find,
    Fd,
    Ls,
    GetChildItem,
    /// The program takes the repository's files below the current folder, as `git grep` does.
    GitFiles,
    /// The program takes the files of the whole repository, as `git diff` does.
    GitChanges,
}

impl Walker {
    pub fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "diff" => Self::Diff,
            "grep" => Self::Grep,
            "rgrep" => Self::RecursiveGrep,
            "rg" => Self::Ripgrep,
            "ag" => Self::SilverSearcher,
            "findstr" => Self::Findstr,
            "find" => Self::Find,
            "fd" => Self::Fd,
            "ls" => Self::Ls,
            "get-childitem" => Self::GetChildItem,
            "git-files" => Self::GitFiles,
            "git-changes" => Self::GitChanges,
            _ => return None,
        })
    }
}
