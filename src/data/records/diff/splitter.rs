//! Cuts a large hunk into parts that each fit in a request. Nothing is left out: even a line is cut if it must be.

/// Under the service's 32k tokens even for text that takes a token a byte.
pub const PART_BYTES: usize = 24_000;

/// Counts the bytes of the part that is being filled.
pub struct Splitter {
    limit: usize,
    bytes: usize,
}

impl Splitter {
    pub fn new(limit: usize) -> Self {
        Self { limit, bytes: 0 }
    }

    /// The pieces of the next line, each with whether it begins a new part.
    pub fn pieces<'a>(&mut self, mut line: &'a str) -> Vec<(&'a str, bool)> {
        let mut pieces = Vec::new();
        while pieces.is_empty() || !line.is_empty() {
            let (piece, rest) = line.split_at(line.floor_char_boundary(self.limit));
            let begins_part = self.bytes > 0 && self.bytes + piece.len() > self.limit;
            if begins_part {
                self.bytes = 0;
            }
            self.bytes += piece.len() + "+\n".len();
            pieces.push((piece, begins_part));
            line = rest;
        }
        pieces
    }
}
