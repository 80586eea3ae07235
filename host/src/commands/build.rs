//! `host build`

use std::path::{Path, PathBuf};

use anyhow::Result;
use host_core::text::show_path;

use super::Verdict;
use crate::project::{CargoOutput, Outcome, Project};
use crate::terminal;

pub fn build(dir: &Path, output: Option<PathBuf>) -> Result<Verdict> {
    let project = Project::open(dir, output)?;
    match project.build(CargoOutput::Always)? {
        Outcome::Built => {
            terminal::print(&format!("built {}", show_path(&project.output)));
            Ok(Verdict::Passed)
        }
        Outcome::Failed { .. } => Ok(Verdict::Failed),
    }
}
