//! References to cells, such as `B2:D9`.

use std::fmt;
use std::ops::RangeInclusive;

pub const MAX_LINE: u64 = 1 << 20;
pub const MAX_COLUMNS: usize = 1 << 14;

/// A rectangle of cells. Columns count from 0, and lines from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub columns: RangeInclusive<usize>,
    pub lines: RangeInclusive<u64>,
}

impl Area {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace('$', "").to_ascii_uppercase();
        let (first, last) = text.split_once(':').unwrap_or((&text, &text));
        let (first, last) = (position(first)?, position(last)?);
        Some(Self {
            columns: first.0..=last.0,
            lines: first.1..=last.1,
        })
    }

    pub fn holds(&self, column: usize, line: u64) -> bool {
        self.columns.contains(&column) && self.lines.contains(&line)
    }

    /// As in `$B$2:$D$9`.
    pub fn absolute(&self) -> String {
        let (left, right) = (letters(*self.columns.start()), letters(*self.columns.end()));
        format!(
            "${left}${}:${right}${}",
            self.lines.start(),
            self.lines.end()
        )
    }

    pub fn widened_to(&self, column: usize) -> Self {
        Self {
            columns: *self.columns.start()..=column.max(*self.columns.end()),
            lines: self.lines.clone(),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (left, right) = (letters(*self.columns.start()), letters(*self.columns.end()));
        write!(
            f,
            "{left}{}:{right}{}",
            self.lines.start(),
            self.lines.end()
        )
    }
}

/// The column and the line of a cell such as `B2`.
pub fn position(text: &str) -> Option<(usize, u64)> {
    let (name, line) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let add = |column: usize, letter: u8| {
        column * 26 + usize::from(letter.to_ascii_uppercase() - b'A') + 1
    };
    let column = (1..=3)
        .contains(&name.len())
        .then(|| name.bytes().fold(0, add))?;
    Some((column - 1, line.parse().ok()?))
}

pub fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.into(),
        earlier => format!("{}{last}", letters(earlier - 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_are_read_and_written_alike() {
        assert_eq!(
            [0, 25, 26, 701, 702, 16_383].map(letters),
            ["A", "Z", "AA", "ZZ", "AAA", "XFD"]
        );
        assert_eq!(Area::parse("AA2:XFD9").unwrap().columns, 26..=16_383);
        assert_eq!(Area::parse("B7").unwrap().to_string(), "B7:B7");
        assert!(
            ["", "7", "B", "AAAA1"]
                .iter()
                .all(|text| Area::parse(text).is_none())
        );
    }
}
