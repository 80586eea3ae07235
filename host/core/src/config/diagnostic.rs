//! What is wrong with a config, and where.

use std::fmt;

use crate::text::one_line;

/// More messages of one kind than this help nobody.
pub const MOST_DIAGNOSTICS: usize = 20;
const MESSAGE_CHARACTERS: usize = 700;
const SOURCE_CHARACTERS: usize = 1000;
const EXCERPT_CHARACTERS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing, and perhaps meant.
    MildWarning,
    /// The rest applies, but `host check` fails.
    Warning,
    /// Nothing applies.
    Error,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub source: String,
    /// Counted from 1. `None` for a source that is one line, or for a whole file.
    pub line: Option<usize>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub place: Option<Place>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self {
            severity,
            message: message.into(),
            place: None,
            help: None,
        }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn at(self, place: impl Into<Option<Place>>) -> Self {
        Self {
            place: place.into(),
            ..self
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = if self.is_error() { "error" } else { "warning" };
        write!(
            f,
            "{level}: {}",
            one_line(&self.message, MESSAGE_CHARACTERS)
        )?;
        let line = self.place.as_ref().and_then(|place| place.line);
        let number = line.map_or(" ".into(), |line| line.to_string());
        let gutter = " ".repeat(number.len());
        if let Some(place) = &self.place {
            write!(
                f,
                "\n{gutter}--> {}",
                one_line(&place.source, SOURCE_CHARACTERS)
            )?;
            if line.is_some() {
                write!(f, ":{number}")?;
            }
            let excerpt = place.text.trim();
            if !excerpt.is_empty() {
                write!(f, "\n{number} | {}", one_line(excerpt, EXCERPT_CHARACTERS))?;
            }
        }
        if let Some(help) = &self.help {
            write!(
                f,
                "\n{gutter} = help: {}",
                one_line(help, MESSAGE_CHARACTERS)
            )?;
        }
        Ok(())
    }
}

/// All of them, one under the other.
pub fn render(diagnostics: &[Diagnostic]) -> String {
    let texts: Vec<String> = diagnostics.iter().map(Diagnostic::to_string).collect();
    texts.join("\n")
}

/// A config with errors. Its text is the diagnostics, which say "error" themselves.
#[derive(Debug)]
pub struct InvalidConfig(pub Vec<Diagnostic>);

impl fmt::Display for InvalidConfig {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&render(&self.0))
    }
}

impl std::error::Error for InvalidConfig {}
