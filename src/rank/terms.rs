//! Splits prose and identifiers into terms.

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Gap,
    Lower,
    Upper,
    Digit,
    /// A script without spaces, where each character is a term.
    Ideograph,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Gap; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | 0x80..=0xE1 => Class::Lower,
            b'A'..=b'Z' => Class::Upper,
            b'0'..=b'9' => Class::Digit,
            0xE3..=0xED => Class::Ideograph,
            _ => Class::Gap,
        };
        byte += 1;
    }
    classes
};

/// Calls `found` with each word and its offset: `parseHTTPReply_v2` has `parse`, `HTTP`, `Reply`, `v` and `2`.
pub(super) fn split(text: &[u8], mut found: impl FnMut(usize, &[u8])) {
    let class = |index: usize| {
        text.get(index)
            .map_or(Class::Gap, |byte| CLASSES[usize::from(*byte)])
    };
    let run = |from: usize, wanted: Class| {
        from + text[from..]
            .iter()
            .take_while(|byte| CLASSES[usize::from(**byte)] == wanted)
            .count()
    };
    let mut start = 0;
    while start < text.len() {
        let end = match class(start) {
            Class::Gap => {
                // Punctuation and emoji outside ASCII take their continuation bytes with them.
                start += (text[start].leading_ones() as usize).clamp(1, 4);
                continue;
            }
            Class::Ideograph => (start + 3).min(text.len()),
            Class::Upper => match run(start, Class::Upper) {
                end if end == start + 1 => run(end, Class::Lower),
                end => end - usize::from(class(end) == Class::Lower),
            },
            kind => run(start, kind),
        };
        found(start, &text[start..end]);
        start = end;
    }
}

/// Lower case without common English endings, so that `Retries` meets `retry` and `parsing` meets `parse`.
pub(super) fn stem(word: &[u8], out: &mut Vec<u8>) {
    out.clear();
    if word.is_ascii() {
        out.extend(word.iter().map(u8::to_ascii_lowercase));
    } else {
        out.extend(String::from_utf8_lossy(word).to_lowercase().bytes());
    }
    const ENDINGS: [(&[u8], &[u8]); 8] = [
        (b"ies", b"y"),
        (b"ied", b"y"),
        (b"ing", b""),
        (b"ed", b""),
        (b"ss", b"ss"),
        (b"es", b""),
        (b"s", b""),
        (b"e", b""),
    ];
    if let Some((ending, replacement)) = ENDINGS
        .iter()
        .find(|(ending, _)| out.len() >= ending.len() + 3 && out.ends_with(ending))
    {
        out.truncate(out.len() - ending.len());
        out.extend(*replacement);
    }
}

pub(super) fn is_stop_word(word: &[u8]) -> bool {
    const STOP_WORDS: &str = "a an and are as at be by can do does for from how i in is it me my of on or that the this to was we what when where which who why with";
    STOP_WORDS
        .split(' ')
        .any(|stop| stop.as_bytes().eq_ignore_ascii_case(word))
}
