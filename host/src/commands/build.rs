//! `host build`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Verdict;
use crate::project::{CargoOutput, Outcome, Project};
use crate::terminal;

pub fn build(dir: &Path, output: Option<PathBuf>) -> Result<Verdict> {
    let project = Project::open(dir, output)?;
    match project.build(CargoOutput::Always)? {
        Outcome::Built => {
            terminal::print(&format!("built {}", project.output.display()));
            Ok(Verdict::Passed)
        }
        Outcome::Failed { .. } => Ok(Verdict::Failed),
    }
}
