//! Values that a text gives to a secret name: `DB_PASSWORD=…`, `"apiKey": "…"`, `--token …`.
//!
//! Code gives such names their values too, from variables and calls, and must stay as it is. So a
//! value in quotes is believed, and a bare one only if it doesn't read as code.

use std::sync::LazyLock;

use regex::Regex;

use crate::names::{Name, Secrecy, words_of};
use crate::values::{
    SHORTEST, digits, is_jumbled, is_placeholder, is_reference, is_type, looks_random,
};
use crate::{Span, pattern, rules};

const LONGEST_NAME: usize = 80;
const LONGEST_VALUE: usize = 8 << 10;
/// So much of the line before a name is looked at.
const LEAD: usize = 200;
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// How a name and its value are joined.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `NAME=value`, `--name value`, `?name=value` and the like, where a bare word is text.
    Variable,
    /// `name: value`, as in YAML and in much code.
    Colon,
    /// `name=value`, as in a file of properties and in a call's arguments.
    Equals,
    /// `name = value`, as in an INI file and in most code.
    Spaced,
    /// Only a value in quotes counts, as after `=>` or after a type.
    Literal,
    /// `name is value`, in a sentence.
    Sentence,
}

struct Assignment<'a> {
    name: Name,
    form: Form,
    /// The line up to the name.
    lead: &'a str,
}

/// `keywords` are the places, in order, where a word of a secret name begins.
pub(crate) fn find(text: &str, keywords: &[usize]) -> Vec<Span> {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    let mut spans = Vec::new();
    let mut done = 0;
    for &keyword in keywords {
        if keyword < done {
            continue;
        }
        let (before, after) = text.as_bytes().split_at(keyword);
        let start = keyword - before.iter().rev().take(LONGEST_NAME).take_while(is_in_name).count();
        done = keyword + after.iter().take(LONGEST_NAME).take_while(is_in_name).count();
        if let Some(span) = value_of(text, start..done) {
            done = span.end;
            spans.push(span);
        }
    }
    spans
}

/// Whether a member of a JSON object holds a secret, by its name.
pub(crate) fn is_secret_member(name: &str, value: &str) -> bool {
    let Some(name) = Name::read(name) else { return false };
    let form = if name.is_capitals { Form::Variable } else { Form::Literal };
    Assignment { name, form, lead: "" }.is_secret_text(value)
}

fn value_of(text: &str, name: Span) -> Option<Span> {
    let rest = &text[name.end..text.floor_char_boundary(name.end + LONGEST_VALUE)];
    let lead = &text[text.ceil_char_boundary(name.start.saturating_sub(LEAD))..name.start];
    let lead = lead.rsplit('\n').next().unwrap_or(lead);
    let (form, value) = joint(lead, &text[name.clone()], rest)?;
    let start = name.end + rest.len() - value.len();
    let assignment = Assignment { name: Name::read(&text[name.clone()])?, form, lead };

    let opened = value.trim_start_matches('\\');
    let Some(quote) = opened.chars().next().filter(|c| QUOTES.contains(c)) else {
        let bare = assignment.bare_value(value);
        return assignment
            .is_secret_word(bare, &value[bare.len()..])
            .then(|| start..start + bare.len());
    };
    let is_escaped = opened.len() < value.len();
    // In `"password=" + typed`, the quote ends a string. Counting quotes tells that only from the
    // start of a line, and a name that has its own closing quote needs no counting.
    let can_count = lead.len() < LEAD && !rest.starts_with(quote);
    if !is_escaped && can_count && is_inside(&text[name.start - lead.len()..start], quote) {
        return None;
    }
    let start = start + value.len() - opened.len() + 1;
    let quoted = up_to_quote(&opened[1..], quote, is_escaped);
    assignment.is_secret_text(quoted).then(|| start..start + quoted.len())
}

