//! Reads text as people save it: UTF-8 or UTF-16, with or without a BOM, or a legacy encoding, and
//! with any kind of line end. It never reads past the line it returns, so it serves a pipe.

use std::io::{self, BufRead, Bytes, ErrorKind};
use std::iter::Chain;
use std::vec::IntoIter;

use crate::limits;

const LINE_FEED: u16 = b'\n' as u16;
const CARRIAGE_RETURN: u16 = b'\r' as u16;
const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// What DOS put at the end of a file.
const END_OF_FILE_MARK: char = '\u{1A}';

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, or Windows-1252 where it is not.
    Bytes,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    /// UTF-16 begins with a byte order mark, or else with an ASCII character beside a zero.
    fn detect(first_bytes: &[io::Result<u8>]) -> Self {
        match first_bytes {
            [Ok(0xFF), Ok(0xFE)] | [Ok(1..), Ok(0)] => Self::Utf16LittleEndian,
            [Ok(0xFE), Ok(0xFF)] | [Ok(0), Ok(1..)] => Self::Utf16BigEndian,
            _ => Self::Bytes,
        }
    }

    fn decode(self, units: &[u16]) -> String {
        if !matches!(self, Self::Bytes) {
            return String::from_utf16_lossy(units);
        }
        let bytes: Vec<u8> = units.iter().map(|&unit| unit as u8).collect();
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            for &byte in chunk.invalid() {
                text.push(from_windows_1252(byte));
            }
        }
        text
    }
}

/// Of what that encoding adds to Latin-1, only the curly quotes matter here.
fn from_windows_1252(byte: u8) -> char {
    match byte {
        0x91 => '‘',
        0x92 => '’',
        0x93 => '“',
        0x94 => '”',
        0x80..=0x9F => char::REPLACEMENT_CHARACTER,
        _ => byte.into(),
    }
}

pub struct Lines<R> {
    /// The bytes that told the encoding, and then the rest.
    bytes: Chain<IntoIter<io::Result<u8>>, Bytes<R>>,
    encoding: Encoding,
    is_after_carriage_return: bool,
    limit: usize,
}

impl<R: BufRead> Lines<R> {
    /// A line of more than `limit` code units is an error.
    pub fn new(reader: R, limit: usize) -> Self {
        let mut bytes = reader.bytes();
        let first_bytes: Vec<_> = bytes.by_ref().take(2).collect();
        Self {
            encoding: Encoding::detect(&first_bytes),
            bytes: first_bytes.into_iter().chain(bytes),
            is_after_carriage_return: false,
            limit,
        }
    }

    fn read_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else {
            return Ok(None);
        };
        let join = match self.encoding {
            Encoding::Bytes => return Ok(Some(first.into())),
            Encoding::Utf16LittleEndian => u16::from_le_bytes,
            Encoding::Utf16BigEndian => u16::from_be_bytes,
        };
        let second = self.bytes.next().transpose()?;
        Ok(second.map(|second| join([first, second])))
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut units = Vec::new();
        loop {
            let unit = self.read_unit()?;
            let was_after_carriage_return = self.is_after_carriage_return;
            self.is_after_carriage_return = unit == Some(CARRIAGE_RETURN);
            match unit {
                None if units.is_empty() => return Ok(None),
                // The second half of the last line's end.
                Some(LINE_FEED) if was_after_carriage_return => {}
                None | Some(LINE_FEED | CARRIAGE_RETURN) => break,
                Some(0) => return Err(invalid_data("this is not a text file".into())),
                Some(_) if units.len() == self.limit => {
                    let limit = limits::size(self.limit);
                    let message = format!("the line is longer than the limit of {limit}");
                    return Err(invalid_data(message));
                }
                Some(unit) => units.push(unit),
            }
        }
        let line = self.encoding.decode(&units);
        let line = line
            .trim_start_matches(BYTE_ORDER_MARK)
            .trim_end_matches(END_OF_FILE_MARK);
        Ok(Some(line.into()))
    }
}

fn invalid_data(message: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message)
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: usize = 1024;

    fn read(bytes: &[u8]) -> io::Result<Vec<String>> {
        Lines::new(bytes, LIMIT).collect()
    }

    #[test]
    fn every_kind_of_line_end_ends_one_line() {
        let lines = read(b"a\nb\r\nc\rd\r\n\r\ne\x1A").unwrap();
        assert_eq!(lines, ["a", "b", "c", "d", "", "e"]);
    }

    #[test]
    fn utf8_and_utf16_are_read_with_or_without_a_mark() {
        for text in ["a = 'é🐍'\r\nb", "\u{FEFF}a = 'é🐍'\r\nb"] {
            let little_endian = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big_endian = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes().to_vec(), little_endian, big_endian] {
                assert_eq!(read(&bytes).unwrap(), ["a = 'é🐍'", "b"]);
            }
        }
    }

    #[test]
    fn bytes_that_are_no_utf8_are_read_as_windows_1252() {
        assert_eq!(read(b"\x93caf\xE9\x94").unwrap(), ["“café”"]);
    }

    #[test]
    fn binary_files_and_overlong_lines_are_refused() {
        let error = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
        assert!(error(b"ab\0c").contains("not a text file"));
        assert!(error(&[b'a'; LIMIT + 1]).contains("limit of 1 KiB"));
        assert!(read(&[b'a'; LIMIT]).is_ok());
    }

    #[test]
    fn nothing_is_read_past_the_line_that_is_returned() {
        let mut pipe = &b"report\rnot sent yet"[..];
        let first = Lines::new(&mut pipe, LIMIT).next();
        assert_eq!(first.unwrap().unwrap(), "report");
        assert_eq!(pipe, b"not sent yet");
    }
}
