//! Sorts a command's words into options and operands, as its program would.

use super::Program;
use crate::glob;
use crate::word::Word;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// `-rf` is two options, and `--force` one.
    #[default]
    Letters,
    /// As `Letters`, but the first word needs no dash, as in `tar czf a.tgz src`.
    Tar,
    /// `-delete` is one option.
    Words,
    /// As `Words`, in any letter case and shortened at will.
    PowerShell,
    /// `/s /q`, in any letter case. The data spells them `-s` and `-q`.
    Slashes,
}

impl Style {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "letters" => Some(Self::Letters),
            "tar" => Some(Self::Tar),
            "words" => Some(Self::Words),
            "powershell" => Some(Self::PowerShell),
            "slashes" => Some(Self::Slashes),
            _ => None,
        }
    }

    fn is_named(self, wanted: &str, given: &str) -> bool {
        match self {
            Self::PowerShell if !wanted.contains('*') => {
                wanted.get(..given.len()).is_some_and(|start| start.eq_ignore_ascii_case(given))
            }
            Self::Letters | Self::Tar | Self::Words if wanted.len() == 2 && wanted != "-*" => {
                wanted == given
            }
            Self::Words => {
                glob::matches(wanted.trim_start_matches('-'), given.trim_start_matches('-'))
            }
            _ => glob::matches(wanted, given),
        }
    }
}

#[derive(Clone)]
pub struct Given {
    /// Its place among the words.
    pub at: usize,
    pub name: String,
    /// For an option that isn't known to take one, the next word: it may be the value.
    pub value: Option<Word>,
    /// As in `--dry-run=none`.
    pub turned_off: bool,
}

#[derive(Clone)]
pub struct Operand {
    /// Its place among the words.
    pub at: usize,
    /// It follows an option that isn't known, so it may be that option's value.
    pub doubtful: bool,
}

pub struct Arguments<'a> {
    pub words: &'a [Word],
    pub options: Vec<Given>,
    pub operands: Vec<Operand>,
    style: Style,
}

impl<'a> Arguments<'a> {
    pub fn sort(words: &'a [Word], program: &Program) -> Self {
        let style = program.style;
        let mut sorted = Self { words, options: Vec::new(), operands: Vec::new(), style };
        let (mut at, mut ended, mut doubtful) = (sorted.sort_dashless(program), false, false);
        while let Some(word) = words.get(at) {
            ended |= program.ordered.is_some_and(|count| sorted.operands.len() >= count);
            let options = if ended { Vec::new() } else { sorted.split(word, program) };
            if !ended && word.text == "--" {
                sorted.options.push(Given {
                    at,
                    name: "--".to_owned(),
                    value: None,
                    turned_off: false,
                });
                (ended, doubtful) = (true, false);
            } else if options.is_empty() {
                sorted.operands.push(Operand { at, doubtful: std::mem::take(&mut doubtful) });
            }
            let place = at;
            at += 1;
            for (name, attached) in options {
                let takes = attached.is_none() && sorted.takes(program, &name);
                doubtful = attached.is_none() && !takes;
                let off = |value| glob::matches_one_of("false|$false|none|0|no", value);
                let turned_off = attached.is_some_and(off) && !sorted.takes(program, &name);
                let value = attached.map(|value| word.with_text(value)).or(words.get(at).cloned());
                sorted.options.push(Given { at: place, name, value, turned_off });
                at += usize::from(takes);
            }
        }
        sorted
    }

    /// Sorts tar's first word if it has no dash, and gives how many words that and its values are.
    fn sort_dashless(&mut self, program: &Program) -> usize {
        let first = self.words.first().filter(|word| !word.text.starts_with('-'));
        let Some(first) = first.filter(|_| self.style == Style::Tar) else { return 0 };
        let mut used = 1;
        for letter in first.text.chars().take(32) {
            let name = format!("-{letter}");
            let value = self.words.get(used).filter(|_| self.takes(program, &name)).cloned();
            used += usize::from(value.is_some());
            self.options.push(Given { at: 0, name, value, turned_off: false });
        }
        used
    }

