//! Masks the body of a private key: PEM, OpenSSH, PGP or PuTTY.
//!
//! Only base64 is masked, so that nothing can hide between two lines that pose as the ends of a key.

use super::MASK;
use std::borrow::Cow;
use std::ops::Range;

/// The widths at which PEM, OpenSSH and RFC 4716 wrap. Such a line is masked even without the key's first line.
const FULL_WIDTHS: [usize; 3] = [64, 70, 72];
/// Within a key, a run this long is masked wherever it stands in its line, as after a log's timestamp.
const LONG_RUN: usize = 40;
/// A shorter run could be a name, unless it comes right after a masked one.
const SHORT_RUN: usize = 16;
/// After more lines than this with no base64, an opened key is assumed not to be one.
const MAX_HEADER_LINES: usize = 8;
const PUTTY_OPENINGS: [&str; 2] = ["PuTTY-User-Key-File-", "Private-Lines:"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Block {
    #[default]
    None,
    Private,
    /// A certificate or a public key.
    Public,
}

/// Masks keys in lines that are taken one at a time.
#[derive(Default)]
pub struct KeyLines {
    block: Block,
    follows_mask: bool,
    /// The lines of a private block since it opened, or since the last mask.
    plain_lines: usize,
}

impl KeyLines {
    pub fn mask<'a>(&mut self, line: &'a str) -> Cow<'a, str> {
        if self.block == Block::None && !may_hold_key(line) {
            self.follows_mask &= !line.is_empty();
            if !self.follows_mask {
                return Cow::Borrowed(line);
            }
        }
        // A string in a program or in JSON spells its line breaks as `\n`.
        let pieces: Vec<_> = line
            .split("\\n")
            .map(|piece| self.mask_piece(piece))
            .collect();
        if pieces.iter().all(|piece| matches!(piece, Cow::Borrowed(_))) {
            return Cow::Borrowed(line);
        }
        Cow::Owned(pieces.join("\\n"))
    }

    fn mask_piece<'a>(&mut self, piece: &'a str) -> Cow<'a, str> {
        if let Some(block) = opened_block(piece) {
            self.block = block;
            self.plain_lines = 0;
        }
        let secret_runs = self.secret_runs(piece);
        if piece.rfind("-----END ") > piece.rfind("-----BEGIN ") || piece.contains("Private-MAC:") {
            self.block = Block::None;
            self.follows_mask = false;
        } else if piece.contains(char::is_alphanumeric) {
            self.follows_mask = !secret_runs.is_empty();
        }
        if secret_runs.is_empty() {
            self.plain_lines += 1;
            if self.block == Block::Private && self.plain_lines > MAX_HEADER_LINES {
                self.block = Block::None;
            }
            return Cow::Borrowed(piece);
        }
        self.plain_lines = 0;
        let mut masked = String::new();
        let mut end = 0;
        for run in secret_runs {
            masked += &piece[end..run.start];
            masked += MASK;
            end = run.end;
        }
        Cow::Owned(masked + &piece[end..])
    }

    fn secret_runs(&self, piece: &str) -> Vec<Range<usize>> {
        let mut runs = base64_runs(piece.strip_suffix("\\r").unwrap_or(piece));
        let is_alone = runs.len() == 1;
        let mut follows_mask = self.follows_mask && is_alone;
        runs.retain(|run| {
            let text = &piece[run.clone()];
            let has_both_cases =
                text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
            // The last line is what is left over: short, and padded to a multiple of four.
            let is_last = text.len().is_multiple_of(4)
                && (text.ends_with('=') || follows_mask && has_both_cases);
            let is_secret = match self.block {
                Block::Public => false,
                Block::None => {
                    is_alone && (has_both_cases && is_full_line(text) || follows_mask && is_last)
                }
                Block::Private => {
                    let shortest = if is_alone { SHORT_RUN } else { LONG_RUN };
                    text.len() >= shortest || (self.follows_mask || follows_mask) && is_last
                }
            };
            follows_mask = is_secret;
            is_secret
        });
        runs
    }
}

/// Whether a run has a key line's width, allowing for a dropped `+`.
fn is_full_line(run: &str) -> bool {
    FULL_WIDTHS.contains(&run.len()) || FULL_WIDTHS.contains(&(run.len() + 1))
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}

/// Where the runs of base64 are. A `+` at the start is left out, since it may be a diff's mark.
fn base64_runs(text: &str) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = usize::from(text.starts_with('+'));
    for chunk in text.as_bytes()[start..].split(|byte| !is_base64(*byte)) {
        if chunk.iter().any(u8::is_ascii_alphanumeric) {
            runs.push(start..start + chunk.len());
        }
        start += chunk.len() + 1;
    }
    runs
}

fn opened_block(line: &str) -> Option<Block> {
    if PUTTY_OPENINGS.iter().any(|opening| line.contains(opening)) {
        return Some(Block::Private);
    }
    let mut labels = line.split("-----BEGIN ").skip(1).peekable();
    labels.peek()?;
    let is_private = |rest: &str| {
        rest.split('-')
            .next()
            .is_some_and(|label| label.contains("PRIVATE KEY"))
    };
    Some(if labels.any(is_private) {
        Block::Private
    } else {
        Block::Public
    })
}

/// A fast check that rules out nearly all text.
pub(super) fn may_hold_key(text: &str) -> bool {
    let mut runs = text.as_bytes().split(|byte| !is_base64(*byte));
    text.contains("-----BEGIN ")
        || PUTTY_OPENINGS.iter().any(|opening| text.contains(opening))
        || runs.any(|run| run.len() >= FULL_WIDTHS[0])
}

pub(super) fn mask(text: &str) -> Cow<'_, str> {
    if !may_hold_key(text) {
        return Cow::Borrowed(text);
    }
    let mut keys = KeyLines::default();
    let lines: Vec<_> = text.split('\n').map(|line| keys.mask(line)).collect();
    Cow::Owned(lines.join("\n"))
}

/// Whether a file that begins with this text is a private key.
pub fn starts_with_private_key(text: &str) -> bool {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    first_line.starts_with(['-', 'P']) && opened_block(first_line) == Some(Block::Private)
}
