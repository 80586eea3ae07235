//! Reads text as people save it: UTF-8 or UTF-16, with or without a BOM, or a legacy encoding, and
//! with any kind of line end. It never reads past the line it returns, so it serves a pipe.

use std::io::{self, BufRead, Bytes, ErrorKind};
use std::iter::Chain;
use std::vec::IntoIter;

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Lines<R> {
    bytes: Chain<IntoIter<io::Result<u8>>, Bytes<R>>,
    encoding: Encoding,
    after_return: bool,
    limit: usize,
}

/// A byte that is no UTF-8, read as Windows-1252 as far as that matters here.
fn legacy(byte: u8) -> char {
    match byte {
        0x91..=0x94 => ['‘', '’', '“', '”'][usize::from(byte - 0x91)],
        0x80..=0x9F => char::REPLACEMENT_CHARACTER,
        _ => byte.into(),
    }
}

impl<R: BufRead> Lines<R> {
    /// A line of more than `limit` code units is an error.
    pub fn new(reader: R, limit: usize) -> Self {
        let mut bytes = reader.bytes();
        let head: Vec<_> = bytes.by_ref().take(2).collect();
        let encoding = match head.as_slice() {
            [Ok(0xFF), Ok(0xFE)] | [Ok(1..), Ok(0)] => Encoding::Utf16(u16::from_le_bytes),
            [Ok(0xFE), Ok(0xFF)] | [Ok(0), Ok(1..)] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Bytes,
        };
        Self {
            bytes: head.into_iter().chain(bytes),
            encoding,
            after_return: false,
            limit,
        }
    }

    fn unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else {
            return Ok(None);
        };
        Ok(match self.encoding {
            Encoding::Bytes => Some(first.into()),
            Encoding::Utf16(join) => self
                .bytes
                .next()
                .transpose()?
                .map(|second| join([first, second])),
        })
    }

    fn line(&mut self) -> io::Result<Option<String>> {
        let mut units = Vec::new();
        loop {
            let unit = self.unit()?;
            match (
                unit,
                std::mem::replace(&mut self.after_return, unit == Some(13)),
            ) {
                (None, _) if units.is_empty() => return Ok(None),
                (Some(10), true) => {}
                (None | Some(10 | 13), _) => break,
                (Some(0), _) => {
                    return Err(io::Error::new(
                        ErrorKind::InvalidData,
                        "this is not a text file",
                    ));
                }
                (Some(_), _) if units.len() == self.limit => {
                    let why = format!(
                        "the line is longer than the limit of {}",
                        crate::limits::size(self.limit)
                    );
                    return Err(io::Error::new(ErrorKind::InvalidData, why));
                }
                (Some(unit), _) => units.push(unit),
            }
        }
        let line: String = match self.encoding {
            Encoding::Utf16(_) => String::from_utf16_lossy(&units),
            Encoding::Bytes => {
                let bytes: Vec<u8> = units.iter().map(|&unit| unit as u8).collect();
                bytes
                    .utf8_chunks()
                    .flat_map(|part| {
                        part.valid()
                            .chars()
                            .chain(part.invalid().iter().copied().map(legacy))
                    })
                    .collect()
            }
        };
        // A BOM, and the mark that DOS put at the end of a file.
        Ok(Some(
            line.trim_start_matches('\u{FEFF}')
                .trim_end_matches('\u{1A}')
                .into(),
        ))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;
    fn next(&mut self) -> Option<Self::Item> {
        self.line().transpose()
    }
}
