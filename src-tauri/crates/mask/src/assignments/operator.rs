//! Parses what stands between a name and its value, such as `=`, `: ` or ` is `.

use std::sync::LazyLock;

use regex::Regex;

use crate::names;
use crate::patterns::compile;

/// How a name and its value are joined, which says how likely the text is to be code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AssignmentForm {
    /// `NAME=value`, `--name=value`, `?name=value` and the like, where an unquoted word is data.
    Variable,
    /// `name: value`, as in YAML and in much code.
    Colon,
    /// `name=value`, as in a properties file and in a call's arguments.
    Equals,
    /// `name = value`, as in an INI file and in most code.
    SpacedEquals,
    /// A form in which only a quoted value counts, as after `=>` or after a type.
    QuotedOnly,
    /// `name is value` in a sentence, or `--name value`.
    Sentence,
}

/// Matches the `value:` member that follows a `name:` member, in JSON or in YAML.
static VALUE_MEMBER: LazyLock<Regex> =
    LazyLock::new(|| compile(r#"(?-u)^(?:,|[ \r\n])[-+\s]{0,40}[\\"']*[Vv]alue[\\"']* ?[:=] ?"#));
/// Matches a type annotation with the `=` after it.
static TYPE_ANNOTATION: LazyLock<Regex> =
    LazyLock::new(|| compile(r"(?-u)^: ?[\w&'.<>\[\] ]{1,30} = "));

/// Returns the form of the assignment and the text from its value on, or `None` if no value follows
/// the name. `line_prefix` is the line before the name, and `rest` is the text after it.
pub(super) fn parse_operator<'a>(
    line_prefix: &str,
    name: &str,
    rest: &'a str,
) -> Option<(AssignmentForm, &'a str)> {
    let is_uppercase = names::is_uppercase(name);
    let is_option = name.starts_with("--") || name.starts_with("-D");
    let after_quotes = rest.trim_start_matches(['\\', '"', '\'', '`', ']', '*']);
    let is_name_quoted = after_quotes.len() < rest.len();
    let operator = after_quotes.trim_start_matches([' ', '\t']);
    let is_spaced = operator.len() < after_quotes.len();
    let before_quotes = line_prefix.trim_end_matches(['\\', '"', '\'', ' ']);
    let after_any = |prefixes: &[&str]| prefixes.iter().find_map(|it| operator.strip_prefix(it));

    let (form, value) = if let Some(member) = VALUE_MEMBER.find(after_quotes) {
        let form = if is_uppercase { AssignmentForm::Variable } else { AssignmentForm::QuotedOnly };
        (form, &after_quotes[member.end()..])
    } else if let Some(annotation) = TYPE_ANNOTATION.find(after_quotes) {
        (AssignmentForm::QuotedOnly, &after_quotes[annotation.end()..])
    } else if let Some(value) = after_any(&["=>", ":=", "?="]) {
        (AssignmentForm::QuotedOnly, value)
    } else if operator.starts_with("==") || operator.starts_with("::") {
        return None;
    } else if let Some(value) = operator.strip_prefix('=') {
        if !is_spaced {
            let is_variable = is_uppercase || is_option || line_prefix.ends_with(['?', '&', ';']);
            // Spaces after the `=` aren't skipped, because `TOKEN= npm test` assigns no value.
            let form = if is_variable { AssignmentForm::Variable } else { AssignmentForm::Equals };
            return Some((form, value));
        }
        (AssignmentForm::SpacedEquals, value)
    } else if let Some(value) = operator.strip_prefix(':') {
        let is_ternary = before_quotes.ends_with('?') || (is_spaced && !is_name_quoted);
        // `${TOKEN:-other}` and `auth:login` are no settings.
        let is_one_word = !is_name_quoted && !value.starts_with([' ', '\t', '"', '\'', '*']);
        if is_ternary || is_one_word {
            return None;
        }
        // In Markdown, `**` may close the bold name after its colon.
        (AssignmentForm::Colon, value.strip_prefix("**").unwrap_or(value))
    } else if line_prefix.ends_with('<')
        && let Some(value) = after_quotes.strip_prefix('>')
    {
        let element_text = &value[..value.find("</")?];
        let is_one_word = !element_text.contains(char::is_whitespace);
        return is_one_word.then_some((AssignmentForm::Equals, value));
    } else if is_uppercase && is_name_quoted && before_quotes.ends_with('(') {
        // The name is a call's first argument, as in `define("DB_PASSWORD", "…")`.
        (AssignmentForm::QuotedOnly, operator.strip_prefix(',')?)
    } else if is_spaced && let Some(value) = after_any(&["is set to ", "is "]) {
        (AssignmentForm::Sentence, value)
    } else if is_spaced && !is_name_quoted && is_option {
        // An option's value looks like a help text or a sentence, such as `--token TOKEN` or
        // `--password to sign in`, so it is judged as one.
        (AssignmentForm::Sentence, operator)
    } else if is_spaced && !is_name_quoted && before_quotes.ends_with("ENV") {
        (AssignmentForm::Variable, operator)
    } else {
        return None;
    };
    Some((form, value.trim_start_matches([' ', '\t'])))
}
