//! Turns text into the ids that a model reads.
//!
//! Each tokenizer reads the published `tokenizer.json` and gives the ids that the `tokenizers` library gives, with one
//! exception: text that spells a control token, such as `[SEP]` or `<0x41>`, stays text. They are written out here
//! because every call of `jev` loads one, and a table of pieces is quicker to build than that library's trie.

mod unigram;
mod wordpiece;

pub use unigram::Unigram;
pub use wordpiece::WordPiece;

use super::network::broken;
use crate::base::error::{Error, Result};
use crate::base::files::shown;
use serde::de::DeserializeOwned;
use std::path::Path;

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = std::fs::read_to_string(path)
        .map_err(|error| Error::io(format_args!("read {}", shown(path)), error))?;
    serde_json::from_str(&text).map_err(broken)
}
