//! What a command that has ended left behind.

use serde_json::Value;

#[derive(Debug)]
pub struct Ran {
    /// Negative if a signal ended it.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Asserts the exit status, and that each of these texts is on stderr.
    #[track_caller]
    pub fn expect(self, status: i32, said: &[&str]) -> Self {
        let has_said_all = said.iter().all(|text| self.stderr.contains(text));
        assert!(
            self.status == status && has_said_all,
            "wanted {status} and {said:?}, got {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn reports(self) -> Vec<Value> {
        self.expect(0, &[])
            .stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn last(self) -> Value {
        self.reports().pop().expect("a report")
    }
}
