//! Finds the topic in a question that only asks what a text is about, which the model does best.

use super::phrase::{after_any, is_in};

/// Verbs whose object is the topic.
const TOPIC_VERBS: &str = "mention mentions mentioned mentioning concern concerns concerning regarding discuss \
    discusses discussing involve involves involving";
/// Words that add nothing on the way to "about".
const TOPIC_LEADS: &str = "is are to ask asks asking talk talks talking enquire enquiring inquire inquiring write \
    writing call calling a an any question questions query have has something mainly mostly primarily";

/// The X of a predicate that says no more than "is about X".
pub fn named<'a, 'w>(predicate: &'a [&'w str]) -> Option<&'a [&'w str]> {
    const LINKS: &[&str] = &[
        "about",
        "related to",
        "relate to",
        "relates to",
        "refer to",
        "refers to",
        "deal with",
    ];
    let rest = &predicate[predicate
        .iter()
        .take_while(|word| is_in(word, TOPIC_LEADS))
        .count()..];
    let object = match rest {
        [verb, of, object @ ..] if is_in(verb, TOPIC_VERBS) && is_in(of, "of") => object,
        [verb, object @ ..] if is_in(verb, TOPIC_VERBS) => object,
        _ => after_any(rest, LINKS)
            .filter(|object| !object.first().is_some_and(|next| is_in(next, "to")))?,
    };
    let inner = after_any(object, &["something"]).and_then(|rest| after_any(rest, LINKS));
    Some(inner.unwrap_or(object)).filter(|object| !object.is_empty())
}

/// The X of "should this go to the X team" or "can this be classed as X".
pub fn implied<'a, 'w>(question: &'a [&'w str]) -> Option<&'a [&'w str]> {
    const HANDLERS: &str = "team department desk queue specialist adviser advisor expert";
    const CLASSING: &str = "treat treated class classed classify classified file filed tag tagged label labelled \
        labeled log logged mark marked flag flagged count counted describe described categorised categorized seen read";
    if !is_in(question.first()?, "should can could would")
        || question.iter().any(|word| is_in(word, "not"))
    {
        return None;
    }
    let find = |list| question.iter().position(|word| is_in(word, list));
    let classed = || {
        let link = find("as under")?;
        (link - find(CLASSING).filter(|&verb| verb < link)? <= 2).then(|| &question[link + 1..])
    };
    let handled = || {
        let before = &question[..find(HANDLERS)?];
        let article = before
            .iter()
            .rposition(|word| is_in(word, "the a an our to"))?;
        Some(&before[article + 1..]).filter(|name| name.len() <= 3)
    };
    classed().or_else(handled).filter(|topic| !topic.is_empty())
}
