//! Where a config comes from: files, flags, and changes made while playing.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::declaration::{Declaration, Kind, Value};
use crate::limits;
use crate::text::quote;
use crate::text::{Lines, show_path};

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    /// As messages name it.
    pub name: String,
    /// `None` for a preset.
    pub path: Option<PathBuf>,
    /// The text, or why there is none.
    pub text: Result<String, String>,
    /// Whether it need not exist.
    optional: bool,
}

impl File {
    /// `content` is what reading the file gave.
    pub fn required(path: PathBuf, content: io::Result<Vec<u8>>) -> Self {
        let mut file = Self::at(path);
        file.update(content);
        file
    }

    /// A file that counts as empty while it does not exist.
    pub fn optional(path: PathBuf, content: io::Result<Vec<u8>>) -> Self {
        let mut file = Self::at(path);
        file.optional = true;
        file.update(content);
        file
    }

    fn at(path: PathBuf) -> Self {
        Self {
            name: show_path(&path),
            path: Some(path),
            text: Ok(String::new()),
            optional: false,
        }
    }

    pub fn built_in(name: String, text: &str) -> Self {
        let mut file = Self {
            name,
            path: None,
            text: Ok(String::new()),
            optional: false,
        };
        file.update(Ok(text.into()));
        file
    }

    pub fn update(&mut self, content: io::Result<Vec<u8>>) {
        let decode = |bytes: Vec<u8>| {
            Lines::new(bytes.as_slice(), limits::CONFIG_BYTES)
                .map(|line| Ok(line? + "\n"))
                .collect()
        };
        self.text = match content.and_then(decode) {
            Err(why)
                if self.optional
                    && matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(String::new())
            }
            text => text.map_err(|why| why.to_string()),
        };
    }
}

/// `NAME=VALUE`, from `--set`, a script or the menu.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Assignment {
    pub name: String,
    pub value: String,
    /// As messages name it.
    pub origin: String,
}

impl Assignment {
    pub fn parse(text: &str, origin: &str) -> Result<Self> {
        let is_name = |name: &str| {
            name.starts_with(|c: char| !c.is_ascii_digit())
                && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
        };
        match text.split_once('=') {
            Some((name, value)) if name.trim().split('.').all(is_name) => Ok(Self {
                name: name.trim().into(),
                value: value.trim().into(),
                origin: origin.into(),
            }),
            _ => bail!("{} is not NAME=VALUE, as in `speed=3`", quote(text)),
        }
    }

    /// The line of Lua that it stands for. Where text is wanted, a bare word is text.
    pub(super) fn lua(&self, declaration: &Declaration) -> String {
        let wants_text = match declaration.setting(&self.name) {
            Some(setting) => {
                setting.lists == 0
                    && matches!(setting.kind, Kind::Text | Kind::Color | Kind::Choice)
            }
            None => !matches!(
                self.name.as_str(),
                "keys" | "host" | "host.scale" | "host.volume"
            ),
        };
        let bare = self.value != "nil"
            && (self.value.len() == 1
                || !self.value.contains(['"', '\'', '“', '‘', '{', '(', '[']));
        let value = if wants_text && bare {
            &Value::Text(self.value.clone()).to_string()
        } else {
            &self.value
        };
        format!("{} = {value}", self.name)
    }
}

/// Each wins over those before it.
#[derive(Clone, Debug, Default)]
pub struct Layers {
    pub files: Vec<File>,
    pub flags: Vec<Assignment>,
    /// From the menu or a script. Each holds until a file changes that value.
    pub changes: Vec<super::Change>,
}