/// How `rest`, which follows `name`, goes on to a value, and the text from that value on.
fn joint<'a>(lead: &str, name: &str, rest: &'a str) -> Option<(Form, &'a str)> {
    static NAMED_VALUE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?-u)^(?:,|[ \r\n])[-+\s]{0,40}[\\"']*[Vv]alue[\\"']* ?[:=] ?"#)
    });
    static TYPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)^: ?[\w&'.<>\[\] ]{1,30} = "));

    let is_capitals = !name.contains(|c: char| c.is_ascii_lowercase());
    let is_option = name.starts_with("--") || name.starts_with("-D");
    let after_name = rest.trim_start_matches(['\\', '"', '\'', '`', ']', '*']);
    let is_quoted = after_name.len() < rest.len();
    let sign = after_name.trim_start_matches([' ', '\t']);
    let is_spaced = sign.len() < after_name.len();
    let lead_word = lead.trim_end_matches(['\\', '"', '\'', ' ']);

    let (form, value) = if let Some(found) = NAMED_VALUE.find(after_name) {
        (if is_capitals { Form::Variable } else { Form::Literal }, &after_name[found.end()..])
    } else if let Some(found) = TYPE.find(after_name) {
        (Form::Literal, &after_name[found.end()..])
    } else if let Some(value) = ["=>", ":=", "?="].iter().find_map(|it| sign.strip_prefix(it)) {
        (Form::Literal, value)
    } else if sign.starts_with("==") || sign.starts_with("::") {
        return None;
    } else if let Some(value) = sign.strip_prefix('=') {
        if is_spaced {
            (Form::Spaced, value)
        } else if is_capitals || is_option || lead.ends_with(['?', '&', ';']) {
            // In a shell, `TOKEN= npm test` gives it no value.
            return Some((Form::Variable, value));
        } else {
            return Some((Form::Equals, value));
        }
    } else if let Some(value) = sign.strip_prefix(':') {
        let is_branch = lead_word.ends_with('?') || is_spaced && !is_quoted;
        // `${TOKEN:-other}` and `auth:login` are no settings.
        if is_branch || !is_quoted && !value.starts_with([' ', '\t', '"', '\'', '*']) {
            return None;
        }
        (Form::Colon, value.strip_prefix("**").unwrap_or(value))
    } else if let Some(value) = after_name.strip_prefix('>').filter(|_| lead.ends_with('<')) {
        let inside = &value[..value.find("</")?];
        return (!inside.contains(char::is_whitespace)).then_some((Form::Equals, value));
    } else if is_capitals && is_quoted && lead_word.ends_with('(') {
        (Form::Literal, sign.strip_prefix(',')?)
    } else if let Some(value) =
        ["is set to ", "is "].iter().find_map(|it| sign.strip_prefix(it)).filter(|_| is_spaced)
    {
        (Form::Sentence, value)
    } else if is_spaced && !is_quoted && (is_option || lead_word.ends_with("ENV")) {
        // Help texts and sentences go on in the same way: `--token TOKEN`, `--password to sign in`.
        (if is_option { Form::Sentence } else { Form::Variable }, sign)
    } else {
        return None;
    };
    Some((form, value.trim_start_matches([' ', '\t'])))
}

/// Whether `line` ends within a string that `quote` opened.
fn is_inside(line: &str, quote: char) -> bool {
    let is_quote = |(at, _): &(usize, &str)| {
        let before = &line[..*at];
        let is_apostrophe = quote == '\''
            && before.ends_with(char::is_alphabetic)
            && line[at + 1..].starts_with(['s', 't']);
        !before.ends_with('\\') && !is_apostrophe
    };
    line.match_indices(quote).filter(is_quote).count() % 2 == 1
}

/// The string that `text` begins with. One that isn't closed ends with its line.
fn up_to_quote(text: &str, quote: char, is_escaped: bool) -> &str {
    let line = text.lines().next().unwrap_or_default();
    let mut ends = line.match_indices(quote).map(|(at, _)| &line[..at]);
    let string = ends.find(|string| is_escaped || !string.ends_with('\\'));
    string.unwrap_or(line).trim_end_matches('\\')
}

