//! The notebook's entries, for a person.

use crate::base::output::{Terminal, Tone};
use crate::base::words;
use crate::jobs::guard::notebook::author::Signature;
use crate::jobs::guard::notebook::items::Item;
use crate::jobs::guard::notebook::undo::{Undone, UndoneFile};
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

pub fn undone(undone: &Undone, terminal: &Terminal) -> String {
    let row = |file: &UndoneFile| {
        let outcome = match (&file.error, file.kept) {
            (Some(error), _) => format!("not put back: {error}"),
            (_, Some(kept)) => format!("changed; what it held is now version {kept}"),
            _ if file.was_missing => "missing".into(),
            _ => "changed".into(),
        };
        vec![file.path.clone(), outcome]
    };
    let count = words::count(
        undone
            .files
            .iter()
            .filter(|file| file.error.is_none())
            .count(),
        "file",
    );
    let verb = if undone.dry_run { "Would put" } else { "Put" };
    let summary = terminal.paragraph(
        Tone::Strong,
        &format!("{verb} {count} back as of {}.", undone.as_of),
    );
    let mut text = String::new();
    if !undone.files.is_empty() {
        text += &terminal.table(&["path", "was"], undone.files.iter().map(row), &[0, 1]);
    }
    text += &summary;
    if !undone.restorable.is_empty() {
        let names = words::list(&undone.restorable);
        let advice = format!(
            "The guard has other versions of {names}. `jev guard restore PATH` brings one back."
        );
        text += &terminal.paragraph(Tone::Doubt, &advice);
    }
    text
}
