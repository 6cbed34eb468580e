//! Loads the `.rules` files, and looks up a program's section by the program's name.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::arguments::OptionStyle;
use super::spec::ProgramSpec;
use crate::glob;
use crate::syntax::ast::Dialect;

/// The order matters, because a `use` line can only name an earlier section.
const RULES_FILES: &[&str] = &[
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

static REGISTRY: LazyLock<ProgramRegistry> = LazyLock::new(|| {
    let mut registry = ProgramRegistry::default();
    for file in RULES_FILES {
        registry.add_file(file);
    }
    registry
});

/// Finds the section for a program, or a section that a rule delegates to.
pub fn find(name: &str, dialect: Dialect) -> Option<&'static ProgramSpec> {
    REGISTRY.find(name, dialect)
}

#[derive(Default)]
struct ProgramRegistry {
    specs: Vec<ProgramSpec>,
    index_by_name: HashMap<&'static str, usize>,
    /// The names that have a `*`, which are tried in order when no exact name matches.
    index_by_glob: Vec<(&'static str, usize)>,
    /// The lines that couldn't be parsed. A test keeps this list empty.
    invalid_lines: Vec<&'static str>,
}

impl ProgramRegistry {
    fn find(&self, name: &str, dialect: Dialect) -> Option<&ProgramSpec> {
        let prefixes: &[&str] = match dialect {
            Dialect::Posix => &[""],
            Dialect::PowerShell => &["ps:", ""],
            Dialect::Cmd => &["cmd:", ""],
        };
        let by_name = |name: &str| {
            prefixes.iter().find_map(|it| self.index_by_name.get(format!("{it}{name}").as_str()))
        };
        let by_glob = || {
            let mut globs = self.index_by_glob.iter();
            globs.find(|(pattern, _)| glob::matches(pattern, name)).map(|(_, index)| index)
        };
        let unversioned =
            name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        let index = by_name(name).or_else(|| by_name(unversioned)).or_else(by_glob)?;
        self.specs.get(*index)
    }

    fn add_file(&mut self, text: &'static str) {
        let mut file_style = OptionStyle::default();
        let earlier_specs = self.specs.len();
        for line in text.lines().map(str::trim) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let is_valid = if line.starts_with('[') {
                self.add_heading(line, file_style).is_some()
            } else if self.specs.len() == earlier_specs
                && let Some(name) = line.strip_prefix("style ")
            {
                // Before the first heading, a `style` line sets the style of the whole file.
                let style = OptionStyle::parse(name);
                file_style = style.unwrap_or(file_style);
                style.is_some()
            } else {
                self.add_to_last_section(line).is_some()
            };
            if !is_valid {
                self.invalid_lines.push(line);
            }
        }
    }

    /// Starts a section. Headings with no rule between them share one section. The result is `None`
    /// if the heading is malformed or repeats a name.
    fn add_heading(&mut self, heading: &'static str, style: OptionStyle) -> Option<()> {
        if self.specs.last().is_none_or(ProgramSpec::has_rules) {
            self.specs.push(ProgramSpec::new(style));
        }
        let index = self.specs.len() - 1;
        let mut repeats_name = false;
        for name in heading.strip_prefix('[')?.strip_suffix(']')?.split_whitespace() {
            if name.contains('*') {
                self.index_by_glob.push((name, index));
            }
            repeats_name |= self.index_by_name.insert(name, index).is_some();
        }
        if repeats_name { None } else { Some(()) }
    }

    fn add_to_last_section(&mut self, line: &'static str) -> Option<()> {
        let (spec, earlier) = self.specs.split_last_mut()?;
        let earlier = &*earlier;
        spec.add_line(line, |name| earlier.get(*self.index_by_name.get(name)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::programs::effect::RuleEffect;

    #[test]
    fn every_line_of_the_rules_files_is_valid() {
        assert_eq!(REGISTRY.invalid_lines, [""; 0]);
    }

    #[test]
    fn every_section_that_a_rule_delegates_to_exists() {
        for effect in REGISTRY.specs.iter().flat_map(ProgramSpec::effects) {
            if let RuleEffect::RateRestAs(name)
            | RuleEffect::RateSubcommandAs(name)
            | RuleEffect::RateInputLinesAs(name) = effect
            {
                assert!(REGISTRY.index_by_name.contains_key(name), "{name}");
            }
        }
    }
}
