//! A cache in memory that stays small in a process that runs for ever.

use std::collections::HashMap;
use std::hash::Hash;

const MAX_ENTRIES: usize = 4096;

/// A map that forgets everything when it is full. That is cheaper than tracking use, and rarely happens.
pub struct Memo<K, V>(HashMap<K, V>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        self.0.get(key).cloned()
    }

    pub fn insert(&mut self, key: K, value: V) {
        if self.0.len() >= MAX_ENTRIES {
            self.0.clear();
        }
        self.0.insert(key, value);
    }

    /// The value of each key. `make` gets the missing keys together, each once, and returns their values in order.
    pub fn get_or_make_all<E>(
        &mut self,
        keys: &[K],
        make: impl FnOnce(&[K]) -> Result<Vec<V>, E>,
    ) -> Result<Vec<V>, E> {
        // Room is made first, so that no key of this call is forgotten.
        if self.0.len() + keys.len() > MAX_ENTRIES {
            self.0.clear();
        }
        let mut seen = std::collections::HashSet::new();
        let missing = keys
            .iter()
            .filter(|key| !self.0.contains_key(key) && seen.insert(*key));
        let missing: Vec<K> = missing.cloned().collect();
        let values = make(&missing)?;
        self.0.extend(missing.into_iter().zip(values));
        Ok(keys.iter().filter_map(|key| self.get(key)).collect())
    }
}
