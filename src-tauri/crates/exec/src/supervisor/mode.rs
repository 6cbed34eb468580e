//! The ways in which the supervisor connects a program, and the flag that selects each.

/// The variable that holds the last argument of a program in the modes `Tree` and `Server`. On the
/// supervisor's own command line, `pkill -f "npm run dev"` would find it and kill the supervisor.
pub(crate) const COMMAND_VARIABLE: &str = "SIGHTLINE_SUPERVISED_COMMAND";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The supervisor's stdin is passed on to the program.
    Pipes,
    /// The program gets no input, and no time to exit once the supervisor's stdin has closed.
    NoInput,
    /// The program shares the supervisor's terminal.
    Terminal,
    /// The program gets no input, and all its output goes to stdout. What it leaves running lives
    /// on, and the supervisor then writes the program's exit status to stderr, as one line.
    Tree,
    /// Like `Tree`, but the program's stdin stays open, because watchers quit at its end.
    Server,
}

impl Mode {
    pub fn flag(self) -> &'static str {
        match self {
            Self::Pipes => "--supervise-agent",
            Self::NoInput => "--supervise-command",
            Self::Terminal => "--supervise-terminal",
            Self::Tree => "--supervise-tree",
            Self::Server => "--supervise-server",
        }
    }

    #[cfg(unix)]
    pub fn from_flag(flag: &std::ffi::OsStr) -> Option<Self> {
        let modes = [Self::Pipes, Self::NoInput, Self::Terminal, Self::Tree, Self::Server];
        modes.into_iter().find(|mode| flag == mode.flag())
    }
}
