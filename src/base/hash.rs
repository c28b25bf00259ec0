//! Hashes that name or protect what jev stores.

/// The SHA-256 of the parts, each preceded by its length so that different lists differ.
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a str>) -> [u8; 32] {
    let mut hash = ring::digest::Context::new(&ring::digest::SHA256);
    for part in parts {
        hash.update(&(part.len() as u64).to_le_bytes());
        hash.update(part.as_bytes());
    }
    let mut digest = [0; 32];
    digest.copy_from_slice(hash.finish().as_ref());
    digest
}

/// The checksum of a stored value. It covers the key too, to detect a value under the wrong key.
pub fn checksum(key: &[u8; 32], value: &[u8]) -> [u8; 8] {
    let mut hash = ring::digest::Context::new(&ring::digest::SHA256);
    hash.update(key);
    hash.update(value);
    let digest = hash.finish();
    std::array::from_fn(|index| digest.as_ref()[index])
}

pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits
        .filter_map(|digit| char::from_digit(digit.into(), 16))
        .collect()
}

/// Equal for texts that differ only in letter case and spacing.
pub type TextKey = [u8; 32];

pub fn text_key(text: &str) -> TextKey {
    fingerprint(text.to_lowercase().split_whitespace())
}
