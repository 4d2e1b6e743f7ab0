//! The game being played, and what the players may ask of the referee.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use goren_rules::{Action, Breach, Color, Game, Move, Point};
use goren_study::{ActionError, Sitting, verdict};

use super::{engines::Engines, instruction::Instruction, save_file::SaveFile};

pub struct Session {
    sitting: Sitting,
    pub engines: Engines,
    pub rule_assumed: bool,
    pub blind: bool,
    /// The actions taken back, the latest last.
    undone: Vec<Action>,
    save_file: SaveFile,
    /// Whether the players have changed the game.
    changed: bool,
    /// Why the file is behind the game, if it is.
    pub unsaved: Option<String>,
}

impl Session {
    pub const fn new(sitting: Sitting, engines: Engines, save_file: SaveFile) -> Self {
        Self {
            sitting,
            engines,
            rule_assumed: false,
            blind: false,
            undone: Vec::new(),
            save_file,
            changed: false,
            unsaved: None,
        }
    }

    pub const fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    pub const fn game(&self) -> &Game {
        self.sitting.game()
    }

    pub fn path(&self) -> Option<&Path> {
        self.save_file.path()
    }

    /// The colour of the player who acts next.
    pub fn turn(&self) -> Color {
        self.sitting.color_of(self.sitting.player())
    }

    /// Whether the players know that the game is over. goren sees the board, and says so.
    pub fn is_over(&self) -> bool {
        self.game().is_over() && (!self.keeps_secret() || self.sitting.is_resigned())
    }

    fn keeps_secret(&self) -> bool {
        self.blind && self.sitting.opponent.is_none()
    }

    /// What the players may know of how the game stands.
    pub fn status(&self) -> String {
        if self.is_over() { verdict(self.game()).to_string() } else { self.sitting.task() }
    }

    /// If it is goren's turn, it takes one action and says which.
    pub fn let_goren_act(&mut self) -> Option<String> {
        let action = self.engines.reply(&self.sitting)?;
        self.sitting.act(action).expect("the engine keeps to the rules");
        self.undone.clear();
        self.note_change();
        Some(self.sitting.announcement(action))
    }

    /// Carries out an instruction, and returns what there is to say about it.
    pub fn perform(&mut self, instruction: Instruction) -> anyhow::Result<Option<String>> {
        let news = match instruction {
            Instruction::Play(Move::Place(point)) => self.act(self.sitting.action_at(point))?,
            Instruction::Play(next) => self.act(next.into())?,
            Instruction::Act(action) => self.act(action)?,
            Instruction::Undo => Some(self.undo()?),
            Instruction::Redo => self.redo()?,
            Instruction::Hint => return self.hint().map(Some),
            Instruction::Save(path) => return self.save_as(path).map(Some),
            Instruction::Quit => return Ok(None),
        };
        self.note_change();
        Ok(news)
    }

    fn note_change(&mut self) {
        self.changed = true;
        if self.save_file.is_on() {
            // A full disk must not end the game.
            let written = self.save_file.write(&self.sitting);
            self.unsaved = written.err().map(|error| format!("{error:#}"));
        }
    }

    fn act(&mut self, action: Action) -> anyhow::Result<Option<String>> {
        if self.is_over() {
            bail!("the game is over, so {action} is not played; undo, or quit");
        }
        if let Action::Play(Move::Place(point)) = action
            && let Some(cause) = self.refusal(point)
        {
            bail!("{point} is {cause}; {} plays again", self.turn().title());
        }
        self.sitting.act(action).map_err(|error| match error {
            ActionError::Breach(Breach::NotNow(..)) => {
                anyhow!(
                    "{:?} is not possible now. {}",
                    Sitting::as_typed(action),
                    self.sitting.task()
                )
            }
            error => error.into(),
        })?;
        self.undone.clear();
        let has_swapped = action == Action::Swap && self.sitting.opponent.is_some();
        let goren = self.sitting.opponent.filter(|_| has_swapped);
        Ok(goren.map(|goren| format!("You are {}.", self.sitting.color_of(!goren.player).title())))
    }

    fn refusal(&self, point: Point) -> Option<String> {
        let game = self.game();
        let size = game.start().size();
        if !size.contains(point) {
            return Some(format!("off the {size}x{size} board"));
        }
        if !game.start().is_free(point) || game.moves().contains(&point.into()) {
            return Some("taken".to_owned());
        }
        // To warn a blind player of a foul would be to show the board.
        let is_warned = !self.blind && game.position().to_move() == Color::Black;
        let foul = game.position().foul(point).filter(|_| is_warned)?;
        Some(format!("forbidden ({foul})"))
    }

    /// Against goren, its replies go too.
    fn undo(&mut self) -> anyhow::Result<String> {
        let actions = self.sitting.take_back();
        if actions.is_empty() {
            bail!("there is no move to take back");
        }
        self.undone.extend(&actions);
        let typed: Vec<String> = actions.into_iter().rev().map(Sitting::as_typed).collect();
        Ok(format!("Took back {}.", typed.join(", ")))
    }

    fn redo(&mut self) -> anyhow::Result<Option<String>> {
        let Some(action) = self.undone.pop() else { bail!("there is no move to redo") };
        self.sitting.act(action)?;
        let mut replies = Vec::new();
        while self.sitting.is_opponents_turn()
            && let Some(reply) = self.undone.pop()
        {
            self.sitting.act(reply)?;
            replies.push(self.sitting.announcement(reply));
        }
        Ok((!replies.is_empty()).then(|| replies.join(" ")))
    }

    fn hint(&mut self) -> anyhow::Result<String> {
        if self.keeps_secret() {
            bail!("a hint would give away what the board holds, so two blind players get none");
        }
        self.engines.hint(&self.sitting).context("the game is over, so there is no hint")
    }

    fn save_as(&mut self, path: Option<PathBuf>) -> anyhow::Result<String> {
        match path.filter(|path| Some(path.as_path()) != self.path()) {
            Some(path) if path.exists() => bail!("{} exists; choose another name", path.display()),
            Some(path) => self.save_file.choose(&path, false)?,
            None => {}
        }
        if let Some(path) = self.path().filter(|_| !self.save_file.is_on()) {
            return Ok(format!("The game goes to {} when you stop.", path.display()));
        }
        let news = format!("Saved in {}.", self.save_file.write(&self.sitting)?.display());
        self.unsaved = None;
        Ok(news)
    }

    /// Saves once more, if the game has a file or is owed one, and returns its name.
    pub fn save_last(&mut self) -> anyhow::Result<Option<PathBuf>> {
        if self.path().is_none() && !(self.changed && self.save_file.is_on()) {
            return Ok(None);
        }
        Ok(Some(self.save_file.write(&self.sitting)?.into()))
    }
}
