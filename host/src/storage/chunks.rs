//! The frame of every stored file: a magic word, a version, and checksummed chunks. It tells a
//! file that was cut short from one that was damaged.

use std::fmt;

pub struct Format {
    pub magic: &'static [u8; 8],
    pub version: u32,
    pub name: &'static str,
}

#[derive(Debug, PartialEq)]
pub enum Flaw {
    Foreign(&'static str),
    Newer(u32),
    Truncated,
    Damaged { offset: usize },
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Foreign(name) => write!(f, "it is not a Pixelhost {name}"),
            Self::Newer(version) => write!(
                f,
                "it has format version {version}, which needs a newer host"
            ),
            Self::Truncated => write!(f, "it is truncated"),
            Self::Damaged { offset } => write!(f, "it is damaged near byte {offset}"),
        }
    }
}

impl std::error::Error for Flaw {}

pub fn append(payload: &[u8], file: &mut Vec<u8>) {
    let len = payload.len() as u32;
    // The complement keeps a damaged length from passing for a truncation.
    file.extend(
        [len, !len, crc32fast::hash(payload)]
            .map(u32::to_le_bytes)
            .as_flattened(),
    );
    file.extend(payload);
}

impl Format {
    pub fn header(&self) -> Vec<u8> {
        [&self.magic[..], &self.version.to_le_bytes()].concat()
    }

    /// Each chunk's offset and payload. Nothing follows a flaw.
    pub fn chunks<'a>(
        &self,
        file: &'a [u8],
    ) -> Result<impl Iterator<Item = Result<(usize, &'a [u8]), Flaw>> + use<'a>, Flaw> {
        let rest = file
            .strip_prefix(self.magic)
            .ok_or(Flaw::Foreign(self.name))?;
        let (version, mut rest) = rest.split_first_chunk().ok_or(Flaw::Truncated)?;
        match u32::from_le_bytes(*version) {
            0 => {
                return Err(Flaw::Damaged {
                    offset: self.magic.len(),
                });
            }
            version if version > self.version => return Err(Flaw::Newer(version)),
            _ => {}
        }
        Ok(std::iter::from_fn(move || {
            let offset = file.len() - rest.len();
            let bytes = Some(std::mem::take(&mut rest)).filter(|bytes| !bytes.is_empty())?;
            Some(split(bytes, offset).map(|(payload, after)| {
                rest = after;
                (offset, payload)
            }))
        }))
    }
}

fn split(bytes: &[u8], offset: usize) -> Result<(&[u8], &[u8]), Flaw> {
    let (head, rest) = bytes.split_first_chunk::<12>().ok_or(Flaw::Truncated)?;
    let [len, complement, checksum] =
        std::array::from_fn(|index| u32::from_le_bytes(head.as_chunks().0[index]));
    if len != !complement {
        // After a power cut, a file system may leave zeros where the last writes were to go.
        return Err(if bytes.iter().all(|&byte| byte == 0) {
            Flaw::Truncated
        } else {
            Flaw::Damaged { offset }
        });
    }
    let (payload, rest) = rest.split_at_checked(len as usize).ok_or(Flaw::Truncated)?;
    if crc32fast::hash(payload) == checksum {
        Ok((payload, rest))
    } else {
        Err(Flaw::Damaged { offset })
    }
}
