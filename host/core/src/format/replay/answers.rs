//! Between Lua's answers and their records.

use super::record::Record;
use crate::guest::ConfigNumber;
use crate::round::{Answer, Answers, Batch, Question};

pub fn filed_record<'a>(question: &'a Question, answer: &'a Answer) -> Record<'a> {
    let config = question.config.0;
    let rule = &question.rule;
    match answer {
        Answer::Number(answer) => {
            let (arguments, _) = question.arguments.as_chunks();
            Record::Answer {
                config,
                rule,
                arguments: arguments.iter().copied().map(f64::from_le_bytes).collect(),
                answer: *answer,
            }
        }
        Answer::Packed(answer) => Record::TypedAnswer {
            config,
            rule,
            signature: question.signature.unwrap_or_default().to_le_bytes(),
            arguments: &question.arguments,
            answer,
        },
    }
}

pub fn fresh_record(batch: &Batch) -> Record<'_> {
    Record::FreshAnswers {
        place: batch.place(),
        runs: batch.bytes(),
    }
}

/// `None` if the record holds no answers, or more than a round can have.
pub fn add(answers: &mut Answers, record: Record) -> Option<()> {
    match record {
        Record::Answer {
            config,
            rule,
            arguments,
            answer,
        } if !answers.filed.is_full() => {
            let question = Question {
                config: ConfigNumber(config),
                rule: rule.into(),
                signature: None,
                arguments: arguments.into_iter().flat_map(f64::to_le_bytes).collect(),
            };
            answers.filed.add(question, Answer::Number(answer));
        }
        Record::TypedAnswer {
            config,
            rule,
            signature,
            arguments,
            answer,
        } if !answers.filed.is_full() => {
            let question = Question {
                config: ConfigNumber(config),
                rule: rule.into(),
                signature: Some(u64::from_le_bytes(signature)),
                arguments: arguments.into(),
            };
            answers.filed.add(question, Answer::Packed(answer.into()));
        }
        Record::FreshAnswers { place, runs } if answers.fresh.room() > 0 => {
            answers.fresh.add(Batch::from_bytes(place, runs)?);
        }
        _ => return None,
    }
    Some(())
}
