//! Where a comment begins, in any common language.

const OPENERS: [&str; 6] = ["# ", "//", "/*", "<!--", "-- ", "{#"];

/// Whether a comment may begin somewhere in this part of a line.
pub fn may_begin_in(text: &str) -> bool {
    OPENERS.iter().any(|opener| text.contains(opener))
}

/// Whether the line is a comment, or goes on with a block comment.
pub fn fills(line: &str) -> bool {
    let line = line.trim_start();
    OPENERS.iter().any(|opener| line.starts_with(opener))
        || line.starts_with("* ")
        || line.starts_with("*/")
}
