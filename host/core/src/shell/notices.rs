//! Lines that show in the bar for a few seconds, and the record of them.

use std::collections::VecDeque;
use std::time::Duration;

use super::Line;

const MOST_SHOWN: usize = 3;
const MOST_KEPT: usize = 50;
const SHORTEST_TIME: Duration = Duration::from_millis(2500);
/// A longer text stays longer, up to this length.
const TIME_PER_BYTE: Duration = Duration::from_millis(30);
const LONGEST_COUNTED: usize = 150;
const TIME_PER_HINT: Duration = Duration::from_millis(700);

struct Notice {
    line: Line,
    /// Set when it is first shown.
    until: Option<Duration>,
}

#[derive(Default)]
pub struct Notices {
    current: Vec<Notice>,
    recent: VecDeque<String>,
}

fn time_to_read(line: &Line) -> Duration {
    let length = line.text.len().min(LONGEST_COUNTED) as u32;
    SHORTEST_TIME + TIME_PER_BYTE * length + TIME_PER_HINT * line.hints.len() as u32
}

impl Notices {
    pub fn add(&mut self, text: String) {
        self.show(Line::plain(&text));
        self.recent.retain(|old| *old != text);
        if self.recent.len() == MOST_KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(text);
    }

    /// It is not kept on record. A line with hints needs a row, so it waits for those before it.
    pub fn show(&mut self, line: Line) {
        self.current.retain(|notice| notice.line != line);
        if self.current.len() == MOST_SHOWN {
            self.current.remove(0);
        }
        self.current.push(Notice { line, until: None });
    }

    /// The record stays.
    pub fn clear(&mut self) {
        self.current.clear();
    }

    /// The latest ones in full, whether they still show or not. The oldest is first.
    pub fn recent(&self) -> Vec<String> {
        self.recent.iter().cloned().collect()
    }

    /// The oldest first.
    pub fn shown_at(&mut self, now: Duration) -> Vec<Line> {
        self.current
            .retain(|notice| notice.until.is_none_or(|until| now < until));
        let mut shown = Vec::new();
        for notice in &mut self.current {
            if notice.line.hints.is_empty() || shown.is_empty() {
                notice.until.get_or_insert(now + time_to_read(&notice.line));
                shown.push(notice.line.clone());
            }
        }
        shown
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::hints;

    fn shown(notices: &mut Notices, now: Duration) -> Vec<String> {
        notices.shown_at(now).iter().map(Line::spell).collect()
    }

    #[test]
    fn the_latest_three_show_once_each_until_their_time_is_up() {
        let mut notices = Notices::default();
        for text in ["a", "b", "c", "d", "c"] {
            notices.add(text.into());
        }
        let start = Duration::from_secs(100);
        assert_eq!(shown(&mut notices, start), ["b", "d", "c"]);
        assert_eq!(notices.shown_at(start + SHORTEST_TIME).len(), 3);
        assert!(notices.shown_at(start + 2 * SHORTEST_TIME).is_empty());
        assert_eq!(notices.recent(), ["a", "b", "d", "c"]);
    }

    #[test]
    fn hints_wait_for_the_notices_before_them() {
        let mut notices = Notices::default();
        notices.add("a pad".into());
        notices.show(Line::of_hints(vec![hints::of_key("South", "Jump")]));
        assert_eq!(shown(&mut notices, Duration::ZERO), ["a pad"]);
        assert_eq!(shown(&mut notices, 9 * SHORTEST_TIME), ["[South] Jump"]);
    }

    #[test]
    fn the_record_is_of_a_bounded_length() {
        let mut notices = Notices::default();
        for number in 0..=MOST_KEPT {
            notices.add(number.to_string());
        }
        assert_eq!(notices.recent().len(), MOST_KEPT);
        assert_eq!(notices.recent()[0], "1");
    }
}
