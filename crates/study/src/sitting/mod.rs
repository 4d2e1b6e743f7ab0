//! A game in progress: between two people or against goren, from its opening procedure on.

mod saved;
mod words;

use goren_rules::{
    Action, Breach, Choice, Color, Game, Match, Move, OffBoard, Player, Point, Procedure, Reason,
    Region, Undone,
};
use goren_solver::{Engine, EngineMove, Level, Options, Outcome};

pub use self::saved::SavedSittingError;

/// No procedure has a say after so many moves.
const OPENING_MOVES: usize = 6;
/// After the opponent's pass, goren takes the draw if it expects to score less than this.
const TAKES_DRAW: f64 = 0.4;

/// goren's part in a [`Sitting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    /// How well it plays.
    pub level: Level,
    /// The first player begins as Black.
    pub player: Player,
}

/// A game that is being played. Unlike a [`Match`] it may begin anywhere, and it leaves a foul or a move
/// after the end to the caller, since a blind game has both.
#[derive(Clone, Debug)]
pub struct Sitting {
    game: Game,
    /// The game's first moves, with all that was said between them.
    opening: Option<Match>,
    /// Who goren is, if it plays.
    pub opponent: Option<Opponent>,
}

impl Sitting {
    /// Goes on with `game`, in which the first player is Black.
    pub const fn new(game: Game) -> Self {
        Self { game, opening: None, opponent: None }
    }

    /// Goes on with `game` under a `procedure`, as if nobody had swapped so far.
    ///
    /// # Errors
    ///
    /// The board or the moves do not fit the procedure, or go past a step that they do not show.
    pub fn following(procedure: Procedure, game: &Game) -> Result<Self, ActionError> {
        Self::after_actions(procedure, &[], game)
    }

    /// After the `actions`, and then the further moves of `game`.
    fn after_actions(
        procedure: Procedure,
        actions: &[Action],
        game: &Game,
    ) -> Result<Self, ActionError> {
        let opening = Match::new(game.start().rule(), game.start().size(), Some(procedure))?;
        let mut sitting = Self::new(opening.game().clone());
        sitting.opening = Some(opening);
        for &action in actions {
            sitting.act(action)?;
        }
        for &next in game.moves().iter().skip(sitting.game.moves().len()) {
            sitting.act(next.into())?;
        }
        Ok(sitting)
    }

    /// The moves so far.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Whether a player has given up.
    pub fn is_resigned(&self) -> bool {
        self.game.verdict().is_some_and(|verdict| verdict.reason == Reason::Resignation)
    }

    /// The procedure that is followed.
    pub fn procedure(&self) -> Option<Procedure> {
        self.opening.as_ref()?.procedure()
    }

    /// The colour that `player` holds now.
    pub fn color_of(&self, player: Player) -> Color {
        let unswapped = if player == Player::First { Color::Black } else { Color::White };
        self.opening.as_ref().map_or(unswapped, |opening| opening.color_of(player))
    }

    /// The player who holds `color` now.
    pub fn player_of(&self, color: Color) -> Player {
        if self.color_of(Player::First) == color { Player::First } else { Player::Second }
    }

    /// The colour of the move at `index`. The colours go on alternating after the end.
    pub fn color_at(&self, index: usize) -> Color {
        let first = self.game.start().to_move();
        if index.is_multiple_of(2) { first } else { !first }
    }

    /// Who acts next. In an opening, that need not be the holder of the colour to move.
    pub fn player(&self) -> Player {
        match self.running_opening().and_then(Match::turn) {
            Some(turn) => turn.player,
            None => self.player_of(self.color_at(self.game.moves().len())),
        }
    }

    /// Whether goren acts next.
    pub fn is_opponents_turn(&self) -> bool {
        !self.game.is_over() && self.opponent.is_some_and(|goren| goren.player == self.player())
    }

    /// What the procedure allows now. There are none where it leaves an ordinary move.
    pub fn choices(&self) -> Vec<Choice> {
        let turn = self.running_opening().and_then(Match::turn);
        let choices = turn.map(|turn| turn.choices).unwrap_or_default();
        if choices == [Choice::Place(Region::Anywhere), Choice::Pass] {
            Vec::new()
        } else {
            choices
        }
    }

