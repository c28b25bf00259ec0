//! What an event leaves behind: the run's counts, the trace and the log.

use super::Watch;
use crate::data::secrets::redact_text;
use crate::engine::log;
use crate::jobs::guard::examine::Examination;
use crate::jobs::guard::memory::{Memory, project_digest, push_recent};
use crate::jobs::guard::provider::Provider;
use crate::jobs::guard::trace::Traced;
use crate::jobs::guard::{Check, Level, Ruling};

const HOLDS_REMEMBERED: usize = 5;

impl Watch<'_> {
    pub(super) fn count(&self, found: &Examination, provider: &Provider, memory: &mut Memory) {
        let is_held =
            |(check, ruling): &(Check, Ruling)| self.acts(*check) && ruling.level() >= Level::Ask;
        memory.update(|run| {
            run.project = project_digest(&self.project);
            run.started.get_or_insert_with(std::time::SystemTime::now);
            run.requests += u64::from(provider.sent);
            run.input_tokens += provider.tally().input_tokens;
            if provider.sent > 0
                && let Some(cost) = provider.cost()
            {
                *run.cost.get_or_insert(0.0) += cost;
            }
            if let Some((_, ruling)) = found.rulings.iter().find(|ruled| is_held(ruled)) {
                run.holds += 1;
                push_recent(
                    &mut run.held,
                    redact_text(&ruling.reasons()),
                    HOLDS_REMEMBERED,
                );
            }
            for finding in &found.findings {
                *run.findings.entry(finding.check.name().into()).or_default() += 1;
            }
        });
    }

    pub(super) fn trace(&self, found: &Examination) {
        let (true, Some(folder)) = (self.settings.trace, &self.state_folder) else {
            return;
        };
        for finding in &found.findings {
            let mode = self.settings.mode_of(finding.check).name();
            let traced = Traced::new(finding, mode, &log::project_name(&self.project));
            if let Err(error) = traced.append(folder) {
                self.context
                    .observer
                    .note(&format!("a finding is missing from the trace: {error}"));
            }
        }
    }

    /// Logs every action, and any other event that had a finding or used the model.
    pub(super) fn log(&self, found: &Examination, provider: Provider) {
        if found.rulings.is_empty() && found.findings.is_empty() && !provider.has_connected() {
            return;
        }
        let failure = provider.failure.as_ref().map(|error| error.kind);
        let Ok(mut session) = provider.into_session() else {
            return;
        };
        let detail = |check: &Check| {
            let ruling = found.rulings.iter().find(|(ruled, _)| ruled == check);
            let has_found = found.findings.iter().any(|finding| finding.check == *check);
            match (check, ruling) {
                (Check::Action, Some((_, ruling))) => ruling.summary(),
                (_, Some((_, ruling))) => format!("{} {}", check.name(), ruling.level().name()),
                _ if has_found => format!("{} found", check.name()),
                _ => format!("{} clear", check.name()),
            }
        };
        let level = found.rulings.iter().map(|(_, ruling)| ruling.level()).max();
        let entry = session.log_entry();
        entry.started = self.started;
        entry.project = Some(self.project.clone());
        entry.detail = Some(
            found
                .looked
                .iter()
                .map(detail)
                .collect::<Vec<_>>()
                .join("; "),
        );
        entry.error = failure;
        entry.verdict = if failure.is_none() {
            level.map(Level::verdict)
        } else {
            None
        };
    }
}