    fn takes(&self, program: &Program, given: &str) -> bool {
        program.takes.iter().any(|wanted| self.style.is_named(wanted, given))
    }

    /// The options in one word, each with the value that is attached to it.
    fn split<'w>(&self, word: &'w Word, program: &Program) -> Vec<(String, Option<&'w str>)> {
        let whole = |text: &'w str, marks: &[char]| match text.split_once(marks) {
            Some((name, value)) => (name.to_owned(), Some(value)),
            None => (text.to_owned(), None),
        };
        let text = word.text.as_str();
        if self.style == Style::Slashes && text.starts_with('/') {
            let (names, value) = whole(text, &[':']);
            let names: Vec<_> = names.split('/').filter(|name| !name.is_empty()).collect();
            let is_path = names.len() > 1 && names.iter().any(|name| name.len() > 2);
            let names = names.into_iter().filter(|_| !is_path);
            return names.map(|name| (format!("-{name}"), value)).collect();
        }
        // SQL that opens with a comment is no option.
        if !text.starts_with('-') || text == "-" || text == "--" || text.starts_with("-- ") {
            return Vec::new();
        }
        if !matches!(self.style, Style::Letters | Style::Tar) || text.starts_with("--") {
            let marks: &[char] = if self.style == Style::PowerShell { &[':'] } else { &['='] };
            return vec![whole(text, marks)];
        }
        let mut options = Vec::new();
        for (at, letter) in text.char_indices().skip(1).take(32) {
            let (name, rest) = (format!("-{letter}"), &text[at + letter.len_utf8()..]);
            let has_value = self.takes(program, &name) || program.joins.contains(&name.as_str());
            if !rest.is_empty() && (rest.starts_with('=') || has_value) {
                options.push((name, Some(rest.strip_prefix('=').unwrap_or(rest))));
                break;
            }
            options.push((name, None));
        }
        options
    }

    /// The options that have one of the names, which `|` separates. With `abbreviated`, a long
    /// option counts by its start, as git and the GNU tools let it.
    pub fn named<'s>(
        &'s self,
        names: &'s str,
        abbreviated: bool,
    ) -> impl Iterator<Item = &'s Given> {
        self.options.iter().filter(move |option| {
            let given = option.name.as_str();
            let shortened = abbreviated && given.len() > 4 && given.starts_with("--");
            names.split('|').any(|wanted| match (wanted, given) {
                ("--", _) | (_, "--") => wanted == given,
                _ => {
                    let rest = wanted.strip_prefix(given).filter(|_| shortened);
                    self.style.is_named(wanted, given) || rest.is_some_and(|r| !r.contains('-'))
                }
            })
        })
    }

    pub fn has(&self, names: &str) -> bool {
        self.named(names, false).next().is_some()
    }

    /// As [`Self::has`], with long options that are shortened.
    pub fn may_have(&self, names: &str) -> bool {
        self.named(names, true).next().is_some()
    }

    pub fn values(&self, names: &str) -> Vec<String> {
        self.named(names, false).filter_map(|option| Some(option.value.clone()?.text)).collect()
    }

    /// Those among the first `end` words.
    pub fn before(&self, end: usize) -> Self {
        Self {
            words: &self.words[..end],
            options: self.options.iter().filter(|option| option.at < end).cloned().collect(),
            operands: self.operands.iter().filter(|operand| operand.at < end).cloned().collect(),
            style: self.style,
        }
    }

    pub fn operand(&self, index: usize) -> Option<&'a Word> {
        self.words.get(self.operands.get(index)?.at)
    }

    /// Every word from this operand on, options included.
    pub fn tail(&self, index: usize) -> &'a [Word] {
        self.operands.get(index).map_or(&[], |operand| &self.words[operand.at..])
    }

    /// How many words there are up to the end of the first `count` operands.
    pub fn reach(&self, count: usize) -> usize {
        let last = count.checked_sub(1).and_then(|last| self.operands.get(last));
        last.map_or(0, |operand| operand.at + 1)
    }
}
