//! Commands that run other commands: `sudo`, `xargs`, `find -exec`, and programs that may.

use super::Judge;
use super::command::Call;
use crate::knowledge::arguments::Arguments;
use crate::knowledge::{self, lists};
use crate::languages::sql;
use crate::reasons::{Finding, Why};
use crate::word::{Origin, Word};
use crate::{Level, glob, grants};

impl Judge<'_> {
    /// Runs words as a command. The last `written` words of the caller are its own.
    pub(super) fn run(&mut self, call: &mut Call<'_>, words: &[Word], written: usize) {
        let assignment = |word: &Word| {
            let (name, value) = word.text.split_once('=')?;
            let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
            is_name.then(|| (name.to_owned(), word.with_text(value)))
        };
        let variables: Vec<_> = words.iter().map_while(assignment).collect();
        let words = &words[variables.len()..];
        if words.is_empty() {
            return;
        }
        call.inner = Some(written);
        let input = call.input;
        call.output = Some(match words {
            // `npx -c`, `flock -c` and their like take a whole line as one word.
            [line] if line.text.contains(' ') => self.apart(|judge| judge.posix(&line.text, input)),
            _ => self.branch(|judge| judge.command(&variables, words, input)),
        });
    }

    pub(super) fn each(&mut self, call: &mut Call<'_>, words: &[Word], arguments: &Arguments<'_>) {
        let input = call.input.cloned().unwrap_or_else(Word::unknown);
        let items: Vec<_> = match input.origin {
            // However they are spelled, these are not names that stand one by one in the command.
            Origin::Written => {
                let listed = |item| Word {
                    glob: glob::has_wildcards(item),
                    ..Word::from(Origin::Listed, item)
                };
                input.text.split_whitespace().map(listed).collect()
            }
            Origin::Listed => vec![input],
            origin => vec![Word::from(origin, "$(…)")],
        };
        let mark = arguments.named("-I|-J", false).find_map(|option| option.value.clone());
        let mark = mark.map_or("{}".to_owned(), |mark| mark.text);
        let piped = call.input.take();
        if words.iter().any(|word| word.text.contains(&mark)) && !mark.is_empty() {
            for item in &items {
                let filled = self.fill(words, &mark, item);
                self.run(call, &filled, words.len());
            }
        } else if !words.is_empty() {
            self.run(call, &[words, &items].concat(), words.len());
        }
        call.input = piped;
    }

    /// The names that it runs the command on are its output so far.
    pub(super) fn exec(&mut self, call: &mut Call<'_>, arguments: &Arguments<'_>) {
        let found = call.output.take().unwrap_or_else(Word::unknown);
        let mut rest = arguments.words;
        // As in `fd -Hx rm`, where the option is joined to others.
        if !rest.iter().any(|word| lists::has("exec-options", &word.text)) {
            call.note(Why::NotUnderstood);
        }
        while let Some(at) = rest.iter().position(|word| lists::has("exec-options", &word.text)) {
            rest = &rest[at + 1..];
            let ends = |word: &Word| matches!(word.text.as_str(), ";" | "\\;" | "+");
            let words = &rest[..rest.iter().position(ends).unwrap_or(rest.len())];
            let mut filled = self.fill(words, "{}", &found);
            // fd adds the name when nothing marks its place.
            filled.extend((words.len() == rest.len() && filled == words).then(|| found.clone()));
            self.run(call, &filled, rest.len());
            rest = &rest[words.len()..];
        }
    }

    fn fill(&mut self, words: &[Word], mark: &str, item: &Word) -> Vec<Word> {
        let marks: usize = words.iter().map(|word| word.text.matches(mark).count()).sum();
        if !self.spend(marks.saturating_mul(item.text.len()) + words.len()) {
            return Vec::new();
        }
        let filled = |word: &Word| match word.text.contains(mark) {
            true => Word::from(word.origin.max(item.origin), word.text.replace(mark, &item.text)),
            false => word.clone(),
        };
        words.iter().map(filled).collect()
    }

    pub(super) fn lines(&mut self, call: &mut Call<'_>, section: &str) {
        let (Some(input), Some(section)) =
            (call.input.take(), knowledge::program(section, self.dialect))
        else {
            return;
        };
        if !input.is_known() {
            call.note(Why::ChangesData);
        }
        call.exact = true;
        let label = call.label.clone();
        for line in input.text.lines().filter(|line| !line.trim().is_empty()) {
            let words: Vec<_> = grants::split(line).into_iter().map(Word::written).collect();
            call.label.clone_from(&label);
            self.apply(call, section, &words, 0);
        }
        call.input = Some(input);
    }

    /// Guarded, unless the arguments give it away: it may be a wrapper, or be told to destroy.
    pub(super) fn unknown(&mut self, call: &mut Call<'_>, words: &[Word], offset: usize) {
        call.note(Why::UnknownProgram);
        let is_subcommand = |word: &Word| {
            word.text.starts_with(char::is_alphabetic) && !word.text.contains(['/', '.', ' '])
        };
        // The subcommand ends with its verb, as in `mytool db status`.
        let is_verb = |word: &Word| {
            ["takes-names", "reads", "changes"].iter().any(|list| lists::has(list, &word.text))
        };
        let mut leading = words.iter().take_while(|word| is_subcommand(word)).take(3);
        let most = leading.clone().count();
        call.prefix = call.prefix.max(offset + leading.position(is_verb).map_or(most, |at| at + 1));
        call.has_subcommands = true;
        let verbs = words.iter().filter(|word| is_subcommand(word)).take(4);
        let sign = verbs
            .clone()
            .find(|word| {
                lists::has("destroys", &word.text) || lists::has("destroying-tasks", &word.text)
            })
            .or_else(|| {
                // After `test` or `search` comes a name, which may be anything.
                let mut leading =
                    verbs.clone().take_while(|it| !lists::has("takes-names", &it.text));
                leading.find(|word| lists::has("glued-destroys", &word.text))
            })
            .or_else(|| words.iter().find(|word| lists::has("destroying-options", &word.text)));
        if !words.iter().any(|word| lists::has("rehearsals", &word.text)) {
            if let Some(sign) = sign {
                call.findings.push(Finding::new(
                    Why::LooksDestructive,
                    &format!("{} {}", call.label, sign.text),
                ));
            } else if lists::has("destroying-scripts", &call.label) {
                call.note(Why::LooksDestructive);
            } else if verbs
                .map(|word| &word.text)
                .chain([&call.label])
                .any(|name| lists::has("deploying-tasks", name))
            {
                call.note(Why::ChangesRemote);
            }
        }
        self.carried(call, words);
        let start = self.parts.len();
        let is_program = |word: &Word| lists::has("often-wrapped", &word.program());
        if let Some(at) = words.iter().position(is_program) {
            self.apart(|judge| judge.command(&[], &words[at..], call.input));
        }
        call.findings.extend(self.take_guesses(start));
    }

    /// Notes the dangers of SQL and commands in the arguments or the input of a program that is
    /// neither a database client nor a shell.
    pub(super) fn carried(&mut self, call: &mut Call<'_>, words: &[Word]) {
        let values = words.iter().enumerate().map(|(at, word)| {
            let option = words[..at].last().map(|it| &*it.text).filter(|it| it.starts_with('-'));
            let keyed = word.text.split_once('=').filter(|(key, _)| !key.contains(' '));
            let (key, text) = keyed.unwrap_or((option.unwrap_or_default(), &word.text));
            (key.trim_start_matches('-'), text)
        });
        let values = values.chain(call.input.map(|input| ("", &*input.text)));
        let start = self.parts.len();
        for (key, text) in values {
            if !text.contains(' ') || lists::has("prose-keys", key) {
                continue;
            }
            let reasons = sql::read(text, false).reasons.into_iter();
            let destroys = reasons.filter(|(why, _)| *why == Why::DestroysData);
            call.findings.extend(destroys.map(|(why, detail)| Finding::new(why, &detail)));
            if lists::has("command-options", key) {
                // As in `commands=["cd /srv", "ls"]`.
                let lines = serde_json::from_str::<Vec<String>>(text);
                let script = lines.map_or_else(|_| text.to_owned(), |lines| lines.join("\n"));
                self.deeper(|judge| judge.apart(|judge| judge.posix(&script, None)));
            }
        }
        call.findings.extend(self.take_guesses(start));
    }

    /// As [`Self::take_dangers`], for commands that another program may run in any folder.
    pub(super) fn take_guesses(&mut self, start: usize) -> Vec<Finding> {
        self.doubt_folder(start);
        self.take_dangers(start)
    }

    /// Takes back the parts from `start` on, which were a guess, and gives what is dangerous in them.
    /// A rule that requires a role stays, since a guess is enough to tighten.
    pub(super) fn take_dangers(&mut self, start: usize) -> Vec<Finding> {
        let mut dangers = Vec::new();
        for mut part in self.parts.split_off(start) {
            dangers.extend(part.findings.drain(..).filter(|it| it.why.level() == Level::Dangerous));
            part.rules.retain(|rule| rule.role.is_some());
            if !part.rules.is_empty() {
                self.parts.push(part);
            }
        }
        dangers
    }
}
