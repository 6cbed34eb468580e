//! Parses the bytes of a project's file, and stops at the first error.

use std::collections::BTreeMap;

use sightline_toml_reader::{DeTable, TomlError, TomlField, TomlSource};

use super::error::{PolicyError, PolicyErrorKind};
use super::types::{
    Alternative, BUILT_IN_ENVIRONMENTS, EnvironmentTarget, ProjectEnvironment, Rule, SandboxRule,
    built_in_environments,
};
use crate::levels::{Level, Tier};

const LEVELS: [(&str, Level); 3] =
    [("safe", Level::Safe), ("guarded", Level::Guarded), ("dangerous", Level::Dangerous)];

/// The contents of a valid file.
pub struct PolicyFile {
    /// The built-in environments, and then the declared ones.
    pub environments: Vec<ProjectEnvironment>,
    /// The targets of all environments, in the file's order.
    pub targets: Vec<EnvironmentTarget>,
    pub rules: Vec<Rule>,
    pub affinity: BTreeMap<String, Vec<String>>,
    pub sandbox: Vec<SandboxRule>,
}

/// A parsed value, or an error with its byte offset in the text.
type Parsed<T> = Result<T, (usize, PolicyErrorKind)>;

pub fn parse(bytes: &[u8]) -> Result<PolicyFile, PolicyError> {
    let source = TomlSource::decode(bytes);
    let file = match source.parse() {
        Ok(table) => parse_file(&table),
        Err((offset, TomlError::NotText { encoding })) => {
            Err((offset, PolicyErrorKind::NotText { encoding }))
        }
        Err((offset, TomlError::Syntax { message })) => {
            Err((offset, PolicyErrorKind::Syntax { message }))
        }
    };
    file.map_err(|(offset, cause)| PolicyError { line: source.line_at(offset), cause })
}

fn parse_file(table: &DeTable<'_>) -> Parsed<PolicyFile> {
    let mut file = PolicyFile {
        environments: built_in_environments(),
        targets: Vec::new(),
        rules: Vec::new(),
        affinity: BTreeMap::new(),
        sandbox: Vec::new(),
    };
    for field in distinct_fields(table)? {
        match field.name.as_str() {
            "environments" => {
                for section in parse_table(&field)? {
                    add_environment(&mut file, parse_environment(&section)?);
                }
            }
            "rules" => file.rules = parse_list(&field, parse_rule)?,
            "sandbox" => file.sandbox = parse_sandbox(&field)?,
            "affinity" => {
                for object_type in parse_table(&field)? {
                    let tools = parse_list(&object_type, parse_text)?;
                    file.affinity.insert(object_type.name, tools);
                }
            }
            _ => return Err(unknown_key(&field)),
        }
    }
    Ok(file)
}

fn add_environment(file: &mut PolicyFile, environment: ProjectEnvironment) {
    for pattern in &environment.targets {
        file.targets.push(EnvironmentTarget { pattern: pattern.clone(), tier: environment.tier });
    }
    match file.environments.iter_mut().find(|known| known.id == environment.id) {
        Some(built_in) => *built_in = environment,
        None => file.environments.push(environment),
    }
}

fn parse_environment(section: &TomlField<'_>) -> Parsed<ProjectEnvironment> {
    let id = section.name.clone();
    let fixed_tier = BUILT_IN_ENVIRONMENTS.iter().find(|(name, _)| *name == id).map(|(_, it)| *it);
    let mut environment =
        ProjectEnvironment { id, tier: fixed_tier.unwrap_or(Tier::Prod), targets: Vec::new() };
    for field in parse_table(section)? {
        match field.name.as_str() {
            "tier" => {
                environment.tier = parse_tier(&field)?;
                if fixed_tier.is_some_and(|tier| tier != environment.tier) {
                    return Err((field.offset, PolicyErrorKind::FixedTier { id: environment.id }));
                }
            }
            "targets" => {
                environment.targets =
                    parse_list(&field, |item| Ok(parse_text(item)?.to_lowercase()))?;
            }
            _ => return Err(unknown_key(&field)),
        }
    }
    Ok(environment)
}

fn parse_rule(section: &TomlField<'_>) -> Parsed<Rule> {
    let mut pattern = None;
    let mut risk = None;
    let mut role = None;
    let mut tiers = Vec::new();
    let mut alternatives = Vec::new();
    for field in parse_table(section)? {
        match field.name.as_str() {
            "match" => {
                pattern =
                    Some(parse_text(&field)?.split_whitespace().collect::<Vec<_>>().join(" "));
            }
            "risk" => {
                risk = Some(parse_choice(&field, &LEVELS, |value| PolicyErrorKind::UnknownRisk {
                    value,
                })?)
            }
            "tiers" => tiers = parse_list(&field, parse_tier)?,
            "role" => role = Some(parse_text(&field)?.to_lowercase()),
            "alternatives" => alternatives = parse_list(&field, parse_alternative)?,
            _ => return Err(unknown_key(&field)),
        }
    }
    if tiers.is_empty() {
        tiers = BUILT_IN_ENVIRONMENTS.map(|(_, tier)| tier).to_vec();
    }
    let pattern = pattern.ok_or_else(|| missing_key(section, "match"))?;
    if risk.is_none() && role.is_none() {
        return Err(missing_key(section, "risk"));
    }
    Ok(Rule { pattern, risk, tiers, role, alternatives })
}

