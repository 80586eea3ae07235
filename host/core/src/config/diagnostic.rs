//! What is wrong with a config, and where.

use std::fmt;

use crate::text::one_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing, and perhaps meant.
    Caution,
    /// The rest applies, but `host check` fails.
    Mistake,
    /// Nothing applies.
    Error,
}

#[derive(Clone, Debug, Default, PartialEq)]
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
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = if self.severity == Severity::Error {
            "error"
        } else {
            "warning"
        };
        write!(f, "{level}: {}", one_line(&self.message, 700))?;
        let number = self
            .place
            .as_ref()
            .and_then(|place| place.line)
            .map_or(String::new(), |line| line.to_string());
        let gutter = " ".repeat(number.len().max(1));
        if let Some(Place { source, text, .. }) = &self.place {
            write!(
                f,
                "\n{gutter}--> {}{}{number}",
                one_line(source, 1000),
                if number.is_empty() { "" } else { ":" }
            )?;
            if !text.trim().is_empty() {
                write!(
                    f,
                    "\n{number:>width$} | {}",
                    one_line(text.trim(), 120),
                    width = gutter.len()
                )?;
            }
        }
        self.help
            .iter()
            .try_for_each(|help| write!(f, "\n{gutter} = help: {help}"))
    }
}

/// All of them, one under the other.
pub fn render(diagnostics: &[Diagnostic]) -> String {
    diagnostics
        .iter()
        .map(Diagnostic::to_string)
        .collect::<Vec<_>>()
        .join("\n")
}
