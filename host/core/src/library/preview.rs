//! What a game's tile shows.

use serde::{Deserialize, Serialize};

use super::autoplay::{Outcome, take_picture};
use crate::frame::{Frame, Scaling, Size};
use crate::guest::{Fault, Program};
use crate::limits;

const LARGEST_PICTURE: Size = Size {
    width: limits::PREVIEW_SIDE,
    height: limits::PREVIEW_SIDE,
};

/// All of its texts are foreign.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    pub title: Option<String>,
    pub author: Option<String>,
    pub about: Option<String>,
    pub picture: Option<Frame>,
    /// Why the game does not load, or how it faulted.
    pub error: Option<String>,
}

/// It only ever lies in a cache, so it may change with [`Preview::VERSION`].
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    title: Option<String>,
    author: Option<String>,
    about: Option<String>,
    error: Option<String>,
    width: usize,
    height: usize,
    /// Each colour, and for how many pixels it goes on.
    runs: Vec<(u32, usize)>,
}

impl Preview {
    /// It rises when a stored preview would differ from one that is made now.
    pub const VERSION: u32 = 2;

    /// Plays the game for a while, which may take seconds. The result is always the same, unless
    /// the machine fails.
    pub fn of(program: &Program) -> Result<Self, Fault> {
        let declaration = program.declaration();
        let Outcome { picture, fault } = take_picture(program);
        if let Some(fault) = fault.clone().filter(|fault| !fault.is_caused_by_game()) {
            return Err(fault);
        }
        Ok(Self {
            title: declaration.title.clone(),
            author: declaration.author.clone(),
            about: declaration.about.clone(),
            picture: picture.map(within_limit),
            error: fault.map(|fault| fault.to_string()),
        })
    }

    pub fn failed(error: impl Into<String>) -> Self {
        Self {
            error: Some(error.into()),
            ..Self::default()
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let picture = self.picture.clone().unwrap_or_default();
        let runs = picture.pixels.chunk_by(|one, next| one == next);
        let stored = Stored {
            title: self.title.clone(),
            author: self.author.clone(),
            about: self.about.clone(),
            error: self.error.clone(),
            width: picture.size.width,
            height: picture.size.height,
            runs: runs.map(|run| (run[0], run.len())).collect(),
        };
        postcard::to_stdvec(&stored).expect("a vector takes any data")
    }

    /// `None` if the bytes are no preview.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let stored: Stored = postcard::from_bytes(bytes).ok()?;
        let (width, height) = (stored.width, stored.height);
        let size = Size { width, height };
        if !size.fits_in(LARGEST_PICTURE) {
            return None;
        }
        let runs = stored.runs.into_iter();
        let all_pixels = runs.flat_map(|(color, length)| std::iter::repeat_n(color, length));
        let pixels: Vec<u32> = all_pixels.take(width * height + 1).collect();
        if pixels.len() != width * height {
            return None;
        }
        Some(Self {
            title: stored.title,
            author: stored.author,
            about: stored.about,
            picture: (!pixels.is_empty()).then_some(Frame { size, pixels }),
            error: stored.error,
        })
    }
}

fn within_limit(picture: Frame) -> Frame {
    if picture.size.fits_in(LARGEST_PICTURE) {
        return picture;
    }
    let mut shrunk = Frame::black(picture.size.fit(LARGEST_PICTURE).size);
    picture.scale_with(Scaling::Fill, &mut shrunk);
    shrunk
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preview_comes_back_from_its_bytes_and_from_no_part_of_them() {
        let size = Size {
            width: 3,
            height: 2,
        };
        let pixels = vec![1, 1, 2, 2, 2, 0xFF_FFFF];
        let with_picture = Preview {
            title: Some("Pong".into()),
            picture: Some(Frame { size, pixels }),
            ..Preview::default()
        };
        for preview in [with_picture, Preview::failed("it is no module")] {
            let bytes = preview.to_bytes();
            assert_eq!(Preview::from_bytes(&bytes), Some(preview));
            for length in 0..bytes.len() {
                assert_eq!(Preview::from_bytes(&bytes[..length]), None);
            }
        }
    }

    #[test]
    fn sizes_and_runs_that_do_not_add_up_are_refused() {
        for (width, length) in [(usize::MAX, 1), (2, usize::MAX), (2, 3)] {
            let stored = Stored {
                width,
                height: 2,
                runs: vec![(0, length)],
                ..Stored::default()
            };
            let bytes = postcard::to_stdvec(&stored).unwrap();
            assert_eq!(Preview::from_bytes(&bytes), None);
        }
    }
}
