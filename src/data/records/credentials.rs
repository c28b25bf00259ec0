//! Recognises credential files by name or by content.

use crate::data::secrets;
use regex::Regex;
use std::path::Path;
use std::sync::LazyLock;

#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "env", "gpg", "htpasswd", "jks", "kdbx", "key", "keystore", "keytab", "kubeconfig", "netrc", "npmrc", "ovpn",
    "p12", "p8", "pem", "pfx", "pgpass", "ppk", "pypirc", "tfstate", "tfvars",
];
/// Whole names, less an extension from [`SETTINGS`].
#[rustfmt::skip]
const STEMS: &[&str] = &[
    "credentials", "git-credentials", "htpasswd", "id_dsa", "id_ecdsa", "id_ed25519", "id_rsa", "kubeconfig",
    "netrc", "npmrc", "passwords", "pgpass", "pypirc", "secrets", "service-account", "service_account",
];
#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "cfg", "conf", "csv", "ini", "json", "properties", "toml", "txt", "xml", "yaml", "yml",
];
/// What a copy, or a variant for one machine, adds to a name.
#[rustfmt::skip]
const COPY_ENDINGS: &[&str] = &[
    "backup", "bak", "copy", "dev", "development", "local", "old", "orig", "prod", "production", "save", "staging",
];
const TEMPLATE_ENDINGS: &[&str] = &["dist", "example", "sample", "template"];
const PRIVATE_FOLDERS: &[&str] = &[".aws", ".docker", ".git", ".gnupg", ".kube", ".ssh"];

/// How the files of well-known tools are laid out.
static LAYOUT: LazyLock<Regex> = LazyLock::new(|| {
    let layouts = [
        // A table with a column of passwords, as a browser, a password manager or a cloud exports it.
        r#"\A(?:[^\n]*[,;\t])?"?(?:(?:login_)?password|secret access key)"?(?:[,;\t][^\n]*\n|\r?\n[^\n]*[,;\t])"#,
        r#"\A\s*[{\[](?s:.*)"(?:private_key|client_?secret|refresh_token|secretaccesskey|tunnelsecret|auths)"\s*:\s*["{]"#,
        r#"\A\s*\{(?s:.*)"terraform_version"(?s:.*)"(?:lineage|resources)""#,
        r#"\A\s*\{\s*"encrypted"\s*:\s*false"#,
        r#"\A\s*\{(?s:.*)"origin"\s*:\s*"http[^"]*",\s*"key""#,
        r"(?m)^\s*(?:aws_secret_access_key\s*=|client-key-data:|kind: Secret\r?$|PrivateKey\s*=|AGE-SECRET-KEY-|\S*:_authToken=)",
        r"(?m)^machine\s+\S+\s+login\s+\S+\s+password\s",
        // `.pgpass`, `.htpasswd` and `.git-credentials`.
        r"\A(?:#.*\n)*(?:[\w.*-]+:(?:\d{4,5}|\*):[\w*-]+:[\w*-]+:\S|[\w.@-]+:\$(?:apr1|2[aby]|[156y])\$|https?://[^\s:/]+:[^\s@]+@\S+\s*(?:\n|\z))",
    ];
    let pattern = layouts.map(|layout| format!("(?i:{layout})")).join("|");
    crate::base::words::pattern(&pattern)
});

pub fn is_named_so(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut parts: Vec<_> = name.trim_end_matches('~').split('.').collect();
    let is_copy = |part: &mut &str| COPY_ENDINGS.contains(part) || part.parse::<u64>().is_ok();
    while parts.len() > 1 && parts.pop_if(is_copy).is_some() {}
    match parts[..] {
        [.., last] if TEMPLATE_ENDINGS.contains(&last) => false,
        ["", "env" | "envrc", ..] => true,
        [_, .., extension] if EXTENSIONS.contains(&extension) => true,
        [stem] | ["", stem] => STEMS.contains(&stem),
        [stem, extension] => STEMS.contains(&stem) && SETTINGS.contains(&extension),
        _ => false,
    }
}

/// Whether the file `name`, starting with `head`, holds credentials.
pub(super) fn are_in(name: &str, head: &str) -> bool {
    secrets::starts_with_private_key(head)
        || is_bare_secret(name, head)
        || is_environment(head)
        || LAYOUT.is_match(head)
}

/// One word in a file such as `db_password.txt`, as containers take their secrets.
fn is_bare_secret(name: &str, head: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    let is_one_word =
        head.trim().bytes().all(|byte| byte.is_ascii_graphic()) && !head.starts_with(['{', '[']);
    is_one_word && secrets::ends_with_secret(stem)
}

/// Nothing but variables and comments, with a secret among them.
fn is_environment(head: &str) -> bool {
    let mut has_secret = false;
    for line in head
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let Some((name, value)) = line.trim_start_matches("export ").split_once('=') else {
            return false;
        };
        if !name
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
        {
            return false;
        }
        has_secret |= !value.is_empty() && secrets::is_secret_name(name);
    }
    has_secret
}

/// Whether a path is in `.ssh` or the like. Walks skip these as hidden, so this is for explicit paths.
pub fn is_in_private_folder(path: &Path) -> bool {
    path.iter()
        .any(|part| PRIVATE_FOLDERS.iter().any(|folder| part == *folder))
}
