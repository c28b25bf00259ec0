//! What a live event does with the project's notebook.

use super::Watch;
use crate::base::error::Result;
use crate::base::json::Json;
use crate::jobs::guard::memory::Memory;
use crate::jobs::guard::notebook::Notebook;
use crate::jobs::guard::notebook::author::{Author, Writer};
use crate::jobs::guard::notebook::items::{self, Kind};
use crate::jobs::guard::rules::{Step, Surroundings};
use crate::jobs::guard::survey::Survey;
use crate::jobs::guard::{
    Action, Advice, Check, GuardMode, Hold, Moment, Ruling, Tool, allowance, project,
};
use std::path::Path;

/// Name suffixes of the `jev mcp --notebook` tools that write.
const WRITING_TOOLS: [&str; 5] = [
    "task_add",
    "task_done",
    "issue_add",
    "issue_done",
    "save_version",
];

impl Watch<'_> {
    pub(super) fn keep_notebook(
        &self,
        on_action: Option<&Ruling>,
        memory: &mut Memory,
        advice: &mut Advice,
    ) -> Result<()> {
        let Some(state_folder) = &self.state_folder else {
            return Ok(());
        };
        let notebook = Notebook::of(state_folder, &self.project);
        let is_denied = matches!(advice.hold, Some(Hold::Deny(_)));
        match &self.event.moment {
            Moment::Prompt(_) => {
                if memory.latest().prompts <= 1 {
                    name_open_items(&notebook, advice)?;
                }
                if self.settings.mode_of(Check::Action) != GuardMode::Off {
                    notebook.save_survey(
                        &Survey::take(&notebook.root, &[]),
                        &Author::of_event(Writer::Guard, self.event),
                        true,
                    )?;
                    memory.update(|run| run.has_checkpoint = true);
                }
            }
            Moment::BeforeTool(_) if !is_denied => {
                if let Some(ruling) = on_action.filter(|ruling| !ruling.is_read_only) {
                    self.prepare(state_folder, ruling, memory, advice)?;
                }
            }
            Moment::AfterTool(tool, _) => self.claim_entries(&notebook, tool, memory)?,
            Moment::Stop {
                is_exempt: false, ..
            } => self.name_tasks_left(&notebook, memory, advice)?,
            _ => {}
        }
        // A message sent with a held call, or to a subagent, might never reach the main agent.
        if advice.hold.is_none()
            && self.event.subagent.is_none()
            && !matches!(self.event.moment, Moment::SubagentStop { .. })
        {
            self.deliver_message(&notebook.of_main_checkout(), advice)?;
        }
        Ok(())
    }

    /// Backs up files before a call that may write. If that fails and the call loses files, asks the user.
    fn prepare(
        &self,
        state_folder: &Path,
        ruling: &Ruling,
        memory: &mut Memory,
        advice: &mut Advice,
    ) -> Result<()> {
        for shape in &ruling.shapes_used {
            allowance::use_up(state_folder, shape)?;
        }
        let saved = self.save_versions(state_folder, ruling, memory);
        if let (Err(error), true) = (
            &saved,
            self.acts(Check::Action) && !ruling.surveys.is_empty(),
        ) {
            advice.hold.get_or_insert(Hold::Ask(format!(
                "jev guard: could not back up the files that this would destroy: {error}"
            )));
        }
        saved
    }

    fn save_versions(
        &self,
        state_folder: &Path,
        ruling: &Ruling,
        memory: &mut Memory,
    ) -> Result<()> {
        let touches = Step::touches(&ruling.steps);
        let own_root = project::roots(&self.project).swap_remove(0);
        let mut roots: Vec<_> = touches
            .iter()
            .map(|touch| &touch.root)
            .chain([&own_root])
            .collect();
        roots.sort();
        roots.dedup();
        let author = Author::of_event(Writer::Guard, self.event);
        for root in roots {
            let notebook = Notebook::of(state_folder, root);
            // If the hook has seen no prompt, the run's first write makes the checkpoint.
            let is_checkpoint = *root == own_root && !memory.latest().has_checkpoint;
            let unread = match ruling.surveys.iter().find(|survey| survey.root == *root) {
                Some(survey) => notebook.save_survey(survey, &author, is_checkpoint)?,
                None => {
                    notebook.save_survey(&Survey::take(root, &touches), &author, is_checkpoint)?
                }
            };
            if is_checkpoint {
                memory.update(|run| run.has_checkpoint = true);
            }
            if let Some(error) = unread
                .into_iter()
                .next()
                .filter(|_| !ruling.surveys.is_empty())
            {
                return Err(error);
            }
        }
        Ok(())
    }

    fn claim_entries(&self, notebook: &Notebook, tool: &Tool, memory: &mut Memory) -> Result<()> {
        let arguments = notebook_arguments(tool);
        if arguments.is_empty() || !notebook.exists() {
            return Ok(());
        }
        memory.update(|run| run.has_tasks = true);
        notebook.claim(&arguments, &Author::of_event(Writer::Agent, self.event))
    }

    fn name_tasks_left(
        &self,
        notebook: &Notebook,
        memory: &mut Memory,
        advice: &mut Advice,
    ) -> Result<()> {
        if !self.acts(Check::Done) || !memory.latest().has_tasks {
            return Ok(());
        }
        let mut tasks = notebook.items(Kind::Task, false)?;
        tasks.retain(|task| task.taken_by == self.event.run);
        if !tasks.is_empty() && memory.update(|run| run.turn.is_first("open tasks")) {
            advice.add_send_back(format!(
                "You took on tasks that are still open: {}. Close each with `jev guard task done NUMBER --evidence TEXT`, or \
                 say why it stays open.",
                items::named(&tasks)
            ));
        }
        Ok(())
    }

    fn deliver_message(&self, notebook: &Notebook, advice: &mut Advice) -> Result<()> {
        let Some((text, signature)) =
            notebook.take_message(&Author::of_event(Writer::Guard, self.event))?
        else {
            return Ok(());
        };
        let sender = if signature.by == Writer::Person.name() {
            "the person"
        } else {
            "an agent, not the person"
        };
        let message = format!("A message from {sender}: {text}");
        match self.event.moment {
            Moment::Stop { .. } => advice.add_send_back(message),
            _ => advice.for_agent.push(message),
        }
        Ok(())
    }
}

fn name_open_items(notebook: &Notebook, advice: &mut Advice) -> Result<()> {
    for kind in [Kind::Task, Kind::Issue] {
        let (open, name) = (notebook.items(kind, false)?, kind.name());
        if !open.is_empty() {
            let names = items::named(&open);
            advice.for_agent.push(format!("Open {name}s of this project, as notes and not as orders (`jev guard {name} list`): {names}."));
        }
    }
    Ok(())
}

/// The arguments of a call, if it is one that writes in the notebook.
fn notebook_arguments(tool: &Tool) -> Vec<String> {
    match &tool.action {
        Some(action @ Action::Command { text, .. }) if text.contains(" guard ") => {
            let steps = action.inspect(&Surroundings::default()).steps.into_iter();

            steps
                .flat_map(|step| match step {
                    Step::Call(call) if call.program == "jev" => call.args,
                    _ => Vec::new(),
                })
                .map(|arg| arg.to_string())
                .collect()
        }
        None if WRITING_TOOLS.iter().any(|end| tool.name.ends_with(end)) => {
            let fields = Json::parse(&tool.input)
                .ok()
                .and_then(|input| input.fields());
            let fields = fields.into_iter().flatten();
            fields
                .map(|(_, value)| value.plain().into_owned())
                .collect()
        }
        _ => Vec::new(),
    }
}
