//! Parses a command's words into options and operands, as its program would.

use crate::glob;
use crate::word::Word;

/// How many single-letter options are read from one word.
const MAX_BUNDLED_OPTIONS: usize = 32;

/// How a program spells its options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OptionStyle {
    /// `-rf` is two options, and `--force` is one.
    #[default]
    Letters,
    /// Options are as in `Letters`, but the first word needs no dash: `tar czf a.tgz src`.
    Tar,
    /// `-delete` is one option.
    Words,
    /// Options are as in `Words`, in any letter case, and may be shortened at will.
    PowerShell,
    /// Options look like `/s /q`, in any letter case. A `.rules` file spells them `-s` and `-q`.
    Slashes,
}

impl OptionStyle {
    pub fn parse(name: &str) -> Option<Self> {
        match name {
            "letters" => Some(Self::Letters),
            "tar" => Some(Self::Tar),
            "words" => Some(Self::Words),
            "powershell" => Some(Self::PowerShell),
            "slashes" => Some(Self::Slashes),
            _ => None,
        }
    }

    /// Whether the option that a command was `given` is the one that `pattern` describes.
    fn option_matches(self, pattern: &str, given: &str) -> bool {
        match self {
            Self::PowerShell if !pattern.contains('*') => {
                pattern.get(..given.len()).is_some_and(|start| start.eq_ignore_ascii_case(given))
            }
            Self::Letters | Self::Tar | Self::Words if pattern.len() == 2 && pattern != "-*" => {
                pattern == given
            }
            Self::Words => {
                glob::matches(pattern.trim_start_matches('-'), given.trim_start_matches('-'))
            }
            _ => glob::matches(pattern, given),
        }
    }
}

/// What the parser has to know about a program's options.
#[derive(Default)]
pub struct OptionSyntax {
    pub style: OptionStyle,
    /// `takes`: the options that take a value.
    pub value_options: Vec<&'static str>,
    /// `joins`: the options that take a value only in the same word, as in `-pSECRET`.
    pub attached_value_options: Vec<&'static str>,
    /// `ordered`: after this many operands, a word that looks like an option is an operand too.
    pub options_end_after: Option<usize>,
}

#[derive(Clone)]
pub struct ParsedOption {
    /// The index of the word that holds the option.
    pub index: usize,
    pub name: String,
    /// The attached value, or else the next word. Even an option that isn't known to take a value
    /// gets the next word, because that word may be its value.
    pub value: Option<Word>,
    /// Whether the option is switched off by its value, as in `--dry-run=none`.
    pub is_turned_off: bool,
}

#[derive(Clone)]
pub struct Operand {
    /// The index of the operand's word.
    pub index: usize,
    /// Whether the operand follows an option that isn't known to take a value, and so may be that
    /// option's value after all.
    pub may_be_option_value: bool,
}

/// The words after a program's name, sorted into options and operands.
///
/// A `names` parameter is one or more globs for option names, which `|` separates.
pub struct ParsedArguments<'a> {
    words: &'a [Word],
    options: Vec<ParsedOption>,
    operands: Vec<Operand>,
    style: OptionStyle,
}

impl<'a> ParsedArguments<'a> {
    pub fn parse(words: &'a [Word], syntax: &OptionSyntax) -> Self {
        let mut arguments =
            Self { words, options: Vec::new(), operands: Vec::new(), style: syntax.style };
        let mut next = arguments.parse_dashless_options(syntax);
        let mut options_ended = false;
        let mut value_may_follow = false;
        while let Some(word) = words.get(next) {
            let index = next;
            next += 1;
            options_ended |=
                syntax.options_end_after.is_some_and(|count| arguments.operands.len() >= count);
            if !options_ended && word.text == "--" {
                let name = "--".to_owned();
                arguments.options.push(ParsedOption {
                    index,
                    name,
                    value: None,
                    is_turned_off: false,
                });
                options_ended = true;
                value_may_follow = false;
                continue;
            }
            let options =
                if options_ended { Vec::new() } else { split_options(&word.text, syntax) };
            if options.is_empty() {
                arguments.operands.push(Operand { index, may_be_option_value: value_may_follow });
                value_may_follow = false;
            }
            for (name, attached) in options {
                let needs_value = takes_value(syntax, &name);
                let is_turned_off = !needs_value
                    && attached.is_some_and(|it| glob::matches_any("false|$false|none|0|no", it));
                let value = match attached {
                    Some(text) => Some(word.with_text(text)),
                    None => words.get(next).cloned(),
                };
                arguments.options.push(ParsedOption { index, name, value, is_turned_off });
                value_may_follow = attached.is_none() && !needs_value;
                if attached.is_none() && needs_value {
                    next += 1;
                }
            }
        }
        arguments
    }

    /// Parses tar's first word if it has no dash, and returns how many words it and its values use.
    fn parse_dashless_options(&mut self, syntax: &OptionSyntax) -> usize {
        let Some(first) = self.words.first() else { return 0 };
        if self.style != OptionStyle::Tar || first.text.starts_with('-') {
            return 0;
        }
        let mut used = 1;
        for letter in first.text.chars().take(MAX_BUNDLED_OPTIONS) {
            let name = format!("-{letter}");
            let value =
                if takes_value(syntax, &name) { self.words.get(used).cloned() } else { None };
            if value.is_some() {
                used += 1;
            }
            self.options.push(ParsedOption { index: 0, name, value, is_turned_off: false });
        }
        used
    }

