//! Rates a call of a tool by its name's rules, and by the SQL and commands in its arguments.

use serde_json::Value;

use super::command::escalate;
use super::{Judge, STEP};
use crate::grants::Need;
use crate::knowledge::lists;
use crate::languages::sql;
use crate::rating::Part;
use crate::reasons::{Finding, Why};
use crate::{Effect, Level};

impl Judge<'_> {
    pub(super) fn tool(&mut self, name: &str, arguments: &Value, effect: Option<Effect>) {
        let texts = self.texts(arguments);
        if !self.spend(name.len() * STEP) {
            return;
        }
        let named = self.policy.tier_named(texts.iter().map(|(_, text)| *text), self.tier);
        let tier = named.unwrap_or(self.tier);
        self.tier = tier;

        // Its name and its arguments still count against a tool that says it only reads.
        let claimed = match effect {
            Some(Effect::Reads) => Why::ToolReads,
            Some(Effect::ReadsAnywhere) => Why::ToolReadsAnywhere,
            Some(Effect::Destroys) => Why::ToolDestroys,
            None => Why::UnknownTool,
        };
        let mut findings = vec![Finding::new(claimed, name)];
        findings.extend(by_name(name).map(|why| Finding::new(why, name)));
        escalate(&mut findings, tier);
        let rules = self.policy.judge_tool(name, tier, &mut findings);
        // A rule vouches for the tool, and not for what it is told to run.
        let mut told = Vec::new();
        for (key, text) in texts.into_iter().filter(|(key, _)| !lists::has("prose-keys", key)) {
            let reasons = sql::read(text, lists::has("sql-keys", key)).reasons.into_iter();
            let changes = reasons.filter(|(why, _)| why.level() > Level::Safe);
            told.extend(changes.map(|(why, detail)| {
                Finding::new(why, if detail.is_empty() { name } else { &detail })
            }));
            if lists::has("command-keys", key) {
                let start = self.parts.len();
                self.line(text);
                told.extend(self.take_dangers(start));
            }
        }
        escalate(&mut told, tier);
        findings.extend(told);
        self.parts.push(Part { findings, tier, rules, need: Need::exact([name]) });
    }

    /// Every string in the arguments, with the nearest key above it.
    fn texts<'v>(&mut self, arguments: &'v Value) -> Vec<(&'v str, &'v str)> {
        let (mut texts, mut waiting) = (Vec::new(), vec![("", arguments)]);
        while let Some((key, value)) = waiting.pop() {
            if !self.spend(STEP / 10 + value.as_str().map_or(0, str::len)) {
                return Vec::new();
            }
            match value {
                Value::String(text) => texts.push((key, text.as_str())),
                Value::Array(items) => waiting.extend(items.iter().map(|item| (key, item))),
                Value::Object(fields) => {
                    waiting.extend(fields.iter().map(|(key, value)| (key.as_str(), value)));
                }
                _ => {}
            }
        }
        texts
    }
}

/// What the first verb in a name such as `mcp__db__drop_table` or `deleteUser` gives away.
fn by_name(name: &str) -> Option<Why> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for letter in name.rsplit("__").next().unwrap_or(name).chars() {
        if letter.is_uppercase() && after_lower {
            spaced.push(' ');
        }
        after_lower = letter.is_lowercase();
        spaced.push(letter);
    }
    let mut words =
        spaced.split(|c: char| !c.is_alphanumeric()).take_while(|word| !lists::has("reads", word));
    let verb = words.find(|word| {
        ["destroys", "changes", "tool-changes"].iter().any(|list| lists::has(list, word))
    })?;
    Some(if lists::has("destroys", verb) { Why::LooksDestructive } else { Why::ChangesRemote })
}
