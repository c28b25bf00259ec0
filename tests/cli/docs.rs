//! Runs the `sh` blocks of the docs, page by page, against a loopback server.
#![cfg(target_os = "linux")]

use crate::support::*;

/// Programs that a plain machine may lack, and what needs a model.
const DEMANDING: [&str; 5] = [
    "--local",
    "--semantic",
    "jev label",
    "jev learn",
    "parallel ",
];

fn blocks(markdown: &str) -> Vec<&str> {
    markdown
        .split("\n```sh\n")
        .skip(1)
        .filter_map(|rest| rest.split_once("\n```").map(|(block, _)| block))
        .collect()
}

fn run_pages(demanding: bool) -> usize {
    let server = Server::new(|seen| {
        if seen.method == "GET" {
            Response::new(200, r#"{"models": []}"#)
        } else {
            answer(seen)
        }
    });
    let mut ran = 0;
    for page in std::fs::read_dir(project_file("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([project_file("README.md")])
    {
        let markdown = std::fs::read_to_string(&page).unwrap();
        let jev = Sandbox::asking(&server).with(
            "JEV_MODEL_DIR",
            &std::env::var("JEV_MODEL_DIR").unwrap_or_default(),
        );
        jev.write(
            "../home/.gitconfig",
            "[user]\nname = Test\nemail = test@example.com\n",
        );
        jev.shell(&format!(
            "cp -R '{}' '{}' '{}' .",
            project_file("examples").display(),
            project_file("questions").display(),
            project_file("src").display()
        ))
        .exits(0);
        let blocks = blocks(&markdown);
        if blocks
            .iter()
            .any(|block| DEMANDING.iter().any(|word| block.contains(word)))
            != demanding
        {
            continue;
        }
        for block in blocks {
            // The binary under test is installed already.
            let output = jev.shell(&block.replace("cargo install", "true"));
            let is_broken = ["error:", "not found", "No such file", "syntax error"]
                .iter()
                .any(|sign| output.stderr.contains(sign));
            assert!(
                matches!(output.code, Some(0 | 1 | 3)) && !is_broken,
                "{}:\n{block}\n{output:#?}",
                page.display()
            );
            ran += 1;
        }
    }
    ran
}

#[test]
fn the_examples_run() {
    assert!(run_pages(false) >= 20);
}

#[test]
#[ignore = "needs the embedded judge's files in JEV_MODEL_DIR, and GNU parallel"]
fn the_examples_that_need_more_run() {
    assert!(run_pages(true) >= 5);
}
