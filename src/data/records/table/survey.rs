//! Survey tools write a header of several rows. The lower ones are not records.

use super::Row;

fn squashed(text: &str) -> String {
    let letters = text.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Qualtrics' last header row: `{"ImportId":"QID1"}` in every cell.
pub(super) fn is_import_ids(row: &Row) -> bool {
    let mut filled = row.texts().filter(|text| !text.is_empty()).peekable();
    let is_id = |text: &str| text.starts_with("{\"ImportId\"") || text.starts_with("{'ImportId'");
    filled.peek().is_some() && filled.all(|text| is_id(&text))
}

/// Qualtrics' second header row, which has the questions. It labels the column of ids again.
pub(super) fn is_questions(row: &Row, headings: &[String]) -> bool {
    row.texts().zip(headings).any(|(text, heading)| {
        let label = match heading.as_str() {
            "V1" => "responseid",
            "ResponseId" | "ResponseID" => "responseid",
            "StartDate" => "startdate",
            _ => return false,
        };
        squashed(&text) == label
    })
}

/// SurveyMonkey's second header row, which has the kind of each answer, and no respondent.
pub(super) fn is_answer_kinds(row: &Row, headings: &[String]) -> bool {
    let has_no_id = row.texts().next().is_some_and(|text| text.is_empty());
    let is_their_export = headings
        .first()
        .is_some_and(|id| squashed(id) == "respondentid");
    let mut texts = row.texts();
    has_no_id
        && texts
            .any(|text| text == "Open-Ended Response" || (is_their_export && text == "Response"))
}
