//! The right side of a rule in a `.rules` file: what a command does, and with which of its words.
//!
//! The comment on each variant starts with the variant's spelling in those files.

use crate::file_operation::FileOperation;
use crate::reasons::ReasonCode;

#[derive(Clone, Debug, PartialEq)]
pub enum RuleEffect {
    /// A code from `reasons.rs`, such as `read-only`: the command gets that reason.
    Reason(ReasonCode),
    /// `verb:selector,selector`: the command applies the verb to the selected words.
    Action(Verb, Vec<Selector>),
    /// `as:NAME`: the section NAME rates the words after the matched operands.
    RateRestAs(&'static str),
    /// `then:NAME`: the section NAME rates the words from the next operand on, because the options
    /// before a subcommand don't belong to the subcommand.
    RateSubcommandAs(&'static str),
    /// `lines:NAME`: the section NAME rates each line of the input as its arguments.
    RateInputLinesAs(&'static str),
    /// `remote`, `container` or `elsewhere`: the command runs its nested command in that location.
    RunsIn(RunLocation),
    /// `silent`: the command prints nothing, so redirecting its output empties a file.
    PrintsNothing,
    /// `processes`: the command prints the ids of all processes or containers that match.
    PrintsProcessIds,
    /// `temporary`: the command makes a temporary file or folder, and prints its path.
    PrintsTempPath,
    /// `remotes`: the command prints the URLs of the repository's remotes.
    PrintsRemoteUrls,
    /// `says:DROP_TABLE`: the command's output holds these words, with `_` for a space.
    PrintsText(&'static str),
    /// `telling`: the matched words widen what the command does, so a grant must spell them out.
    PinsMatchedWords,
    /// `push`: the command is `git push`, and its operands say what is pushed where.
    Pushes,
    /// `switches`: the command may check out another branch.
    SwitchesBranch,
    /// `filter`: the command prints some of its input's lines.
    FiltersInput,
    /// `decode`: the command prints its input, decoded from Base64.
    DecodesBase64,
    /// `exec`: the command runs what stands between `-exec` and `;`.
    RunsExecOptions,
    /// `carries`: the arguments or the input may hold SQL or a command for something else to run.
    EmbedsCommands,
    /// `unknown`: nothing is known of the command, so it is rated by what its arguments suggest.
    Unknown,
}

/// Where a command runs its nested command, if not in the shell's own folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunLocation {
    /// `remote`: another system.
    Remote,
    /// `container`: a container on this computer.
    Container,
    /// `elsewhere`: other folders on this computer.
    OtherFolders,
}

/// What a command does with the words that a rule selects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    /// `list`, `read`, `amend`, `write`, `fill` or `remove`: the command does that to each path.
    OnFiles(FileOperation),
    /// `search`: the command reads the files below the folders, as the section's `walks` says.
    Search,
    /// `names`: the command prints the names below the folders, as the section's `walks` says.
    PrintNames,
    /// `mention`: the command shows a file that isn't on the disk, such as `HEAD:.env`, so only the
    /// file's name can be rated.
    ReadByName,
    /// `setting`: the command prints the git config values with these keys.
    PrintGitConfig,
    /// `carry`: the words are the sources of a copy, or the database that SQL is run on.
    Source,
    /// `move`: the words are the sources of a move.
    Move,
    /// `into`: the command puts the sources at this path, or inside it if it is a folder.
    CopyInto,
    /// `onto`: the command puts the contents of the sources at this path.
    CopyOnto,
    /// `link`: the command makes links to the sources at this path, or inside it if it is a folder.
    Link,
    /// `upload`: the command acts as for `into`, but the path may be remote, like `host:path`.
    Upload,
    /// `erase`: the command removes the folders with all of their contents.
    RemoveTree,
    /// `thin`: the command removes some of the folders' contents.
    RemoveBelow,
    /// `stop`: the command ends the processes or containers that the words name.
    Stop,
    /// `inside`: the rest of this one command runs in the folder, as after git's `-C`.
    RunInFolder,
    /// `discard`: the command discards the changes to a file, if the word names one.
    Discard,
    /// `enter`: the command moves the shell to the folder.
    ChangeFolder,
    /// `print`: the command prints the words.
    Print,
    /// `hint`: the command prints something like the words.
    PrintSimilar,
    /// `download`: the command prints what it fetches, or saves that under these names.
    Download,
    /// `set`: the command assigns its input to the variables of these names.
    AssignInput,
    /// `run`: the command runs the words as a command.
    Run,
    /// `each`: the command runs the words as a command, with its input as further words.
    RunForEach,
    /// `shell`, `sql` and so on: the command runs the words as source code in that language.
    Interpret(SourceLanguage),
}

/// The language of source code that a command is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SourceLanguage {
    /// `shell`: a script for a POSIX shell.
    Shell,
    /// `powershell`: a script for PowerShell.
    PowerShell,
    /// `encoded`: a script for PowerShell, as Base64 of UTF-16.
    EncodedPowerShell,
    /// `cmd`: a script for cmd.
    Cmd,
    /// `code`: a program in Python, JavaScript, Perl, Ruby or PHP.
    General,
    /// `sql`: SQL of any dialect.
    Sql,
    /// `mongo`: a script for MongoDB's shell.
    Mongo,
    /// `sed`: a script for sed.
    Sed,
    /// `awk`: a program for awk.
    Awk,
    /// `jq`: a filter for jq or yq.
    Jq,
    /// `patch`: a unified diff, or a patch for `apply_patch`.
    Patch,
}

/// Which words of a command a verb applies to. Operands are counted from 1 in a `.rules` file and
/// from 0 here, and in both they start after the operands that the rule's pattern matched.
#[derive(Clone, Debug, PartialEq)]
pub enum Selector {
    /// `1`: one operand.
    Operand(usize),
    /// `*` or `2..`: every operand from this one on.
    OperandsFrom(usize),
    /// `0`: the last operand that the pattern matched.
    LastMatched,
    /// `last`: the last operand.
    Last,
    /// `init`: every operand but the last.
    AllButLast,
    /// `2+`: every word from this operand on, options included.
    WordsFrom(usize),
    /// `-o|--output`: the values of these options.
    OptionValues(&'static str),
    /// `of=`: what follows this key in a word.
    KeyedValues(&'static str),
    /// `stdin`: the input.
    Input,
    /// `piped`: the input, if it is a list of file names.
    PipedNames,
    /// `.`: the current folder.
    CurrentFolder,
    /// `root`: the project's folder.
    ProjectRoot,
    /// `stems`: the operands without their extensions, which is how `gunzip` names its output.
    Stems,
    /// `leaves`: the last path segment of each operand, which is how `curl -O` names its output.
    LastSegments,
    /// `@1`: the contents of the selected files, if the line itself wrote them.
    FileContents(Box<Selector>),
}

impl RuleEffect {
    pub fn parse(text: &'static str) -> Option<Self> {
        Some(match text.split_once(':') {
            Some(("as", section)) => Self::RateRestAs(section),
            Some(("then", section)) => Self::RateSubcommandAs(section),
            Some(("lines", section)) => Self::RateInputLinesAs(section),
            Some(("says", words)) => Self::PrintsText(words),
            Some((verb, selectors)) => Self::Action(
                Verb::parse(verb)?,
                selectors.split(',').map(Selector::parse).collect::<Option<_>>()?,
            ),
            None => match text {
                "remote" => Self::RunsIn(RunLocation::Remote),
                "container" => Self::RunsIn(RunLocation::Container),
                "elsewhere" => Self::RunsIn(RunLocation::OtherFolders),
                "silent" => Self::PrintsNothing,
                "processes" => Self::PrintsProcessIds,
                "temporary" => Self::PrintsTempPath,
                "remotes" => Self::PrintsRemoteUrls,
                "telling" => Self::PinsMatchedWords,
                "push" => Self::Pushes,
                "switches" => Self::SwitchesBranch,
                "filter" => Self::FiltersInput,
                "decode" => Self::DecodesBase64,
                "exec" => Self::RunsExecOptions,
                "carries" => Self::EmbedsCommands,
                "unknown" => Self::Unknown,
                code => Self::Reason(ReasonCode::parse(code)?),
            },
        })
    }

    /// The reason that the effect always gives, whatever the command's words are.
    pub fn reason(&self) -> Option<ReasonCode> {
        match self {
            Self::Reason(code) => Some(*code),
            Self::Unknown => Some(ReasonCode::UnknownProgram),
            _ => None,
        }
    }

    /// Whether the effect leaves the rating to another section, a nested command or SQL.
    pub fn delegates(&self) -> bool {
        matches!(
            self,
            Self::RateRestAs(_)
                | Self::RateSubcommandAs(_)
                | Self::Action(
                    Verb::Run | Verb::Interpret(SourceLanguage::Shell | SourceLanguage::Sql),
                    _
                )
        )
    }
}

impl Verb {
    fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "list" => Self::OnFiles(FileOperation::List),
            "read" => Self::OnFiles(FileOperation::Read),
            "search" => Self::Search,
            "names" => Self::PrintNames,
            "mention" => Self::ReadByName,
            "setting" => Self::PrintGitConfig,
            "amend" => Self::OnFiles(FileOperation::Amend),
            "write" => Self::OnFiles(FileOperation::Write),
            "fill" => Self::OnFiles(FileOperation::WriteBelow),
            "carry" => Self::Source,
            "move" => Self::Move,
            "into" => Self::CopyInto,
            "onto" => Self::CopyOnto,
            "link" => Self::Link,
            "upload" => Self::Upload,
            "remove" => Self::OnFiles(FileOperation::Remove),
            "erase" => Self::RemoveTree,
            "thin" => Self::RemoveBelow,
            "stop" => Self::Stop,
            "inside" => Self::RunInFolder,
            "discard" => Self::Discard,
            "enter" => Self::ChangeFolder,
            "print" => Self::Print,
            "hint" => Self::PrintSimilar,
            "download" => Self::Download,
            "set" => Self::AssignInput,
            "run" => Self::Run,
            "each" => Self::RunForEach,
            language => Self::Interpret(SourceLanguage::parse(language)?),
        })
    }
}

