//! Lua's patterns, matched on a budget. Lua's own matcher cannot be interrupted.
//!
//! A pattern is read while it is matched, as Lua reads it. So a malformed part is an error only
//! once a match gets that far, which configs may rely on.

mod class;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use class::ESCAPE;
use class::{is_in_class, is_in_set};

use super::budget::{Meter, OutOfTime};

/// Lua's own bounds.
const MOST_CAPTURES: usize = 32;
const MOST_DEPTH: usize = 200;

#[derive(Clone, Copy, Debug)]
pub enum PatternError {
    OutOfTime,
    Malformed(&'static str),
    /// The number as the pattern or the replacement spells it.
    NoSuchCapture(u8),
}

impl From<OutOfTime> for PatternError {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

/// Where the match ends, if there is one.
type Outcome = Result<Option<usize>, PatternError>;

#[derive(Clone)]
pub enum Capture {
    Text(Range<usize>),
    /// `()`, counted from 0.
    Position(usize),
    Unfinished {
        start: usize,
    },
}

pub struct Matcher<'a> {
    subject: &'a [u8],
    pattern: &'a [u8],
    is_anchored: bool,
    captures: Vec<Capture>,
    meter: Meter<'a>,
}

impl<'a> Matcher<'a> {
    pub fn new(subject: &'a [u8], pattern: &'a [u8], meter: Meter<'a>) -> Self {
        let after_anchor = pattern.strip_prefix(b"^");
        Self {
            is_anchored: after_anchor.is_some(),
            ..Self::unanchored(subject, after_anchor.unwrap_or(pattern), meter)
        }
    }

    /// For `gmatch`, where a caret is an ordinary character.
    pub fn unanchored(subject: &'a [u8], pattern: &'a [u8], meter: Meter<'a>) -> Self {
        Self {
            subject,
            pattern,
            is_anchored: false,
            captures: Vec::new(),
            meter,
        }
    }

    pub fn is_anchored(&self) -> bool {
        self.is_anchored
    }

    pub fn subject(&self) -> &'a [u8] {
        self.subject
    }

    /// Those of the last match.
    pub fn captures(&self) -> &[Capture] {
        &self.captures
    }

    /// The first match that starts at `from` or later, and does not end where the previous one did.
    pub fn search(
        &mut self,
        from: usize,
        previous_end: Option<usize>,
    ) -> Result<Option<Range<usize>>, PatternError> {
        for start in from..=self.subject.len() {
            self.captures.clear();
            if let Some(end) = self.match_rest(start, self.pattern, 0)?
                && Some(end) != previous_end
            {
                return Ok(Some(start..end));
            }
            if self.is_anchored {
                break;
            }
        }
        Ok(None)
    }

