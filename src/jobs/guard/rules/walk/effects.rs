//! Records the changes that a command makes, and applies the rules on their paths.

use super::Walker;
use crate::base::files::with_slashes;
use crate::jobs::guard::rules::changes::{self, Change, Effect};
use crate::jobs::guard::rules::paths::on_disk;
use crate::jobs::guard::rules::scope::Place;
use crate::jobs::guard::rules::value::{Mark, Value};
use crate::jobs::guard::rules::{Step, Touch, removal};

impl Walker<'_> {
    pub(super) fn apply(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Concern(concern) => self.note(concern),
                Effect::Change(change, path) => self.change(change, &path),
                Effect::Remove { path, is_recursive } => self.remove(&path, is_recursive),
                Effect::Move { from, to } => self.moves.push((from, to)),
                Effect::Drop(dropped) if self.scope.place == Place::Here => {
                    let step =
                        Step::Drop(dropped, self.scope.cwd.clone(), self.scope.cause.clone());
                    self.inspection.steps.push(step);
                }
                Effect::Drop(_) => {}
            }
        }
    }

    pub(super) fn remove(&mut self, target: &Value, is_recursive: bool) {
        let cwd = self.scope.cwd.as_ref();
        if target.is_empty() || !self.afford(cwd.map_or(0, |cwd| cwd.as_os_str().len())) {
            return;
        }

        for concern in removal::concerns(&self.paths(), target, is_recursive) {
            self.note(concern);
        }
        self.change(Change::Removes, target);
    }

    pub(super) fn change(&mut self, change: Change, path: &Value) {
        let is_elsewhere = self.scope.place.is_container();
        if is_elsewhere || path.is_empty() || !self.afford(path.len() + self.moves.len()) {
            return;
        }

        self.note(changes::changes_the_guard(&self.paths(), change, path));
        let Some(path) = self.paths().resolve(path) else {
            return;
        };
        if change == Change::Names && !on_disk(&path).is_file() {
            return;
        }

        let root = self.paths().root_of(&path);
        let Some(root) = root.filter(|_| self.scope.place == Place::Here) else {
            return self.note(changes::changes_outside(&self.paths(), change, &path));
        };

        let inner = Value::from(with_slashes(path.strip_prefix(&root).unwrap_or(&path)));
        let inner = inner.with_text_for(Mark::Listed, "*");
        if inner.is_known() {
            let mut cause = self.scope.cause.clone();
            cause.is_allowed |= self.paths().is_allowed(&path);
            self.inspection.steps.push(Step::Touch(Touch {
                change,
                root: on_disk(&root),
                path: inner.to_string(),
                cause,
            }));
        }

        if change == Change::Removes {
            // Nothing has run, so files moved there by this command are still at their old paths.
            let moved = self.moves.extract_if(.., |(_, to)| to.starts_with(&path));
            for (from, _) in moved.collect::<Vec<_>>() {
                self.deeper(0, |walker| {
                    walker.change(Change::Removes, &Value::of_path(&from));
                    Value::default()
                });
            }
        }
    }
}