impl Assignment<'_> {
    fn is_certain(&self) -> bool {
        let is_variable =
            self.form == Form::Variable || self.form == Form::Colon && self.name.is_capitals;
        self.name.secrecy == Secrecy::Certain || self.name.secrecy == Secrecy::Likely && is_variable
    }

    /// For a name that may well hold something else.
    fn looks_secret(&self, value: &str) -> bool {
        let has_many_digits = value.len() >= 12 && (4..value.len()).contains(&digits(value));
        !value.contains(char::is_whitespace)
            && (looks_random(value) || self.name.secrecy >= Secrecy::Likely && has_many_digits)
    }

    /// For a value in quotes.
    fn is_secret_text(&self, value: &str) -> bool {
        if value.len() < SHORTEST || is_placeholder(value) || is_reference(value) {
            return false;
        }
        if !self.is_certain() {
            return self.looks_secret(value);
        }
        let words = words_of(value);
        let repeats_name =
            words.iter().any(|word| self.name.word.ends_with(word) && word.len() > 2);
        if value.contains(char::is_whitespace) {
            // A passphrase is plain words. A label begins with a capital, or speaks of the name.
            let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ');
            let is_label =
                value.starts_with(|c: char| c.is_uppercase() || c == ' ') || repeats_name;
            return is_plain && (self.form == Form::Variable || !is_label);
        }
        if self.form == Form::Variable || digits(value) > 0 && !value.contains('|') {
            return true;
        }
        let is_constant = value.contains('_') && !value.contains(char::is_lowercase);
        let is_label = !value.is_ascii() || value.contains('|') || is_type(value);
        !(repeats_name || is_constant || is_label || self.form == Form::Sentence && words.len() > 1)
    }

    /// The word that `text` begins with, without the signs that end a sentence or a statement.
    fn bare_value<'a>(&self, text: &'a str) -> &'a str {
        static NEXT_PART: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r#"[\s"'`]|(?-u:[;&,][A-Za-z_][\w.-]*(?: [A-Z]\w+)?[=:])|</|&&|\|\|"#)
        });
        let word = &text[..NEXT_PART.find(text).map_or(text.len(), |next| next.start())];
        word.trim_end_matches([',', ';', '.', ')', ']', '}', '\\', ':'])
    }

    /// For a value without quotes, which `after` follows.
    fn is_secret_word(&self, value: &str, after: &str) -> bool {
        static CODE: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?-u)^[&*!@:]*[A-Za-z_]\w*(?:(?:[?!]?\.|::|->)[A-Za-z_#]\w*)*[?!]?(?:$|[(\[<{])",
            )
        });
        let is_password = self.is_password_with_signs(value, after);
        let begins_structure = value.starts_with(['(', '[', '{', '|', '>', '-', '=', '\\']);
        if value.len() < SHORTEST
            || !value.is_ascii() && digits(value) == 0
            || self.form == Form::Literal
        {
            return false;
        }
        if begins_structure && !is_password || is_placeholder(value) || is_reference(value) {
            return false;
        }
        if is_password {
            return true;
        }
        let code = CODE.find(value).map(|found| found.as_str());
        if code.is_some_and(|code| code.ends_with(['(', '[', '<', '{'])) {
            return false;
        }
        if !self.is_certain() {
            return if code.is_some() { looks_random(value) } else { self.looks_secret(value) };
        }
        let is_argument = after.starts_with([',', ')']);
        if looks_random(value) || self.form == Form::Variable && !is_argument {
            return true;
        }
        match code {
            Some(_) if is_argument || after.starts_with([';', '}']) => false,
            Some(_) => self.is_setting(value, after),
            // `a+b` and `well-known` are sums and words, unless they end a setting's line.
            None => digits(value) > 0 || self.form != Form::Sentence && ends_line(after),
        }
    }

    /// A generated password may begin like a call, an index or a path, but it doesn't end like one.
    fn is_password_with_signs(&self, value: &str, after: &str) -> bool {
        let is_setting = matches!(self.form, Form::Variable | Form::Colon | Form::Equals);
        let letters: String = value.chars().filter(char::is_ascii_alphanumeric).collect();
        let last_part = value.rsplit('.').next().unwrap_or(value);
        let has_odd_sign = value.contains(['@', '#', '%', '^']);
        let is_unclosed = value.contains(['(', '[', '<'])
            && !value.ends_with(['(', '[', '<', '>'])
            && !value.contains('.');
        self.is_certain()
            && is_setting
            && (ends_line(after) && (is_unclosed || is_jumbled(last_part))
                || ends_line(after.trim_start_matches([')', ']', '}']))
                    && has_odd_sign
                    && is_jumbled(&letters))
    }

    /// Whether a value that could be a variable's name is the secret itself.
    fn is_setting(&self, value: &str, after: &str) -> bool {
        let words = words_of(value);
        let Some(last) = words.last() else { return false };
        let is_path = value.contains(['.', ':', '>', '&', '*']) || value.starts_with(['@', '!']);
        let is_constant = value.contains('_') && !value.contains(char::is_lowercase);
        let repeats_name = last.len() > 2 && self.name.word.ends_with(last);
        // Code indents its assignments, and a file of settings doesn't. A tab may follow a line's number.
        let is_numbered =
            self.lead.strip_suffix('\t').is_some_and(|it| it.ends_with(char::is_numeric));
        let is_indented = self.lead.ends_with([' ', '\t']) && !is_numbered;
        if is_path || is_constant || is_type(last) || self.form == Form::Spaced && is_indented {
            return false;
        }
        // In a compose file, `POSTGRES_PASSWORD: password` is the password.
        if self.form == Form::Colon && self.name.is_capitals && ends_line(after) {
            return true;
        }
        if digits(value) > 0 {
            return !repeats_name || digits(value) > 1;
        }
        !repeats_name
            && match self.form {
                Form::Colon => ends_line(after),
                Form::Equals => true,
                Form::Spaced => {
                    ends_line(after) && words.len() == 1 && !rules::is_common_word(value)
                }
                Form::Variable | Form::Literal | Form::Sentence => false,
            }
    }
}

/// Whether nothing but a comment, or the end of a string, follows on the line.
fn ends_line(after: &str) -> bool {
    let after = after.trim_start_matches([' ', '\t', '\\']);
    after.is_empty() || after.starts_with(['\n', '\r', '#', '"', '`'])
}