    /// Matches what is left of the pattern against the subject from `at` on.
    fn match_rest(&mut self, mut at: usize, mut pattern: &'a [u8], depth: usize) -> Outcome {
        if depth == MOST_DEPTH {
            return Err(PatternError::Malformed("pattern too complex"));
        }
        let depth = depth + 1;
        loop {
            self.meter.spend(1)?;
            let (end, rest) = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] if at == self.subject.len() => return Ok(Some(at)),
                [b'$'] => return Ok(None),
                [b'(', b')', rest @ ..] => {
                    return self.open_capture(Capture::Position(at), at, rest, depth);
                }
                [b'(', rest @ ..] => {
                    return self.open_capture(Capture::Unfinished { start: at }, at, rest, depth);
                }
                [b')', rest @ ..] => return self.close_capture(at, rest, depth),
                [ESCAPE, b'b', open, close, rest @ ..] => (self.balanced(at, *open, *close)?, rest),
                [ESCAPE, b'b', ..] => {
                    let problem = "malformed pattern (missing arguments to '%b')";
                    return Err(PatternError::Malformed(problem));
                }
                [ESCAPE, b'f', b'[', ..] => {
                    let (set, rest) = self.split_item(&pattern[2..])?;
                    (self.frontier(at, set), rest)
                }
                [ESCAPE, b'f', ..] => {
                    return Err(PatternError::Malformed("missing '[' after '%f' in pattern"));
                }
                [ESCAPE, digit @ b'0'..=b'9', rest @ ..] => {
                    (self.back_reference(at, digit - b'0')?, rest)
                }
                _ => {
                    let (item, rest) = self.split_item(pattern)?;
                    match (self.accepts(at, item), rest) {
                        (false, [b'*' | b'?' | b'-', rest @ ..]) => (Some(at), rest),
                        (false, _) => return Ok(None),
                        (true, [b'*', rest @ ..]) => return self.longest(at, item, rest, depth),
                        (true, [b'+', rest @ ..]) => {
                            return self.longest(at + 1, item, rest, depth);
                        }
                        (true, [b'-', rest @ ..]) => return self.shortest(at, item, rest, depth),
                        (true, [b'?', rest @ ..]) => match self.match_rest(at + 1, rest, depth)? {
                            Some(end) => return Ok(Some(end)),
                            None => (Some(at), rest),
                        },
                        (true, _) => (Some(at + 1), rest),
                    }
                }
            };
            let Some(end) = end else {
                return Ok(None);
            };
            at = end;
            pattern = rest;
        }
    }

    /// Splits off the first item, which stands for one byte: a character, a class or a set.
    #[inline]
    fn split_item(&self, pattern: &'a [u8]) -> Result<(&'a [u8], &'a [u8]), PatternError> {
        let length = match pattern {
            [ESCAPE] => return Err(PatternError::Malformed("malformed pattern (ends with '%')")),
            [ESCAPE, ..] => 2,
            [b'[', ..] => self.set_length(pattern)?,
            _ => 1,
        };
        Ok(pattern.split_at(length))
    }

    fn set_length(&self, pattern: &[u8]) -> Result<usize, PatternError> {
        let first_member = if pattern.starts_with(b"[^") { 2 } else { 1 };
        let mut at = first_member;
        while let Some(&byte) = pattern.get(at) {
            if byte == b']' && at > first_member {
                self.meter.spend(at)?;
                return Ok(at + 1);
            }
            at += if byte == ESCAPE { 2 } else { 1 };
        }
        Err(PatternError::Malformed("malformed pattern (missing ']')"))
    }

    #[inline]
    fn accepts(&self, at: usize, item: &[u8]) -> bool {
        self.subject
            .get(at)
            .is_some_and(|&byte| matches(item, byte))
    }

    fn longest(&mut self, start: usize, item: &[u8], rest: &'a [u8], depth: usize) -> Outcome {
        let mut furthest = start;
        while self.accepts(furthest, item) {
            self.meter.spend(item.len())?;
            furthest += 1;
        }
        for at in (start..=furthest).rev() {
            if let Some(end) = self.match_rest(at, rest, depth)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, mut at: usize, item: &[u8], rest: &'a [u8], depth: usize) -> Outcome {
        loop {
            if let Some(end) = self.match_rest(at, rest, depth)? {
                return Ok(Some(end));
            }
            if !self.accepts(at, item) {
                return Ok(None);
            }
            self.meter.spend(item.len())?;
            at += 1;
        }
    }

    fn open_capture(
        &mut self,
        capture: Capture,
        at: usize,
        rest: &'a [u8],
        depth: usize,
    ) -> Outcome {
        if self.captures.len() == MOST_CAPTURES {
            return Err(PatternError::Malformed("too many captures"));
        }
        self.captures.push(capture);
        let end = self.match_rest(at, rest, depth)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close_capture(&mut self, at: usize, rest: &'a [u8], depth: usize) -> Outcome {
        for index in (0..self.captures.len()).rev() {
            if let Capture::Unfinished { start } = self.captures[index] {
                self.captures[index] = Capture::Text(start..at);
                let end = self.match_rest(at, rest, depth)?;
                if end.is_none() {
                    self.captures[index] = Capture::Unfinished { start };
                }
                return Ok(end);
            }
        }
        Err(PatternError::Malformed("invalid pattern capture"))
    }

    fn balanced(&self, start: usize, open: u8, close: u8) -> Outcome {
        if self.subject.get(start) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for (at, &byte) in self.subject.iter().enumerate().skip(start + 1) {
            self.meter.spend(1)?;
            if byte == close {
                unclosed -= 1;
            } else if byte == open {
                unclosed += 1;
            }
            if unclosed == 0 {
                return Ok(Some(at + 1));
            }
        }
        Ok(None)
    }

    /// Beyond either end, the subject counts as a zero byte.
    fn frontier(&self, at: usize, set: &[u8]) -> Option<usize> {
        let before = self.subject[..at].last().copied().unwrap_or(0);
        let after = self.subject.get(at).copied().unwrap_or(0);
        if matches(set, after) && !matches(set, before) {
            Some(at)
        } else {
            None
        }
    }

    fn back_reference(&self, at: usize, number: u8) -> Outcome {
        let index = usize::from(number).checked_sub(1);
        let text = match index.and_then(|index| self.captures.get(index)) {
            Some(Capture::Text(range)) => &self.subject[range.clone()],
            Some(Capture::Position(_)) => return Ok(None),
            _ => return Err(PatternError::NoSuchCapture(number)),
        };
        self.meter.spend(text.len())?;
        if self.subject[at..].starts_with(text) {
            Ok(Some(at + text.len()))
        } else {
            Ok(None)
        }
    }
}

#[inline]
fn matches(item: &[u8], byte: u8) -> bool {
    match item {
        [b'.'] => true,
        [literal] => byte == *literal,
        [ESCAPE, class] => is_in_class(byte, *class),
        _ => is_in_set(byte, &item[1..item.len() - 1]),
    }
}
