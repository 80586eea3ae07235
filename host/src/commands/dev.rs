//! `host dev`. It only builds: the window sees the new module, as it would anyone's.

use std::path::Path;
use std::sync::mpsc::{self, SendError, Sender};

use anyhow::Result;

use super::Verdict;
use crate::cli::PlayFlags;
use crate::project::{CargoOutput, Outcome, Project};
use crate::terminal;
use crate::watch::SourceWatch;
use host_core::player::Build;

pub fn dev(dir: &Path, flags: PlayFlags) -> Result<Verdict> {
    let project = Project::open(dir, None)?;
    let output = project.output.clone();
    let mut sources = SourceWatch::new(&project.folder, project.packed_paths());

    let mut first_build = build(&project, CargoOutput::Always);
    while !output.is_file() {
        terminal::print("waiting for a save that builds");
        sources.await_save();
        first_build = build(&project, CargoOutput::Always);
        sources.set_packed_paths(project.packed_paths());
    }

    let (sender, builds) = mpsc::channel();
    _ = sender.send(first_build);
    std::thread::spawn(move || rebuild_on_each_save(&project, sources, &sender));
    super::play::play(&output, flags, Some(builds))
}

/// Runs until the window has gone.
fn rebuild_on_each_save(
    project: &Project,
    mut sources: SourceWatch,
    builds: &Sender<Build>,
) -> Result<(), SendError<Build>> {
    loop {
        sources.await_save();
        builds.send(Build::Started)?;
        builds.send(build(project, CargoOutput::OnFailure))?;
        sources.set_packed_paths(project.packed_paths());
    }
}

fn build(project: &Project, cargo_output: CargoOutput) -> Build {
    match project.build(cargo_output) {
        Ok(Outcome::Built) => Build::Succeeded,
        Ok(Outcome::Failed { log }) => Build::Failed(from_first_error(&log)),
        Err(why) => {
            let message = format!("error: {why:#}");
            terminal::print(&message);
            Build::Failed(message)
        }
    }
}

/// The window has room only for what matters most.
fn from_first_error(log: &[String]) -> String {
    match log.iter().position(|line| line.starts_with("error")) {
        Some(first) => log[first..].join("\n"),
        None => "error: the build failed; the terminal says why".into(),
    }
}
