//! The right side of a line of data: what a command does, and with which of its words.

use crate::reasons::Why;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Reason(Why),
    /// `verb:selector,selector`
    On(Verb, Vec<Selector>),
    /// The remaining words are rated by another section of the data.
    As(&'static str),
    /// As `As`, from the next operand on: the options ahead of a subcommand are not its own.
    Then(&'static str),
    /// Each line of the input is rated as the arguments of that section.
    Lines(&'static str),
    /// What the command goes on to run, it runs on another system.
    Remote,
    /// What the command goes on to run, it runs in a container on this computer.
    Container,
    /// What the command goes on to run, it may run in other folders.
    Elsewhere,
    /// It prints nothing, so sending its output to a file empties that.
    Silent,
    /// It prints the ids of all processes or containers that match.
    Processes,
    /// It makes a temporary file or folder, and prints its path.
    Temporary,
    /// The words that made the line match widen what it does, so a grant has to spell them out.
    Telling,
    /// It is `git push`, and its operands say what goes where.
    Push,
    /// It may check out another branch.
    Switches,
    /// It prints the addresses of the repository's remotes.
    Remotes,
    /// It prints some of its input's lines.
    Filter,
    /// It prints its input, decoded from Base64.
    Decode,
    /// It runs what stands between `-exec` and `;`.
    Exec,
    /// Its arguments or its input may hold SQL or a command, which it has something else run.
    Carries,
    /// `says:DROP_TABLE`: what it prints holds these words.
    Says(&'static str),
    /// Nothing is known of it, but its arguments may give it away.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    /// Shows the names in a folder, or facts about a file.
    List,
    Read,
    /// Reads the files below these folders, in the way that the program's `walks` says.
    Search,
    /// Prints the names below these folders, in that same way.
    Names,
    /// Shows a file that isn't on the disk, such as `HEAD:.env`, so only its name can tell.
    Mention,
    /// Prints these of git's settings.
    Setting,
    /// Changes a file and keeps what it holds, as appending or `chmod` does.
    Amend,
    /// Overwrites a file.
    Write,
    /// Overwrites files below these folders, and their names aren't known.
    Fill,
    /// Names the sources of a copy, or the database that SQL is run on.
    Carry,
    /// Names the sources of a move.
    Move,
    /// Puts the sources at this path, or inside it if it is a folder.
    Into,
    /// Puts what the sources hold at this path.
    Onto,
    /// Makes links to the sources at this path, or inside it if it is a folder.
    Link,
    /// As `Into`, for a path that may be on another system, as `host:path`.
    Upload,
    Remove,
    /// Removes folders with all that they hold.
    Erase,
    /// Removes some of what these folders hold.
    Thin,
    /// Ends the processes or containers that the words name.
    Stop,
    /// Moves the rest of this one command to a folder.
    Inside,
    /// Overwrites the changes to a file, if the word names one.
    Discard,
    /// Moves the shell to a folder.
    Enter,
    /// Prints the words.
    Print,
    /// Prints something like the words.
    Hint,
    /// Prints what it fetches, or saves it under these names.
    Download,
    /// Gives variables values from its input.
    Set,
    /// Runs the words as a command.
    Run,
    /// Runs the words as a command, with its input as further words.
    Each,
    Shell,
    PowerShell,
    /// PowerShell's Base64 of UTF-16.
    Encoded,
    Cmd,
    /// A program in Python, JavaScript, Perl, Ruby or PHP.
    Code,
    Sql,
    Mongo,
    Sed,
    Awk,
    Jq,
    /// The files that a unified diff or a patch for `apply_patch` names.
    Patch,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selector {
    /// `*`, `2..` or `1`: operands after those of the pattern, from 1.
    Operands { from: usize, only: bool },
    /// `0`: the pattern's last operand.
    Matched,
    /// `last`
    Last,
    /// `init`: all but the last.
    Init,
    /// `2+`: every word from that operand on, options too.
    Tail(usize),
    /// `-o|--output`: the values of these options.
    Values(&'static str),
    /// `of=`: what follows this in an operand.
    Keyed(&'static str),
    /// `stdin`
    Input,
    /// `piped`: the input, if it is names of files.
    Piped,
    /// `.`: the current folder.
    Here,
    /// `root`: the project's folder.
    Root,
    /// `stems`: the operands without their endings, as `gunzip` names its output.
    Stems,
    /// `leaves`: the last part of each operand, as `curl -O` names its output.
    Leaves,
    /// `@1`: what is in those files, if the line itself put it there.
    Contents(Box<Selector>),
}

const VERBS: &[(&str, Verb)] = &[
    ("list", Verb::List),
    ("read", Verb::Read),
    ("write", Verb::Write),
    ("search", Verb::Search),
    ("names", Verb::Names),
    ("mention", Verb::Mention),
    ("setting", Verb::Setting),
    ("amend", Verb::Amend),
    ("fill", Verb::Fill),
    ("carry", Verb::Carry),
    ("move", Verb::Move),
    ("into", Verb::Into),
    ("onto", Verb::Onto),
    ("link", Verb::Link),
    ("erase", Verb::Erase),
    ("thin", Verb::Thin),
    ("stop", Verb::Stop),
    ("inside", Verb::Inside),
    ("upload", Verb::Upload),
    ("remove", Verb::Remove),
    ("discard", Verb::Discard),
    ("enter", Verb::Enter),
    ("print", Verb::Print),
    ("hint", Verb::Hint),
    ("download", Verb::Download),
    ("set", Verb::Set),
    ("run", Verb::Run),
    ("each", Verb::Each),
    ("shell", Verb::Shell),
    ("powershell", Verb::PowerShell),
    ("encoded", Verb::Encoded),
    ("cmd", Verb::Cmd),
    ("code", Verb::Code),
    ("sql", Verb::Sql),
    ("mongo", Verb::Mongo),
    ("sed", Verb::Sed),
    ("awk", Verb::Awk),
    ("jq", Verb::Jq),
    ("patch", Verb::Patch),
];

impl Effect {
    pub fn read(text: &'static str) -> Option<Self> {
        Some(match text.split_once(':') {
            Some(("as", name)) => Self::As(name),
            Some(("then", name)) => Self::Then(name),
            Some(("lines", name)) => Self::Lines(name),
            Some(("says", words)) => Self::Says(words),
            Some((verb, selectors)) => Self::On(
                VERBS.iter().find(|(name, _)| *name == verb)?.1,
                selectors.split(',').map(Selector::read).collect::<Option<_>>()?,
            ),
            None => match text {
                "remote" => Self::Remote,
                "container" => Self::Container,
                "silent" => Self::Silent,
                "elsewhere" => Self::Elsewhere,
                "processes" => Self::Processes,
                "temporary" => Self::Temporary,
                "telling" => Self::Telling,
                "push" => Self::Push,
                "switches" => Self::Switches,
                "remotes" => Self::Remotes,
                "filter" => Self::Filter,
                "decode" => Self::Decode,
                "exec" => Self::Exec,
                "carries" => Self::Carries,
                "unknown" => Self::Unknown,
                code => Self::Reason(Why::named(code)?),
            },
        })
    }

    pub fn reason(&self) -> Option<Why> {
        match self {
            Self::Reason(why) => Some(*why),
            Self::Unknown => Some(Why::UnknownProgram),
            _ => None,
        }
    }

    /// The rating is then up to something else.
    pub fn hands_over(&self) -> bool {
        matches!(
            self,
            Self::As(_) | Self::Then(_) | Self::On(Verb::Run | Verb::Shell | Verb::Sql, _)
        )
    }
}

impl Selector {
    fn read(text: &'static str) -> Option<Self> {
        let number = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        Some(match text {
            "*" => Self::Operands { from: 0, only: false },
            "0" => Self::Matched,
            "last" => Self::Last,
            "init" => Self::Init,
            "stdin" => Self::Input,
            "piped" => Self::Piped,
            "." => Self::Here,
            "root" => Self::Root,
            "stems" => Self::Stems,
            "leaves" => Self::Leaves,
            _ if text.starts_with('@') => Self::Contents(Box::new(Self::read(&text[1..])?)),
            _ if text.starts_with('-') => Self::Values(text),
            _ if text.ends_with('=') => Self::Keyed(text),
            _ if text.ends_with('+') => Self::Tail(number(text.trim_end_matches('+'))?),
            _ => Self::Operands {
                from: number(text.trim_end_matches('.'))?,
                only: !text.ends_with(".."),
            },
        })
    }
}
