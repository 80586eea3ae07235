//! An error or a warning that lasts until its cause is gone, and the one line that stands for it.

use super::brush::fitted;

const LONGEST_PLACE: usize = 32;
/// Begins the line of a report that says where.
const PLACE_MARK: &str = "--> ";
/// Cargo ends a list of errors with this, which is not one more.
const LAST_WORD_OF_BUILD: &str = "error: could not compile";

/// Holds the full report, in rustc's form.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    Error(String),
    Warning(String),
}

/// What the bar says of all problems.
#[derive(Clone, Debug, PartialEq)]
pub struct ProblemSummary {
    pub is_error: bool,
    /// Where and what, of the first error, or else of the first warning.
    pub text: String,
    /// How many others there are.
    pub more: usize,
}

impl Problem {
    pub fn text(&self) -> &str {
        let (Self::Error(text) | Self::Warning(text)) = self;
        text
    }

    fn is_error(&self) -> bool {
        matches!(self, Self::Error(_))
    }

    /// A failed build reports many errors at once.
    fn count(&self) -> usize {
        let later_headings = self
            .text()
            .lines()
            .skip(1)
            .filter(|line| is_error_headline(line));
        1 + later_headings.count()
    }

    fn summary(&self) -> String {
        let mut lines = self.text().lines();
        let what = lines.next().unwrap_or_default();
        let place = lines
            .take_while(|line| !is_error_headline(line))
            .find_map(|line| line.trim_start().strip_prefix(PLACE_MARK));
        match place {
            Some(place) => format!("{}: {what}", shortened(place)),
            None => what.into(),
        }
    }
}

/// Whether this line of a report begins an error.
pub fn is_error_headline(line: &str) -> bool {
    let is_error = line.starts_with("error:") || line.starts_with("error[");
    is_error && !line.starts_with(LAST_WORD_OF_BUILD)
}

/// A file loses its folders. A flag such as `--set speed=1/2` has none.
fn shortened(place: &str) -> String {
    let name = match place.rsplit_once(['/', '\\']) {
        Some((_, name)) if !place.starts_with("--") => name,
        _ => place,
    };
    match name.split_once(':') {
        Some((file, line)) if !place.starts_with("--") => {
            let line = fitted(line, LONGEST_PLACE / 2);
            let room = LONGEST_PLACE - line.chars().count();
            format!("{}:{line}", fitted(file, room))
        }
        _ => fitted(name, LONGEST_PLACE),
    }
}

impl ProblemSummary {
    pub fn of(problems: &[Problem]) -> Option<Self> {
        let first_error = problems.iter().find(|problem| problem.is_error());
        let shown = first_error.or(problems.first())?;
        Some(Self {
            is_error: shown.is_error(),
            text: shown.summary(),
            more: problems.iter().map(Problem::count).sum::<usize>() - 1,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Diagnostic, Place};

    fn summary_at(source: &str, line: Option<usize>) -> String {
        let place = Place {
            source: source.into(),
            line,
            text: "speed = 99".into(),
        };
        let diagnostic = Diagnostic::error("too fast").at(place).help("slow down");
        Problem::Error(diagnostic.to_string()).summary()
    }

    #[test]
    fn the_line_says_where_and_what() {
        let in_file = summary_at("/home/ann/.config/pixelhost/snake.lua", Some(12));
        assert_eq!(in_file, "snake.lua:12: error: too fast");
        let in_flag = summary_at("--set speed=1/0", None);
        assert_eq!(in_flag, "--set speed=1/0: error: too fast");
        let in_long_name = summary_at(&"x".repeat(99), Some(12));
        assert!(in_long_name.ends_with("x…:12: error: too fast"));
    }

    #[test]
    fn an_error_comes_before_warnings_and_the_others_are_counted() {
        let build = "error: no linker\n\
                     error[E0425]: cannot find `B`\n  --> src/lib.rs:9:5\n\
                     error: could not compile `game`";
        let problems = [
            Problem::Warning("warning: odd".into()),
            Problem::Error(build.into()),
        ];
        let wanted = ProblemSummary {
            is_error: true,
            text: "error: no linker".into(),
            more: 2,
        };
        assert_eq!(ProblemSummary::of(&problems), Some(wanted));
        assert_eq!(ProblemSummary::of(&[]), None);
    }
}
