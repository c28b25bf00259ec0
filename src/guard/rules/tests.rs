use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::shell::{MAX_BYTES, MAX_TOKENS};
use super::{Finding, Folders, inspect};

fn finding(command: &str) -> Finding {
    let project = Path::new("/home/dev/project");
    inspect(
        command,
        &Folders {
            cwd: project,
            project,
            home: Some(Path::new("/home/dev")),
        },
    )
}

fn is_unparsed(command: &str) -> bool {
    matches!(finding(command), Finding::Unparsed { .. })
}

#[test]
fn deep_nesting_is_unparsed_whether_closed_or_not() {
    let constructs = [
        ("$(", ")"),
        ("\"$(", ")\""),
        ("(", ")"),
        ("( ", " )"),
        ("${a:-", "}"),
        ("$((", "))"),
        ("$[", "]"),
        ("{ ", "; }"),
        ("cat <(", ")"),
        ("f() { ", "; }"),
        ("if echo fi; then ", "; fi"),
        ("for a do ", "; done"),
        ("if cat <(ls) fi; then ", "; fi"),
        ("if ls | time fi; then ", "; fi"),
        ("case a in a|esac) ", "\nesac"),
        ("case a in a) ", "\nesac"),
        ("eval ", ""),
        ("sudo ", ""),
    ];
    for (open, close) in constructs {
        assert!(
            is_unparsed(&format!("{}ls{}", open.repeat(1000), close.repeat(1000))),
            "{open}"
        );
        assert!(is_unparsed(&open.repeat(1000)), "{open}");
        // Just within the bound is where the stack is deepest and backtracking would cost most.
        for depth in 1..40 {
            finding(&format!("{}ls{}", open.repeat(depth), close.repeat(depth)));
            finding(&format!(
                "{}ls | |{}",
                open.repeat(depth),
                close.repeat(depth)
            ));
        }
    }
}

#[test]
fn a_row_of_cases_in_subshells_does_not_backtrack() {
    assert_eq!(
        finding(&format!(
            "{{ {} }}",
            "(case a in a) ls;; esac)\n".repeat(100)
        )),
        Finding::ReadOnly
    );
}

#[test]
fn ordinary_nesting_is_followed() {
    let nested = format!("{}git push -f{}", "echo \"$(".repeat(8), ")\"".repeat(8));
    assert!(matches!(
        finding(&nested),
        Finding::Hold {
            rule: "force-push",
            ..
        }
    ));
}

#[test]
fn too_much_text_is_unparsed() {
    assert!(is_unparsed(&format!("echo {}", "a".repeat(MAX_BYTES))));
    assert!(is_unparsed(&"ls;".repeat(MAX_TOKENS)));
}

#[test]
fn work_that_multiplies_is_unparsed() {
    assert!(is_unparsed(&format!("a=x; {}", "a=$a$a; ".repeat(100))));
    assert!(is_unparsed(&format!(
        "{}ls{}",
        "for a in 1 2 3 4 5 6 7 8; do ".repeat(20),
        "; done".repeat(20)
    )));
    assert!(is_unparsed("a='eval $a; eval $a'; eval $a"));
    assert!(is_unparsed(&format!(
        "echo x > a; {}",
        "cat a a > a; ".repeat(100)
    )));
}

#[test]
fn long_prose_and_source_code_still_parse() {
    let text =
        "1) Don't run `rm -rf /` :( or \"$(git push -f\n  if (a[i] << 2) { f(((x\n".repeat(1000);
    assert_eq!(
        finding(&format!("git commit -m \"$(cat <<'EOF'\n{text}EOF\n)\"")),
        Finding::Undecided
    );
    assert_eq!(
        finding(&format!("cat > notes.md <<'EOF'\n{text}EOF")),
        Finding::Undecided
    );
}

#[test]
fn a_home_folder_that_is_not_known_is_outside_the_project() {
    let project = Path::new("/srv/project");
    let found = inspect(
        "rm -rf ~/notes",
        &Folders {
            cwd: project,
            project,
            home: None,
        },
    );
    assert_eq!(
        found,
        Finding::hold(
            "rm-outside-project",
            "it deletes ~/notes, which is outside the project"
        )
    );
}

#[test]
fn paths_start_from_the_working_folder() {
    let folders = Folders {
        cwd: Path::new("/srv/project/web"),
        project: Path::new("/srv/project"),
        home: None,
    };
    assert_eq!(inspect("rm -rf ../build *", &folders), Finding::Undecided);
    assert!(matches!(
        inspect("rm -rf ../.git", &folders),
        Finding::Hold {
            rule: "rm-project",
            ..
        }
    ));
    assert!(matches!(
        inspect("rm -rf ../../project2", &folders),
        Finding::Hold {
            rule: "rm-outside-project",
            ..
        }
    ));
}

const FRAGMENTS: &str = " | | |\n|;|;;|&&|(|)|((|))|$(|${|$[|$'|\\x|\\0|{|}|,|[[|]]|`|'|\"|\\|<<|<<-|<<<|<(|>|>&|#|\
    =|a=|~|$a|é|-|--|-c |-é|-I |{}|99999999999|EOF|''|if |then |fi|for |in |do |done|case |esac|function |time |\
    eval |bash |sudo |env |xargs |find |-exec |ssh |docker exec |rm -rf |git push |psql |curl |echo |printf |cd |\
    sed |/*|DROP ";

fn shell_like_text() -> impl Strategy<Value = String> {
    let fragments: Vec<_> = FRAGMENTS.split('|').chain(["|"]).collect();
    prop::collection::vec(prop::sample::select(fragments), 0..16).prop_map(|pieces| pieces.concat())
}

fn seeded() -> Config {
    Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_gives_a_finding(text in prop_oneof![1 => any::<String>(), 4 => shell_like_text()]) {
        finding(&text);
    }

    #[test]
    fn nothing_on_a_later_line_lifts_a_hold(text in shell_like_text()) {
        let is_held = matches!(finding(&format!("git push -f\n{text}")), Finding::Hold { .. });
        prop_assert!(is_held);
    }
}
