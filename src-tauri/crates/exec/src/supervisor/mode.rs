//! The ways in which the supervisor connects a program, and the flag that selects each.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The supervisor's stdin is passed on to the program.
    Pipes,
    /// The program gets no input, and no time to exit once the supervisor's stdin has closed.
    NoInput,
    /// The program shares the supervisor's terminal.
    Terminal,
}

impl Mode {
    pub fn flag(self) -> &'static str {
        match self {
            Self::Pipes => "--supervise-agent",
            Self::NoInput => "--supervise-command",
            Self::Terminal => "--supervise-terminal",
        }
    }

    #[cfg(unix)]
    pub fn from_flag(flag: &std::ffi::OsStr) -> Option<Self> {
        [Self::Pipes, Self::NoInput, Self::Terminal].into_iter().find(|mode| flag == mode.flag())
    }
}
