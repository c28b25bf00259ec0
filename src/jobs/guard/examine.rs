//! Runs the checks that apply to each kind of event.

use super::checks::{
    CheckContext, Effect, Finding, action, briefing, done, failure, output, review, slop, stuck,
    subagent,
};
use super::memory::Turn;
use super::{Action, Check, Ending, GuardMode, Level, Moment, Ruling, Tool, ToolResult};
use crate::base::observer::Observer;

/// The results of the checks on one event.
#[derive(Default)]
pub struct Examination {
    /// The checks that ran.
    pub looked: Vec<Check>,
    pub findings: Vec<Finding>,
    /// Before an action, the ruling of each check that can hold it.
    pub rulings: Vec<(Check, Ruling)>,
}

pub fn examine(context: &mut CheckContext, observer: &dyn Observer) -> Examination {
    let mut found = Examination::default();
    match &context.event.moment {
        Moment::Prompt(prompt) => {
            let kept = action::prompt_to_keep(context, prompt);
            context.memory.update(|run| {
                run.prompts += 1;
                let flags = std::mem::take(&mut run.turn.flags);
                run.turn = Turn {
                    flags,
                    prompt: kept,
                    ..Turn::default()
                };
            });
            found.run(context, Check::Briefing, |context| {
                briefing::check(context, prompt)
            });
        }
        Moment::BeforeTool(tool) => found.before(context, tool, observer),
        Moment::AfterTool(tool, result) => found.after(context, tool, result),
        Moment::Stop {
            message,
            is_exempt: false,
        } => {
            found.run(context, Check::Done, |context| {
                done::check(context, message.as_deref())
            });
        }
        Moment::SubagentStop { report } => {
            found.run(context, Check::Subagent, |context| {
                subagent::check(context, report)
            });
        }
        Moment::Stop {
            is_exempt: true, ..
        }
        | Moment::Notice => {}
    }
    found
}

fn is_on(context: &CheckContext, check: Check) -> bool {
    context.settings.mode_of(check) != GuardMode::Off
}

impl Examination {
    fn run(
        &mut self,
        context: &mut CheckContext,
        check: Check,
        look: impl FnOnce(&mut CheckContext) -> Option<Finding>,
    ) {
        if is_on(context, check) {
            self.looked.push(check);
            self.findings.extend(look(context));
        }
    }

    fn before(&mut self, context: &mut CheckContext, tool: &Tool, observer: &dyn Observer) {
        let Some(action) = &tool.action else {
            return;
        };
        if is_on(context, Check::Action) {
            self.add_ruling(Check::Action, tool, action::rule(context, action, observer));
        }
        if let Action::Edits(edits) = action
            && is_on(context, Check::Review)
            && let Some(ruling) = review::rule(context, edits)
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

    fn after(&mut self, context: &mut CheckContext, tool: &Tool, result: &ToolResult) {
        match (result.ending, &tool.action) {
            (Ending::Interrupted, _) => return,
            (Ending::Failed, _) => {
                self.run(context, Check::Failure, |context| {
                    failure::check(context, tool, result)
                });
            }
            (Ending::Succeeded, Some(Action::Edits(edits))) => {
                self.run(context, Check::Slop, |context| {
                    slop::check(context, edits, result)
                });
            }
            (Ending::Succeeded, Some(Action::Command { .. })) => {
                self.run(context, Check::Output, |context| {
                    output::check(context, tool, result)
                });
            }
            (Ending::Succeeded, None) => {}
        }
        self.run(context, Check::Stuck, |context| {
            stuck::check(context, tool, result)
        });
        if is_on(context, Check::Done) {
            done::record(context, tool, result);
        }
    }
}
