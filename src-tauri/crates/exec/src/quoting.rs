//! Quotes a path or a word for the user's shell.

use sightline_model::{Error, Result};

/// Refuses a path with a control character, which could end the paste or press Enter.
pub fn check_pasteable(path: &str) -> Result<()> {
    if path.contains(char::is_control) {
        return Err(Error::PathHasControls { path: format!("{path:?}") });
    }
    Ok(())
}

/// Quotes a path as one word that no program takes for an option.
pub fn quote_path(path: &str) -> String {
    let path = match path {
        "" => ".".to_owned(),
        _ if path.starts_with('-') => format!("./{path}"),
        _ => path.to_owned(),
    };
    quote(&path)
}

/// Quotes a word, unless every shell reads it as it stands.
pub fn quote_word(word: &str) -> String {
    let is_plain = word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "_-:./".contains(c));
    if is_plain { word.to_owned() } else { quote(word) }
}

fn quote(text: &str) -> String {
    if cfg!(windows) { quote_for_powershell(text) } else { quote_for_unix(text) }
}

/// Backslashes stand outside the quotes, where fish reads them as the other shells do.
fn quote_for_unix(path: &str) -> String {
    let escaped = |c: char| if c == '\'' || c == '\\' { format!("'\\{c}'") } else { c.into() };
    format!("'{}'", path.chars().map(escaped).collect::<String>())
}

/// PowerShell takes the curly quotes for quotes too.
fn quote_for_powershell(path: &str) -> String {
    let doubled = |c| std::iter::repeat_n(c, if "'‘’‚‛".contains(c) { 2 } else { 1 });
    format!("'{}'", path.chars().flat_map(doubled).collect::<String>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn powershell_gets_every_kind_of_quote_doubled() {
        assert_eq!(quote_for_powershell("it's ’$x’.txt"), "'it''s ’’$x’’.txt'");
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn a_shell_reads_a_path_back_as_one_word(path in "[a '\"\\\\$`;*!~#设]{1,12}") {
            prop_assert_eq!(shlex::split(&quote_for_unix(&path)), Some(vec![path]));
        }
    }
}
