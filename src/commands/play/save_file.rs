//! Where the game is kept. It is written whole after every change, so no crash can cost a move.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::bail;
use goren_records::{Format, GameResult, Record};
use goren_rules::Game;
use goren_study::Sitting;

use crate::files;

pub struct SaveFile {
    /// The game as it was opened, whose names, comments and variations are saved with it.
    opened: Record,
    /// The game as it stood then. While it stands so, the result that the record gives is kept.
    began: Game,
    path: Option<PathBuf>,
    /// Whether the file at `path` is this game's to replace.
    is_ours: bool,
    /// Whether each change is saved. Without a `path`, one is chosen at the first.
    is_on: bool,
}

impl SaveFile {
    pub const fn new(opened: Record, began: Game, is_on: bool) -> Self {
        Self { opened, began, path: None, is_ours: false, is_on }
    }

    /// Fails now, rather than after the next move, if `path` cannot be written.
    pub fn choose(&mut self, path: &Path, replace: bool) -> anyhow::Result<()> {
        let format = path.extension().and_then(|end| end.to_str()?.parse::<Format>().ok());
        if format.is_some_and(|format| format != Format::Sgf) {
            bail!("the game is saved as SGF; name it {}", path.with_extension("sgf").display());
        }
        // A pipe cannot take a game back, so it gets only the last.
        let is_file = !files::is_stream(path);
        if is_file {
            files::create(path, replace)?;
        }
        (self.path, self.is_ours, self.is_on) = (Some(path.into()), replace, is_file);
        Ok(())
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub const fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn write(&mut self, sitting: &Sitting) -> anyhow::Result<&Path> {
        let (mut record, game) = (sitting.record(&self.opened), sitting.game());
        if *game != self.began || record.info.result.is_none() {
            record.info.result = GameResult::of(game);
        }
        let unused = || files::unused_name(Path::new("goren-game"), ".sgf");
        let path = self.path.clone().unwrap_or_else(unused);
        let mut file = files::create(&path, self.is_ours)?;
        file.write_all(&record.write(Format::Sgf)?.bytes)?;
        file.commit()?;
        self.is_on |= self.path.is_none();
        self.is_ours = true;
        Ok(self.path.insert(path))
    }
}
