//! What the host tells people.

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// For the terminal only.
    Log(String),
    Notice(String),
    Warning(String),
}
