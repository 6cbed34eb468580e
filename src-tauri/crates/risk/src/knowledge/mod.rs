//! What programs do, from the `.rules` files under `data/`. `docs/risk.md` gives their format.

pub mod arguments;
pub mod effect;
pub mod lists;
mod pattern;
mod reader;

use std::collections::HashMap;
use std::sync::LazyLock;

use arguments::{Arguments, Style};
use effect::Effect;
use pattern::{Care, Fit, Pattern};

use crate::reach::Walker;
use crate::syntax::Dialect;
use crate::{Level, glob};

const FAMILIES: &[&str] = &[
    include_str!("../../data/shared.rules"),
    include_str!("../../data/shell.rules"),
    include_str!("../../data/files.rules"),
    include_str!("../../data/system.rules"),
    include_str!("../../data/network.rules"),
    include_str!("../../data/git.rules"),
    include_str!("../../data/languages.rules"),
    include_str!("../../data/packages.rules"),
    include_str!("../../data/databases.rules"),
    include_str!("../../data/migrations.rules"),
    include_str!("../../data/containers.rules"),
    include_str!("../../data/kubernetes.rules"),
    include_str!("../../data/infrastructure.rules"),
    include_str!("../../data/clouds.rules"),
    include_str!("../../data/powershell.rules"),
    include_str!("../../data/cmd.rules"),
];

static KNOWLEDGE: LazyLock<Knowledge> = LazyLock::new(|| reader::read(FAMILIES));

#[derive(Default)]
struct Knowledge {
    programs: Vec<Program>,
    names: HashMap<&'static str, usize>,
    /// Names with a `*`, tried in order when no other fits.
    globs: Vec<(&'static str, usize)>,
    /// Lines that couldn't be read. A test keeps this empty.
    mistakes: Vec<&'static str>,
}

#[derive(Default)]
pub struct Program {
    pub style: Style,
    /// The options that take a value.
    pub takes: Vec<&'static str>,
    /// The options that take a value only in the same word, as in `-pSECRET`.
    pub joins: Vec<&'static str>,
    /// After this many operands, what looks like an option is an operand too.
    pub ordered: Option<usize>,
    pub walker: Walker,
    lines: Vec<Line>,
}

#[derive(Clone)]
struct Line {
    pattern: Pattern,
    effects: Vec<Effect>,
    /// Applies besides the first other line that matches.
    also: bool,
}

/// A line that matched.
pub struct Match {
    pub effects: &'static [Effect],
    pub fit: Fit,
}

pub fn program(name: &str, dialect: Dialect) -> Option<&'static Program> {
    let known = &*KNOWLEDGE;
    let scopes: &[&str] = match dialect {
        Dialect::Posix => &[""],
        Dialect::PowerShell => &["ps:", ""],
        Dialect::Cmd => &["cmd:", ""],
    };
    let named = |name: &str| {
        scopes.iter().find_map(|scope| known.names.get(format!("{scope}{name}").as_str()))
    };
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
    let globbed = || known.globs.iter().find(|(pattern, _)| glob::matches(pattern, name));
    let index = named(name).or_else(|| named(unversioned)).or_else(|| Some(&globbed()?.1))?;
    known.programs.get(*index)
}

impl Program {
    pub fn has_subcommands(&self) -> bool {
        self.lines.iter().any(|line| line.pattern.names_subcommand())
    }

    /// The lines that apply, the deciding one last.
    pub fn matches(&'static self, arguments: &Arguments<'_>, has_input: bool) -> Vec<Match> {
        let attempt = |line: &'static Line, lenient: bool| {
            let care = Care {
                lenient,
                abbreviated: line.level() == Level::Dangerous,
                sure: line.is_safe(),
            };
            let fit = line.pattern.find(arguments, has_input, care)?;
            Some((line, Match { effects: &line.effects, fit }))
        };
        let deciding = || self.lines.iter().filter(|line| !line.also);
        let plain = deciding().find_map(|line| attempt(line, false));
        // An option that isn't known may have taken the word that passed for the subcommand.
        let doubted = plain.as_ref().is_none_or(|(line, _)| line.pattern.is_general())
            && arguments.operands.iter().any(|operand| operand.doubtful);
        let lenient = deciding()
            .filter(|line| doubted && !line.pattern.is_general() && !line.is_safe())
            .find_map(|line| attempt(line, true))
            .filter(|(line, _)| {
                plain.as_ref().is_none_or(|(plain, _)| !plain.is_safe() && line.outweighs(plain))
            });
        let besides = self.lines.iter().filter(|line| line.also);
        let besides = besides.filter_map(|line| attempt(line, false));
        let decided = lenient.or(plain).map(|(_, found)| found);
        let unknown = || Match { effects: &[Effect::Unknown], fit: Fit::default() };
        besides.map(|(_, found)| found).chain([decided.unwrap_or_else(unknown)]).collect()
    }
}

impl Line {
    fn level(&self) -> Level {
        let reasons = self.effects.iter().filter_map(Effect::reason);
        reasons.map(|why| why.level()).max().unwrap_or(Level::Safe)
    }

    fn is_safe(&self) -> bool {
        self.level() == Level::Safe && !self.effects.iter().any(Effect::hands_over)
    }

    fn outweighs(&self, other: &Self) -> bool {
        self.level() > other.level() || self.effects.iter().any(Effect::hands_over)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_data_is_read() {
        assert_eq!(KNOWLEDGE.mistakes, [""; 0]);
    }

    #[test]
    fn every_program_that_the_data_hands_over_to_exists() {
        let lines = KNOWLEDGE.programs.iter().flat_map(|program| &program.lines);
        for effect in lines.flat_map(|line| &line.effects) {
            if let Effect::As(name) | Effect::Then(name) | Effect::Lines(name) = effect {
                assert!(KNOWLEDGE.names.contains_key(name), "{name}");
            }
        }
    }
}
