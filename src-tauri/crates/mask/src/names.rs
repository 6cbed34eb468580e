//! Which names of variables, settings and options stand for a secret.

use crate::is_among;

/// Every secret name holds one of these.
pub(crate) const KEYWORDS: [&str; 11] =
    ["pass", "pwd", "_pw", "secret", "token", "key", "cred", "auth", "salt", "_pat", "dsn"];

/// They may be joined to the word before, as in `PGPASSWORD`.
const CERTAIN_ENDINGS: [&str; 8] =
    ["password", "passwd", "passphrase", "secret", "apikey", "authtoken", "secretkey", "accesskey"];
const SECRET_KEYS: &str = "access account admin api app auth client deploy encryption license \
    master private role secret service signing ssh";
const SECRET_TOKENS: &str = "access admin api auth bearer bot deploy oauth personal private refresh \
    secret security session";
/// After one of these a key or a token is seldom a secret.
const ORDINARY: &str = "cache cancel cancellation config end eos foreign hot idempotency lock max \
    next object pad page partition primary query routing row sort start storage translation";
const PUBLIC: &str = "public pub publishable";
/// A name that begins so is a switch, an action or a message, as `showPassword` is.
const VERBS: &str = "allow ask can change check confirm enter forgot get has hide incorrect invalid \
    is missing need no on require requires reset set show toggle update use validate with wrong";
/// They tell one secret from another of its kind.
const VARIANTS: &str = "base dev hex live local new old prod production staging test value";
/// A name that ends so says something about a secret, and doesn't hold it.
const ABOUT: &str = "address algorithm arn checksum digest dir endpoint file fingerprint hash id ids \
    name path ref sock type uri url version";

/// How surely a name stands for a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Secrecy {
    /// It does if its value looks random, as `key` may.
    Possible,
    /// It does in the environment, as `STRIPE_KEY` does. In code such a name often holds a label.
    Likely,
    Certain,
}

pub(crate) struct Name {
    pub secrecy: Secrecy,
    /// The word that says so, in lower case.
    pub word: String,
    /// It is in capitals, as variables of the environment are.
    pub is_capitals: bool,
}

impl Name {
    /// `None` for a name that has nothing to do with secrets.
    pub fn read(name: &str) -> Option<Self> {
        let mut words = words_of(name);
        while words.len() > 1 && words.last().is_some_and(|last| is_among(last, VARIANTS)) {
            words.pop();
        }
        if is_among(words.last()?, ABOUT) {
            return None;
        }
        let (index, mut secrecy) = (0..words.len()).rev().find_map(|index| {
            let before = index.checked_sub(1).map(|before| words[before].as_str());
            Some((index, secrecy_of(&words[index], before)?))
        })?;
        let is_capitals = !name.contains(|c: char| c.is_ascii_lowercase());
        if is_among(&words[0], VERBS) || index + 1 < words.len() {
            secrecy = Secrecy::Possible;
        }
        Some(Self { secrecy, word: words.swap_remove(index), is_capitals })
    }
}

fn secrecy_of(word: &str, before: Option<&str>) -> Option<Secrecy> {
    let follows = |list| before.is_some_and(|before| is_among(before, list));
    Some(match word {
        _ if CERTAIN_ENDINGS.iter().any(|ending| word.ends_with(ending)) => Secrecy::Certain,
        "key" if follows(PUBLIC) => return None,
        "key" if follows(SECRET_KEYS) => Secrecy::Certain,
        "token" if follows(SECRET_TOKENS) => Secrecy::Certain,
        "key" | "token" if follows(ORDINARY) => Secrecy::Possible,
        "key" | "pass" | "pwd" | "auth" if before.is_none() => Secrecy::Possible,
        "pwd" | "pw" => Secrecy::Certain,
        "key" | "token" | "pass" | "pat" | "salt" | "credential" | "credentials" | "creds" => {
            Secrecy::Likely
        }
        "auth" | "authorization" | "dsn" | "keys" | "secrets" | "tokens" => Secrecy::Possible,
        _ if word.ends_with("token") => Secrecy::Likely,
        _ => return None,
    })
}

/// In lower case and without digits: `dbPassword2` and `DB_PASSWORD` have the same two.
pub(crate) fn words_of(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut previous = ' ';
    for character in name.chars() {
        let begins_word = character.is_ascii_uppercase() && previous.is_ascii_lowercase();
        if begins_word || !character.is_ascii_alphabetic() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| character.is_ascii_alphabetic()) {
            word.push(character.to_ascii_lowercase());
        }
        previous = character;
    }
    words.retain(|word| !word.is_empty());
    words
}
