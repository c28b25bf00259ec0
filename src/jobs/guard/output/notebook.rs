//! The notebook's entries, for a person.

use crate::base::output::Terminal;
use crate::jobs::guard::notebook::author::Signature;
use crate::jobs::guard::notebook::items::Item;
use crate::jobs::guard::notebook::versions::Version;

fn who(
    Signature {
        by, agent, model, ..
    }: &Signature,
) -> String {
    let parts: Vec<_> = [Some(by), agent.as_ref(), model.as_ref()]
        .into_iter()
        .flatten()
        .map(String::as_str)
        .collect();
    parts.join(", ")
}

pub fn versions(versions: &[Version], terminal: &Terminal) -> String {
    let row = |version: &Version| {
        let Version {
            path,
            version,
            bytes,
            saved,
            ..
        } = version;
        vec![
            path.clone(),
            version.to_string(),
            bytes.to_string(),
            saved.time.clone(),
            who(saved),
        ]
    };
    terminal.table(
        &["path", "version", "bytes", "saved", "by"],
        versions.iter().map(row),
        &[0, 4],
    )
}

pub fn items(items: &[Item], terminal: &Terminal) -> String {
    let row = |item: &Item| {
        let state = if item.closed.is_some() {
            "done"
        } else {
            "open"
        };
        vec![
            item.id.to_string(),
            state.into(),
            item.text.clone(),
            item.added.time.clone(),
            who(&item.added),
        ]
    };
    terminal.table(
        &["number", "state", "text", "added", "by"],
        items.iter().map(row),
        &[2, 4],
    )
}
