//! Lines that show at the bottom of the window for a few seconds.

use std::time::Duration;

const MOST_SHOWN: usize = 3;
const SHORTEST_TIME: Duration = Duration::from_millis(2500);
/// A longer text stays longer, up to this length.
const TIME_PER_BYTE: Duration = Duration::from_millis(30);
const LONGEST_COUNTED: usize = 150;

struct Notice {
    text: String,
    /// Set when it is first shown.
    until: Option<Duration>,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn add(&mut self, text: String) {
        self.0.retain(|notice| notice.text != text);
        if self.0.len() == MOST_SHOWN {
            self.0.remove(0);
        }
        self.0.push(Notice { text, until: None });
    }

    /// Rewords a notice, if it still shows.
    pub fn replace(&mut self, old: &str, new: String) {
        if let Some(notice) = self.0.iter_mut().find(|notice| notice.text == old) {
            notice.text = new;
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The oldest first.
    pub fn shown_at(&mut self, now: Duration) -> Vec<String> {
        self.0.retain_mut(|notice| {
            let length = notice.text.len().min(LONGEST_COUNTED) as u32;
            let until = notice
                .until
                .get_or_insert(now + SHORTEST_TIME + TIME_PER_BYTE * length);
            now < *until
        });
        self.0.iter().map(|notice| notice.text.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_three_show_once_each_until_their_time_is_up() {
        let mut notices = Notices::default();
        for text in ["a", "b", "c", "d", "c"] {
            notices.add(text.into());
        }
        let start = Duration::from_secs(100);
        assert_eq!(notices.shown_at(start), ["b", "d", "c"]);
        assert_eq!(notices.shown_at(start + SHORTEST_TIME).len(), 3);
        assert!(notices.shown_at(start + 2 * SHORTEST_TIME).is_empty());
    }
}
