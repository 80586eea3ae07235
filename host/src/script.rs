//! The lines of a script for `host run`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::round::Tick;
use host_core::config::Assignment;
use host_core::declaration::{ActionId, Declaration};
use host_core::limits;
use host_core::text::{quote, suggest};

#[derive(Debug, PartialEq)]
pub enum Step {
    Run { ticks: Tick, held: Vec<ActionId> },
    Pointer(i32, i32),
    Set(Assignment),
    Rewind(Tick),
    Load(PathBuf),
    Restart,
    Shot(PathBuf),
    Report,
}

const COMMANDS: [&str; 7] = [
    "pointer", "set", "rewind", "load", "restart", "shot", "report",
];

/// A value or a file name may hold a `#`. There, a comment starts after white space, outside quotes.
fn before_comment(text: &str) -> &str {
    let (mut quote, mut escaped) = (None, false);
    for (at, c) in text.char_indices() {
        match (c, quote) {
            _ if std::mem::take(&mut escaped) => {}
            ('\\', Some(_)) => escaped = true,
            ('"' | '\'', None) if text[at + 1..].contains(c) => quote = Some(c),
            (_, Some(open)) if c == open => quote = None,
            ('#', None)
                if (at == 0 || text[..at].ends_with(char::is_whitespace))
                    && !text[..at].trim_end().ends_with('=') =>
            {
                return text[..at].trim();
            }
            _ => {}
        }
    }
    text.trim()
}

fn ticks(word: &str) -> Result<Tick> {
    let ticks = word
        .parse()
        .ok()
        .filter(|&ticks| ticks <= limits::ROUND_TICKS);
    ticks.with_context(|| {
        format!(
            "{} is not a whole number of ticks from 0 to the limit of {}",
            quote(word),
            limits::ROUND_TICKS
        )
    })
}

pub struct Parser {
    actions: BTreeMap<String, ActionId>,
}

impl Parser {
    pub fn new(declaration: &Declaration) -> Self {
        Self {
            actions: declaration
                .action_ids()
                .map(|(id, name)| (name, id))
                .collect(),
        }
    }

    fn action(&self, word: &str) -> Result<ActionId> {
        let name = word.to_ascii_lowercase();
        let found = self.actions.get(name.strip_prefix("p1.").unwrap_or(&name));
        found.copied().ok_or_else(|| {
            anyhow!(
                "there is no action {}; {}",
                quote(word),
                suggest(word, self.actions.keys().map(String::as_str))
            )
        })
    }

    /// `None` for an empty line or a comment.
    pub fn parse(&self, line: &str) -> Result<Option<Step>> {
        let words: Vec<&str> = line
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace()
            .collect();
        let Some((first, arguments)) = words.split_first() else {
            return Ok(None);
        };
        let rest = || before_comment(&line.trim_start()[first.len()..]);
        let path = || {
            ensure!(!rest().is_empty(), "`{first}` needs the name of a file");
            Ok(PathBuf::from(
                rest()
                    .strip_prefix('"')
                    .and_then(|rest| rest.strip_suffix('"'))
                    .unwrap_or(rest()),
            ))
        };
        let pixels = |word: &str| {
            word.parse()
                .ok()
                .with_context(|| format!("{} is not a whole number of pixels", quote(word)))
        };
        Ok(Some(
            match (first.to_ascii_lowercase().as_str(), arguments) {
                ("pointer", [x, y]) => Step::Pointer(pixels(x)?, pixels(y)?),
                ("pointer", _) => bail!("`pointer` takes X and Y, as in `pointer 40 25`"),
                ("rewind", [count]) => Step::Rewind(ticks(count)?),
                ("rewind", _) => bail!("`rewind` takes a number of ticks, as in `rewind 60`"),
                ("set", _) => Step::Set(Assignment::parse(rest(), "set")?),
                ("load", _) => Step::Load(path()?),
                ("shot", _) => Step::Shot(path()?),
                ("restart", []) => Step::Restart,
                ("report", []) => Step::Report,
                ("restart" | "report", _) => bail!("nothing may follow `{first}`"),
                _ if !first.starts_with(char::is_alphabetic) => {
                    let (ticks, mut held) = (ticks(first)?, Vec::new());
                    for action in arguments.iter().map(|word| self.action(word)) {
                        held.extend(Some(action?).filter(|action| !held.contains(action)));
                    }
                    Step::Run { ticks, held }
                }
                _ if self.action(first).is_ok() => {
                    bail!("an action needs a number of ticks before it, as in `1 {first}`")
                }
                _ => bail!(
                    "there is no command {}; {}",
                    quote(first),
                    suggest(first, COMMANDS)
                ),
            },
        ))
    }
}
