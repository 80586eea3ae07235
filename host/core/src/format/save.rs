//! A game's save as a file.

use sdk::abi::save::Save;

use super::chunks::{self, Flaw, Format};

const FORMAT: Format = Format {
    magic: b"PHsaved\n",
    version: 1,
    name: "save",
};

pub fn encode(save: &Save) -> Vec<u8> {
    let payload = postcard::to_stdvec(&(&save.data, &save.records)).expect("maps have a length");
    let mut file = FORMAT.header();
    chunks::append(&payload, &mut file);
    file
}

pub fn decode(file: &[u8]) -> Result<Save, Flaw> {
    let chunk = FORMAT.open(file)?.read()?.ok_or(Flaw::Truncated)?;
    match postcard::from_bytes(chunk.payload) {
        Ok((data, records)) => Ok(Save { data, records }),
        Err(_) => Err(Flaw::Damaged {
            offset: chunk.offset,
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_has_the_bytes_that_the_manual_gives_it() {
        let save = Save {
            data: [("a".into(), vec![7, 8])].into(),
            records: [("best".into(), -2)].into(),
        };
        let file = encode(&save);
        assert_eq!(file[..12], *b"PHsaved\n\x01\0\0\0");
        assert_eq!(file[24..], *b"\x01\x01a\x02\x07\x08\x01\x04best\x03");
        assert_eq!(decode(&file), Ok(save));
    }

    #[test]
    fn a_header_alone_is_truncated() {
        assert_eq!(decode(&FORMAT.header()), Err(Flaw::Truncated));
    }
}
