//! What a record needs, beyond the moves, for a sitting to go on.
//!
//! It is the SGF property `SITTING` of the root: the version, 1; goren's level and present colour, or `-`
//! twice; and the procedure with its actions, if there is one.
//!
//! ```text
//! SITTING[1 3 black swap2 h8 i9 c3 swap]
//! ```

use goren_records::{Annotation, GameResult, Property, Record, Tree};
use goren_rules::{Action, Color, Game};

use super::{Opponent, Sitting};
use crate::edit::{edited, property, with_main_line};

const NAME: &str = "SITTING";
const VERSION: &str = "1";
const NOBODY: &str = "-";
/// What goren's name as a player begins with.
const GOREN: &str = "goren, level ";

/// Why the opponent and the procedure that a record names cannot be taken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SavedSittingError {
    /// The property is damaged, or of a later version.
    #[error("its property SITTING, which names the opponent and the opening, is not understood")]
    Unreadable,
    /// The game has been edited.
    #[error("its moves are not those of the opening that was saved with it")]
    OtherMoves,
}

impl Opponent {
    /// goren's name as a player.
    pub(crate) fn name(self) -> String {
        format!("{GOREN}{}", self.level)
    }
}

impl Sitting {
    /// Goes on with `game`, the main line of `record`, against the opponent and under the procedure that the record names.
    ///
    /// # Errors
    ///
    /// See [`SavedSittingError`]. The game can still be played on, by [`Sitting::new`].
    pub fn of_record(record: &Record, game: &Game) -> Result<Self, SavedSittingError> {
        let Some(saved) = record.tree.notes(Tree::ROOT).find_map(|note| property(note, NAME))
        else {
            return Ok(Self::new(game.clone()));
        };
        // In a sitting, only a resignation gives a result that the board does not.
        let resigned = match record.info.result {
            Some(GameResult::Win(winner)) => Some(!winner),
            _ => None,
        };
        Self::of_saved(saved, game, resigned)
    }

    /// As [`of_record`](Self::of_record), from the property's value.
    pub(crate) fn of_saved(
        saved: &str,
        game: &Game,
        resigned: Option<Color>,
    ) -> Result<Self, SavedSittingError> {
        let words: Vec<&str> = saved.split_whitespace().collect();
        let [VERSION, level, color, ref opening @ ..] = words[..] else {
            return Err(SavedSittingError::Unreadable);
        };
        let mut sitting = Self::new(game.clone());
        if let [procedure, actions @ ..] = opening {
            let actions: Vec<Action> =
                actions.iter().map(|word| read(word)).collect::<Result<_, _>>()?;
            let is_same = |replayed: &Self| {
                replayed.game.start() == game.start() && replayed.game.moves() == game.moves()
            };
            let replayed = Self::after_actions(read(procedure)?, &actions, game).ok();
            sitting = replayed.filter(is_same).ok_or(SavedSittingError::OtherMoves)?;
        }
        if let Some(loser) = resigned {
            _ = sitting.game.resign(loser);
        }
        if level != NOBODY {
            let player = sitting.player_of(read(color)?);
            sitting.opponent = Some(Opponent { level: read(level)?, player });
        }
        Ok(sitting)
    }

    /// `opened`, the record that it began from, with the game as it stands and all that it needs to go on.
    pub fn record(&self, opened: &Record) -> Record {
        let mut record = with_main_line(opened, &self.game);
        record.rule = Some(self.game.start().rule());
        let other_notes =
            |_, note: &Annotation| property(note, NAME).is_none().then(|| note.clone());
        record.tree = edited(&record.tree, |_| true, other_notes);
        if let Some(saved) = self.saved().and_then(|value| Property::new(NAME, &value)) {
            record.tree.note(Tree::ROOT, Annotation::Other(saved));
        }

        let info = &mut record.info;
        for (color, name) in [(Color::Black, &mut info.black), (Color::White, &mut info.white)] {
            name.take_if(|name| name.starts_with(GOREN));
            if let Some(goren) = self.opponent.filter(|goren| self.color_of(goren.player) == color)
            {
                name.get_or_insert_with(|| goren.name());
            }
        }
        if let Some(opening) = &self.opening {
            let picked = self.game.moves().get(4).and_then(|fifth| fifth.point());
            let offers = opening.offers().iter().copied();
            let is_rejected = |&offer: &_| picked.is_some_and(|picked| picked != offer);
            info.rejected_fifths = offers.filter(is_rejected).collect();
        }
        record
    }

    pub(crate) fn saved(&self) -> Option<String> {
        let mut words = vec![VERSION.to_owned()];
        match self.opponent {
            Some(goren) => {
                words.extend([goren.level.to_string(), self.color_of(goren.player).to_string()]);
            }
            None if self.opening.is_none() && !self.is_resigned() => return None,
            None => words.extend([NOBODY.to_owned(), NOBODY.to_owned()]),
        }
        words.extend(self.procedure().map(|procedure| procedure.to_string()));
        let actions = self.opening.iter().flat_map(|opening| opening.actions());
        words.extend(actions.map(|(_, action)| action.to_string()));
        Some(words.join(" "))
    }
}

fn read<T: std::str::FromStr>(word: &str) -> Result<T, SavedSittingError> {
    word.parse().map_err(|_| SavedSittingError::Unreadable)
}
