//! Text for people and from them. What comes from games, configs and file names passes through
//! here, and stays text.

mod lines;
mod message;

pub use lines::Lines;
pub use message::Message;

/// Whether a terminal would act on this character instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// At most `limit` characters, with control characters spelled out.
pub fn one_line(text: &str, limit: usize) -> String {
    let mut line = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == limit => return line + "...",
            '\t' => line.push_str("    "),
            _ if is_control(c) => line.extend(c.escape_default()),
            _ => line.push(c),
        }
    }
    line
}

/// Somebody else's word, to stand inside a message.
pub fn quote(word: &str) -> String {
    format!("`{}`", one_line(word, 60))
}

/// "Did you mean" with the nearest name if one is near, or else the names there are.
pub fn suggest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    match nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if names.is_empty() => "there are none".into(),
        None => format!("there are: {}", one_line(&names.join(", "), 160)),
    }
}

pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = one_line(word, 64).to_lowercase();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let edits = strsim::damerau_levenshtein(&word, &name);
        let related =
            word.len().min(name.len()) > 2 && (name.contains(&word) || word.contains(&name));
        (edits <= (word.len() + 1) / 3 || related).then_some(edits)
    };
    names
        .into_iter()
        .filter_map(|name| Some((distance(name)?, name)))
        .min_by_key(|found| found.0)
        .map(|found| found.1)
}

/// Ticks as `m:ss`.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / sdk::abi::TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
