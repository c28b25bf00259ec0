//! The judge's networks against PyTorch 2.10 in single precision, on the ids that the `tokenizers` library gives.

use super::{Deberta, Precision, Prompt, T5};
use crate::models::Store;
use crate::models::registry::{ENTAILMENT, READER, TOKENIZER, WEIGHTS};
use crate::models::tokenizer::Unigram;

const TOLERANCE: f32 = 0.02;
/// Each token of a reply may move by 0.1, and these replies have up to four.
const TOLERANCE_IN_8_BITS: f32 = 0.4;

fn assert_near(found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    let is_near = |(found, expected): (&f32, &f32)| (found - expected).abs() < tolerance;
    assert!(
        found.iter().zip(expected).all(is_near),
        "{found:?} is not {expected:?}"
    );
}

#[test]
#[ignore = "needs the embedded model"]
fn the_reader_computes_what_pytorch_does() {
    let dir = Store::for_tests().fetch(&READER).unwrap();
    let tokenizer = Unigram::open_t5(&dir.join(TOKENIZER)).unwrap();
    let word = |text: &str| tokenizer.encode(text);
    let whole = |text: &str| [word(text), vec![1]].concat();
    let odd = "Ｃafé\u{a0}bill:  12,50 € 😀\n日本語 ﬁne {x} <b> ";
    let prompts = [
        Prompt {
            tokens: whole(
                "The app crashes when I open settings. Question: Does the message ask for a refund? OPTIONS: - yes - no",
            ),
            replies: vec![word("yes"), word("no")],
        },
        Prompt {
            tokens: whole(&format!(
                "{odd}{}What went wrong?",
                "The parcel never came. ".repeat(40)
            )),
            replies: vec![
                word("a late delivery"),
                whole("billing"),
                word("nothing at all"),
            ],
        },
    ];
    assert_eq!(
        (prompts[0].tokens.len(), prompts[1].tokens.len()),
        (31, 224)
    );
    let against_first = |replies: &[f32]| {
        replies[1..]
            .iter()
            .map(|reply| reply - replies[0])
            .collect::<Vec<_>>()
    };
    for (precision, tolerance) in [
        (Precision::exact(), TOLERANCE),
        (Precision::close(), TOLERANCE_IN_8_BITS),
    ] {
        let network = T5::open(&dir.join(WEIGHTS), precision).unwrap();
        let results = network.log_probabilities(&prompts).unwrap();
        assert_near(&against_first(&results[0]), &[2.148_11], tolerance);
        assert_near(
            &against_first(&results[1]),
            &[-2.892_11, 1.561_76],
            tolerance,
        );
    }
}

#[test]
#[ignore = "needs the embedded model"]
fn the_entailment_model_computes_what_pytorch_does() {
    let dir = Store::for_tests().fetch(&ENTAILMENT).unwrap();
    let tokenizer = Unigram::open_deberta(&dir.join(TOKENIZER)).unwrap();
    let minutes = "The committee met in the east room on Tuesday morning. \
        Members went through the plans for the spring flower show. \
        The treasurer said that the hall roof had been painted. \
        Tea and biscuits were served after a talk on roses. ";
    let minutes = minutes.repeat(10);
    let sequences = [
        ("Help! My payouts have been failing for 3 days.", "a bank"),
        ("Ｃafé\u{a0}bill:  12,50 € 😀\n日本語 \u{17d8} ﬁne", "money"),
        (minutes.trim(), "a club"),
    ]
    .map(|(text, topic)| {
        let statement = tokenizer.encode_deberta(&format!("This example is about {topic}"));
        [
            vec![1],
            tokenizer.encode_deberta(text),
            vec![2],
            statement,
            vec![2],
        ]
        .concat()
    });
    assert_eq!(sequences.each_ref().map(Vec::len), [20, 22, 449]);
    let mut network = Deberta::open(&dir.join(WEIGHTS), Precision::exact()).unwrap();
    assert_near(
        &network.entailment(&[&sequences]).unwrap(),
        &[-5.046_684, 4.737_4, 0.191_045],
        TOLERANCE,
    );
}
