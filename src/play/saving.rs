//! Where the game is kept. It is written whole after every change, so no crash can cost a move.

use std::path::{Path, PathBuf};

use anyhow::bail;
use goren_records::{Format, Outcome, Record};
use goren_rules::Game;

use crate::whole_file::{self, WholeFile};

pub struct Saving {
    path: Option<PathBuf>,
    /// Whether the file at `path` is this game's to replace.
    is_ours: bool,
    /// Whether to choose a name at the first move, unasked.
    is_eager: bool,
}

impl Saving {
    /// Fails now, rather than after the first move, if `path` cannot be written.
    pub fn named(path: &Path, replace: bool) -> anyhow::Result<Self> {
        let format = path.extension().and_then(|end| end.to_str()?.parse::<Format>().ok());
        if format.is_some_and(|format| format != Format::Sgf) {
            bail!("the game is saved as SGF; name it {}", path.with_extension("sgf").display());
        }
        WholeFile::create(path, replace)?;
        Ok(Self { path: Some(path.into()), is_ours: replace, is_eager: true })
    }

    pub const fn unnamed(is_eager: bool) -> Self {
        Self { path: None, is_ours: false, is_eager }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether each change is to be saved.
    pub const fn is_on(&self) -> bool {
        self.is_eager || self.path.is_some()
    }

    pub fn write(&mut self, game: &Game) -> anyhow::Result<&Path> {
        let mut record = Record::from_game(game);
        record.info.result = Outcome::of(game);
        let path = self.path.clone().unwrap_or_else(unused_name);
        whole_file::write(&path, &record.write(Format::Sgf)?.bytes, self.is_ours)?;
        self.is_ours = true;
        Ok(self.path.insert(path))
    }
}

fn unused_name() -> PathBuf {
    let mut path = PathBuf::from("goren-game.sgf");
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path = format!("goren-game-{number}.sgf").into();
    }
    path
}
