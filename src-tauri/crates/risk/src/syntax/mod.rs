//! A command line as steps, the same for every shell.

pub mod bash;
mod bash_words;
pub mod quoting;
pub mod windows;
mod windows_words;

/// Nesting past this is not followed, which also bounds the stack.
pub const DEEPEST: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Posix,
    PowerShell,
    Cmd,
}

#[derive(Clone, Debug)]
pub enum Step {
    Run {
        variables: Vec<(String, Text)>,
        words: Vec<Text>,
    },
    /// One after another, whatever becomes of each.
    Sequence(Vec<Step>),
    /// Each only if the one before it succeeded.
    Chain(Vec<Step>),
    /// Each only if the one before it failed.
    Either(Vec<Step>),
    Pipeline(Vec<Step>),
    /// May not run.
    Branch(Box<Step>),
    Subshell(Box<Step>),
    Redirected(Box<Step>, Vec<Redirection>),
    /// Gives a variable each of the values in turn.
    Assign {
        name: String,
        values: Vec<Text>,
        exported: bool,
    },
    Function(String, Box<Step>),
    /// Text that is worked out but is no command, as in a test.
    Evaluate(Vec<Text>),
    NotUnderstood,
    TooDeep,
}

#[derive(Clone, Debug)]
pub enum Redirection {
    From(Text),
    To {
        file: Text,
        appends: bool,
    },
    /// A here-document or a here-string.
    Feed(Text),
}

/// A word as written.
pub type Text = Vec<Piece>;

#[derive(Clone, Debug)]
pub enum Piece {
    /// Wildcards and braces count here.
    Bare(String),
    Quoted(String),
    /// Outside quotes its value is split at spaces.
    Variable {
        name: String,
        splits: bool,
    },
    /// What a command prints.
    Output {
        step: Box<Step>,
        splits: bool,
    },
    /// A file that stands for a command: `<(…)`, or `>(…)`, which is fed.
    Pipe {
        step: Box<Step>,
        is_fed: bool,
    },
    /// A value that isn't worked out, and the pieces that it is made from.
    Computed(Text),
}

impl Step {
    pub fn run(words: Vec<Text>) -> Self {
        Self::Run { variables: Vec::new(), words }
    }

    /// The first word of each command that isn't inside another's arguments.
    pub fn programs(&self) -> Vec<&str> {
        match self {
            Self::Run { words, .. } => match words.first().map(Vec::as_slice) {
                Some([Piece::Bare(name)]) => vec![name],
                _ => Vec::new(),
            },
            Self::Sequence(steps)
            | Self::Chain(steps)
            | Self::Either(steps)
            | Self::Pipeline(steps) => steps.iter().flat_map(Self::programs).collect(),
            Self::Branch(step) | Self::Subshell(step) | Self::Redirected(step, _) => {
                step.programs()
            }
            Self::Assign { values, .. } | Self::Evaluate(values) => {
                values.iter().flatten().flat_map(Piece::programs).collect()
            }
            Self::Function(..) | Self::NotUnderstood | Self::TooDeep => Vec::new(),
        }
    }
}

impl Piece {
    fn programs(&self) -> Vec<&str> {
        match self {
            Self::Output { step, .. } => step.programs(),
            Self::Computed(inputs) => inputs.iter().flat_map(Self::programs).collect(),
            _ => Vec::new(),
        }
    }
}
