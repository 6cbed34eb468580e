//! Text that is run: a request's line, a shell's `-c`, SQL, or a program in another language.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::command::Call;
use super::{Judge, LONGEST, STEP};
use crate::grants::Need;
use crate::knowledge::arguments::{Arguments, Style};
use crate::knowledge::effect::{Selector, Verb};
use crate::knowledge::{self, lists};
use crate::languages::{Reading, code, filters, sql};
use crate::reasons::{Finding, Why};
use crate::syntax::{Dialect, bash, windows};
use crate::word::{Origin, Word};

impl Judge<'_> {
    /// A request doesn't say which shell it is for. A line is always read as a POSIX shell would,
    /// and also as a Windows one would if it shows signs of that.
    pub(super) fn line(&mut self, line: &str) {
        if line.len() > LONGEST {
            return self.give_up();
        }
        if line.trim().is_empty() || line.contains('\0') {
            self.note(Why::NotUnderstood, "", Need::default());
        }
        let line = line.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let start = self.parts.len();
        self.apart(|judge| judge.posix(&line, None));
        let Some(dialect) = windows_dialect(&line) else { return };
        // A POSIX shell makes nonsense of blocks and variables, so there only its dangers count.
        let marks: &[char] =
            if dialect == Dialect::Cmd { &['(', '%', '@'] } else { &['{', '$', '(', '%', '?'] };
        if line.contains(marks)
            || dialect == Dialect::PowerShell && !line.contains([';', '&', '\n', '`'])
        {
            let dangers = self.take_dangers(start);
            self.add(dangers, Need::default());
        }
        self.windows(&line, dialect, None);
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
        // `line` looks at the whole request in this way, but not at a script inside it.
        if self.depth > 0
            && let Some(dialect) = windows_dialect(source)
        {
            let start = self.parts.len();
            self.apart(|judge| judge.windows(source, dialect, input));
            let dangers = self.take_dangers(start);
            self.add(dangers, Need::default());
        }
        self.dialect = outer;
        printed
    }

    fn windows(&mut self, source: &str, dialect: Dialect, input: Option<&Word>) -> Word {
        if !self.spend(STEP + 2 * source.len()) {
            return Word::unknown();
        }
        let outer = std::mem::replace(&mut self.dialect, dialect);
        let printed = self.step(&windows::parse(source, dialect), input);
        self.dialect = outer;
        printed
    }

    /// A file that the line wrote and now runs.
    pub(super) fn script_file(&mut self, call: &mut Call<'_>, script: &Word) {
        if script.origin == Origin::Downloaded {
            call.note(Why::RunsDownload);
        }
        let start = self.parts.len();
        self.apart(|judge| judge.posix(&script.text, None));
        call.findings.extend(self.take_dangers(start));
        self.take_reading(call, code::read(&script.text));
    }

    pub(super) fn source(
        &mut self,
        call: &mut Call<'_>,
        verb: Verb,
        selectors: &[Selector],
        chosen: &[Word],
        arguments: &Arguments<'_>,
    ) {
        let in_file = selectors.iter().all(|selector| matches!(selector, Selector::Contents(_)));
        let is_input = selectors.contains(&Selector::Input);
        let is_shell = matches!(verb, Verb::Shell | Verb::PowerShell | Verb::Encoded | Verb::Cmd);
        let mut source = Word::join(chosen, if is_shell { " " } else { "\n;\n" });
        if verb == Verb::Encoded {
            source = decode_utf16(&source.text)
                .map_or_else(Word::unknown, |text| source.with_text(text));
        }
        call.exact |= !in_file && !chosen.is_empty() && !matches!(verb, Verb::Sed | Verb::Jq);
        match source.origin {
            _ if chosen.is_empty() => return,
            Origin::Downloaded if is_shell || in_file || is_input || source.text == "$(…)" => {
                call.note(Why::RunsDownload);
            }
            Origin::Written | Origin::Listed if !is_input || source.is_known() => {}
            _ if matches!(verb, Verb::Sql | Verb::Mongo) && (in_file || is_input) => {
                call.note(Why::ChangesData);
            }
            _ if in_file => call.note(Why::RunsCode),
            _ => call.note(Why::NotUnderstood),
        }
        let reading = match verb {
            Verb::Sql => sql::read(&source.text, true),
            Verb::Mongo => code::read_mongo(&source.text),
            Verb::Sed => filters::sed(&source.text),
            Verb::Awk => filters::awk(&source.text),
            Verb::Jq => filters::jq(&source.text),
            Verb::Code => {
                let reading = code::read(&source.text);
                if reading.evaluates
                    && call.input.is_some_and(|input| input.origin == Origin::Downloaded)
                {
                    call.note(Why::RunsDownload);
                }
                reading
            }
            _ if source.text.is_empty() => return,
            _ => {
                let input = call.input.filter(|_| !is_input);
                let tail = selectors.iter().any(|selector| matches!(selector, Selector::Tail(_)));
                call.inner =
                    (!in_file).then_some(if tail { chosen.len() } else { usize::from(!is_input) });
                // `sh -c SCRIPT NAME ARGUMENT…`
                let given = if tail { &[] } else { arguments.tail(2) };
                call.output = Some(self.apart(|judge| match verb {
                    Verb::Shell if given.is_empty() => judge.posix(&source.text, input),
                    Verb::Shell => {
                        judge.with_arguments(given, |judge| judge.posix(&source.text, input))
                    }
                    Verb::Cmd => judge.windows(&source.text, Dialect::Cmd, input),
                    _ => judge.windows(&source.text, Dialect::PowerShell, input),
                }));
                return;
            }
        };
        self.take_reading(call, reading);
    }

    pub(super) fn take_reading(&mut self, call: &mut Call<'_>, reading: Reading) {
        for (why, detail) in reading.reasons {
            call.findings
                .push(Finding::new(why, if detail.is_empty() { &call.label } else { &detail }));
        }
        for (verb, path) in reading.files {
            call.findings.extend(self.file(verb, &Word::written(path), call.tier));
        }
        // These are guesses at what the code runs: none of them can make it safe, or get a grant.
        let start = self.parts.len();
        for command in reading.commands {
            self.deeper(|judge| judge.apart(|judge| judge.posix(&command, None)));
        }
        call.findings.extend(self.take_dangers(start));
    }
}

fn decode_utf16(base64: &str) -> Option<String> {
    let bytes = BASE64_STANDARD.decode(base64.trim()).ok()?;
    Some(encoding_rs::UTF_16LE.decode(&bytes).0.into_owned())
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
