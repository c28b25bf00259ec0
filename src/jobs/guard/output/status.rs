//! What `jev guard status` and `jev guard trace` print.

use crate::base::output::{Terminal, Tone};
use crate::base::{files, words};
use crate::jobs::guard::Check;
use crate::jobs::guard::setup::Installed;
use crate::jobs::guard::status::{Health, Placement, Status};
use crate::jobs::guard::trace::Traced;
use serde_json::{Value, json};
use std::time::SystemTime;

fn scope(placement: &Placement) -> &'static str {
    if placement.in_project {
        "project"
    } else {
        "user"
    }
}

fn state(placement: &Placement) -> &'static str {
    match placement.installed {
        Ok(Installed::Yes) if placement.health == Some(Health::Broken) => "not working",
        Ok(Installed::Yes) if placement.health == Some(Health::Untrusted) => "untrusted",
        Ok(Installed::Yes) => "installed",
        Ok(Installed::Partly) => "partly installed",
        Ok(Installed::No) => "not installed",
        Err(_) => "unreadable",
    }
}

fn mode_names(placement: &Placement) -> Vec<&'static str> {
    placement.modes().iter().map(|mode| mode.name()).collect()
}

/// Notes on a hook's health, and on agent settings that override the user's config.
fn overrides(placement: &Placement) -> Vec<String> {
    let path = files::shown(&placement.path);
    let mut notes = Vec::from_iter(placement.health.map(|health| match health {
        Health::Live => format!("The hook in {path} answered a test event."),
        Health::Broken => format!("The hook in {path} did not answer a test event: put jev on the PATH, or install it again."),
        Health::Untrusted => format!("The hooks in {path} do nothing until you trust them, with /hooks in the agent."),
        Health::NotTried => format!("The hook in {path} was not tried, since its command is the project's own."),
    }));
    if placement.overrides.disables_hooks {
        notes.push(format!(
            "{path} has `disableAllHooks`, which stops the guard too."
        ));
    }
    for mode in mode_names(placement) {
        notes.push(format!(
            "A hook in {path} sets the guard's mode to {mode}, whatever your config says."
        ));
    }
    notes
}

fn time(time: SystemTime) -> String {
    format!("{:.0}", jiff::Timestamp::try_from(time).unwrap_or_default())
}

pub fn json(status: &Status) -> Value {
    let Status {
        placements,
        settings,
        policy,
        on_path,
        run,
    } = status;
    let agents = placements.iter().map(|placement| {
        json!({
            "agent": placement.agent,
            "scope": scope(placement),
            "path": files::shown(&placement.path),
            "state": state(placement),
            "live": placement.health == Some(Health::Live) && !placement.overrides.disables_hooks,
            "modes": mode_names(placement),
            "hooks_disabled": placement.overrides.disables_hooks,
            "error": placement.installed.as_ref().err(),
        })
    });
    let checks = Check::ALL.map(|check| {
        json!({
            "check": check.name(),
            "mode": settings.mode_of(check).name(),
            "consent": settings.has_consent(check),
            "sends": check.sends(),
        })
    });
    let run = run.as_ref().map(|(last_event, run)| {
        json!({
            "last_event": time(*last_event),
            "requests": run.requests,
            "input_tokens": run.input_tokens,
            "cost": run.cost,
            "holds": run.holds, "held": run.held,
            "findings": run.findings,
        })
    });
    json!({
        "agents": agents.collect::<Vec<_>>(),
        "checks": checks,
        "allowed_rules": settings.allowed_rules,
        "allowed_paths": allowed_paths(status),
        "hold_rules": policy.holds.rules,
        "hold_commands": policy.holds.commands,
        "notes": policy.notes,
        "on_path": on_path.is_some(),
        "trace": settings.trace,
        "max_requests": settings.max_requests,
        "run": run,
    })
}

fn allowed_paths(status: &Status) -> Vec<String> {
    let paths = status.settings.allowed_paths.iter();
    paths.map(|path| path.display().to_string()).collect()
}

pub fn table(status: &Status, terminal: &Terminal) -> String {
    let Status {
        placements,
        settings,
        policy,
        on_path,
        run,
    } = status;
    let agents = placements.iter().map(|placement| {
        let detail = match &placement.installed {
            Ok(Installed::No) => String::new(),
            Ok(_) => files::shown(&placement.path),
            Err(error) => format!("{}: {error}", files::shown(&placement.path)),
        };
        vec![
            placement.agent.into(),
            scope(placement).into(),
            state(placement).into(),
            detail,
        ]
    });
    let checks = Check::ALL.map(|check| {
        let findings = run
            .as_ref()
            .and_then(|(_, run)| run.findings.get(check.name()));
        let sends = if settings.has_consent(check) {
            check.sends()
        } else {
            "nothing"
        };
        let findings = findings.unwrap_or(&0).to_string();
        vec![
            check.name().into(),
            settings.mode_of(check).name().into(),
            findings,
            sends.into(),
        ]
    });

    let mut notes = vec![match run {
        Some((last_event, run)) => format!(
            "The run, as of {}: {}, {}. Its budget is {}.",
            time(*last_event),
            super::spent(run.requests, run.input_tokens, run.cost),
            words::count(run.holds, "hold"),
            words::count(settings.max_requests, "request"),
        ),
        None => "No agent has run in this project in the last 7 days.".into(),
    }];
    notes.extend(
        run.iter()
            .flat_map(|(_, run)| &run.held)
            .map(|reason| format!("Held: {reason}.")),
    );
    notes.extend(placements.iter().flat_map(overrides));
    notes.push(match on_path {
        Some(path) => format!("The jev on your PATH is {}.", path.display()),
        None => "There is no jev on your PATH.".into(),
    });
    notes.extend(policy.notes.iter().map(|note| format!("{note}.")));
    let commands = policy.holds.commands.iter().map(String::as_str);
    let held: Vec<_> = policy.holds.rules.iter().copied().chain(commands).collect();
    if !held.is_empty() {
        notes.push(format!("Also held: {}.", words::list(held)));
    }
    let rules = settings.allowed_rules.iter().map(ToString::to_string);
    let allowed: Vec<_> = rules
        .chain(allowed_paths(status))
        .chain(settings.allowed_commands.clone())
        .collect();
    if !allowed.is_empty() {
        notes.push(format!("Your config allows {}.", words::list(allowed)));
    }
    if settings.trace {
        notes.push("The trace is on.".into());
    }
    [
        terminal.table(&["agent", "scope", "state", "file"], agents, &[3]),
        terminal.table(&["check", "mode", "findings", "may send"], checks, &[3]),
        terminal.paragraph(Tone::Quiet, &notes.join(" ")),
    ]
    .join("\n")
}

pub fn trace(findings: &[Traced], terminal: &Terminal) -> String {
    let rows = findings.iter().map(|traced| {
        let cells = [
            &traced.time,
            &traced.check,
            &traced.mode,
            &traced.subject,
            &traced.finding,
        ];
        cells.map(String::clone).to_vec()
    });
    terminal.table(
        &["time", "check", "mode", "about", "finding"],
        rows,
        &[3, 4],
    )
}