fn parse_sandbox(section: &TomlField<'_>) -> Parsed<Vec<SandboxRule>> {
    let mut rules = Vec::new();
    for field in parse_table(section)? {
        let paths = || parse_list(&field, parse_path).map(Vec::into_iter);
        match field.name.as_str() {
            "enabled" => {
                let enabled = field.value.as_bool().ok_or_else(|| wrong_type(&field, "switch"))?;
                rules.push(SandboxRule::Enabled(enabled));
            }
            "hosts" => {
                rules.extend(parse_list(&field, parse_text)?.into_iter().map(SandboxRule::Host));
            }
            "writable" => rules.extend(paths()?.map(SandboxRule::Writable)),
            "hidden" => rules.extend(paths()?.map(SandboxRule::Hidden)),
            "visible" => rules.extend(paths()?.map(SandboxRule::Visible)),
            _ => return Err(unknown_key(&field)),
        }
    }
    Ok(rules)
}

/// A wildcard would match nothing, and so would leave visible what the team means to hide.
fn parse_path(field: &TomlField<'_>) -> Parsed<String> {
    let path = parse_text(field)?;
    if path.contains('*') { Err(wrong_type(field, "path")) } else { Ok(path) }
}

fn parse_alternative(section: &TomlField<'_>) -> Parsed<Alternative> {
    let mut action = None;
    let mut prompt = None;
    for field in parse_table(section)? {
        match field.name.as_str() {
            "action" => action = Some(parse_text(&field)?),
            "prompt" => prompt = Some(parse_text(&field)?),
            _ => return Err(unknown_key(&field)),
        }
    }
    Ok(Alternative {
        action: action.ok_or_else(|| missing_key(section, "action"))?,
        prompt: prompt.ok_or_else(|| missing_key(section, "prompt"))?,
    })
}

/// The fields of a table, or an error if two of them have the same name.
fn distinct_fields<'t>(table: &'t DeTable<'t>) -> Parsed<Vec<TomlField<'t>>> {
    let (fields, repeated) = sightline_toml_reader::split_repeated_fields(table);
    match repeated.first() {
        Some(field) => {
            Err((field.offset, PolicyErrorKind::RepeatedKey { key: field.key.to_owned() }))
        }
        None => Ok(fields),
    }
}

fn parse_table<'t>(field: &TomlField<'t>) -> Parsed<Vec<TomlField<'t>>> {
    distinct_fields(field.value.as_table().ok_or_else(|| wrong_type(field, "table"))?)
}

/// Parses each item of a list as a field that has the list's key, so that an error can name the
/// key.
fn parse_list<'t, T>(
    field: &TomlField<'t>,
    parse_item: impl Fn(&TomlField<'t>) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let items = field.value.as_array().ok_or_else(|| wrong_type(field, "list"))?.iter();
    let to_field =
        |offset, value| TomlField { name: field.name.clone(), key: field.key, offset, value };
    items.map(|item| parse_item(&to_field(item.span().start, item.get_ref()))).collect()
}

/// Parses a string that isn't blank, and trims it.
fn parse_text(field: &TomlField<'_>) -> Parsed<String> {
    let text = field.value.as_str().map(str::trim).filter(|text| !text.is_empty());
    text.map(str::to_owned).ok_or_else(|| wrong_type(field, "text"))
}

fn parse_tier(field: &TomlField<'_>) -> Parsed<Tier> {
    parse_choice(field, &BUILT_IN_ENVIRONMENTS, |value| PolicyErrorKind::UnknownTier { value })
}

fn parse_choice<T: Copy>(
    field: &TomlField<'_>,
    choices: &[(&str, T)],
    unknown_value: fn(String) -> PolicyErrorKind,
) -> Parsed<T> {
    let text = parse_text(field)?;
    match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text)) {
        Some((_, choice)) => Ok(*choice),
        None => Err((field.offset, unknown_value(text))),
    }
}

fn unknown_key(field: &TomlField<'_>) -> (usize, PolicyErrorKind) {
    (field.offset, PolicyErrorKind::UnknownKey { key: field.key.to_owned() })
}

fn missing_key(section: &TomlField<'_>, key: &str) -> (usize, PolicyErrorKind) {
    (section.offset, PolicyErrorKind::MissingKey { key: key.to_owned() })
}

fn wrong_type(field: &TomlField<'_>, expected: &str) -> (usize, PolicyErrorKind) {
    (
        field.offset,
        PolicyErrorKind::WrongType { key: field.key.to_owned(), expected: expected.to_owned() },
    )
}
