//! From a line of the tree to a refereed game.

use std::{collections::BTreeMap, iter::successors};

use goren_rules::{Color, Game, Move, Point, Position, Rule, SetupError, Size};

use crate::{Annotation, Error, Hint, NodeId, Record, Tree, Warning};

/// Stones and a side to move that have not been checked yet.
#[derive(Default)]
pub(crate) struct Setup {
    pub stones: BTreeMap<Point, Color>,
    pub to_move: Option<Color>,
}

impl Setup {
    fn of(position: &Position) -> Self {
        let stone = |point| Some((point, position.stone(point)?));
        let stones = position.size().points().filter_map(stone).collect();
        Self { stones, to_move: Some(position.to_move()) }
    }

    fn apply(&mut self, note: &Annotation) {
        match *note {
            Annotation::Stone(point, Some(color)) => drop(self.stones.insert(point, color)),
            Annotation::Stone(point, None) => drop(self.stones.remove(&point)),
            Annotation::ToMove(color) => self.to_move = Some(color),
            _ => {}
        }
    }

    pub fn position(&self, rule: Rule, size: Size) -> Result<Position, Error> {
        let of =
            |color| self.stones.keys().copied().filter(move |point| self.stones[point] == color);
        let (black, white): (Vec<_>, Vec<_>) =
            (of(Color::Black).collect(), of(Color::White).collect());
        set_up(rule, size, [&black, &white], self.to_move)
    }
}

/// The position of Black's and White's `stones`. Once a side has won, nobody need say who is to move.
pub(crate) fn set_up(
    rule: Rule,
    size: Size,
    stones: [&[Point]; 2],
    to_move: Option<Color>,
) -> Result<Position, Error> {
    let with = |to_move| Position::with_stones(rule, size, stones[0], stones[1], to_move);
    match with(to_move) {
        Err(error @ SetupError::Unbalanced { .. }) => {
            let game = Game::new(with(Some(Color::Black)).map_err(Error::invalid)?);
            match game.verdict().and_then(|verdict| verdict.winner) {
                Some(winner) => with(Some(!winner)).map_err(Error::invalid),
                None => Err(Error::invalid(error).with_hints(&[Hint::ToMove])),
            }
        }
        position => position.map_err(Error::invalid),
    }
}

/// Plays `next`, naming its number if it is off the board.
#[inline]
pub(crate) fn play(game: &mut Game, next: Move) -> Result<(), Error> {
    game.play(next).map_err(|error| {
        Error::invalid(error).within(format_args!("move {}", game.moves().len() + 1))
    })
}

impl Record {
    /// The main line, refereed. See [`game_to`](Self::game_to).
    ///
    /// # Errors
    ///
    /// A point off the board, or set-up stones that make no position.
    pub fn game(&self) -> Result<Game, Error> {
        self.replay(self.tree.main_line())
    }

    /// The line from the root to `node`, refereed.
    ///
    /// Two things that only SGF can say are fitted to the rules. Where one side moves twice
    /// running, the other has passed. Where stones are set up after a move of a game still
    /// undecided, the game begins again from that position.
    ///
    /// # Errors
    ///
    /// A point off the board, or set-up stones that make no position.
    pub fn game_to(&self, node: NodeId) -> Result<Game, Error> {
        let upwards: Vec<_> = successors(Some(node), |&node| self.tree.parent(node)).collect();
        self.replay(upwards.into_iter().rev())
    }

    fn replay(&self, line: impl Iterator<Item = NodeId>) -> Result<Game, Error> {
        let rule = self.rule.unwrap_or_default();
        let mut game = Game::new(Position::new(rule, self.size));
        let (mut turn, mut named_turn) = (Color::Black, None);
        // Set-up notes gather here until the next move, which tells whose turn it was.
        let mut pending: Option<Setup> = None;
        for node in line {
            for note in self.tree.notes(node) {
                let sets_up = match note {
                    Annotation::Stone(..) => game.verdict().is_none(),
                    Annotation::ToMove(_) => game.moves().is_empty() || pending.is_some(),
                    _ => false,
                };
                if let Annotation::ToMove(color) = note {
                    named_turn = Some(*color);
                }
                if sets_up {
                    let fresh = game.moves().is_empty();
                    let so_far =
                        || if fresh { Setup::default() } else { Setup::of(game.position()) };
                    pending.get_or_insert_with(so_far).apply(note);
                }
            }
            let Some((color, next)) = self.tree.played(node) else { continue };
            if pending.is_some() || (color != turn && game.moves().is_empty()) {
                let setup = Setup { to_move: Some(color), ..pending.take().unwrap_or_default() };
                game = Game::new(setup.position(rule, self.size)?);
            } else if color != turn {
                play(&mut game, Move::Pass)?;
            }
            play(&mut game, next)?;
            (turn, named_turn) = (!color, None);
        }
        match pending {
            Some(setup) => Ok(Game::new(setup.position(rule, self.size)?)),
            None if named_turn == Some(!turn) && game.verdict().is_none() => {
                play(&mut game, Move::Pass).map(|()| game)
            }
            None => Ok(game),
        }
    }
}

/// What the referee will have to fit to the rules in the main line.
pub(crate) fn oddities(tree: &Tree) -> Vec<Warning> {
    let (mut twice, mut set_up, mut count, mut last) = (None, None, 0, None);
    for node in tree.main_line() {
        if count > 0 && tree.notes(node).any(|note| matches!(note, Annotation::Stone(..))) {
            set_up.get_or_insert(count);
            last = None;
        }
        let Some((color, _)) = tree.played(node) else { continue };
        count += 1;
        if last.replace(color) == Some(color) {
            twice.get_or_insert((color, count));
        }
    }
    let twice = twice.map(|(color, count): (Color, _)| {
        format!(
            "{} moves twice running at move {count}; the other side is taken to have passed",
            color.title()
        )
    });
    let set_up = set_up.map(|count| {
        format!("stones are set up after move {count}; a game still undecided is judged from there")
    });
    twice.into_iter().chain(set_up).map(|message| Warning { message, hints: &[] }).collect()
}
