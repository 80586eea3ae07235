//! Where the host keeps things. Any two of these may be one and the same folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::BaseDirs;

fn folder(kind: fn(&BaseDirs) -> &Path) -> Result<PathBuf> {
    let bases = BaseDirs::new().context("this user has no home folder")?;
    Ok(kind(&bases).join("pixelhost"))
}

pub fn config() -> Result<PathBuf> {
    folder(BaseDirs::config_dir)
}

pub fn data() -> Result<PathBuf> {
    folder(BaseDirs::data_dir)
}

pub fn cache() -> Result<PathBuf> {
    folder(BaseDirs::cache_dir)
}
