//! For `--by-pattern`: the lines of one pattern are asked once.

use super::items::Item;
use crate::data::log::{Miner, PatternId};
use std::collections::HashMap;

/// Past this, the patterns are forgotten and learned anew, so that `tail -f` can run for ever.
const HELD_BYTES: usize = 16 << 20;

/// The first text that was seen with each pattern.
#[derive(Default)]
pub(super) struct FirstTexts {
    miner: Miner,
    by_pattern: HashMap<PatternId, String>,
    bytes: usize,
}

impl FirstTexts {
    /// Replaces the item's text with the first text of its pattern.
    pub fn stand_in(&mut self, mut item: Item) -> Item {
        let Item::Entry(_, entry) = &mut item else {
            return item;
        };
        let Some(Ok(text)) = &mut entry.text else {
            return item;
        };
        if self.bytes >= HELD_BYTES {
            *self = Self::default();
        }
        let pattern = self.miner.add(text);
        if let Some(first) = self.by_pattern.get(&pattern) {
            entry.is_stood_in_for = first != text;
            text.clone_from(first);
        } else {
            self.bytes += text.len();
            self.by_pattern.insert(pattern, text.clone());
        }
        item
    }
}
