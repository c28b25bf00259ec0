//! `jev test`.

use crate::support::*;

fn with_examples(server: &Server, examples: &str) -> Sandbox {
    let jev = Sandbox::asking(server);
    jev.write("q.yaml", format!("type: choice\ninstructions: Q?\noptions: [red, blue, green]\nstate: {{ $bind: text }}\nexamples:\n{examples}"));
    jev
}

#[test]
fn a_failure_shows_its_answer_and_junit_escapes_it() {
    let jev = with_examples(
        &Server::answering(),
        "- {bind: {text: blue}, expect: choice == 'blue'}\n- {name: '<&>', bind: {text: red}, expect: choice == 'blue'}\n",
    );
    let output = jev.run(&["test", "q.yaml", "--junit", "out.xml"]).exits(1);
    output
        .prints("ok    example 1")
        .prints("FAIL  <&>")
        .prints("answered choice = red (0.9)")
        .prints("1 passed, 1 failed");
    let xml = jev.read("out.xml");
    assert!(
        xml.contains(r#"tests="2" failures="1" errors="0""#)
            && xml.contains(r#"name="&#60;&#38;&#62;"><failure"#),
        "{xml}"
    );
    jev.write("none.yaml", URGENT)
        .run(&["test", "none.yaml"])
        .exits(1)
        .prints("no examples");
}

#[test]
fn repeats_and_other_orders_show_what_is_fragile_even_offline() {
    let server = Server::new(|seen| {
        answer(&Seen {
            body: seen.body.replace("coin", ["red", "blue"][seen.number % 2]),
            ..seen.clone()
        })
    });
    let jev = with_examples(&server, "- {bind: {text: coin}, expect: choice == 'red'}\n");
    jev.run(&["test", "q.yaml", "--repeat", "4", "--cache"])
        .exits(1)
        .prints("FLAKY")
        .prints("2 of 4 runs passed");
    let jev = jev.with("TYPESAFE_API_KEY", "");
    jev.run(&["test", "q.yaml", "--repeat", "4", "--offline"])
        .exits(1)
        .prints("2 of 4 runs passed");
    jev.run(&["test", "q.yaml", "--repeat", "5", "--offline"])
        .fails(5, "the cache has no answer");

    let jev = with_examples(
        &server,
        "- {bind: {text: blue}, expect: 'choice[\"blue\"] > 0.8'}\n- {bind: {text: none}, expect: choice == 'red'}\n",
    );
    jev.run(&["test", "q.yaml"]).exits(0);
    let report = jev
        .run(&["test", "q.yaml", "--shuffle", "--json"])
        .exits(1)
        .json();
    assert_eq!(
        [0, 1].map(|index| report["files"][0]["examples"][index]["status"].clone()),
        ["passed", "order_dependent"]
    );
}

#[test]
fn an_unanswered_example_is_not_a_failure_of_the_question() {
    let jev = with_examples(
        &Server::always(Response::new(403, "<html>")),
        "- {bind: {text: a}, expect: choice == 'red'}\n",
    );
    jev.run(&["test", "q.yaml"]).exits(7).prints("ERROR");
    with_examples(
        &Server::answering(),
        "- {bind: {txet: a}, expect: choice == 'red'}\n",
    )
    .run(&["test", "q.yaml"])
    .fails(2, "q.yaml:6:10: not bound: `text`");
}
