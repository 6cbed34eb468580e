//! All the rules that one agent has in one project.

use crate::catalogue::quirks::Quirks;
use crate::catalogue::rule_files::RuleSyntax;
use crate::own_rules::rule::{OwnRule, ParsedRules};
use crate::own_rules::{lists, policies, prefixes, tables};
use crate::settings_files::locations::SettingsLocations;

#[derive(Debug, Default)]
pub struct OwnRules {
    /// The rules in order. The last one that matches decides.
    pub rules: Vec<OwnRule>,
    /// A rule about paths also applies to a command that names such a path.
    pub paths_hold_in_commands: bool,
    /// The files that let the agent act without asking, whatever Sightline tells it.
    pub loopholes: Vec<String>,
}

impl OwnRules {
    /// Reads the rules from the disk.
    pub fn read(quirks: &Quirks, locations: &SettingsLocations) -> Self {
        let ParsedRules { rules, mut loopholes } = match &quirks.rules {
            None => ParsedRules::default(),
            Some(files) => match files.syntax {
                RuleSyntax::Lists => lists::read(files, locations),
                RuleSyntax::Tables => tables::read(files, locations),
                RuleSyntax::Policies => policies::read(files, locations),
                RuleSyntax::Prefixes => prefixes::read(files, locations),
            },
        };
        for entry in &quirks.loopholes {
            let files = entry.files.iter().flat_map(|pattern| locations.files(pattern));
            let with_loophole = files.filter(|path| !entry.read(path).is_empty());
            loopholes.extend(with_loophole.map(|path| locations.name_of(&path)));
        }
        loopholes.sort();
        loopholes.dedup();
        let paths_hold_in_commands =
            quirks.rules.as_ref().is_some_and(|files| files.syntax == RuleSyntax::Lists);
        Self { rules, paths_hold_in_commands, loopholes }
    }
}
