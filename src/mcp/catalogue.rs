//! The tools' descriptions and schemas. Every parameter has a type and no name has a `$`, as some hosts require.

use serde_json::{Value, json};

pub(super) const INSTRUCTIONS: &str = "jev answers typed questions about a state with probabilities. It judges; it does not write, count or calculate. \
Ask one narrow judgment in each question, and put all the questions about one state in one `evaluate` call, where the state is billed once. \
Questions cannot see each other, or their ids. A noul near 0.5 is doubt, not a middling degree. A score is a position on its levels, not a fraction. \
Confidence is not permission: it never replaces the person's consent to a risky action. \
Never ask for an API key in chat; if one is missing, tell the person to run `jev auth login` in their own terminal.";

fn text(description: &str) -> Value {
    json!({"type": "string", "description": description})
}

fn content(description: &str) -> Value {
    json!({"type": ["string", "object", "array"], "items": {}, "description": description})
}

fn object(required: &[&str], properties: Value) -> Value {
    json!({"type": "object", "required": required, "properties": properties})
}

fn merged(mut properties: Value, more: Value) -> Value {
    if let (Value::Object(properties), Value::Object(more)) = (&mut properties, more) {
        properties.extend(more);
    }
    properties
}

fn tool(
    name: &str,
    description: &str,
    required: &[&str],
    parameters: Value,
    output: Value,
) -> Value {
    let parameters = merged(
        parameters,
        json!({"model": text("The model to ask. Leave it out for the default.")}),
    );
    json!({
        "name": name,
        "description": description,
        "inputSchema": merged(object(required, parameters), json!({"additionalProperties": false})),
        "outputSchema": output,
        "annotations": {"readOnlyHint": true, "openWorldHint": true},
    })
}

/// The schema of a printed reply, whose other required fields are `required`.
fn reply(required: &[&str]) -> Value {
    let number = json!({"type": "number"});
    let answer = json!({
        "type": {"type": "string", "enum": ["noul", "choice", "score"]},
        "noul": {"type": "number", "description": "The probability of yes."},
        "choice": text("The chosen option's name."),
        "score": {"type": "number", "description": "From 0, the first level, to the last level's number."},
        "probabilities": {"type": "object", "additionalProperties": number},
        "confidence": number,
        "legend": {"type": "object"},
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

pub(super) fn tools() -> Value {
    let state = content(
        "The facts to judge, and nothing unrelated. Name an object's fields in backticks in the question.",
    );
    let question = |more| {
        merged(
            json!({"state": state, "instructions": content("One narrow question.")}),
            more,
        )
    };
    let list = |description: &str| json!({"type": "array", "items": {"type": ["string", "object"]}, "description": description});
    let strings = |description: &str| json!({"type": "array", "items": {"type": "string"}, "description": description});
    let count =
        |description: &str| json!({"type": "integer", "minimum": 1, "description": description});
    let asked = ["state", "instructions"];
    let candidate = object(
        &["start_line", "end_line", "probability", "text"],
        json!({"path": {"type": "string"}, "start_line": {"type": "integer"}, "end_line": {"type": "integer"}, "probability": {"type": ["number", "null"]}, "text": {"type": "string"}}),
    );
    json!([
        tool(
            "noul",
            "The probability that the answer to a yes/no question is yes. Ask one narrow judgment, worded so that yes means present. Above 0.7 is a yes and below 0.3 a no; 0.5 is doubt, not degree, so use `score` for degree. For several questions about one state, use `evaluate`.",
            &asked,
            question(
                json!({"criteria": merged(object(&[], json!({"true": content("What a yes looks like."), "false": content("What a no looks like.")})), json!({"additionalProperties": false}))})
            ),
            reply(&["type", "noul"]),
        ),
        tool(
            "choice",
            "Picks one of 2 to 255 options that do not overlap, with a probability for each. One always wins, so add an option such as `other` if none may fit. Give `criteria` or `options`. Confidence says how far the winner stands out; it is not permission to act.",
            &asked,
            question(json!({
                "criteria": {"type": "object", "description": "Each option's name, mapped to its description or to null."},
                "options": list("Names, or objects with `option` and `description`."),
            })),
            reply(&["type", "choice", "probabilities", "confidence"]),
        ),
        tool(
            "score",
            "Places the state on 2 to 10 ordered levels, each described so that it stands alone. The score is a position, not a fraction: with three levels it runs from 0 to 2, and 1.4 lies between the second and the third. Give `levels` or `criteria`.",
            &asked,
            question(
                json!({"levels": list("Descriptions, lowest first."), "criteria": list("The same as `levels`.")})
            ),
            reply(&["type", "score", "probabilities", "confidence", "legend"]),
        ),
        tool(
            "evaluate",
            "Asks several noul, choice and score questions about one state in one request. Batch questions that share a state here: it is billed once. Keep each to one narrow judgment; they cannot see each other, or their ids.",
            &["state", "questions"],
            json!({"state": state, "questions": {
                "type": ["object", "array"],
                "items": {"type": "object"},
                "description": "A map from id to {type, instructions, criteria}, or a list of those with an `id` each. `criteria` is as in the tool of that type.",
            }}),
            reply(&["answers"]),
        ),
        tool(
            "ask",
            "Asks a pinned question file, supplying only the facts for its slots. Prefer it where the project has a file for the decision: the wording and any gate have been reviewed. A `verdict` of unsure is for the person to settle.",
            &["questionFile"],
            json!({"questionFile": text("A .yaml, .yml or .json file under the working directory."), "bind": {"type": "object", "description": "A value for each slot, by its name."}}),
            reply(&[]),
        ),
        tool(
            "rank",
            "Finds the files that matter for a task, or orders a list of texts such as skills or documents, best first. It shortlists by keywords and then judges each, so use words that the files are likely to hold. If `order` is lexical, the model did not judge them and `notes` says why.",
            &["query"],
            json!({
                "query": text("What to look for."),
                "paths": strings("Folders or files under the working directory. The default is all of it."),
                "items": strings("Texts to rank in place of files. A result's start_line is its position, from 1."),
                "top": count("How many to return. The default is 10."),
                "shortlist": count("How many to judge. The default is 50."),
                "lexical": {"type": "boolean", "description": "Keywords only: no model and no key."},
            }),
            object(
                &["results", "order", "notes"],
                json!({"results": {"type": "array", "items": candidate}, "order": {"type": "string", "enum": ["model", "lexical"]}, "notes": strings("What was left out.")})
            ),
        ),
        tool(
            "list_models",
            "Lists the provider's models. Never ask for an API key in chat: if one is missing, the person runs `jev auth login` in their own terminal.",
            &[],
            json!({}),
            object(
                &["models"],
                json!({"models": {"type": "array", "items": object(&["name"], json!({"name": {"type": "string"}}))}})
            ),
        ),
    ])
}
