//! The tools' descriptions and schemas.
//!
//! Some hosts refuse a schema with a union of types, a parameter with no type, or a `$` in a name. So each parameter is
//! declared in its simplest form, and the tools also take the richer forms that the command line does.

use serde_json::{Value, json};

pub(super) const INSTRUCTIONS: &str = "jev answers typed questions about a state with probabilities. It judges; it does not write, count or calculate. \
Ask one narrow judgment in each question, and put all the questions about one state in one `evaluate` call, where the state is billed once. \
Questions cannot see each other, or their ids. A noul near 0.5 is doubt, not a middling degree. A score is a position on its levels, not a fraction. \
Confidence is not permission: it never replaces the person's consent to a risky action. \
Never ask for an API key in chat; if one is missing, tell the person to run `jev auth login` in their own terminal.";

pub(super) fn tools() -> Vec<Value> {
    vec![
        noul(),
        choice(),
        score(),
        find_box(),
        evaluate(),
        ask(),
        rank(),
        list_models(),
    ]
}

fn noul() -> Value {
    let sides =
        json!({"true": text("What a yes looks like."), "false": text("What a no looks like.")});
    tool(
        "noul",
        "The probability that the answer to a yes/no question is yes. Ask one narrow judgment, worded so that yes means present. \
         Above 0.7 is a yes and below 0.3 a no; 0.5 is doubt, not degree, so use `score` for degree. \
         For several questions about one state, use `evaluate`.",
        one_question(json!({"criteria": closed(object(&[], sides))})),
        reply(&["type", "noul"]),
    )
}

fn choice() -> Value {
    tool(
        "choice",
        "Picks one of 2 to 255 options that do not overlap, with a probability for each. \
         One always wins, so add an option such as `other` if none may fit. Give `criteria` or `options`. \
         Confidence says how far the winner stands out; it is not permission to act.",
        one_question(json!({
            "criteria": map("Each option's name, mapped to its description or to null."),
            "options": texts("The options' names."),
        })),
        reply(&["type", "choice", "probabilities", "confidence"]),
    )
}

fn score() -> Value {
    tool(
        "score",
        "Places the state on 2 to 10 ordered levels, each described so that it stands alone. \
         The score is a position, not a fraction: with three levels it runs from 0 to 2, and 1.4 lies between the second and the third. \
         Give `levels` or `criteria`.",
        one_question(json!({
            "levels": texts("Descriptions, lowest first."),
            "criteria": texts("The same as `levels`."),
        })),
        reply(&["type", "score", "probabilities", "confidence", "legend"]),
    )
}

fn find_box() -> Value {
    let parameters = about_a_state(json!({"instructions": text("What to find.")}));
    tool(
        "box",
        "Finds where something is in an image, as fractions of it and as pixels. \
         One box always comes back, even if the thing is not there, so ask a `noul` about that first. Experimental.",
        object(&["instructions", "images"], parameters),
        reply(&["type", "box"]),
    )
}

fn evaluate() -> Value {
    let question = json!({
        "id": text("Names the answer."),
        "type": {"type": "string", "enum": ["noul", "choice", "score", "box"]},
        "instructions": text("One narrow question."),
        "options": texts("A choice's options."),
        "levels": texts("A score's levels, lowest first."),
        "criteria": map("As in the `noul` and `choice` tools."),
    });
    let questions =
        json!({"type": "array", "items": object(&["id", "type", "instructions"], question)});
    tool(
        "evaluate",
        "Asks several noul, choice and score questions about one state in one request. \
         Batch questions that share a state here: it is billed once. \
         Keep each to one narrow judgment; they cannot see each other, or their ids.",
        object(
            &["questions"],
            about_a_state(json!({"questions": questions})),
        ),
        reply(&["answers"]),
    )
}

fn ask() -> Value {
    let parameters = json!({
        "questionFile": text("A .yaml, .yml or .json file under the working directory."),
        "bind": map("A value for each slot, by its name."),
        "bindImages": map("The path of a PNG or JPEG for each slot that takes an image."),
        "learned": switch("Answer with what `jev learn` learned for this file. Each answer says whether it is `sure`."),
        "escalate": switch("Ask the provider if the learned model is not sure."),
    });
    tool(
        "ask",
        "Asks a pinned question file, supplying only the facts for its slots. \
         Prefer it where the project has a file for the decision: the wording and any gate have been reviewed. \
         A `verdict` of unsure is for the person to settle.",
        object(&["questionFile"], parameters),
        reply(&[]),
    )
}

