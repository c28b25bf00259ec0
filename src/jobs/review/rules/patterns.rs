//! A rules file's lists of paths, each with its place in the file.

use crate::base::error::Mistake;
use crate::data::records::Globs;
use crate::question::system_one::{Node, Value};

#[derive(Debug)]
pub struct Patterns {
    matcher: Globs,
    /// Each pattern, with its offset in the rules file.
    pub written: Vec<(String, usize)>,
}

/// The items of a list, or a lone item that stands for a list of one.
pub fn one_or_more(node: &Node) -> &[Node] {
    match &node.value {
        Value::List(items) => items,
        _ => std::slice::from_ref(node),
    }
}

impl Patterns {
    pub fn parse(node: Option<&Node>) -> Result<Self, Mistake> {
        let mut written = Vec::new();
        for item in node.map_or(&[][..], one_or_more) {
            written.push((item.name("a path pattern")?.to_owned(), item.offset));
        }
        Self::of(written)
    }

    pub fn of(written: Vec<(String, usize)>) -> Result<Self, Mistake> {
        let invalid = |offset, cause: ignore::Error| {
            Mistake::new(offset, format!("this is not a path pattern: {cause}"))
                .hint("write it as in .gitignore, such as \"src/**\" or \"*.py\"")
        };
        for (pattern, offset) in &written {
            Globs::new([pattern.as_str()]).map_err(|cause| invalid(*offset, cause))?;
        }
        let matcher = Globs::new(written.iter().map(|(pattern, _)| pattern.as_str()));
        let matcher = matcher.map_err(|cause| invalid(0, cause))?;
        Ok(Self { matcher, written })
    }

    /// Whether the path, or a folder that holds it, is named.
    pub fn matches(&self, path: &str) -> bool {
        self.matcher.matches(path)
    }

    /// A path that the first pattern might name, for an example that gives none.
    pub fn sample(&self) -> Option<String> {
        let (pattern, _) = self.written.first()?;
        let path = pattern
            .replace("**/", "")
            .replace("**", "*")
            .replace('*', "example");
        if path.contains(['?', '[', '{', '!']) {
            return None;
        }
        let ending = if path.ends_with('/') { "example" } else { "" };
        Some(
            path.trim_start_matches("./")
                .trim_start_matches('/')
                .to_owned()
                + ending,
        )
    }
}
