//! File names as diffs spell them: quoted, with a timestamp, and with any prefix or none.

pub(super) const NO_FILE: &str = "/dev/null";
/// Spaces in a title that are tried as the one between its two names.
const SPACES_TRIED: usize = 256;

/// The two names of `diff --git OLD NEW`, with their prefixes. Names may hold spaces.
pub(super) fn of_title(title: &str) -> (String, String) {
    let halves = |space: usize| (unquote(&title[..space]), unquote(&title[space + 1..]));
    let spaces = title.match_indices(' ').map(|(index, _)| index);
    let mut readings = spaces.take(SPACES_TRIED).map(halves);
    let same_file = readings.find(|(old, new)| {
        let (old, new) = without_prefixes(old, new);
        old == new
    });
    if let Some(names) = same_file {
        return names;
    }
    match title.rfind(" b/").or(title.rfind(" \"b/")) {
        Some(space) => halves(space),
        // The title of a merge has one name.
        None => (unquote(title), unquote(title)),
    }
}

/// Two names from git without their prefixes, whether those are the usual ones or a user's own.
pub(super) fn without_prefixes<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    if old == new {
        return (old, new);
    }
    if let (Some(old), Some(new)) = (without_letter(old), without_letter(new)) {
        return (old, new);
    }
    let shared = old.rsplit('/').zip(new.rsplit('/'));
    let length: usize = shared
        .take_while(|(old, new)| old == new)
        .map(|(part, _)| part.len() + 1)
        .sum();
    if length == 0 {
        return (old, new);
    }
    let name = &new[new.len() + 1 - length..];
    (name, name)
}

/// The name after `a/` or `b/`, or after one of the letters of `diff.mnemonicPrefix`.
pub(super) fn without_letter(name: &str) -> Option<&str> {
    name.strip_prefix(['a', 'b', 'c', 'i', 'o', 'w', '1', '2'])?
        .strip_prefix('/')
}

/// Drops a timestamp, and undoes git's quoting of unusual names.
pub(super) fn unquote(text: &str) -> String {
    let name = text.split('\t').next().unwrap_or(text);
    let Some(quoted) = name.strip_prefix('"').and_then(|n| n.strip_suffix('"')) else {
        return name.to_owned();
    };
    let mut bytes = Vec::new();
    let mut rest = quoted.as_bytes();
    loop {
        let (byte, length) = match *rest {
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), 4)
            }
            [b'\\', letter, ..] => (escaped(letter), 2),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

fn escaped(letter: u8) -> u8 {
    match letter {
        b'a' => 0x07,
        b'b' => 0x08,
        b't' => b'\t',
        b'n' => b'\n',
        b'v' => 0x0B,
        b'f' => 0x0C,
        b'r' => b'\r',
        other => other,
    }
}
