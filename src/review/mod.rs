//! Judges a change against a team's rules.
