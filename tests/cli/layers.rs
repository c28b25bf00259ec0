//! Each floor of `src/` imports only from those below it, and no job imports another.

use crate::support::project_file;
use regex::Regex;

/// From the bottom. Folders on one floor do not import each other, except that `cli` starts the other front ends.
const FLOORS: [&[&str]; 7] = [
    &["base"],
    &["question"],
    &["data", "models"],
    &["engine"],
    &["jobs"],
    &["mcp", "hooks"],
    &["cli"],
];

fn floor(folder: &str) -> usize {
    let found = FLOORS.iter().position(|floor| floor.contains(&folder));
    found.unwrap_or_else(|| panic!("`{folder}` is on no floor"))
}

fn may_import(from: &[&str], to: &[&str]) -> bool {
    match (from, to) {
        (["jobs", "guard", ..], ["jobs", "review" | "rank", ..]) => true,
        (["jobs", own, ..], ["jobs", other, ..]) => own == other,
        _ => from[0] == to[0] || floor(to[0]) < floor(from[0]),
    }
}

/// The imports in the source of the module at `path` that break the rule.
fn breaches(path: &[&str], source: &str) -> Vec<String> {
    let import = Regex::new(r"\b((?:crate::|(?:super::)+)(?:\w+::)*)(\w+|\{[^}]*)").unwrap();
    let code: Vec<_> = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    let mut breaches = Vec::new();
    for found in import.captures_iter(&code.join("\n")) {
        for leaf in found[2]
            .trim_start_matches('{')
            .split(',')
            .filter(|leaf| !leaf.trim().is_empty())
        {
            let mut target = path.to_vec();
            for step in found[1]
                .split_terminator("::")
                .chain(leaf.trim().split("::"))
            {
                match step {
                    "crate" => target.clear(),
                    "super" => drop(target.pop()),
                    name => target.extend(name.split(' ').next()),
                }
            }
            if !may_import(path, &target) {
                breaches.push(format!("{} imports {}", path.join("::"), target.join("::")));
            }
        }
    }
    breaches
}

#[test]
fn no_import_goes_up_a_floor_or_across_to_another_job() {
    let root = project_file("src");
    let mut found = Vec::new();
    for entry in ignore::Walk::new(&root) {
        let file = entry.unwrap().into_path();
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
        let Some(module) = name
            .strip_suffix(".rs")
            .filter(|module| !["lib", "main"].contains(module))
        else {
            continue;
        };
        let path: Vec<_> = module
            .split(std::path::is_separator)
            .filter(|part| *part != "mod")
            .collect();
        let source = std::fs::read_to_string(&file).unwrap();
        // In a file's own tests, `super` is the file itself.
        let (code, tests) = source.split_once("mod tests {").unwrap_or((&source, ""));
        found.extend(breaches(&path, code));
        found.extend(breaches(&[&path[..], &["tests"]].concat(), tests));
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_breach_is_found_however_it_is_spelled() {
    let source = "use crate::jobs::{batch, rank::Tree};\nuse super::super::learn;\nfn f() { crate::cli::run(); crate::base::g() }";
    assert_eq!(breaches(&["jobs", "batch", "summary"], source).len(), 3);
}
