//! Reads a replay file. Whatever it returns is safe to play.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use sdk::abi::save::Save;

use super::chunks::Flaw;
use super::record::{self, REPLAY, Record};
use crate::disk::files;
use crate::round::{Checkpoint, Cursor, Entry, Journal, Question};
use host_core::limits;
use host_core::text::show_path;

pub struct Recorded {
    pub module: Rc<[u8]>,
    pub journal: Journal,
    /// Where the round was left, which may be before the end of its journal.
    pub end: Option<Checkpoint>,
}

#[derive(Default)]
pub struct Replay {
    /// At least one.
    pub rounds: Vec<Recorded>,
    /// False if the file was cut short.
    pub complete: bool,
    module: Option<Rc<[u8]>>,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || Self::parse(&files::read(path, limits::REPLAY_BYTES)?);
        open().with_context(|| format!("cannot read the replay {}", show_path(path)))
    }

    pub fn parse(file: &[u8]) -> Result<Self> {
        let mut replay = Self::default();
        for chunk in REPLAY.chunks(file)? {
            let (offset, mut payload) = match chunk {
                Err(Flaw::Truncated) if !replay.complete => break,
                other => other?,
            };
            while !payload.is_empty() {
                let (record, rest) =
                    postcard::take_from_bytes(payload).map_err(|_| Flaw::Damaged { offset })?;
                replay.take(record).ok_or(Flaw::Damaged { offset })?;
                payload = rest;
                ensure!(
                    replay.rounds.len() <= limits::REPLAY_ROUNDS,
                    "it has more than the limit of {} rounds",
                    limits::REPLAY_ROUNDS
                );
            }
        }
        replay.rounds.pop_if(|last| last.journal.configs.is_empty());
        ensure!(
            !replay.rounds.is_empty(),
            "it is truncated before its first round begins"
        );
        Ok(replay)
    }

    /// `None` if the record makes no sense here.
    fn take(&mut self, record: Record) -> Option<()> {
        (!self.complete).then_some(())?;
        match record {
            Record::Module(bytes) => self.module = Some(bytes.into()),
            Record::Begin {
                seed,
                data,
                records,
            } => {
                self.rounds
                    .last()
                    .is_none_or(|last| !last.journal.configs.is_empty())
                    .then_some(())?;
                let journal = Journal::new(
                    seed,
                    Save {
                        data: data.into_owned(),
                        records: records.into_owned(),
                    },
                    Vec::new(),
                );
                self.rounds.push(Recorded {
                    module: self.module.clone()?,
                    journal,
                    end: None,
                });
            }
            Record::Rebuilt => {
                let round = self.rounds.last_mut()?;
                round.module = self.module.clone()?;
                round.journal.checkpoints.clear();
            }
            Record::End { tick, hash } => {
                let round = self
                    .rounds
                    .last_mut()
                    .filter(|round| tick <= round.journal.ticks())?;
                round.end = Some(Checkpoint {
                    tick,
                    hash: u64::from_le_bytes(hash),
                });
            }
            Record::Close => self.complete = true,
            other => extend(
                &mut self
                    .rounds
                    .last_mut()
                    .filter(|round| round.end.is_none())?
                    .journal,
                other,
            )?,
        }
        Some(())
    }
}

fn extend(journal: &mut Journal, record: Record) -> Option<()> {
    match record {
        Record::Action(name) => journal.actions.insert(name.into()).then_some(())?,
        Record::Config(json) => journal.configs.push(serde_json::from_str(json).ok()?),
        Record::Answer {
            config,
            rule,
            arguments,
            answer,
        } => {
            let question = Question {
                config: host_core::guest::ConfigNumber(config),
                rule: rule.into(),
                arguments: arguments.into_iter().map(f64::to_bits).collect(),
            };
            let mut answers = journal.answers.borrow_mut();
            (answers.len() < limits::RULE_ANSWERS).then(|| answers.insert(question, answer))?;
        }
        Record::Entries(words) => {
            let mut words = words.into_iter();
            while let Some(word) = words.next() {
                let entry = record::unpack(word, &mut words)?;
                let sound = match entry {
                    Entry::Ticks(ticks) => {
                        (1..=limits::ROUND_TICKS - journal.ticks()).contains(&ticks)
                    }
                    Entry::Press(action) | Entry::Release(action) => {
                        (action as usize) < journal.actions.len()
                    }
                    Entry::Configure(config) => (config as usize) < journal.configs.len(),
                    Entry::Move(..) => true,
                };
                sound.then(|| journal.push(entry))?;
            }
        }
        Record::Cut { index, ticks } => journal.cut(Cursor {
            index: index as usize,
            ticks,
        }),
        Record::Checkpoint { tick, hash } => {
            let after = journal.checkpoints.last().map_or(0, |last| last.tick);
            let checkpoint = Checkpoint {
                tick,
                hash: u64::from_le_bytes(hash),
            };
            (after < tick && tick <= journal.ticks())
                .then(|| journal.checkpoints.push(checkpoint))?;
        }
        Record::Over(tick) => journal.over = tick,
        _ => return None,
    }
    Some(())
}