    /// The fifth moves that are on offer, until one is picked.
    pub fn offers(&self) -> &[Point] {
        let offering = self.running_opening().filter(|_| self.game.moves().len() == 4);
        offering.map_or(&[], Match::offers)
    }

    /// What it means now to point at `point`: a move, an offer or a pick.
    pub fn action_at(&self, point: Point) -> Action {
        match self.choices().first() {
            Some(Choice::Offer(_)) => Action::Offer(point),
            Some(Choice::Pick) => Action::Pick(point),
            _ => Action::Play(point.into()),
        }
    }

    /// Carries out an action of the [`player`](Self::player) whose turn it is.
    ///
    /// # Errors
    ///
    /// The procedure refuses it, or it is no move and no procedure is running. Nothing is then changed.
    pub fn act(&mut self, action: Action) -> Result<(), ActionError> {
        let player = self.player();
        let is_opening = self.running_opening().is_some();
        match (action, &mut self.opening) {
            (Action::Resign, _) => self.game.resign(self.color_of(player)).map_err(Breach::from)?,
            (_, Some(opening)) if is_opening => {
                opening.act(player, action)?;
                self.game = opening.game().clone();
            }
            (Action::Play(next), _) => self.game.play(next)?,
            _ => return Err(ActionError::NoOpening(action)),
        }
        Ok(())
    }

    /// Takes back the last action, if there is one. It was that of the player whose turn it is now.
    pub fn undo(&mut self) -> Option<Action> {
        match &mut self.opening {
            Some(opening) if *opening.game() == self.game => {
                let (_, action) = opening.undo()?;
                self.game = opening.game().clone();
                Some(action)
            }
            _ => Some(match self.game.undo()? {
                Undone::Move(last) => last.into(),
                _ => Action::Resign,
            }),
        }
    }

    /// Takes back the last action of a person, with goren's replies to it. Gives them, the last first.
    /// There are none if no person has acted.
    pub fn take_back(&mut self) -> Vec<Action> {
        let mut earlier = self.clone();
        let mut actions = Vec::new();
        while actions.is_empty() || earlier.is_opponents_turn() {
            let Some(action) = earlier.undo() else { return Vec::new() };
            actions.push(action);
        }
        *self = earlier;
        actions
    }

    /// What goren has done since the other player last acted, while the game is in its opening.
    pub(crate) fn opening_replies(&self) -> Vec<Action> {
        let opening = self.opening.as_ref().filter(|opening| *opening.game() == self.game);
        let (Some(opening), Some(goren)) = (opening, self.opponent) else { return Vec::new() };
        let turns = opening.actions().rsplit(|&(player, _)| player != goren.player);
        turns.take(1).flatten().map(|&(_, action)| action).collect()
    }

    /// What `engine` would do for the player whose turn it is, unless the game is over. For an ordinary
    /// move, what it knows of that move comes too.
    pub fn suggestion(
        &self,
        engine: &mut Engine,
        options: &Options,
    ) -> Option<(Action, Option<EngineMove>)> {
        if self.game.is_over() {
            return None;
        }
        if let Some(opening) = self.running_opening().filter(|_| !self.choices().is_empty()) {
            return Some((engine.act(opening, options)?, None));
        }
        let is_bad = |chosen: &EngineMove| {
            chosen.result == Outcome::Loss
                || chosen.estimate.as_ref().is_some_and(|estimate| estimate.score() < TAKES_DRAW)
        };
        let chosen = engine.choose(self.game.position(), &[], options);
        let chosen = chosen.filter(|chosen| !(self.game.pass_would_draw() && is_bad(chosen)));
        let next = chosen.as_ref().map_or(Move::Pass, |chosen| chosen.point.into());
        Some((next.into(), chosen))
    }

    fn running_opening(&self) -> Option<&Match> {
        let is_early = self.game.moves().len() < OPENING_MOVES && !self.game.is_over();
        self.opening.as_ref().filter(|_| is_early)
    }
}

/// Why a [`Sitting`] refuses an action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// The procedure does not allow it.
    #[error(transparent)]
    Breach(#[from] Breach),
    /// The point is off the board.
    #[error(transparent)]
    OffBoard(#[from] OffBoard),
    /// It is a step of an opening procedure, and none is running.
    #[error("\"{0}\" is a step of an opening procedure, and none is running; play a move")]
    NoOpening(Action),
}
