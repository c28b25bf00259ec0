//! What a spreadsheet does to text: it runs a cell that starts like a formula, and leaves an error where one failed.

use std::borrow::Cow;

/// As Excel, LibreOffice and Google Sheets spell them in English, and the commonest in other languages.
#[rustfmt::skip]
const ERRORS: [&str; 33] = [
    "#BLOCKED!", "#BUSY!", "#CALC!", "#CONNECT!", "#DATA!", "#DIV/0!", "#ERROR!", "#EXTERNAL!", "#FIELD!",
    "#GETTING_DATA", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#PYTHON!", "#REF!", "#SPILL!", "#TIMEOUT!", "#UNKNOWN!",
    "#VALUE!", "#BEZUG!", "#NV", "#WERT!", "#NOM?", "#VALEUR!", "#N/D", "#¡REF!", "#¡VALOR!", "#¿NOMBRE?",
    "#VALOR!", "#RIF!", "#VALORE!", "#VERW!",
];

/// Whether a cell holds a formula's error, which stands where the text should be.
pub fn is_error(cell: &str) -> bool {
    let cell = cell.trim();
    let is_numbered = cell
        .strip_prefix("Err:")
        .is_some_and(|code| code.len() == 3 && code.parse::<u16>().is_ok());
    is_numbered || (cell.starts_with('#') && ERRORS.contains(&cell))
}

/// Which cells of a CSV get a leading `'`, so that a spreadsheet shows them as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    /// All that start like a formula.
    Strict,
    /// Only those that could really run, for a sheet that a person works on. `- refund me` and a telephone number cannot.
    Sparing,
}

impl Guard {
    /// The guard that jev wrote a table with, if the header has jev's columns.
    pub fn of_header(headings: &[String]) -> Option<Self> {
        let has = |name: &str| headings.iter().any(|heading| heading == name);
        let is_grouped = match headings {
            [group, count, ..] if group == "group" && count == "count" => true,
            [.., group, file] if file == "file" => group == "group",
            [_, .., last] => last == "group",
            _ => false,
        };
        let is_labelled = headings.iter().any(|heading| heading.ends_with("_jev"));
        if has("verdict") && has("error") {
            Some(Self::Strict)
        } else if is_labelled || is_grouped || has("jev_exact") {
            Some(Self::Sparing)
        } else {
            None
        }
    }

    pub fn is_needed(self, text: &str) -> bool {
        let starts_like_formula =
            text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
        let is_harmless = |rest: &str| !rest.contains(['(', '|', '!', '=', '+', '*', '@']);
        let is_spared =
            self == Self::Sparing && text.strip_prefix(['-', '+']).is_some_and(is_harmless);
        starts_like_formula && !is_spared && !text.parse().is_ok_and(f64::is_finite)
    }

    pub fn add(self, text: &str) -> Cow<'_, str> {
        if self.is_needed(text) {
            format!("'{text}").into()
        } else {
            text.into()
        }
    }

    /// The cell's text without this guard's `'`, if it has one.
    pub fn remove(self, cell: &str) -> Option<&str> {
        cell.strip_prefix('\'').filter(|text| self.is_needed(text))
    }
}
