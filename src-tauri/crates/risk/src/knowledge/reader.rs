//! Reads the `.rules` files.

use super::arguments::Style;
use super::effect::Effect;
use super::pattern::Pattern;
use super::{Knowledge, Line, Program};
use crate::reach::Walker;

pub(super) fn read(files: &[&'static str]) -> Knowledge {
    let mut known = Knowledge::default();
    for file in files {
        let mut style = Style::default();
        let first = known.programs.len();
        for line in file.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let understood = match line.split_once(' ') {
                _ if line.starts_with('#') => Some(()),
                _ if line.starts_with('[') => known.open(line, style),
                // Ahead of the first heading, a style is that of the whole file.
                Some(("style", name)) if known.programs.len() == first => {
                    Style::named(name).map(|named| style = named)
                }
                _ => known.add(line),
            };
            known.mistakes.extend(understood.is_none().then_some(line));
        }
    }
    known
}

impl Knowledge {
    /// Headings that follow one another share what comes after them.
    fn open(&mut self, heading: &'static str, style: Style) -> Option<()> {
        if self.programs.last().is_none_or(|last| !last.lines.is_empty()) {
            self.programs.push(Program { style, ..Program::default() });
        }
        let index = self.programs.len() - 1;
        let mut repeated = false;
        for name in heading.strip_prefix('[')?.strip_suffix(']')?.split_whitespace() {
            if name.contains('*') {
                self.globs.push((name, index));
            }
            repeated |= self.names.insert(name, index).is_some();
        }
        (!repeated).then_some(())
    }

    fn add(&mut self, line: &'static str) -> Option<()> {
        let (program, earlier) = self.programs.split_last_mut()?;
        if let Some((pattern, effects)) = line.split_once("=> ") {
            let rest = pattern.strip_prefix("also ");
            program.lines.push(Line {
                pattern: Pattern::read(rest.unwrap_or(pattern))?,
                effects: effects.split_whitespace().map(Effect::read).collect::<Option<_>>()?,
                also: rest.is_some(),
            });
            return Some(());
        }
        match line.split_once(' ')? {
            ("style", name) => program.style = Style::named(name)?,
            ("takes", options) => program.takes.extend(options.split_whitespace()),
            ("joins", options) => program.joins.extend(options.split_whitespace()),
            ("ordered", count) => program.ordered = Some(count.parse().ok()?),
            ("walks", name) => program.walker = Walker::named(name)?,
            ("use", name) => {
                let used = earlier.get(*self.names.get(name)?)?;
                program.takes.extend(&used.takes);
                program.lines.extend(used.lines.iter().cloned());
            }
            _ => return None,
        }
        Some(())
    }
}