fn rank() -> Value {
    let parameters = json!({
        "query": text("What to look for."),
        "paths": texts("Folders or files under the working directory. The default is all of it."),
        "items": texts("Texts to rank in place of files. A result's start_line is its position, from 1."),
        "top": count("How many to return. The default is 10."),
        "shortlist": count("How many to judge. The default is 50."),
        "lexical": switch("Keywords only: no model and no key."),
    });
    let candidate = json!({
        "path": {"type": "string"},
        "start_line": {"type": "integer"},
        "end_line": {"type": "integer"},
        "probability": or_null("The judge's probability"),
        "text": {"type": "string"},
    });
    let result = json!({
        "results": {"type": "array", "items": object(&["start_line", "end_line", "probability", "text"], candidate)},
        "order": {"type": "string", "enum": ["model", "semantic", "lexical"]},
        "notes": texts("What was left out."),
    });
    tool(
        "rank",
        "Finds the files that matter for a task, or orders a list of texts such as skills or documents, best first. \
         It shortlists by keywords and then judges each, so use words that the files are likely to hold. \
         Unless `order` is model, the model did not judge them and `notes` says why.",
        object(&["query"], parameters),
        object(&["results", "order", "notes"], result),
    )
}

fn list_models() -> Value {
    let model = object(&["name"], json!({"name": {"type": "string"}}));
    tool(
        "list_models",
        "Lists the provider's models. \
         Never ask for an API key in chat: if one is missing, the person runs `jev auth login` in their own terminal.",
        object(&[], json!({})),
        object(
            &["models"],
            json!({"models": {"type": "array", "items": model}}),
        ),
    )
}

fn tool(name: &str, description: &str, mut input: Value, output: Value) -> Value {
    input["properties"]["model"] = text("The model to ask. Leave it out for the default.");
    json!({
        "name": name,
        "description": description,
        "inputSchema": closed(input),
        "outputSchema": output,
        "annotations": {"readOnlyHint": true, "openWorldHint": true},
    })
}

fn about_a_state(more: Value) -> Value {
    let shared = json!({
        "state": text("The facts to judge, and nothing unrelated. It is needed unless `images` are given."),
        "images": texts("Paths of PNG or JPEG files under the working directory, to judge after the state."),
    });
    merged(shared, more)
}

fn one_question(criteria: Value) -> Value {
    let question = merged(
        json!({"instructions": text("One narrow question.")}),
        criteria,
    );
    object(&["instructions"], about_a_state(question))
}

/// The schema of a printed reply, whose other required fields are `required`.
fn reply(required: &[&str]) -> Value {
    let answer = json!({
        "type": {"type": "string", "enum": ["noul", "choice", "score", "box"]},
        "noul": {"type": "number", "description": "The probability of yes."},
        "choice": text("The chosen option's name."),
        "score": {"type": "number", "description": "From 0, the first level, to the last level's number."},
        "box": map("`top`, `bottom`, `left` and `right`, as fractions from the top left."),
        "pixels": or_null("The box in pixels of the original image"),
        "probabilities": {"type": "object", "additionalProperties": {"type": "number"}},
        "confidence": or_null("From 0 to 1"),
        "legend": {"type": "object"},
        "sure": switch("Whether the learned model vouches for the answer."),
    });
    let shared = json!({
        "answers": {"type": "object", "description": "By question id.", "additionalProperties": object(&["type"], answer.clone())},
        "model": text("The model that answered."),
        "provider": {"type": "string"},
        "usage": {"type": "object"},
        "verdict": {"type": "string", "enum": ["pass", "fail", "unsure"]},
    });
    object(
        &[required, &["model", "provider", "usage"]].concat(),
        merged(answer, shared),
    )
}

pub(super) fn text(description: &str) -> Value {
    json!({"type": "string", "description": description})
}

fn texts(description: &str) -> Value {
    json!({"type": "array", "items": {"type": "string"}, "description": description})
}

pub(super) fn count(description: &str) -> Value {
    json!({"type": "integer", "minimum": 1, "description": description})
}

pub(super) fn switch(description: &str) -> Value {
    json!({"type": "boolean", "description": description})
}

fn map(description: &str) -> Value {
    json!({"type": "object", "description": description})
}

/// A result that may be null. It has no type, since that would take a union.
fn or_null(description: &str) -> Value {
    json!({"description": format!("{description}, or null if there is none.")})
}

pub(super) fn object(required: &[&str], properties: Value) -> Value {
    json!({"type": "object", "required": required, "properties": properties})
}

pub(super) fn closed(mut object: Value) -> Value {
    object["additionalProperties"] = false.into();
    object
}

fn merged(mut properties: Value, more: Value) -> Value {
    if let (Value::Object(properties), Value::Object(more)) = (&mut properties, more) {
        properties.extend(more);
    }
    properties
}
