//! Decides whether the value of an assignment to a secret name is the secret itself, or is code, a
//! label or a placeholder.

use std::sync::LazyLock;

use regex::Regex;

use super::operator::AssignmentForm;
use crate::names::{Secrecy, SecretName, split_words};
use crate::patterns::compile;
use crate::rule_set;
use crate::values::{
    MIN_SECRET_LENGTH, count_digits, is_constant_name, is_jumbled, is_placeholder, is_reference,
    is_type_word, looks_random,
};

/// Matches a variable or a path such as `config.token`, and the bracket after it if there is one.
static CODE_EXPRESSION: LazyLock<Regex> = LazyLock::new(|| {
    compile(r"(?-u)^[&*!@:]*[A-Za-z_]\w*(?:(?:[?!]?\.|::|->)[A-Za-z_#]\w*)*[?!]?(?:$|[(\[<{])")
});

/// The left side of an assignment to a secret name.
pub(super) struct Assignment<'a> {
    name: SecretName,
    form: AssignmentForm,
    /// The line up to the name.
    line_prefix: &'a str,
}

impl<'a> Assignment<'a> {
    pub fn new(name: SecretName, form: AssignmentForm, line_prefix: &'a str) -> Self {
        Self { name, form, line_prefix }
    }

    /// Whether a quoted value is a secret.
    pub fn is_secret_string(&self, value: &str) -> bool {
        if value.len() < MIN_SECRET_LENGTH || is_placeholder(value) || is_reference(value) {
            return false;
        }
        if !self.is_name_certain() {
            return self.looks_generated(value);
        }
        let words = split_words(value);
        let repeats_name = words.iter().any(|word| self.repeats_name(word));
        if value.contains(char::is_whitespace) {
            // A passphrase is plain words. A label begins with a capital, or mentions the name.
            let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ');
            let is_label =
                value.starts_with(|c: char| c.is_uppercase() || c == ' ') || repeats_name;
            return is_plain && (self.form == AssignmentForm::Variable || !is_label);
        }
        if self.form == AssignmentForm::Variable
            || (count_digits(value) > 0 && !value.contains('|'))
        {
            return true;
        }
        let is_label = !value.is_ascii() || value.contains('|') || is_type_word(value);
        let is_identifier_in_prose = self.form == AssignmentForm::Sentence && words.len() > 1;
        !(repeats_name || is_constant_name(value) || is_label || is_identifier_in_prose)
    }

    /// Whether an unquoted value is a secret. `after` is the text that follows the value.
    pub fn is_secret_word(&self, value: &str, after: &str) -> bool {
        let is_foreign_word = !value.is_ascii() && count_digits(value) == 0;
        if value.len() < MIN_SECRET_LENGTH
            || is_foreign_word
            || self.form == AssignmentForm::QuotedOnly
            || is_placeholder(value)
            || is_reference(value)
        {
            return false;
        }
        if self.is_password_with_symbols(value, after) {
            return true;
        }
        let begins_structure = value.starts_with(['(', '[', '{', '|', '>', '-', '=', '\\']);
        if begins_structure {
            return false;
        }
        let expression = CODE_EXPRESSION.find(value).map(|found| found.as_str());
        if expression.is_some_and(|expression| expression.ends_with(['(', '[', '<', '{'])) {
            return false;
        }
        if !self.is_name_certain() {
            return if expression.is_some() {
                looks_random(value)
            } else {
                self.looks_generated(value)
            };
        }
        let is_argument = after.starts_with([',', ')']);
        if looks_random(value) || (self.form == AssignmentForm::Variable && !is_argument) {
            return true;
        }
        match expression {
            Some(_) if is_argument || after.starts_with([';', '}']) => false,
            Some(_) => self.is_identifier_a_secret(value, after),
            // `a+b` and `well-known` are sums and words, unless they end a setting's line.
            None => {
                count_digits(value) > 0
                    || (self.form != AssignmentForm::Sentence && ends_line(after))
            }
        }
    }

