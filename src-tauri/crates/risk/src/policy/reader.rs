//! Turns the file's bytes into a policy, or into its first mistake.

use serde::{Deserialize, Serialize};
use sightline_toml_reader::{DeTable, Field, Source, Unreadable};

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
    let source = Source::decode(bytes);
    let top = source.parse().map_err(|(offset, why)| match why {
        Unreadable::NotText { encoding } => (offset, Cause::NotText { encoding }),
        Unreadable::Syntax { message } => (offset, Cause::Syntax { message }),
    });
    let policy = top.and_then(|top| policy(&top));
    policy.map_err(|(offset, cause)| Mistake { line: source.line(offset), cause })
}

/// A mistake is at an offset into the text.
type Read<T> = Result<T, (usize, Cause)>;

fn policy(top: &DeTable<'_>) -> Read<Policy> {
    let mut policy = Policy::default();
    for field in fields(top)? {
        match field.name.as_str() {
            "environments" => {
                for section in table(&field)? {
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
                policy.rules = list(&field, |item| Ok(Held { item: rule(item)?, may_lower: true }))?
            }
            "affinity" => {
                for object in table(&field)? {
                    policy.affinity.insert(object.name.clone(), list(&object, text)?);
                }
            }
            _ => return unknown(&field),
        }
    }
    Ok(policy)
}

fn environment(section: &Field<'_>) -> Read<Environment> {
    let id = section.name.clone();
    let fixed = BUILT_IN.iter().find(|(name, _)| *name == id).map(|(_, tier)| *tier);
    let mut environment =
        Environment { id, tier: fixed.unwrap_or(Tier::Prod), targets: Vec::new() };
    for field in table(section)? {
        match field.name.as_str() {
            "tier" => {
                environment.tier = tier(&field)?;
                if fixed.is_some_and(|fixed| fixed != environment.tier) {
                    return Err((field.offset, Cause::FixedTier { id: environment.id }));
                }
            }
            "targets" => environment.targets = list(&field, |item| Ok(text(item)?.to_lowercase()))?,
            _ => return unknown(&field),
        }
    }
    Ok(environment)
}

fn rule(section: &Field<'_>) -> Read<Rule> {
    let (mut pattern, mut risk, mut role) = (None, None, None);
    let (mut tiers, mut alternatives) = (Vec::new(), Vec::new());
    for field in table(section)? {
        match field.name.as_str() {
            "match" => {
                pattern = Some(text(&field)?.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            "risk" => risk = Some(choice(&field, &LEVELS, |value| Cause::UnknownRisk { value })?),
            "tiers" => tiers = list(&field, tier)?,
            "role" => role = Some(text(&field)?.to_lowercase()),
            "alternatives" => alternatives = list(&field, alternative)?,
            _ => return unknown(&field),
        }
    }
    if tiers.is_empty() {
        tiers = BUILT_IN.map(|(_, tier)| tier).to_vec();
    }
    let pattern = pattern.ok_or_else(|| missing(section, "match"))?;
    if risk.is_none() && role.is_none() {
        return Err(missing(section, "risk"));
    }
    Ok(Rule { pattern, risk, tiers, role, alternatives })
}

fn alternative(section: &Field<'_>) -> Read<Alternative> {
    let (mut action, mut prompt) = (None, None);
    for field in table(section)? {
        match field.name.as_str() {
            "action" => action = Some(text(&field)?),
            "prompt" => prompt = Some(text(&field)?),
            _ => return unknown(&field),
        }
    }
    Ok(Alternative {
        action: action.ok_or_else(|| missing(section, "action"))?,
        prompt: prompt.ok_or_else(|| missing(section, "prompt"))?,
    })
}

fn fields<'t>(table: &'t DeTable<'t>) -> Read<Vec<Field<'t>>> {
    let (fields, repeated) = sightline_toml_reader::fields(table);
    let mistake =
        |field: &Field<'_>| (field.offset, Cause::RepeatedKey { key: field.key.to_owned() });
    repeated.first().map(mistake).map_or(Ok(fields), Err)
}

fn table<'t>(field: &Field<'t>) -> Read<Vec<Field<'t>>> {
    fields(field.value.as_table().ok_or_else(|| wrong_type(field, "table"))?)
}

/// An item is read as a field with its list's key.
fn list<'t, T>(field: &Field<'t>, read: impl Fn(&Field<'t>) -> Read<T>) -> Read<Vec<T>> {
    let items = field.value.as_array().ok_or_else(|| wrong_type(field, "list"))?.iter();
    let item = |offset, value| Field { name: field.name.clone(), key: field.key, offset, value };
    items.map(|value| read(&item(value.span().start, value.get_ref()))).collect()
}

fn text(field: &Field<'_>) -> Read<String> {
    let text = field.value.as_str().map(str::trim).filter(|text| !text.is_empty());
    text.map(str::to_owned).ok_or_else(|| wrong_type(field, "text"))
}

fn tier(field: &Field<'_>) -> Read<Tier> {
    choice(field, &BUILT_IN, |value| Cause::UnknownTier { value })
}

fn choice<T: Copy>(
    field: &Field<'_>,
    choices: &[(&str, T)],
    cause: fn(String) -> Cause,
) -> Read<T> {
    let text = text(field)?;
    let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text));
    choice.map(|(_, choice)| *choice).ok_or_else(|| (field.offset, cause(text)))
}

fn unknown<T>(field: &Field<'_>) -> Read<T> {
    Err((field.offset, Cause::UnknownKey { key: field.key.to_owned() }))
}

fn missing(section: &Field<'_>, key: &str) -> (usize, Cause) {
    (section.offset, Cause::MissingKey { key: key.to_owned() })
}

fn wrong_type(field: &Field<'_>, expected: &str) -> (usize, Cause) {
    (field.offset, Cause::WrongType { key: field.key.to_owned(), expected: expected.to_owned() })
}
