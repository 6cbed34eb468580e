//! The syntax tree of a script, which is the same for every shell.

/// Nesting deeper than this is not followed, which also bounds the stack.
pub const MAX_NESTING: usize = 40;

/// The language of a shell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Posix,
    PowerShell,
    Cmd,
}

/// A statement, or a group of statements.
#[derive(Clone, Debug)]
pub enum ScriptStep {
    /// A simple command, with the variables that are assigned in front of it.
    Command {
        variables: Vec<(String, RawWord)>,
        words: Vec<RawWord>,
    },
    /// `a; b`: each step runs, whether or not the one before it succeeded.
    Sequence(Vec<ScriptStep>),
    /// `a && b`: each step runs only if the one before it succeeded.
    And(Vec<ScriptStep>),
    /// `a || b`: each step runs only if the one before it failed.
    Or(Vec<ScriptStep>),
    Pipeline(Vec<ScriptStep>),
    /// A step that may be skipped, such as the body of an `if` or a loop.
    Conditional(Box<ScriptStep>),
    Subshell(Box<ScriptStep>),
    Redirected(Box<ScriptStep>, Vec<Redirection>),
    /// An assignment. The variable of a `for` loop gets each of several values in turn.
    Assign {
        name: String,
        values: Vec<RawWord>,
        is_exported: bool,
    },
    /// The definition of a function, with its name and its body.
    Function(String, Box<ScriptStep>),
    /// Words that are expanded but are no command, as in a test.
    Evaluate(Vec<RawWord>),
    /// Syntax that the parser can't make sense of.
    NotUnderstood,
    /// A step that is nested too deeply, or costs too much, to parse.
    TooDeep,
}

#[derive(Clone, Debug)]
pub enum Redirection {
    /// `< file`
    Input(RawWord),
    /// `> file` or `>> file`
    Output { file: RawWord, appends: bool },
    /// The text of a here-document or a here-string.
    HereText(RawWord),
}

/// A word as it is written, before expansion.
pub type RawWord = Vec<WordPart>;

/// A piece of a word. `splits` says whether the piece's value is split at spaces, as it is outside
/// quotes.
#[derive(Clone, Debug)]
pub enum WordPart {
    /// Text outside quotes, where wildcards and braces have their meaning.
    Unquoted(String),
    Quoted(String),
    Variable {
        name: String,
        splits: bool,
    },
    /// A command substitution, which stands for the step's output.
    Substitution {
        step: Box<ScriptStep>,
        splits: bool,
    },
    /// `<(…)` or `>(…)`, which stands for a file. The step of `>(…)` has input.
    ProcessSubstitution {
        step: Box<ScriptStep>,
        has_input: bool,
    },
    /// A value that the rating doesn't compute, such as `${a%b}`, with the pieces that go into it.
    Computed(RawWord),
}

impl ScriptStep {
    /// A simple command with no variables in front of it.
    pub fn command(words: Vec<RawWord>) -> Self {
        Self::Command { variables: Vec::new(), words }
    }

    /// The first word of each command that isn't inside another command's arguments.
    pub fn program_names(&self) -> Vec<&str> {
        match self {
            Self::Command { words, .. } => match words.first().map(Vec::as_slice) {
                Some([WordPart::Unquoted(name)]) => vec![name],
                _ => Vec::new(),
            },
            Self::Sequence(steps) | Self::And(steps) | Self::Or(steps) | Self::Pipeline(steps) => {
                steps.iter().flat_map(Self::program_names).collect()
            }
            Self::Conditional(step) | Self::Subshell(step) | Self::Redirected(step, _) => {
                step.program_names()
            }
            Self::Assign { values, .. } | Self::Evaluate(values) => {
                values.iter().flatten().flat_map(WordPart::program_names).collect()
            }
            Self::Function(..) | Self::NotUnderstood | Self::TooDeep => Vec::new(),
        }
    }
}

impl WordPart {
    /// A command substitution whose output stays one word.
    pub fn substitution(step: ScriptStep) -> Self {
        Self::Substitution { step: Box::new(step), splits: false }
    }

    fn program_names(&self) -> Vec<&str> {
        match self {
            Self::Substitution { step, .. } => step.program_names(),
            Self::Computed(inputs) => inputs.iter().flat_map(Self::program_names).collect(),
            _ => Vec::new(),
        }
    }
}
