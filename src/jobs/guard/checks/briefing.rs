//! At a prompt, points the agent to the files and skills that bear on it.
//!
//! BM25 makes a shortlist of each, and one request judges them all. The briefing only adds to what the agent sees.

use super::{Check, CheckContext, Effect, Finding, LIKELY};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::json::{Content, Json};
use crate::base::settings::environment;
use crate::jobs::guard::sending::{bounded, slot};
use crate::jobs::rank::{Candidate, Ranking, shortlist_files};
use crate::question::file::{MAX_FILE_BYTES, parse_yaml};
use crate::question::system_one::{Questions, Request};
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

const FILES_JUDGED: usize = 16;
const FILES_NAMED: usize = 5;
const SKILLS_JUDGED: usize = 8;
const SKILLS_NAMED: usize = 3;
/// The probabilities needed to name a file, and to quote the best one.
const WORTH_NAMING: f64 = 0.5;
const WORTH_QUOTING: f64 = 0.8;
/// A shorter prompt, such as "go on", depends on earlier ones and has nothing to search for.
const FEWEST_WORDS: usize = 3;
const PROMPT_TOKENS: u64 = 800;
const EXCERPT_TOKENS: u64 = 600;
const SKILL_TOKENS: u64 = 150;

pub fn check(context: &mut CheckContext, prompt: &str) -> Option<Finding> {
    let project = context.project;
    // Chinese and Japanese put no spaces between words.
    let is_short = prompt.split_whitespace().count() < FEWEST_WORDS && prompt.is_ascii();
    let is_whole_home =
        project.parent().is_none() || environment::home().as_deref() == Some(project);
    if is_short || is_whole_home || !context.model.may_ask(Check::Briefing) {
        return None;
    }
    let query = crate::base::words::clip(prompt, 4 * PROMPT_TOKENS as usize);
    let mut files = shortlisted_files(&query, project);
    let mut skills = Ranking::of_texts(&query, skills(project), SKILLS_JUDGED).results;
    if files.is_empty() && skills.is_empty() {
        return None;
    }
    let consulted = context.consult(Check::Briefing, || request(prompt, &files, &skills));
    for (candidate, number) in files
        .iter_mut()
        .chain(&mut skills)
        .zip(consulted.numbers()?)
    {
        candidate.probability = Some(number);
    }
    let files = best(files, WORTH_NAMING, FILES_NAMED);
    let skills = best(skills, LIKELY, SKILLS_NAMED);
    if files.is_empty() && skills.is_empty() {
        return None;
    }
    // Paths are from the project's root, which needs naming only if the agent is elsewhere.
    let root = (context.cwd != project).then_some(project);
    let text = written(&files, &skills, root);
    Some(Finding::new(Check::Briefing, prompt, text, Effect::Nudge))
}

fn shortlisted_files(query: &str, project: &Path) -> Vec<Candidate> {
    let label = |path: &Path| {
        path.strip_prefix(project)
            .unwrap_or(path)
            .display()
            .to_string()
    };
    // This fails only if the project has no files to rank, which needs no report.
    let ranking = shortlist_files(query, &[project.to_owned()], FILES_JUDGED, label);
    ranking.unwrap_or_default().results
}

/// The project's skills as candidates, whose text is the name and description.
fn skills(project: &Path) -> Vec<Candidate> {
    let mut skills = Vec::new();
    // Each agent keeps them under a hidden folder of its own, as in `.claude/skills`.
    let entries = std::fs::read_dir(project).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries
        .flat_map(|entry| entry.file_name().into_string())
        .collect();
    names.sort();
    for agent in names.iter().filter(|name| name.starts_with('.')) {
        let folder = format!("{agent}/skills");
        for entry in std::fs::read_dir(project.join(&folder))
            .into_iter()
            .flatten()
            .flatten()
        {
            let name = entry.file_name().to_string_lossy().into_owned();
            let source = files::read_regular(&entry.path().join("SKILL.md"), MAX_FILE_BYTES);
            if let Some(description) = source.ok().as_deref().and_then(description) {
                let path = format!("{folder}/{name}/SKILL.md");
                let text = format!("{name}: {description}");
                skills.push(Candidate::line(Some(path), 1, text, None));
            }
        }
    }
    // The folders are often links to one another.
    skills.sort_by(|left, right| left.text.cmp(&right.text));
    skills.dedup_by(|left, right| left.text == right.text);
    skills
}

/// The `description` in a skill's front matter.
fn description(markdown: &str) -> Option<String> {
    let (front_matter, _) = markdown.strip_prefix("---")?.split_once("\n---")?;
    if let Ok(fields) = parse_yaml(front_matter) {
        return Some(
            fields
                .get("description")?
                .name("it")
                .ok()?
                .trim()
                .to_owned(),
        );
    }
    // Agents accept a colon within an unquoted description, which YAML does not.
    let mut lines = front_matter.lines();
    let description = lines.find_map(|line| line.strip_prefix("description:"))?;
    Some(description.trim().to_owned())
}

fn request(prompt: &str, files: &[Candidate], skills: &[Candidate]) -> Result<Request, Error> {
    let about_file = |file: &Candidate| {
        let question = "Would someone who is doing `task` need to read or change `excerpt`?";
        let excerpt = slot(&file.item(), EXCERPT_TOKENS);
        Content::object([("question", Json::text(question)), ("excerpt", excerpt)])
    };
    let about_skill = |skill: &Candidate| {
        let question = "Would the skill described in `skill` help with `task`?";
        let skill = slot(&skill.text, SKILL_TOKENS);
        Content::object([("question", Json::text(question)), ("skill", skill)])
    };
    let questions = files
        .iter()
        .map(about_file)
        .chain(skills.iter().map(about_skill));
    let state = Json::object([("task", Json::text(&bounded(prompt, PROMPT_TOKENS)))]);
    Request::new(state, Arc::new(Questions::nouls(questions)))
}

fn probability(candidate: &Candidate) -> f64 {
    candidate.probability.unwrap_or_default()
}

fn best(mut candidates: Vec<Candidate>, floor: f64, count: usize) -> Vec<Candidate> {
    candidates.retain(|candidate| probability(candidate) >= floor);
    // Stable, so that BM25 breaks ties.
    candidates.sort_by(|left, right| probability(right).total_cmp(&probability(left)));
    candidates.truncate(count);
    candidates
}

fn written(files: &[Candidate], skills: &[Candidate], root: Option<&Path>) -> String {
    let path = |candidate: &Candidate| {
        let path = candidate.path.as_deref().unwrap_or_default();
        root.unwrap_or(Path::new(""))
            .join(path)
            .display()
            .to_string()
    };
    let place = |file: &Candidate| format!("{}:{}-{}", path(file), file.start_line, file.end_line);
    let mut text = String::from("These may bear on the request; other files and skills may too.");
    // Writing to a string cannot fail.
    for file in files {
        let _ = write!(text, "\n- {} ({:.2})", place(file), probability(file));
    }
    for skill in skills {
        let _ = write!(
            text,
            "\n- the skill in {} ({:.2})",
            path(skill),
            probability(skill)
        );
    }
    if let Some(top) = files
        .first()
        .filter(|top| probability(top) >= WORTH_QUOTING)
    {
        let mut fence = String::from("```");
        while top.text.contains(&fence) {
            fence.push('`');
        }
        let excerpt = top.text.trim_end_matches('\n');
        let _ = write!(text, "\n{} reads:\n{fence}\n{excerpt}\n{fence}", place(top));
    }
    text
}
