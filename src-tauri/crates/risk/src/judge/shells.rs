//! Reads a script as each shell that it may be meant for.

use super::{Judge, LONGEST, STEP};
use crate::Level;
use crate::grants::Need;
use crate::knowledge::arguments::Style;
use crate::knowledge::{self, lists};
use crate::reasons::{Finding, Why};
use crate::syntax::windows::{self, Command};
use crate::syntax::{Dialect, bash};
use crate::word::{self, Word};

impl Judge<'_> {
    /// A request doesn't say which shell it is for. A line is always read as a POSIX shell would,
    /// and also as a Windows one would if it shows signs of that.
    pub(super) fn line(&mut self, line: &str) {
        if line.len() > LONGEST {
            return self.give_up();
        }
        if line.trim().is_empty() || line.contains('\0') || word::marks(line).next().is_some() {
            self.note(Why::NotUnderstood, "", Need::default());
        }
        let line = line.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let start = self.parts.len();
        self.apart(|judge| judge.posix(&line, None));
        let Some(dialect) = windows_dialect(&line) else { return };
        // A POSIX shell makes nonsense of blocks and variables, so there only its dangers count.
        let marks: &[char] =
            if dialect == Dialect::Cmd { &['(', '%', '@'] } else { &['{', '$', '(', '%', '?'] };
        let is_nonsense = line.contains(marks)
            || dialect == Dialect::PowerShell && !line.contains([';', '&', '\n', '`']);
        if is_nonsense {
            let dangers = self.take_dangers(start);
            self.add(dangers, Need::default());
        }
        let sets_variables = self.apart(|judge| {
            judge.windows(&line, dialect, None);
            !judge.shell.variables.is_empty()
        });
        if is_nonsense {
            self.posix_commands(&line, dialect, sets_variables);
        }
    }

    /// In a line for a Windows shell, a command that shows no sign of one keeps the rating that it
    /// would have alone. Its dangers are known already, from readings that follow each `cd`.
    fn posix_commands(&mut self, line: &str, dialect: Dialect, sets_variables: bool) {
        let (line, start) = (without_documents(line), self.parts.len());
        for command in windows::commands(&line) {
            let has_own_variable = command.text.contains(if sets_variables { "$" } else { "$_" });
            if !has_own_variable && is_for_posix(&command, dialect) {
                self.apart(|judge| judge.posix(command.text, None));
            }
        }
        let parts = self.parts.split_off(start);
        self.parts.extend(parts.into_iter().filter(|part| part.level() == Level::Guarded));
    }

    pub(super) fn posix(&mut self, source: &str, input: Option<&Word>) -> Word {
        if !self.spend(STEP + 2 * source.len()) {
            return Word::unknown();
        }
        let script = bash::parse(source);
        let outer = std::mem::replace(&mut self.dialect, Dialect::Posix);
        let printed = self.step(&script.step, input);
        if script.has_errors {
            // The grammar may have lost a command, so a reader that refuses nothing looks too.
            let start = self.parts.len();
            let source = without_documents(source);
            let step = windows::parse(&source, Dialect::PowerShell);
            self.apart(|judge| judge.step(&step, input));
            self.apart(|judge| judge.windows(&source, Dialect::PowerShell, input));
            // cmd's `for` and `if` are errors here, wherever in the line they stand.
            self.apart(|judge| judge.windows(&source.replace(';', "&"), Dialect::Cmd, input));
            let mut findings = self.take_dangers(start);
            findings.push(Finding::new(Why::NotUnderstood, ""));
            self.add(findings, Need::default());
        }
        self.windows_dangers(source, input);
        self.dialect = outer;
        printed
    }

    /// What a Windows shell would destroy, if a command at any depth of the script is for one.
    fn windows_dangers(&mut self, source: &str, input: Option<&Word>) {
        let (source, start) = (without_documents(source), self.parts.len());
        let whole = windows_dialect(&source);
        // `line` reads a whole request in its dialect, but not a script inside it.
        if let Some(dialect) = whole.filter(|_| self.depth > 0) {
            self.apart(|judge| judge.windows(&source, dialect, input));
        }
        let mut is_read = whole == Some(Dialect::PowerShell);
        for Command { text: command, .. } in windows::commands(&source) {
            if !self.spend(command.len()) {
                break;
            }
            match windows_dialect(command) {
                Some(Dialect::PowerShell) if !std::mem::replace(&mut is_read, true) => {
                    self.apart(|judge| judge.windows(&source, Dialect::PowerShell, input));
                }
                // cmd would not find its command inside another shell's brackets.
                Some(Dialect::Cmd)
                    if whole != Some(Dialect::Cmd) || source.contains(['$', ';']) =>
                {
                    self.apart(|judge| judge.windows(command, Dialect::Cmd, input));
                }
                _ => {}
            }
        }
        let dangers = self.take_dangers(start);
        self.add(dangers, Need::default());
    }

    pub(super) fn windows(&mut self, source: &str, dialect: Dialect, input: Option<&Word>) -> Word {
        if !self.spend(STEP + 2 * source.len()) {
            return Word::unknown();
        }
        let outer = std::mem::replace(&mut self.dialect, dialect);
        let printed = self.step(&windows::parse(source, dialect), input);
        self.dialect = outer;
        printed
    }
}

