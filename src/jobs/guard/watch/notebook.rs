//! What a live event does with the project's notebook.

use super::Watch;
use crate::base::error::Result;
use crate::base::words;
use crate::jobs::guard::memory::Memory;
use crate::jobs::guard::notebook::Notebook;
use crate::jobs::guard::notebook::author::{Author, Writer};
use crate::jobs::guard::notebook::items::{self, Kind};
use crate::jobs::guard::notebook::versions::MAX_FILE_BYTES;
use crate::jobs::guard::rules::{self, Step, Surroundings};
use crate::jobs::guard::{Action, Advice, Check, Hold, Moment, Ruling, Tool, project, uncopied};
use crate::question::system_one::Json;

/// The agent is waiting, so one call's copies end here.
const MAX_BYTES_A_CALL: u64 = 50 << 20;
/// The ends of the names that agents give the tools of `jev mcp --notebook` that write.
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
        rulings: &[(Check, Ruling)],
        memory: &mut Memory,
        advice: &mut Advice,
    ) -> Result<()> {
        let Some(state_folder) = &self.state_folder else {
            return Ok(());
        };
        let notebook = Notebook::of(state_folder, &self.project);
        let is_denied = matches!(advice.hold, Some(Hold::Deny(_)));
        match &self.event.moment {
            Moment::Prompt(_) if memory.latest().prompts <= 1 => {
                name_open_items(&notebook, advice)?
            }
            Moment::BeforeTool(_) if !is_denied => {
                self.save_versions(&notebook, rulings, advice)?
            }
            Moment::AfterTool(tool, _) => self.claim_entries(&notebook, tool, memory)?,
            Moment::Stop {
                is_exempt: false, ..
            } => self.name_tasks_left(&notebook, memory, advice)?,
            _ => {}
        }
        // What goes with a call that may not run, or to a subagent, might never reach the agent.
        if advice.hold.is_none()
            && self.event.subagent.is_none()
            && !matches!(self.event.moment, Moment::SubagentStop { .. })
        {
            self.deliver_message(&notebook, advice)?;
        }
        Ok(())
    }

    fn save_versions(
        &self,
        notebook: &Notebook,
        rulings: &[(Check, Ruling)],
        advice: &mut Advice,
    ) -> Result<()> {
        let steps = rulings.iter().flat_map(|(_, ruling)| &ruling.steps);
        let mut files = uncopied::files(&self.project, steps);
        let is_spare = |path: &str| rules::has_disposable_name(path.as_ref());
        let is_cut_short = files.len() > uncopied::MAX_FILES;
        files.sort_by_cached_key(|file| (is_spare(&file.path), file.bytes));
        let (mut snapshots, mut missed, mut room) = (Vec::new(), Vec::new(), MAX_BYTES_A_CALL);
        for file in files {
            let path = project::within(&notebook.root, &self.project, &file.path);
            match path
                .filter(|_| file.bytes <= room.min(MAX_FILE_BYTES))
                .map(|path| notebook.snapshot(&path))
            {
                Some(Ok(snapshot)) => {
                    room -= file.bytes;
                    snapshots.push(snapshot);
                }
                _ if is_spare(&file.path) => {}
                _ => missed.push(file.path),
            }
        }
        if is_cut_short || !missed.is_empty() {
            let what = if is_cut_short {
                "all of these files".into()
            } else {
                words::list(&missed)
            };
            let warning = format!(
                "no version of {what} is kept, being too large to copy, and git has none either"
            );
            advice
                .for_agent
                .push(format!("a warning about this call: {warning}."));
            advice.for_person.push(warning);
        }
        if !snapshots.is_empty() {
            notebook.save(
                &snapshots,
                &Author::of_event(Writer::Guard, self.event),
                None,
            )?;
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
            let is_jev = |words: &[String]| matches!(words, [program, guard, ..] if program.contains("jev") && guard == "guard");
            steps
                .flat_map(|step| match step {
                    Step::Call(words) if is_jev(&words) => words,
                    _ => Vec::new(),
                })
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
