//! Recognises a test run, and whether it passed.

use crate::jobs::guard::checks::words_of;
use crate::jobs::guard::{Ending, ToolResult};

/// A runner sums up at its end.
const SUMMARY_BYTES: usize = 2 << 10;
const SUMMARY_LINES: usize = 6;
#[rustfmt::skip]
const TEST_PROGRAMS: &[&str] = &[
    "pytest", "py.test", "jest", "vitest", "mocha", "ava", "karma", "rspec", "phpunit", "pest", "tox", "nox",
    "ctest", "bats", "prove", "behave", "nosetests", "gotestsum", "invoke-pester",
];
/// Programs that run tests when an argument says so.
#[rustfmt::skip]
const TEST_LAUNCHERS: &[&str] = &[
    "cargo", "go", "npm", "pnpm", "yarn", "bun", "deno", "node", "make", "just", "task", "mvn", "mvnw", "gradle",
    "gradlew", "dotnet", "mix", "rake", "rails", "swift", "xcodebuild", "zig", "stack", "cabal", "sbt", "bazel",
    "meson", "ninja", "python", "php", "ruby", "composer", "flutter", "dart", "playwright", "cypress", "bash", "sh",
    "hatch", "nx", "turbo", "ng", "lein",
];
#[rustfmt::skip]
const TEST_WORDS: &[&str] = &[
    "test", "tests", "nextest", "pytest", "unittest", "spec", "jest", "vitest", "phpunit", "e2e", "verify",
];
#[rustfmt::skip]
const RUNNING_NOTHING: &[&str] = &[
    "--help", "--version", "--no-run", "--collect-only", "--list", "-DskipTests",
    "--dry-run", "--dry", "--just-print", "--recon",
];
/// Before a word of tests, these make it the name of a package.
const PACKAGE_VERBS: &[&str] = &["install", "i", "add", "remove", "uninstall"];
/// Programs that only print their commands after `-n`.
const DRY_WITH_N: &[&str] = &["make", "just", "task", "ninja", "rake", "go"];

pub fn runs_tests(words: &[String]) -> bool {
    let among = |word: &str, set: &[&str]| set.contains(&word);
    let speaks_of_tests = |text: &str| words_of(text).iter().any(|word| among(word, TEST_WORDS));
    let Some((path, args)) = words.split_first() else {
        return false;
    };
    let program = path.rsplit('/').next().unwrap_or(path);
    if args.iter().any(|arg| among(arg, RUNNING_NOTHING)) {
        return false;
    }
    if among(program, DRY_WITH_N) && args.iter().any(|arg| is_dry_switch(arg)) {
        return false;
    }
    if among(
        program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'),
        TEST_LAUNCHERS,
    ) {
        let is_check =
            among(program, &["make", "gradle", "gradlew"]) && args.iter().any(|arg| arg == "check");
        let is_short_form = program == "npm" && args.first().is_some_and(|arg| arg == "t");
        // `cargo check --tests` and `npm run lint tests/` only look at the tests.
        let only_looks = args.iter().take(2).any(|arg| {
            among(
                arg,
                &["check", "build", "clippy", "fmt", "vet", "lint", "-c", "-e"],
            )
        });
        let mut leading = args
            .iter()
            .take(6)
            .take_while(|arg| !among(arg, PACKAGE_VERBS));
        let names_tests = !only_looks && leading.any(|arg| speaks_of_tests(arg));
        return is_check || is_short_form || names_tests;
    }
    // A bare `test` is the shell's own.
    among(program, TEST_PROGRAMS) || path != "test" && speaks_of_tests(program)
}

/// `-n`, alone or among make's other switches, as in `-Bn`.
fn is_dry_switch(arg: &str) -> bool {
    let letters = arg.strip_prefix('-').unwrap_or_default();
    letters.contains('n') && letters.chars().all(|letter| "Biknsw".contains(letter))
}

/// A pipe, as in `pytest | tail`, hides the exit code, so the runner's last words count too.
pub fn has_failed(result: &ToolResult) -> bool {
    #[rustfmt::skip]
    const SIGNS: &[&str] = &[
        "command not found", ": not found", "no tests ran", "No tests found", "Ran 0 tests", "Missing script",
        "could not compile", "No module named", "No rule to make target", "test result: FAILED",
    ];
    let tells_of_failure = |line: &str| {
        let words = words_of(line);
        let is_count = |pair: &[String]| {
            pair[0].parse::<u64>().is_ok_and(|count| count > 0)
                && matches!(pair[1].as_str(), "failed" | "failing")
        };
        let is_own_verdict = line.starts_with("FAIL") || words.windows(2).any(is_count);
        is_own_verdict || SIGNS.iter().any(|sign| line.contains(sign))
    };
    let ends = [&result.output, &result.aside]
        .map(|text| &text[text.floor_char_boundary(text.len().saturating_sub(SUMMARY_BYTES))..]);
    result.ending != Ending::Succeeded
        || ends
            .iter()
            .any(|text| text.lines().rev().take(SUMMARY_LINES).any(tells_of_failure))
}
