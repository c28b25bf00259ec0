use super::*;
use crate::models::similarity;

fn open(model: EncoderModel) -> Encoder {
    Encoder::open(model, &Store::for_tests()).unwrap()
}

/// Three of an embedding's numbers, and its projection on a direction that involves nearly all of them.
fn fingerprint(embedding: &Embedding) -> [f32; 4] {
    let direction = unit_length(
        (0..embedding.len())
            .map(|index| (index * 7 % 13) as f32 - 6.0)
            .collect(),
    );
    [
        embedding[0],
        embedding[191],
        embedding[383],
        similarity(embedding, &direction),
    ]
}

/// The expected values are from sentence-transformers 6.3 on PyTorch 2.16, and for MPNet from transformers 5.17.
fn assert_fingerprints(model: EncoderModel, expected: [[f32; 4]; 4]) {
    let texts = [
        "How do I reset my password?",
        "Ｃafé\u{a0}BILL:  12,50 € 😀\n日本語 ﬁne, ¿dónde está? İß",
        "",
        &"The parcel never came. ".repeat(20),
    ];
    let exact = Encoder::with_precision(model, &Store::for_tests(), Precision::exact());
    let embeddings = exact.unwrap().embed(&texts).unwrap();
    // Embeddings that were stored in 16 bits are used beside new ones in 8. The empty text moves most, to 0.989.
    for (fast, exact) in open(model).embed(&texts).unwrap().iter().zip(&embeddings) {
        assert!(similarity(fast, exact) > 0.98);
    }
    for ((text, embedding), expected) in texts.iter().zip(&embeddings).zip(expected) {
        let found = fingerprint(embedding);
        let is_close = found
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() < 3e-4);
        assert!(is_close, "{text}: {found:?} is not {expected:?}");
    }
}

#[test]
#[ignore = "needs the English encoder"]
fn the_english_encoder_computes_what_sentence_transformers_does() {
    let expected = [
        [0.00690, 0.00354, -0.07624, 0.09487],
        [0.01163, 0.03393, -0.09527, -0.03165],
        [-0.11884, 0.00935, -0.01572, -0.04680],
        [-0.01062, 0.07772, 0.03525, -0.04984],
    ];
    assert_fingerprints(EncoderModel::English, expected);
}

#[test]
#[ignore = "needs the large encoder"]
fn mpnet_computes_what_transformers_does() {
    let expected = [
        [-0.0736, -0.03222, 0.04817, -0.07872],
        [-0.02261, -0.01438, -0.03345, 0.0371],
        [-0.0125, -0.0428, -0.01369, 0.01514],
        [0.02513, -0.03989, 0.01601, 0.00923],
    ];
    assert_fingerprints(EncoderModel::EnglishLarge, expected);
}

#[test]
#[ignore = "needs the multilingual encoder"]
fn the_multilingual_encoder_computes_what_sentence_transformers_does() {
    let expected = [
        [-0.05312, -0.00323, -0.10043, -0.00818],
        [0.07635, -0.00337, -0.09560, 0.01342],
        [0.05572, -0.02562, 0.01821, 0.03206],
        [0.02834, -0.05356, 0.01881, 0.00953],
    ];
    assert_fingerprints(EncoderModel::Multilingual, expected);
}

#[test]
#[ignore = "needs the English encoder"]
fn the_end_of_a_long_text_counts_and_neighbours_do_not() {
    let encoder = open(EncoderModel::English);
    let opening = "The committee met on Tuesday. ".repeat(60);
    let long = format!("{opening}{}", "My card was stolen. ".repeat(20));
    let texts = [&opening, "a stolen card", &long];
    let all = encoder.embed(&texts).unwrap();
    assert!(similarity(&all[2], &all[1]) > similarity(&all[0], &all[1]) + 0.1);
    assert_eq!(encoder.embed(&texts[1..2]).unwrap(), all[1..2]);
}

#[test]
fn passages_hold_every_token_once() {
    for length in 0..1000 {
        let tokens: Vec<u32> = (0..length).collect();
        let passages = split(&tokens, 254);
        assert_eq!(passages.concat(), tokens);
        let is_sound = |passage: &&[u32]| (64..=PASSAGE_TOKENS).contains(&passage.len());
        assert_eq!(passages.len() == 1, length <= 254);
        assert!(passages.len() == 1 || passages.iter().all(is_sound));
    }
}

#[test]
fn an_encoder_is_named_in_full_or_by_its_language() {
    for name in [
        "English",
        "all-minilm-l6-v2",
        "sentence-transformers/all-MiniLM-L6-v2",
    ] {
        assert_eq!(EncoderModel::named(name).unwrap(), EncoderModel::English);
    }
    assert!(EncoderModel::named("bert").is_err());
}
