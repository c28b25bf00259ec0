//! Says whether a name is a secret's, from its words, and whether a value under such a name is the secret itself.

/// How a word for a secret ends, so that `dbpassword` counts too.
const SECRET_ENDINGS: [&str; 6] = [
    "password",
    "passwd",
    "passphrase",
    "passcode",
    "secret",
    "apikey",
];
/// Words that often mean something else: a parser has tokens, and a map has keys.
const AMBIGUOUS: [&str; 10] = [
    "token",
    "key",
    "credential",
    "credentials",
    "pass",
    "pwd",
    "pw",
    "auth",
    "cookie",
    "totp",
];
/// What makes a key or a token a secret one.
#[rustfmt::skip]
const QUALIFIERS: [&str; 12] = [
    "api", "access", "account", "app", "auth", "encryption", "license", "master", "private", "refresh", "secret", "signing",
];
/// A pattern that every secret's name matches, in any letter case.
pub(super) const PARTS: &str = "pass|pw|secret|token|credential|key|auth|cookie|totp";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    Ordinary,
    /// `cache_key`, `pass`: only a value that is no name or word is a secret.
    Possible,
    /// `token`, `STRIPE_KEY`, `db_password_prod`, and so also `password_field`.
    Likely,
    /// `db_password`, `API_TOKEN_2`.
    Certain,
}

/// Splits a name into lower-case words: `dbPassword_2` gives `db` and `password`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(name.len() + 4);
    let mut follows_small = false;
    for character in name.chars() {
        if follows_small && character.is_ascii_uppercase() {
            spaced.push(' ');
        }
        follows_small = character.is_ascii_lowercase();
        spaced.push(character.to_ascii_lowercase());
    }
    let words = spaced.split(|character: char| !character.is_ascii_alphabetic());
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

impl Naming {
    pub fn of(name: &str) -> Self {
        let words = words(name);
        let is_variable = !name.contains(char::is_lowercase);
        let of_word = |(position, word): (usize, &String)| {
            let before = position.checked_sub(1).map(|before| words[before].as_str());
            match Self::of_word(before, word, is_variable) {
                Self::Certain if position + 1 < words.len() => Self::Likely,
                Self::Likely if position + 1 < words.len() && !is_variable => Self::Possible,
                Self::Possible if position + 1 < words.len() => Self::Ordinary,
                naming => naming,
            }
        };
        let namings = words.iter().enumerate().map(of_word);
        namings.max().unwrap_or(Self::Ordinary)
    }

    fn of_word(before: Option<&str>, word: &str, is_variable: bool) -> Self {
        if SECRET_ENDINGS.iter().any(|ending| word.ends_with(ending)) {
            return Self::Certain;
        }
        let Some((noun, joined)) = AMBIGUOUS
            .iter()
            .find_map(|noun| Some((*noun, word.strip_suffix(noun)?)))
        else {
            return Self::Ordinary;
        };
        let qualifier = if joined.is_empty() {
            before
        } else {
            Some(joined)
        };
        match (qualifier, noun) {
            (Some(word), "key" | "token") if QUALIFIERS.contains(&word) => Self::Certain,
            (_, "token" | "credential" | "credentials") => Self::Likely,
            // `monkey`, `bypass`.
            _ if !joined.is_empty() => Self::Ordinary,
            (None, "key" | "auth") => Self::Ordinary,
            (Some(_), "key") if !is_variable => Self::Possible,
            _ => Self::Likely,
        }
    }
}

pub fn is_secret_name(name: &str) -> bool {
    Naming::of(name) >= Naming::Likely
}

/// Whether a sentence has a word, or a pair such as "API keys", that certainly names a secret.
pub fn speaks_of_secrets(sentence: &str) -> bool {
    let words = words(sentence);
    let befores = [None]
        .into_iter()
        .chain(words.iter().map(|word| Some(word.as_str())));
    befores.zip(&words).any(|(before, word)| {
        let singular = word.trim_end_matches('s');
        singular == "credential" || Naming::of_word(before, singular, false) == Naming::Certain
    })
}

/// Whether the name ends in a secret word, like `db_password` but not `password_policy`.
pub fn ends_with_secret(name: &str) -> bool {
    let last = words(name).pop().unwrap_or_default();
    is_secret_name(name) && PARTS.split('|').any(|part| last.contains(part))
}

/// Whether `value`, which stands under `name`, is a secret.
pub(super) fn is_secret(name: &str, value: &str) -> bool {
    if !value.contains(|character: char| character.is_alphanumeric())
        || value.starts_with(super::MASK)
    {
        return false;
    }
    match Naming::of(name) {
        Naming::Ordinary => false,
        Naming::Possible => !is_setting(name, value) && mixes_letters_and_digits(value),
        Naming::Likely => !is_setting(name, value),
        Naming::Certain => true,
    }
}

/// Whether a value only describes a secret: a sentence, a length, a path or a field's name.
fn is_setting(name: &str, value: &str) -> bool {
    const SHORTEST: usize = 3;
    let is_number = value.len() < 6 && value.parse::<f64>().is_ok();
    let is_path = value.starts_with(['/', '~', '.', '$', '{', '<', '%']) || value.contains("://");
    let is_words = value
        .bytes()
        .all(|byte| byte.is_ascii_alphabetic() || b"_.:/-".contains(&byte));
    let repeats_name = || {
        let own = words(name);
        words(value).iter().any(|word| own.contains(word))
    };
    value.len() < SHORTEST
        || value.trim().contains(char::is_whitespace)
        || value.to_ascii_lowercase().parse::<bool>().is_ok()
        || is_number
        || is_path
        || (is_words && (value.contains(['.', ':', '/']) || repeats_name()))
}

/// Whether it looks like a password, unlike `utf8_general_ci` or `user-profile-v2`.
pub(super) fn mixes_letters_and_digits(value: &str) -> bool {
    let is_mixed = |part: &str| {
        part.len() >= 7
            && part.contains(|character: char| character.is_ascii_digit())
            && part.contains(|character: char| character.is_ascii_alphabetic())
    };
    value.split(['-', '_', '.', '/', ':']).any(is_mixed)
}
