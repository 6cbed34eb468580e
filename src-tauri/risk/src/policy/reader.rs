//! Turns the file's bytes into a policy, or into its first mistake.

use serde::{Deserialize, Serialize};
use toml::de::{DeTable, DeValue};

use super::{Alternative, BUILT_IN, Environment, Held, Policy, Rule, Target};
use crate::{Level, Tier};

const LEVELS: [(&str, Level); 3] =
    [("safe", Level::Safe), ("guarded", Level::Guarded), ("dangerous", Level::Dangerous)];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// From 1.
    pub line: usize,
    pub cause: Cause,
}

/// Keys and values are as written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Cause {
    NotText {
        encoding: String,
    },
    Syntax {
        message: String,
    },
    UnknownKey {
        key: String,
    },
    /// Keys ignore letter case, so two that differ only in it are one too many.
    RepeatedKey {
        key: String,
    },
    MissingKey {
        key: String,
    },
    /// `expected` is `text`, `list` or `table`.
    WrongType {
        key: String,
        expected: String,
    },
    UnknownTier {
        value: String,
    },
    UnknownRisk {
        value: String,
    },
    /// dev, staging and prod can't be given another tier.
    FixedTier {
        id: String,
    },
}

pub(super) fn read(bytes: &[u8]) -> Result<Policy, Mistake> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    let policy = if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Err((offset, Cause::NotText { encoding: encoding.name().to_owned() }))
    } else {
        match DeTable::parse(&text) {
            Ok(table) => policy(table.get_ref()),
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                Err((offset, Cause::Syntax { message: error.message().to_owned() }))
            }
        }
    };
    policy.map_err(|(offset, cause)| Mistake {
        line: 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(),
        cause,
    })
}

/// A mistake is at an offset into the text.
type Read<T> = Result<T, (usize, Cause)>;

fn policy(table: &DeTable<'_>) -> Read<Policy> {
    let mut policy = Policy::default();
    for field in fields(table)? {
        match field.name.as_str() {
            "environments" => {
                for section in field.table()? {
                    let new = environment(&section)?;
                    let targets = new
                        .targets
                        .iter()
                        .map(|pattern| Target { pattern: pattern.clone(), tier: new.tier });
                    policy.targets.extend(targets.map(|item| Held { item, may_lower: true }));
                    match policy.environments.iter_mut().find(|known| known.id == new.id) {
                        Some(built_in) => *built_in = new,
                        None => policy.environments.push(new),
                    }
                }
            }
            "rules" => {
                policy.rules = field.list(|item| Ok(Held { item: rule(item)?, may_lower: true }))?
            }
            "affinity" => {
                for object in field.table()? {
                    policy.affinity.insert(object.name.clone(), object.list(Field::text)?);
                }
            }
            _ => return field.unknown(),
        }
    }
    Ok(policy)
}

fn environment(section: &Field<'_>) -> Read<Environment> {
    let id = section.name.clone();
    let fixed = BUILT_IN.iter().find(|(name, _)| *name == id).map(|(_, tier)| *tier);
    let mut environment =
        Environment { id, tier: fixed.unwrap_or(Tier::Prod), targets: Vec::new() };
    for field in section.table()? {
        match field.name.as_str() {
            "tier" => {
                environment.tier = field.tier()?;
                if fixed.is_some_and(|fixed| fixed != environment.tier) {
                    return Err((field.offset, Cause::FixedTier { id: environment.id }));
                }
            }
            "targets" => {
                environment.targets = field.list(|item| Ok(item.text()?.to_lowercase()))?
            }
            _ => return field.unknown(),
        }
    }
    Ok(environment)
}

fn rule(section: &Field<'_>) -> Read<Rule> {
    let (mut pattern, mut risk, mut role) = (None, None, None);
    let (mut tiers, mut alternatives) = (Vec::new(), Vec::new());
    for field in section.table()? {
        match field.name.as_str() {
            "match" => {
                pattern = Some(field.text()?.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            "risk" => risk = Some(field.choice(&LEVELS, |value| Cause::UnknownRisk { value })?),
            "tiers" => tiers = field.list(Field::tier)?,
            "role" => role = Some(field.text()?.to_lowercase()),
            "alternatives" => alternatives = field.list(alternative)?,
            _ => return field.unknown(),
        }
    }
    if tiers.is_empty() {
        tiers = BUILT_IN.map(|(_, tier)| tier).to_vec();
    }
    let pattern = pattern.ok_or_else(|| section.missing("match"))?;
    if risk.is_none() && role.is_none() {
        return Err(section.missing("risk"));
    }
    Ok(Rule { pattern, risk, tiers, role, alternatives })
}

fn alternative(section: &Field<'_>) -> Read<Alternative> {
    let (mut action, mut prompt) = (None, None);
    for field in section.table()? {
        match field.name.as_str() {
            "action" => action = Some(field.text()?),
            "prompt" => prompt = Some(field.text()?),
            _ => return field.unknown(),
        }
    }
    Ok(Alternative {
        action: action.ok_or_else(|| section.missing("action"))?,
        prompt: prompt.ok_or_else(|| section.missing("prompt"))?,
    })
}

/// A key and its value, or an item of the key's list.
struct Field<'t> {
    /// Trimmed and in lower case.
    name: String,
    /// As written.
    key: &'t str,
    offset: usize,
    value: &'t DeValue<'t>,
}

fn fields<'t>(table: &'t DeTable<'t>) -> Read<Vec<Field<'t>>> {
    let all = table.iter().map(|(key, value)| Field {
        name: key.get_ref().trim().to_lowercase(),
        key: key.get_ref(),
        offset: key.span().start,
        value: value.get_ref(),
    });
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|field| field.offset);
    let mut seen = std::collections::HashSet::new();
    match all.iter().find(|field| !seen.insert(field.name.clone())) {
        Some(field) => Err((field.offset, Cause::RepeatedKey { key: field.key.to_owned() })),
        None => Ok(all),
    }
}

impl<'t> Field<'t> {
    fn table(&self) -> Read<Vec<Field<'t>>> {
        fields(self.value.as_table().ok_or_else(|| self.wrong_type("table"))?)
    }

    fn list<T>(&self, read: impl Fn(&Self) -> Read<T>) -> Read<Vec<T>> {
        let items = self.value.as_array().ok_or_else(|| self.wrong_type("list"))?.iter();
        let item = |offset, value| Self { name: self.name.clone(), key: self.key, offset, value };
        items.map(|value| read(&item(value.span().start, value.get_ref()))).collect()
    }

    fn text(&self) -> Read<String> {
        let text = self.value.as_str().map(str::trim).filter(|text| !text.is_empty());
        text.map(str::to_owned).ok_or_else(|| self.wrong_type("text"))
    }

    fn tier(&self) -> Read<Tier> {
        self.choice(&BUILT_IN, |value| Cause::UnknownTier { value })
    }

    fn choice<T: Copy>(&self, choices: &[(&str, T)], cause: fn(String) -> Cause) -> Read<T> {
        let text = self.text()?;
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text));
        choice.map(|(_, choice)| *choice).ok_or_else(|| (self.offset, cause(text)))
    }

    fn unknown<T>(&self) -> Read<T> {
        Err((self.offset, Cause::UnknownKey { key: self.key.to_owned() }))
    }

    fn missing(&self, key: &str) -> (usize, Cause) {
        (self.offset, Cause::MissingKey { key: key.to_owned() })
    }

    fn wrong_type(&self, expected: &str) -> (usize, Cause) {
        (self.offset, Cause::WrongType { key: self.key.to_owned(), expected: expected.to_owned() })
    }
}
