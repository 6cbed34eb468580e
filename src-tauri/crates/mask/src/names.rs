//! Decides which names of variables, settings and options stand for a secret.

use crate::patterns::is_in_list;

/// Every secret name holds one of these keywords.
pub(crate) const KEYWORDS: [&str; 11] =
    ["pass", "pwd", "_pw", "secret", "token", "key", "cred", "auth", "salt", "_pat", "dsn"];

/// Words that always mean a secret, even when joined to the word before, as in `PGPASSWORD`.
const CERTAIN_ENDINGS: [&str; 8] =
    ["password", "passwd", "passphrase", "secret", "apikey", "authtoken", "secretkey", "accesskey"];
/// Words after which `key` means a secret.
const SECRET_KEY_KINDS: &str = "access account admin api app auth client deploy encryption license \
    master private role secret service signing ssh";
/// Words after which `token` means a secret.
const SECRET_TOKEN_KINDS: &str = "access admin api auth bearer bot deploy oauth personal private \
    refresh secret security session";
/// Words after which `key` or `token` seldom means a secret.
const ORDINARY_KINDS: &str = "cache cancel cancellation config end eos foreign hot idempotency lock \
    max next object pad page partition primary query routing row sort start storage translation";
/// Words after which `key` never means a secret.
const PUBLIC_KEY_KINDS: &str = "public pub publishable";
/// First words that make a name a switch, an action or a message, as in `showPassword`.
const VERBS: &str = "allow ask can change check confirm enter forgot get has hide incorrect invalid \
    is missing need no on require requires reset set show toggle update use validate with wrong";
/// Last words that only tell one secret from another of its kind, as in `API_KEY_PROD`.
const VARIANT_SUFFIXES: &str = "base dev hex live local new old prod production staging test value";
/// Last words of a name that describes a secret and doesn't hold it, as in `KEY_FILE`.
const METADATA_SUFFIXES: &str = "address algorithm arn checksum digest dir endpoint file fingerprint \
    hash id ids name path ref sock type uri url version";

/// How surely a name stands for a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Secrecy {
    /// The name holds a secret only if its value looks random, as `key` may.
    Possible,
    /// The name holds a secret in the environment, as `STRIPE_KEY` does, but in code often a label.
    Likely,
    Certain,
}

/// A name that may stand for a secret.
pub(crate) struct SecretName {
    pub secrecy: Secrecy,
    /// The word of the name that suggests a secret, in lower case.
    pub keyword: String,
    /// Whether the name is in capitals, as the names of environment variables are.
    pub is_uppercase: bool,
}

impl SecretName {
    /// Returns `None` for a name that has nothing to do with secrets.
    pub fn parse(name: &str) -> Option<Self> {
        let mut words = split_words(name);
        while words.len() > 1 && words.last().is_some_and(|last| is_in_list(last, VARIANT_SUFFIXES))
        {
            words.pop();
        }
        if is_in_list(words.last()?, METADATA_SUFFIXES) {
            return None;
        }
        let (index, mut secrecy) = (0..words.len()).rev().find_map(|index| {
            let previous = index.checked_sub(1).map(|previous| words[previous].as_str());
            Some((index, secrecy_of(&words[index], previous)?))
        })?;
        let is_last_word = index + 1 == words.len();
        if is_in_list(&words[0], VERBS) || !is_last_word {
            secrecy = Secrecy::Possible;
        }
        Some(Self { secrecy, keyword: words.swap_remove(index), is_uppercase: is_uppercase(name) })
    }
}

/// Whether the name has no small ASCII letter.
pub(crate) fn is_uppercase(name: &str) -> bool {
    !name.contains(|c: char| c.is_ascii_lowercase())
}

fn secrecy_of(word: &str, previous: Option<&str>) -> Option<Secrecy> {
    let follows = |list| previous.is_some_and(|previous| is_in_list(previous, list));
    Some(match word {
        _ if CERTAIN_ENDINGS.iter().any(|ending| word.ends_with(ending)) => Secrecy::Certain,
        "key" if follows(PUBLIC_KEY_KINDS) => return None,
        "key" if follows(SECRET_KEY_KINDS) => Secrecy::Certain,
        "token" if follows(SECRET_TOKEN_KINDS) => Secrecy::Certain,
        "key" | "token" if follows(ORDINARY_KINDS) => Secrecy::Possible,
        "key" | "pass" | "pwd" | "auth" if previous.is_none() => Secrecy::Possible,
        "pwd" | "pw" => Secrecy::Certain,
        "key" | "token" | "pass" | "pat" | "salt" | "credential" | "credentials" | "creds" => {
            Secrecy::Likely
        }
        "auth" | "authorization" | "dsn" | "keys" | "secrets" | "tokens" => Secrecy::Possible,
        _ if word.ends_with("token") => Secrecy::Likely,
        _ => return None,
    })
}

/// The words of a name, in lower case and without digits. `dbPassword2` and `DB_PASSWORD` have the
/// same two words.
pub(crate) fn split_words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut previous = ' ';
    for character in name.chars() {
        let begins_word = character.is_ascii_uppercase() && previous.is_ascii_lowercase();
        if begins_word || !character.is_ascii_alphabetic() {
            words.push(std::mem::take(&mut word));
        }
        if character.is_ascii_alphabetic() {
            word.push(character.to_ascii_lowercase());
        }
        previous = character;
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}
