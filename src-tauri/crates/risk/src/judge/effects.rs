//! Carries out what the data says of a program, on the words that it was given.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::command::Call;
use super::files::{mention, unread_sql};
use super::{Judge, STEP};
use crate::knowledge::arguments::Arguments;
use crate::knowledge::effect::{Effect, Selector, Verb};
use crate::knowledge::{self, Match, Program};
use crate::reasons::{Finding, Why};
use crate::syntax::{Dialect, quoting};
use crate::temporary;
use crate::word::{Origin, Word};

impl Judge<'_> {
    /// `offset` words of the command come ahead of `words`.
    pub(super) fn apply(
        &mut self,
        call: &mut Call<'_>,
        program: &'static Program,
        words: &[Word],
        offset: usize,
    ) {
        if !self.spend(STEP + words.len() * STEP / 2) {
            return;
        }
        let arguments = Arguments::sort(words, program);
        let name = call.label.clone();
        call.has_subcommands |= program.has_subcommands();
        for Match { effects, fit } in program.matches(&arguments, call.input.is_some()) {
            call.label = [std::slice::from_ref(&name), &fit.words[..]].concat().join(" ");
            call.walker = program.walker;
            let reach = arguments.reach(fit.operands);
            let end = offset + reach.max(fit.conditions_end);
            call.prefix = call.prefix.max(end);
            for effect in effects {
                match effect {
                    Effect::Reason(why) => {
                        call.exact |=
                            matches!(why, Why::Network | Why::SendsData | Why::ReadsSecrets);
                        // An option such as `-e` makes another program of `node`.
                        if *why == Why::RunsCode && fit.conditions_end > 0 {
                            call.pin(end);
                        }
                        call.note(*why);
                    }
                    Effect::On(verb, selectors) => {
                        let select =
                            |selector| self.select(selector, &arguments, fit.operands, call);
                        let chosen: Vec<_> = selectors.iter().flat_map(select).collect();
                        self.act(call, *verb, selectors, &chosen, &arguments);
                    }
                    Effect::As(section) | Effect::Then(section) => {
                        let rest = match effect {
                            Effect::As(_) => &words[reach..],
                            _ => arguments.tail(fit.operands),
                        };
                        let offset = offset + words.len() - rest.len();
                        if let Some(section) = knowledge::program(section, self.dialect) {
                            self.deeper(|judge| judge.apply(call, section, rest, offset));
                        }
                    }
                    Effect::Lines(section) => self.lines(call, section),
                    Effect::Remote | Effect::Container | Effect::Elsewhere => {
                        call.away = Some(effect);
                    }
                    Effect::Silent => call.output = Some(Word::default()),
                    Effect::Processes => call.output = Some(Word::from(Origin::Processes, "")),
                    Effect::Temporary => call.output = Some(Word::written(temporary::fresh_path())),
                    Effect::Telling => call.pin(end),
                    Effect::Push => self.push(call, &arguments),
                    Effect::Switches => self.switches_branch = true,
                    Effect::Remotes => self.show_settings(call, &[]),
                    Effect::Filter => {
                        let listed = call.input.filter(|input| input.origin == Origin::Listed);
                        call.output = listed.filter(|_| arguments.operands.len() < 2).cloned();
                    }
                    Effect::Decode => {
                        let bytes = call
                            .input
                            .and_then(|input| BASE64_STANDARD.decode(input.text.trim()).ok());
                        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
                        call.output = call
                            .input
                            .zip(text)
                            .map(|(input, text)| input.doubted().with_text(text));
                    }
                    Effect::Exec => self.exec(call, &arguments),
                    Effect::Carries => self.carried(call, words),
                    Effect::Says(text) => {
                        call.output = Some(Word::from(Origin::Unknown, text.replace('_', " ")));
                    }
                    Effect::Unknown => self.unknown(call, &words[reach..], offset + reach),
                }
            }
        }
    }

    fn select(
        &self,
        selector: &Selector,
        arguments: &Arguments<'_>,
        matched: usize,
        call: &Call<'_>,
    ) -> Vec<Word> {
        let count = arguments.operands.len();
        let operands = |from: usize, to: usize| {
            (from..to).filter_map(|index| arguments.operand(index)).cloned().collect::<Vec<_>>()
        };
        match selector {
            Selector::Operands { from, only: true } => operands(matched + from, matched + from + 1),
            Selector::Operands { from, only: false } => operands(matched + from, count),
            Selector::Matched => operands(matched.saturating_sub(1), matched),
            Selector::Last => operands(matched.max(count.saturating_sub(1)), count),
            Selector::Init => operands(matched, count.saturating_sub(1)),
            Selector::Tail(from) => {
                let tail = arguments.tail(matched + from);
                tail.iter().skip_while(|word| word.text == "--").cloned().collect()
            }
            Selector::Values(names) => {
                arguments.named(names, false).filter_map(|option| option.value.clone()).collect()
            }
            Selector::Keyed(key) => {
                let value = |word: &Word| Some(word.with_text(word.text.strip_prefix(key)?));
                arguments.words.iter().filter_map(value).collect()
            }
            Selector::Input => call.input.cloned().into_iter().collect(),
            Selector::Piped => self.piped_names(call.input),
            Selector::Stems => {
                let stem = |word: &Word| Some(word.with_text(word.text.rsplit_once('.')?.0));
                operands(matched, count).iter().filter_map(stem).collect()
            }
            Selector::Leaves => {
                let leaf = |word: &Word| {
                    let path = word.text.split(['?', '#']).next().unwrap_or_default();
                    word.with_text(path.rsplit('/').next().unwrap_or_default())
                };
                operands(matched, count).iter().map(leaf).collect()
            }
            Selector::Here => vec![Word::written(".")],
            // As git prints it, on Windows too.
            Selector::Root => {
                vec![Word::written(
                    self.project.root.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
                )]
            }
            Selector::Contents(files) => {
                let files = self.select(files, arguments, matched, call);
                let contents = files.iter().map(|file| match file.text.as_str() {
                    "-" | "/dev/stdin" => call.input.cloned(),
                    _ => self.contents(file).or_else(|| unread_sql(file)),
                });
                contents.map(|contents| contents.unwrap_or_else(Word::unknown)).collect()
            }
        }
    }

    fn act(
        &mut self,
        call: &mut Call<'_>,
        verb: Verb,
        selectors: &[Selector],
        chosen: &[Word],
        arguments: &Arguments<'_>,
    ) {
        if !self.spend(chosen.iter().map(|word| word.text.len()).sum()) {
            return;
        }
        match verb {
            // It gets the names from somewhere else, such as a pipeline.
            Verb::Remove if chosen.is_empty() => call.note(Why::DeletesFiles),
            Verb::List | Verb::Read | Verb::Amend | Verb::Write | Verb::Fill | Verb::Remove => {
                self.files(call, verb, chosen);
            }
            Verb::Search => self.search(call, chosen, arguments),
            Verb::Names => call.output = Some(self.list(call, chosen, arguments)),
            Verb::Mention => mention(call, chosen),
            Verb::Setting => self.show_settings(call, chosen),
            Verb::Carry => call.sources = chosen.to_vec(),
            Verb::Move => {
                (call.sources, call.moves) = (chosen.to_vec(), true);
                self.files(call, verb, chosen);
            }
            Verb::Into | Verb::Onto => chosen.iter().for_each(|to| self.land(call, verb, to)),
            Verb::Link => chosen.iter().for_each(|place| self.link(call, place, arguments)),
            Verb::Upload => chosen.iter().for_each(|to| self.upload(call, to)),
            Verb::Erase | Verb::Thin => self.erase(call, verb, chosen),
            Verb::Stop if chosen.iter().any(|word| word.origin == Origin::Processes) => {
                call.note(Why::StopsMany);
            }
            Verb::Stop => call.note(Why::StopsProcess),
            Verb::Inside => self.go_inside(call, chosen),
            Verb::Discard => {
                if chosen.iter().any(|word| self.names_entry(word)) {
                    call.note(Why::DiscardsWork);
                }
            }
            Verb::Enter => call.findings.extend(self.enter(chosen.first(), call.tier)),
            Verb::Print => {
                let printed = Word::join(chosen, " ");
                let text = match self.dialect {
                    _ if call.label.starts_with("printf") => quoting::decode(&printed.text),
                    Dialect::Posix => {
                        echoed(&printed.text, arguments.named("-e", false).next().is_some())
                    }
                    _ => printed.text,
                };
                call.output = Some(Word::from(printed.origin, text));
            }
            Verb::Hint => call.output = Some(Word::join(chosen, " ").doubted()),
            Verb::Download => {
                let download = Word::from(Origin::Downloaded, "");
                for name in chosen.iter().filter_map(|word| word.file_name().split('?').next()) {
                    self.written.insert(name.to_owned(), download.clone());
                }
                call.output = Some(download);
            }
            Verb::Set => {
                let listed = call.input.filter(|input| input.origin == Origin::Listed).cloned();
                let value = listed.or(call.input.map(Word::doubted)).unwrap_or_else(Word::unknown);
                for name in chosen {
                    let value =
                        value.with_text(if value.text.is_empty() { "$(…)" } else { &value.text });
                    self.assign(&name.text, vec![value]);
                }
            }
            Verb::Run => self.run(call, chosen, chosen.len()),
            Verb::Each => self.each(call, chosen, arguments),
            _ => self.source(call, verb, selectors, chosen, arguments),
        }
    }

    /// A destination may be on another system, as `host:path`.
    fn upload(&mut self, call: &mut Call<'_>, destination: &Word) {
        let host = destination.text.split_once(':').map(|(host, _)| host);
        if host.is_some_and(|host| host.len() > 1 && !host.contains('/')) {
            call.take_findings(vec![Finding::new(Why::ChangesRemote, &call.label)]);
        } else {
            self.land(call, Verb::Into, destination);
        }
    }
}

/// Unless it is asked to, one shell's `echo` decodes escapes and another's doesn't, so this gives
/// both texts. None decodes that of a quote.
fn echoed(text: &str, is_asked: bool) -> String {
    let decoded = text.split("\\'").map(quoting::decode).collect::<Vec<_>>().join("\\'");
    if is_asked || decoded == text { decoded } else { format!("{decoded}\n{text}") }
}