    pub fn words(&self) -> &'a [Word] {
        self.words
    }

    pub fn operands(&self) -> &[Operand] {
        &self.operands
    }

    /// The options that have one of the names.
    pub fn options<'s>(&'s self, names: &'s str) -> impl Iterator<Item = &'s ParsedOption> {
        self.find_options(names, false)
    }

    /// The options that have one of the names. With `allows_abbreviation`, a long option also
    /// matches by its start, as git and the GNU tools allow.
    pub fn find_options<'s>(
        &'s self,
        names: &'s str,
        allows_abbreviation: bool,
    ) -> impl Iterator<Item = &'s ParsedOption> {
        self.options.iter().filter(move |option| {
            let given = option.name.as_str();
            let may_be_abbreviated =
                allows_abbreviation && given.len() > 4 && given.starts_with("--");
            names.split('|').any(|name| {
                if name == "--" || given == "--" {
                    return name == given;
                }
                let is_abbreviation = may_be_abbreviated
                    && name.strip_prefix(given).is_some_and(|omitted| !omitted.contains('-'));
                self.style.option_matches(name, given) || is_abbreviation
            })
        })
    }

    pub fn has(&self, names: &str) -> bool {
        self.options(names).next().is_some()
    }

    /// Whether an option has one of the names, or is an abbreviation of one.
    pub fn may_have(&self, names: &str) -> bool {
        self.find_options(names, true).next().is_some()
    }

    /// The values of the options that have one of the names.
    pub fn values(&self, names: &str) -> Vec<String> {
        self.options(names).filter_map(|option| Some(option.value.clone()?.text)).collect()
    }

    /// The arguments among the first `end` words.
    pub fn truncated(&self, end: usize) -> Self {
        Self {
            words: &self.words[..end],
            options: self.options.iter().filter(|option| option.index < end).cloned().collect(),
            operands: self.operands.iter().filter(|operand| operand.index < end).cloned().collect(),
            style: self.style,
        }
    }

    /// The word of the operand at this position among the operands, from 0.
    pub fn operand(&self, position: usize) -> Option<&'a Word> {
        self.words.get(self.operands.get(position)?.index)
    }

    /// The words of the operands in a range of positions, which may reach past the last operand.
    pub fn operand_words(&self, positions: std::ops::Range<usize>) -> Vec<Word> {
        positions.map_while(|position| self.operand(position)).cloned().collect()
    }

    /// Every word from the operand at this position on, options included.
    pub fn words_from_operand(&self, position: usize) -> &'a [Word] {
        self.operands.get(position).map_or(&[], |operand| &self.words[operand.index..])
    }

    /// How many words there are up to the end of the first `count` operands.
    pub fn end_of_operands(&self, count: usize) -> usize {
        let last = count.checked_sub(1).and_then(|last| self.operands.get(last));
        last.map_or(0, |operand| operand.index + 1)
    }
}

fn takes_value(syntax: &OptionSyntax, given: &str) -> bool {
    syntax.value_options.iter().any(|pattern| syntax.style.option_matches(pattern, given))
}

/// The options in one word, each with the value that is attached to it. An operand has none.
fn split_options<'w>(text: &'w str, syntax: &OptionSyntax) -> Vec<(String, Option<&'w str>)> {
    if syntax.style == OptionStyle::Slashes && text.starts_with('/') {
        let (names, value) = split_attached_value(text, ':');
        let names: Vec<_> = names.split('/').filter(|name| !name.is_empty()).collect();
        let is_path = names.len() > 1 && names.iter().any(|name| name.len() > 2);
        if is_path {
            return Vec::new();
        }
        return names.iter().map(|name| (format!("-{name}"), value)).collect();
    }
    // SQL that opens with a comment is no option.
    if !text.starts_with('-') || text == "-" || text == "--" || text.starts_with("-- ") {
        return Vec::new();
    }
    if !matches!(syntax.style, OptionStyle::Letters | OptionStyle::Tar) || text.starts_with("--") {
        let separator = if syntax.style == OptionStyle::PowerShell { ':' } else { '=' };
        let (name, value) = split_attached_value(text, separator);
        return vec![(name.to_owned(), value)];
    }
    let mut options = Vec::new();
    for (offset, letter) in text.char_indices().skip(1).take(MAX_BUNDLED_OPTIONS) {
        let name = format!("-{letter}");
        let rest = &text[offset + letter.len_utf8()..];
        let has_value =
            takes_value(syntax, &name) || syntax.attached_value_options.contains(&name.as_str());
        if !rest.is_empty() && (rest.starts_with('=') || has_value) {
            options.push((name, Some(rest.strip_prefix('=').unwrap_or(rest))));
            break;
        }
        options.push((name, None));
    }
    options
}

fn split_attached_value(text: &str, separator: char) -> (&str, Option<&str>) {
    match text.split_once(separator) {
        Some((name, value)) => (name, Some(value)),
        None => (text, None),
    }
}