impl SourceLanguage {
    fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "shell" => Self::Shell,
            "powershell" => Self::PowerShell,
            "encoded" => Self::EncodedPowerShell,
            "cmd" => Self::Cmd,
            "code" => Self::General,
            "sql" => Self::Sql,
            "mongo" => Self::Mongo,
            "sed" => Self::Sed,
            "awk" => Self::Awk,
            "jq" => Self::Jq,
            "patch" => Self::Patch,
            _ => return None,
        })
    }

    pub fn is_shell(self) -> bool {
        matches!(self, Self::Shell | Self::PowerShell | Self::EncodedPowerShell | Self::Cmd)
    }
}

impl Selector {
    fn parse(text: &'static str) -> Option<Self> {
        let position = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        Some(match text {
            "*" => Self::OperandsFrom(0),
            "0" => Self::LastMatched,
            "last" => Self::Last,
            "init" => Self::AllButLast,
            "stdin" => Self::Input,
            "piped" => Self::PipedNames,
            "." => Self::CurrentFolder,
            "root" => Self::ProjectRoot,
            "stems" => Self::Stems,
            "leaves" => Self::LastSegments,
            _ if text.starts_with('@') => Self::FileContents(Box::new(Self::parse(&text[1..])?)),
            _ if text.starts_with('-') => Self::OptionValues(text),
            _ if text.ends_with('=') => Self::KeyedValues(text),
            _ if text.ends_with('+') => Self::WordsFrom(position(text.trim_end_matches('+'))?),
            _ if text.ends_with("..") => Self::OperandsFrom(position(text.trim_end_matches('.'))?),
            _ => Self::Operand(position(text)?),
        })
    }
}
