use super::*;

/// The distinct patterns of the lines, in order.
fn patterns<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> Vec<String> {
    let mut miner = Miner::default();
    let ids: Vec<_> = lines
        .into_iter()
        .map(|line| miner.add(line.as_ref()))
        .collect();
    miner.learn();
    let mut texts: Vec<_> = ids.iter().map(|id| miner.text(*id)).collect();
    texts.dedup();
    texts
}

#[test]
fn values_that_are_plain_to_see_become_holes() {
    for (line, pattern) in [
        ("12:00:07 job 4f9a2c took 31ms", "<*> job <*> took <*>"),
        ("Tue, 3 Nov 2026 4:05 PM up", "<*> up"),
        ("Mar  3 04:05:06 sshd[77]: up", "<*> sshd[<*>]: up"),
        ("kept part_-42 in /var/lib/x", "kept <*> in <*>"),
        ("GET /a?b=c&d=e at db.example.com", "GET <*> at <*>"),
        ("\x1B[1;32mINFO\x1B[0m sent 12B,  512B\r", "INFO sent <*>"),
        ("größe 12 überschritten", "größe <*> überschritten"),
        ("May I add a facade", "May I add a facade"),
        (
            "java.io.IOException: Base64Error",
            "java.io.IOException: Base64Error",
        ),
    ] {
        assert_eq!(patterns([line]), [pattern]);
    }
}

#[test]
fn a_place_with_several_words_is_learned_but_an_outcome_stays() {
    let job = |word| format!("the job of {word} is over");
    assert_eq!(patterns(["ann", "bob", "cyd"].map(job)).len(), 3);
    assert_eq!(
        patterns(["ann", "bob", "cyd", "dee"].map(job)),
        ["the job of <*> is over"]
    );
    let states = ["new", "idle", "busy", "warm", "failed", "null"];
    assert_eq!(
        patterns(states.map(|state| format!("job state={state}"))),
        ["job state=<*>", "job state=failed", "job state=null"]
    );
}

#[test]
fn a_slot_with_endless_values_makes_no_new_patterns() {
    let mut miner = Miner::default();
    let mut random = fastrand::Rng::with_seed(1);
    let mut line = || {
        format!(
            "seen {}x again",
            (0..9).map(|_| random.char('g'..='k')).collect::<String>()
        )
    };
    let largest = (0..5000).map(|_| miner.add(&line())).max().unwrap();
    assert!(largest < 300, "{largest}");
}

#[test]
fn severities_and_times_are_found_in_the_usual_headers() {
    use Severity::*;
    for (line, severity, time) in [
        (
            "2026-01-05 10:00:01,5 WARN [main] an error",
            Some(Warning),
            "2026-01-05 10:00:01,5",
        ),
        (
            "[Mon Jan 05 10:00:01 2026] [error] x",
            Some(Error),
            "Jan 05 10:00:01",
        ),
        ("E0105 10:00:01.25 7 a.go:1] x", Some(Error), "10:00:01.25"),
        (
            r#"{"level":60,"time":1767607201000}"#,
            Some(Fatal),
            "1767607201000",
        ),
        (
            "ts=2026-01-05T10:00:01Z a=b c=d e=f level=debug",
            Some(Debug),
            "2026-01-05T10:00:01Z",
        ),
        (
            r#"::1 [05/Jan/2026:10:00:01 +0000] "GET / HTTP/1.1" 503 9"#,
            Some(Error),
            "05/Jan/2026:10:00:01",
        ),
        (
            "10:00:01 INFO GET /orders/7 -> 500 34ms",
            Some(Error),
            "10:00:01",
        ),
        (
            "10:00:01 INFO GET /orders/7 200 500",
            Some(Info),
            "10:00:01",
        ),
        (
            "Jan  5 10:00:01 web cron: no error seen",
            None,
            "Jan  5 10:00:01",
        ),
    ] {
        let mut miner = Miner::default();
        let id = miner.add(line);
        assert_eq!(
            (
                miner.severity(id),
                Event::parse(line, None)
                    .time
                    .map(|(text, _)| text.into_owned())
            ),
            (severity, Some(time.to_owned())),
            "{line}"
        );
    }
}

#[test]
fn every_spelling_of_a_time_gives_the_same_second() {
    for text in [
        "2026-01-05T10:00:01Z",
        "2026-01-05T12:00:01+02:00",
        "05/Jan/2026:05:00:01 -0500",
        "1767607201000",
        "01/05/2026 10:00:01 AM",
        "20260105-10:00:01:250",
        "260105 100001",
    ] {
        assert_eq!(
            time::Time::find(text).map(|time| time.moment.seconds),
            Some(1_767_607_201),
            "{text}"
        );
    }
}

#[test]
fn any_text_parses() {
    let pieces: Vec<_> = "{|}|\"|\\|:|=| |\n|\t|é|µs|[|]|<14>|1 |-|+|/|.|,|0|12|10:00:01|2026-01-05|Jan|GET /a HTTP/1.1\" 200|msg|\"log\"|\"stream\"|Caused by: |AError|]: |\u{1b}".split('|').collect();
    let (mut random, mut miner) = (fastrand::Rng::with_seed(1), Miner::default());
    for _ in 0..20_000 {
        let line: String = (0..random.usize(0..12))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        let id = miner.add(&line);
        assert_eq!(miner.add(&line), miner.root(id), "{line:?}");
    }
}