/// The text without the bodies of its here-documents, which are no commands.
fn without_documents(source: &str) -> String {
    let mut end = None;
    let kept = source.lines().filter(|line| {
        if let Some(mark) = end {
            end = Some(mark).filter(|mark| line.trim() != *mark);
            return false;
        }
        let after =
            line.split_once("<<").map(|(_, after)| after.trim_start_matches(['-', ' ', '\'', '"']));
        let mark =
            after.and_then(|after| after.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        end = mark.filter(|mark| mark.starts_with(char::is_alphabetic));
        true
    });
    kept.collect::<Vec<_>>().join("\n")
}

/// Whether a command in a line of that dialect could as well stand in a POSIX shell's.
fn is_for_posix(&Command { text, is_piped }: &Command<'_>, dialect: Dialect) -> bool {
    let name = text.split(|c: char| c.is_whitespace() || "({".contains(c)).next();
    let name = Word::written(name.unwrap_or_default()).program();
    let is_known = |dialect| knowledge::program(&name, dialect).is_some();
    text.starts_with(|c: char| c.is_alphabetic() || "./\\~_".contains(c))
        && !["keywords", "in-every-shell"].iter().any(|list| lists::has(list, &name))
        && (is_known(Dialect::Posix) || !is_known(dialect))
        && !(is_piped && lists::has("powershell-filters", &name))
        && windows_dialect(text).is_none()
}

fn windows_dialect(line: &str) -> Option<Dialect> {
    let line = without_documents(line);
    let step = windows::parse(&line, Dialect::PowerShell);
    let names: Vec<_> =
        step.programs().into_iter().map(|name| Word::written(name).program()).collect();
    let style = |name: &String| knowledge::program(name, Dialect::Posix).map(|known| known.style);
    let uses = |wanted| {
        names
            .iter()
            .filter(|name| !lists::has("in-every-shell", name))
            .any(|name| style(name) == Some(wanted))
    };
    let is_variable =
        |name: &str| name.len() > 3 && name.bytes().all(|b| b.is_ascii_uppercase() || b == b'_');
    let pieces: Vec<_> = line.split('%').collect();
    let has_variable =
        pieces.len() > 2 && pieces[1..pieces.len() - 1].iter().any(|name| is_variable(name));
    let start = line.trim_start().to_lowercase();
    let opens =
        |list| lists::get(list).iter().any(|opening| start.starts_with(&opening.replace('_', " ")));
    if uses(Style::PowerShell) || opens("powershell-openings") {
        Some(Dialect::PowerShell)
    } else {
        (uses(Style::Slashes) || has_variable || opens("cmd-openings")).then_some(Dialect::Cmd)
    }
}
