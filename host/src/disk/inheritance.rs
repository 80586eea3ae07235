//! What a game with an id takes over from the save under its file's name. That save is only read,
//! so a build without the id goes on with it.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use host_core::format::replay::Owner;
use host_core::format::save;
use host_core::limits;
use host_core::text::show_path;
use sdk::abi::save::{Save, Write};

use super::shelf::SAVE;
use super::{KeptRounds, Shelf, files};

/// Whether rounds that may be this game's lie under its name, from before it had its id.
pub(super) fn was_played_before_id(shelf: &Shelf, game: &Owner) -> bool {
    let has_rounds = |old: Shelf| !KeptRounds::of(&old).list(Some(game)).is_empty();
    shelf.before_id().is_some_and(has_rounds)
}

/// The first time, that is the whole save. Later it is the records of a build without the id.
pub(super) fn inherited_writes(shelf: &Shelf, game: &Owner) -> Result<Vec<Write>> {
    let (Some(old_shelf), Ok(own_path)) = (shelf.before_id(), shelf.path(SAVE)) else {
        return Ok(Vec::new());
    };
    let is_first_time = !own_path.exists();
    let was_played = was_played_before_id(shelf, game);
    let inherits = if old_shelf.is_embedded_name() {
        // That save goes on changing with the embedded game's play.
        is_first_time && was_played
    } else if is_first_time {
        !KeptRounds::of(&old_shelf).are_all_of_other_games(game)
    } else {
        // Without rounds of its own there, the game may just have been given a used name.
        was_played
    };
    if !inherits {
        return Ok(Vec::new());
    }
    let old = read_save(&old_shelf.path(SAVE)?)?;
    let mut writes = Vec::new();
    for (key, value) in old.records {
        writes.push(Write::Record(key, value));
    }
    if is_first_time {
        for (key, data) in old.data {
            writes.push(Write::Data(key, data));
        }
    }
    Ok(writes)
}

/// What the game would start with, as far as it can be read. This changes nothing on disk.
pub(super) fn peek_at_save(shelf: &Shelf, game: &Owner) -> Save {
    let own = shelf.path(SAVE).and_then(|path| read_save(&path));
    let mut save = own.unwrap_or_default();
    for write in inherited_writes(shelf, game).unwrap_or_default() {
        save.apply(&write);
    }
    save
}

/// A save that is not there is empty.
fn read_save(path: &Path) -> Result<Save> {
    let read = || -> Result<Save> {
        match files::read(path, limits::SAVE_FILE_BYTES) {
            Ok(file) => Ok(save::decode(&file)?),
            Err(why) if matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Save::default())
            }
            Err(why) => Err(why.into()),
        }
    };
    read().with_context(|| format!("cannot read {}", show_path(path)))
}
