//! Acts on what the checks found, as each one's mode says.

use super::Watch;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::data::secrets::mask_keys;
use crate::jobs::guard::checks::{Effect, Finding};
use crate::jobs::guard::expiring_dir::{self, OUTPUTS};
use crate::jobs::guard::memory::{Memory, push_recent};
use crate::jobs::guard::{Advice, Check, GuardMode, Hold, Level, Moment, Ruling};
use std::io::Write;
use std::path::PathBuf;

const FLAGS_KEPT: usize = 10;

impl Watch<'_> {
    /// What the agent and the person are to be told.
    pub fn advice(&self) -> Advice {
        let mut advice = Advice::default();
        if self.settings.mode.value == GuardMode::Off {
            return advice;
        }
        if let (Moment::Prompt(_), Some(state_folder)) = (&self.event.moment, &self.state_folder) {
            // Outputs are not redacted, so they must expire on time even within one long run.
            OUTPUTS.sweep(state_folder);
        }
        let mut memory = self.memory();
        let (found, failure) = self.examine(&mut memory);
        for (check, ruling) in &found.rulings {
            self.enforce(*check, ruling, &mut advice);
        }
        let is_heard = found.looked.iter().any(|check| self.acts(*check));
        for finding in found.findings {
            if self.acts(finding.check) {
                self.act_on(finding, &mut memory, &mut advice);
            }
        }
        self.pass_on_flags(&mut memory, &mut advice);
        let on_action = found
            .rulings
            .iter()
            .find(|(check, _)| *check == Check::Action)
            .map(|(_, ruling)| ruling);
        if let Err(error) = self.keep_notebook(on_action, &mut memory, &mut advice) {
            advice
                .for_person
                .push(format!("could not update the guard's notebook: {error}"));
        }

        // A ruling reports its own failure every time. Other checks report once a turn.
        let failure = if found.rulings.is_empty() {
            failure
        } else {
            None
        };
        if let Some(error) = self.broken_settings.clone().or(failure)
            && is_heard
            && (!found.rulings.is_empty()
                || memory.update(|run| run.turn.is_first(error.kind.name())))
        {
            let note =
                format!("the model was not asked: {error}; only the offline checks were applied");
            advice.for_person.push(note);
        }
        if let (Some(error), true) = (memory.trouble, is_heard) {
            advice
                .for_person
                .push(format!("earlier calls are not remembered: {error}"));
        }
        advice
    }

    fn enforce(&self, check: Check, ruling: &Ruling, advice: &mut Advice) {
        if !self.acts(check) {
            return;
        }
        let reasons = ruling.reasons();
        let unasked = ruling.error().and(ruling.not_asked());
        let lift = ruling
            .way_to_allow()
            .map(|way| format!(". {way}"))
            .unwrap_or_default();
        let needs_confirming = self.settings.mode_of(Check::Action) == GuardMode::Confirm;
        match ruling.level() {
            Level::Hold if !needs_confirming => {
                let reason = format!(
                    "jev guard held this: {reasons}. Find another way, or ask the person{lift}."
                );
                advice.hold = Some(Hold::Deny(reason));
            }
            Level::Hold | Level::Stop | Level::Ask => {
                let parts: Vec<_> = [Some(reasons), unasked].into_iter().flatten().collect();
                advice
                    .hold
                    .get_or_insert(Hold::Ask(format!("jev guard: {}{lift}", parts.join("; "))));
            }
            level @ (Level::Warn | Level::Allow) => {
                if level == Level::Warn {
                    advice
                        .for_agent
                        .push(format!("a warning about this call: {reasons}."));
                    advice.for_person.push(reasons);
                }
                advice.for_person.extend(ruling.notes.iter().cloned());
                let unasked =
                    unasked.map(|why| format!("{why}; only the offline rules were applied"));
                if let Some(note) = unasked.filter(|note| !advice.for_person.contains(note)) {
                    advice.for_person.push(note);
                }
            }
        }
    }

    fn act_on(&self, finding: Finding, memory: &mut Memory, advice: &mut Advice) {
        match finding.effect {
            Effect::Nudge => advice.for_agent.push(finding.text),
            Effect::SendBack => advice.add_send_back(finding.text),
            Effect::Mention => advice.for_person.push(finding.text),
            Effect::Flag => {
                // Advice sent now would go to the subagent and restart it, so it is queued.
                memory.update(|run| {
                    push_recent(&mut run.turn.flags, finding.text.clone(), FLAGS_KEPT)
                });
                advice.for_person.push(finding.text);
            }
            Effect::Shorten(lines) => match self.keep_whole_output() {
                Ok(path) => {
                    let place = format!("The whole output is in {} for a day.", path.display());
                    advice.output = Some(format!("{lines}[jev guard {}. {place}]", finding.text));
                }
                Err(error) => advice
                    .for_person
                    .push(format!("a long output was left whole: {error}")),
            },
            Effect::Rule => {}
        }
    }

    /// Saves the full output and returns its path. An output is shortened only if this succeeds.
    fn keep_whole_output(&self) -> Result<PathBuf> {
        let (Moment::AfterTool(_, result), Some(state_folder)) =
            (&self.event.moment, &self.state_folder)
        else {
            return Err(Error::input("there is no home folder to keep it in"));
        };
        let mut whole = result.output.clone();
        if !result.aside.is_empty() {
            whole.extend(["\n", &result.aside]);
        }
        let whole = mask_keys(&whole);
        let name = format!("{:016x}.txt", fastrand::u64(..));
        let path = state_folder.join(OUTPUTS.name).join(name);
        let path = std::path::absolute(&path).unwrap_or(path);
        let written =
            expiring_dir::open_locked(&path).and_then(|mut file| file.write_all(whole.as_bytes()));
        written.map_err(|cause| files::cannot_write(&path, cause))?;
        Ok(path)
    }

    /// Gives the main agent the flags on its subagents' reports, at the first event whose reply it reads.
    fn pass_on_flags(&self, memory: &mut Memory, advice: &mut Advice) {
        let is_read = matches!(
            self.event.moment,
            Moment::AfterTool(..) | Moment::Prompt(_) | Moment::Notice
        );
        if is_read && self.event.subagent.is_none() {
            let flags = memory.update(|run| std::mem::take(&mut run.turn.flags));
            advice.for_agent.extend(flags);
        }
    }
}
