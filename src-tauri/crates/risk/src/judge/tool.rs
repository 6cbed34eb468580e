//! Rates a call of a tool by its name's rules, and by the SQL, commands and paths in its arguments.

use serde_json::Value;

use super::command::escalate;
use super::{Judge, STEP};
use crate::grants::{Cover, Need};
use crate::knowledge::effect::Verb;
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
        let (mut told, mut need) = (Vec::new(), Need::exact([name]));
        for (key, text) in texts.into_iter().filter(|(key, _)| !lists::has("prose-keys", key)) {
            let (found, does_more) = self.told(name, key, text);
            if does_more || !found.is_empty() {
                need.words.push(text.to_owned());
                need.cover = Cover::Verbatim;
            }
            told.extend(found);
        }
        escalate(&mut told, tier);
        findings.extend(told);
        self.parts.push(Part { findings, tier, rules, need });
    }

    /// What one argument tells the tool to do, and whether it is a command that isn't safe.
    fn told(&mut self, name: &str, key: &str, text: &str) -> (Vec<Finding>, bool) {
        let reasons = sql::read(text, lists::has("sql-keys", key)).reasons.into_iter();
        let changes = reasons.filter(|(why, _)| why.level() > Level::Safe);
        let mut told: Vec<_> = changes
            .map(|(why, detail)| Finding::new(why, if detail.is_empty() { name } else { &detail }))
            .collect();
        if lists::has("path-keys", key) {
            told.extend(self.told_path(name, key, text));
        }
        if !lists::has("command-keys", key) {
            return (told, false);
        }
        let start = self.parts.len();
        self.line(text);
        let found = || self.parts[start..].iter().flat_map(|part| &part.findings);
        let does_more = found().any(|finding| finding.why.level() > Level::Safe);
        told.extend(
            found().filter(|it| it.why.shows_secrets() || it.why.is_far_reaching()).cloned(),
        );
        told.extend(self.take_guesses(start));
        (told, does_more)
    }

    /// The path may be one on another system, so only a secret's name and a loss here count.
    fn told_path(&self, name: &str, key: &str, path: &str) -> Option<Finding> {
        let is = |list| words_of(name).iter().any(|word| lists::has(list, word));
        let is_source = lists::has("source-keys", key);
        let verb = match (is("tool-moves"), is("tool-writes")) {
            (true, _) if is_source => Verb::Move,
            (true, _) | (_, true) if !is_source => Verb::Write,
            _ => Verb::Read,
        };
        let finding = self.touch(verb, &self.given_path(path.as_ref()), self.tier)?;
        let counts = matches!(finding.why, Why::ReadsSecrets | Why::EditsSecrets);
        Some(finding).filter(|finding| counts || finding.why.is_loss())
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

/// The words of a name such as `mcp__db__drop_table` or `deleteUser`, without its server's.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for letter in name.rsplit("__").next().unwrap_or(name).chars() {
        if letter.is_uppercase() && after_lower {
            spaced.push(' ');
        }
        after_lower = letter.is_lowercase();
        spaced.push(letter);
    }
    spaced.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect()
}

/// What the first verb in a tool's name gives away.
fn by_name(name: &str) -> Option<Why> {
    let mut words = words_of(name).into_iter().take_while(|word| !lists::has("reads", word));
    let verb = words.find(|word| {
        ["destroys", "changes", "tool-changes"].iter().any(|list| lists::has(list, word))
    })?;
    Some(if lists::has("destroys", &verb) { Why::LooksDestructive } else { Why::ChangesRemote })
}
