//! Which checks each moment of a turn meets.

use crate::guard::checks::{Effect, Finding, Scene};
use crate::guard::checks::{
    action, briefing, done, failure, output, review, slop, stuck, subagent,
};
use crate::guard::memory::Turn;
use crate::guard::{Action, Check, Ending, Level, Moment, Ruling, Tool, ToolResult};
use crate::observer::Observer;
use crate::settings::GuardMode;

/// What the checks made of one event.
#[derive(Default)]
pub struct Examination {
    /// The checks that had something to look at.
    pub looked: Vec<Check>,
    pub findings: Vec<Finding>,
    /// Before an action, the ruling of each check that can hold it.
    pub rulings: Vec<(Check, Ruling)>,
}

pub fn examine(scene: &mut Scene, observer: &dyn Observer) -> Examination {
    let mut found = Examination::default();
    match &scene.event.moment {
        Moment::Prompt(prompt) => {
            scene.memory.update(|run| {
                let flags = std::mem::take(&mut run.turn.flags);
                run.turn = Turn {
                    flags,
                    ..Turn::default()
                };
            });
            found.run(scene, Check::Briefing, |scene| {
                briefing::check(scene, prompt)
            });
        }
        Moment::BeforeTool(tool) => found.before(scene, tool, observer),
        Moment::AfterTool(tool, result) => found.after(scene, tool, result),
        Moment::Stop {
            message,
            is_exempt: false,
        } => {
            found.run(scene, Check::Done, |scene| {
                done::check(scene, message.as_deref())
            });
        }
        Moment::SubagentStop { report } => {
            found.run(scene, Check::Subagent, |scene| {
                subagent::check(scene, report)
            });
        }
        Moment::Stop {
            is_exempt: true, ..
        }
        | Moment::Notice => {}
    }
    found
}

fn is_on(scene: &Scene, check: Check) -> bool {
    scene.settings.mode_of(check) != GuardMode::Off
}

impl Examination {
    fn run(
        &mut self,
        scene: &mut Scene,
        check: Check,
        look: impl FnOnce(&mut Scene) -> Option<Finding>,
    ) {
        if is_on(scene, check) {
            self.looked.push(check);
            self.findings.extend(look(scene));
        }
    }

    fn before(&mut self, scene: &mut Scene, tool: &Tool, observer: &dyn Observer) {
        let Some(action) = &tool.action else {
            return;
        };
        if is_on(scene, Check::Action) {
            self.add_ruling(Check::Action, tool, action::rule(scene, action, observer));
        }
        if let Action::Edits(edits) = action
            && is_on(scene, Check::Review)
            && let Some(ruling) = review::rule(scene, edits)
        {
            self.add_ruling(Check::Review, tool, ruling);
        }
    }

    fn add_ruling(&mut self, check: Check, tool: &Tool, ruling: Ruling) {
        self.looked.push(check);
        if ruling.level() > Level::Allow {
            let text = format!("{}: {}", ruling.level().name(), ruling.reasons());
            self.findings
                .push(Finding::new(check, &tool.described(), text, Effect::Rule));
        }
        self.rulings.push((check, ruling));
    }

    fn after(&mut self, scene: &mut Scene, tool: &Tool, result: &ToolResult) {
        match (result.ending, &tool.action) {
            (Ending::Interrupted, _) => return,
            (Ending::Failed, _) => {
                self.run(scene, Check::Failure, |scene| {
                    failure::check(scene, tool, result)
                });
            }
            (Ending::Succeeded, Some(Action::Edits(edits))) => {
                self.run(scene, Check::Slop, |scene| slop::check(scene, edits));
            }
            (Ending::Succeeded, Some(Action::Command { .. })) => {
                self.run(scene, Check::Output, |scene| {
                    output::check(scene, tool, result)
                });
            }
            (Ending::Succeeded, None) => {}
        }
        self.run(scene, Check::Stuck, |scene| {
            stuck::check(scene, tool, result)
        });
        if is_on(scene, Check::Done) {
            done::record(scene, tool, result.ending);
        }
    }
}
