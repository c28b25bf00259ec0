//! Decodes a file's text for review, and detects binary, encrypted and LFS contents.

use crate::base::files;
use crate::data::records::file_kind;
use encoding_rs::Encoding;
use regex::{Captures, Regex};
use std::borrow::Cow;
use std::sync::LazyLock;

/// Whether this stands in for a file that Git LFS keeps elsewhere.
pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    let is_field = |line: &[u8]| {
        let keys: [&[u8]; 3] = [b"oid ", b"size ", b"ext-"];
        line.is_empty() || keys.iter().any(|key| line.starts_with(key))
    };
    bytes.starts_with(b"version https://git-lfs.github.com/spec/")
        && bytes.split(|byte| *byte == b'\n').skip(1).all(is_field)
}

/// Whether these are what git-crypt or transcrypt stores.
pub fn is_ciphertext(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\0GITCRYPT\0") || bytes.starts_with(b"U2FsdGVkX1")
}

pub fn is_binary(path: &str, bytes: &[u8]) -> bool {
    utf16(bytes).is_none() && file_kind::is_binary(path, bytes)
}

/// Whether the bytes are not text, regardless of the file's name.
pub fn is_opaque(bytes: &[u8]) -> bool {
    utf16(bytes).is_none() && file_kind::is_mostly_junk(bytes)
}

/// Replaces the pictures in a Jupyter notebook with placeholders, keeping line numbers. Other files are unchanged.
pub fn without_pictures<'a>(path: &str, text: &'a str) -> Cow<'a, str> {
    static PICTURE: LazyLock<Regex> = LazyLock::new(|| {
        // Inside a cell's source a quote has a backslash, so code cannot pose as a picture.
        let string = r#""(?:[^"\\]|\\.)*""#;
        let member = format!(
            r#"((?:^|[\s{{,])"(?:(?:image|video|audio)/[\w.+-]+|application/pdf)":\s*)(?:{string}|\[(?:\s*{string},?)*\s*\])"#
        );
        Regex::new(&format!(
            r"{member}|(data:image/[\w.+-]+;base64,)[A-Za-z0-9+/=]{{200,}}"
        ))
        .expect("a constant pattern, which the tests compile")
    });
    if files::extension_or_name(path) != "ipynb" {
        return Cow::Borrowed(text);
    }
    PICTURE.replace_all(text, |found: &Captures| match found.get(1) {
        Some(name) => format!(
            "{}\"[picture]\"{}",
            name.as_str(),
            "\n".repeat(found[0].matches('\n').count())
        ),
        None => format!("{}[picture]", &found[2]),
    })
}

/// The UTF-16 encoding that a byte order mark names, unless the rest looks like ASCII.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (encoding, _) = Encoding::for_bom(bytes)?;
    let is_plain =
        |run: &[u8]| run[8] == b' ' && run.iter().all(|byte| (b' '..=b'~').contains(byte));
    if encoding == encoding_rs::UTF_8 || bytes.windows(24).any(is_plain) {
        return None;
    }
    Some(encoding)
}

/// The text to judge. Bad bytes become U+FFFD, and NULs are dropped, as a shell drops them.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = utf16(bytes).unwrap_or(encoding_rs::UTF_8);
    encoding.decode_with_bom_removal(bytes).0.replace('\0', "")
}
