//! For `--by-pattern`: lines that differ only in numbers, times and ids are asked once.

use super::items::Item;
use crate::data::log_pattern::pattern_of;
use std::collections::HashMap;

/// Past this, a line of a new pattern is simply asked itself, so that `tail -f` can run for ever.
const HELD_BYTES: usize = 64 << 20;

/// The first text that was seen with each pattern.
#[derive(Default)]
pub(super) struct FirstTexts {
    by_pattern: HashMap<String, String>,
    bytes: usize,
}

impl FirstTexts {
    /// The item, to be judged as the first of its pattern.
    pub fn stand_in(&mut self, mut item: Item) -> Item {
        let Item::Entry(_, entry) = &mut item else {
            return item;
        };
        let Some(Ok(text)) = &mut entry.text else {
            return item;
        };
        let pattern = pattern_of(text);
        if let Some(first) = self.by_pattern.get(&pattern) {
            entry.is_stood_in_for = first != text;
            text.clone_from(first);
        } else if self.bytes < HELD_BYTES {
            self.bytes += pattern.len() + text.len();
            self.by_pattern.insert(pattern, text.clone());
        }
        item
    }
}
