//! A file of remembered preferences.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::config::{Amendment, Change};
use crate::declaration::read_json;

const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredPreferences {
    version: u32,
    pub changes: Vec<Change>,
}

/// A later release has written the file, which must be left as it is.
#[derive(Debug)]
pub struct NewerVersion(u32);

impl std::fmt::Display for NewerVersion {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "it has version {}, which needs a newer host", self.0)
    }
}

impl std::error::Error for NewerVersion {}

impl Default for StoredPreferences {
    fn default() -> Self {
        Self {
            version: VERSION,
            changes: Vec::new(),
        }
    }
}

impl StoredPreferences {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let Head { version } = read_json(bytes).context("it is damaged")?;
        if version > VERSION {
            return Err(NewerVersion(version).into());
        }
        read_json(bytes).context("it is damaged")
    }

    pub fn amend(&mut self, amendment: Amendment) {
        self.changes.retain(|old| old.path != amendment.path);
        self.changes.extend(amendment.change);
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec_pretty(self)?)
    }
}
