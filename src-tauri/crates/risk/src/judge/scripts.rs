//! Text that is run: a shell's `-c`, SQL, or a program in another language.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::Judge;
use super::command::Call;
use crate::grants::Cover;
use crate::knowledge::arguments::Arguments;
use crate::knowledge::effect::{Selector, Verb};
use crate::languages::{Reading, code, filters, patch, sql};
use crate::reasons::{Finding, Why};
use crate::syntax::Dialect;
use crate::word::{Origin, Word};

impl Judge<'_> {
    /// A file that the line wrote and now runs.
    pub(super) fn script_file(&mut self, call: &mut Call<'_>, script: &Word) {
        if script.origin == Origin::Downloaded {
            call.note(Why::RunsDownload);
        }
        let start = self.parts.len();
        self.apart(|judge| judge.posix(&script.text, None));
        call.findings.extend(self.take_guesses(start));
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
        call.exact |=
            !in_file && !chosen.is_empty() && !matches!(verb, Verb::Sed | Verb::Jq | Verb::Patch);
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
        // A query or a filter may write SQL for the next program in the pipe to run.
        let built = match verb {
            Verb::Sql | Verb::Awk | Verb::Jq => sql::quoted_destruction(&source.text),
            Verb::Sed => sql::destruction(replacements(&source.text)),
            _ => None,
        };
        if let Some(built) = built {
            let mut printed = call.input.map_or_else(Word::unknown, Word::doubted);
            printed.push(&Word::from(source.origin, format!("\n;{built}")));
            call.output = Some(printed);
        }
        let reading = match verb {
            Verb::Sql => sql::read(&source.text, true),
            Verb::Mongo => code::read_mongo(&source.text),
            Verb::Sed => filters::sed(&source.text),
            Verb::Awk => filters::awk(&source.text),
            Verb::Jq => filters::jq(&source.text),
            Verb::Patch => patch::read(&source.text),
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
        if verb == Verb::Sed && !reading.commands.is_empty() {
            call.narrow(Cover::Verbatim);
        }
        if reading.overwrites_rows {
            for database in call.sources.clone() {
                call.findings.extend(self.file(Verb::Write, &database, call.tier));
            }
        }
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
        call.findings.extend(self.take_guesses(start));
    }
}

/// What the `s` commands of a script for sed put in.
fn replacements(script: &str) -> impl Iterator<Item = &str> {
    script.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('s')?;
        rest.split(rest.chars().next()?).nth(2)
    })
}

fn decode_utf16(base64: &str) -> Option<String> {
    let bytes = BASE64_STANDARD.decode(base64.trim()).ok()?;
    Some(encoding_rs::UTF_16LE.decode(&bytes).0.into_owned())
}