    /// Whether the name, in this form, is enough to show that its value is a secret.
    fn is_name_certain(&self) -> bool {
        let is_environment_variable = self.form == AssignmentForm::Variable
            || (self.form == AssignmentForm::Colon && self.name.is_uppercase);
        self.name.secrecy == Secrecy::Certain
            || (self.name.secrecy == Secrecy::Likely && is_environment_variable)
    }

    /// Whether the value of a name that may well hold something else looks like a generated secret.
    fn looks_generated(&self, value: &str) -> bool {
        let has_many_digits = value.len() >= 12 && (4..value.len()).contains(&count_digits(value));
        !value.contains(char::is_whitespace)
            && (looks_random(value) || (self.name.secrecy >= Secrecy::Likely && has_many_digits))
    }

    /// Whether a word of the value is the name's own keyword, as in `password = newPassword`.
    fn repeats_name(&self, word: &str) -> bool {
        word.len() > 2 && self.name.keyword.ends_with(word)
    }

    /// Whether the value is a generated password with symbols. Such a password may begin like a
    /// call, an index or a path, but it doesn't end like one.
    fn is_password_with_symbols(&self, value: &str, after: &str) -> bool {
        let is_setting = matches!(
            self.form,
            AssignmentForm::Variable | AssignmentForm::Colon | AssignmentForm::Equals
        );
        if !is_setting || !self.is_name_certain() {
            return false;
        }
        let has_unclosed_bracket = value.contains(['(', '[', '<'])
            && !value.ends_with(['(', '[', '<', '>'])
            && !value.contains('.');
        let last_component = value.rsplit('.').next().unwrap_or(value);
        if ends_line(after) && (has_unclosed_bracket || is_jumbled(last_component)) {
            return true;
        }
        let alphanumerics: String = value.chars().filter(char::is_ascii_alphanumeric).collect();
        ends_line(after.trim_start_matches([')', ']', '}']))
            && value.contains(['@', '#', '%', '^'])
            && is_jumbled(&alphanumerics)
    }

    /// Whether a value that could be a variable's name is the secret itself.
    fn is_identifier_a_secret(&self, value: &str, after: &str) -> bool {
        let words = split_words(value);
        let Some(last_word) = words.last() else { return false };
        let is_path = value.contains(['.', ':', '>', '&', '*']) || value.starts_with(['@', '!']);
        // Code indents its assignments, and a settings file doesn't.
        let is_indented_code = self.form == AssignmentForm::SpacedEquals && self.is_indented();
        if is_path || is_constant_name(value) || is_type_word(last_word) || is_indented_code {
            return false;
        }
        // In a compose file, `POSTGRES_PASSWORD: password` is the password.
        if self.form == AssignmentForm::Colon && self.name.is_uppercase && ends_line(after) {
            return true;
        }
        if self.repeats_name(last_word) {
            return count_digits(value) > 1;
        }
        if count_digits(value) > 0 {
            return true;
        }
        match self.form {
            AssignmentForm::Colon => ends_line(after),
            AssignmentForm::Equals => true,
            AssignmentForm::SpacedEquals => {
                ends_line(after) && words.len() == 1 && !rule_set::is_common_word(value)
            }
            AssignmentForm::Variable | AssignmentForm::QuotedOnly | AssignmentForm::Sentence => {
                false
            }
        }
    }

    /// Whether white space stands before the name. A tab after a line number doesn't count.
    fn is_indented(&self) -> bool {
        let follows_line_number = self
            .line_prefix
            .strip_suffix('\t')
            .is_some_and(|rest| rest.ends_with(char::is_numeric));
        self.line_prefix.ends_with([' ', '\t']) && !follows_line_number
    }
}

/// Whether nothing but a comment, or the end of a string, follows on the line.
fn ends_line(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '\t', '\\']);
    after.is_empty() || after.starts_with(['\n', '\r', '#', '"', '`'])
}
