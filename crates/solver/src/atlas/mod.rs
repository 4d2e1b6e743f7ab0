//! The atlas: the top of proofs that goren has made and verified, built into it. docs/atlas.md describes it.
//!
//! It is a claim and no proof, so no search ever rests on it.

mod layout;
mod make;
mod questions;
mod route;

use std::convert::Infallible;

use goren_rules::{Color, Game, Point, Position};

use self::layout::{List, Root, Sheets};
pub(crate) use self::route::Route;
pub use self::{make::AtlasMaker, questions::AtlasQuestion};
use crate::{
    answer::{AtlasClaim, Outcome},
    board::{Cell, Symmetry, after},
    strategy::{
        Branch, Continuation,
        descent::{Descent, Lists},
    },
};

/// Winning moves for the positions that are slow to prove, such as the empty boards and the renju
/// openings. It knows them in any order of moves, and mirrored.
///
/// ```
/// use goren_rules::Game;
/// use goren_solver::{Atlas, Outcome};
///
/// let claim = Atlas::BUILT_IN.claim(&Game::new("h8 h9".parse()?)).expect("it is slow to prove");
/// assert_eq!(claim.result, Outcome::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Atlas<'a>(Sheets<'a>);

/// A constant's bytes would be copied into each part of the program that uses it.
static BUILT_IN_BYTES: [u8; include_bytes!("atlas.bin").len()] = *include_bytes!("atlas.bin");

impl Atlas<'static> {
    /// The one that every front end answers from.
    pub const BUILT_IN: Self = Self(Sheets::new(&BUILT_IN_BYTES));
}

impl Atlas<'_> {
    /// Who wins where `game` has come to, if the atlas holds that position.
    pub fn claim(&self, game: &Game) -> Option<AtlasClaim> {
        self.claim_after(game.position(), game.pass_would_draw()).filter(|_| !game.is_over())
    }

    /// A side that can draw by passing does not lose.
    pub(crate) fn claim_after(&self, position: &Position, pass_draws: bool) -> Option<AtlasClaim> {
        let branch = self.quickest(position)?;
        let point = branch.cell(position.size().get().into()).point();
        let result = if point.is_some() { Outcome::Win } else { Outcome::Loss };
        let plies = self.0.list(branch.strategy.continuation).plies + u32::from(point.is_some());
        (result == Outcome::Win || !pass_draws).then_some(AtlasClaim { result, plies, point })
    }

    /// What it says of the position after a legal move, for that move's player and from before it.
    pub(crate) fn claim_of_move(&self, position: &Position, point: Point) -> Option<AtlasClaim> {
        let later = self.claim_after(&after(position, point), false)?;
        let wins = later.result == Outcome::Loss;
        Some(AtlasClaim {
            result: if wins { Outcome::Win } else { Outcome::Loss },
            plies: later.plies + 1,
            point: wins.then_some(point),
        })
    }

    /// The strategy with the fewest plies, among all proofs that pass through `position`.
    fn quickest(&self, position: &Position) -> Option<Branch> {
        let size = position.size().get().into();
        let mut descent = Descent::new(Finds { sheets: self.0, quickest: None }, position);
        let is_of_game = |root: &Root| (root.rule, root.size) == (position.rule(), size);
        for root in self.0.roots().filter(is_of_game) {
            for symmetry in (0..8).map(Symmetry) {
                let moves = || root.moves().map(|cell| symmetry.apply(cell, size));
                if let Some(start) = reached_by(moves, position) {
                    let Ok(_) = descent.seek(&start, root.branch.seen_under(symmetry));
                } else if let Some(branch) = root.before_third_move()
                    && reached_by(|| moves().take(2), position).as_ref() == Some(position)
                {
                    // An opening's own proof may be quicker than that of the empty board.
                    let Ok(_) = descent.lists.arrive(branch.seen_under(symmetry));
                }
            }
        }
        descent.lists.quickest.map(|(_, branch)| branch)
    }

    /// All that it has from `position` on, if it holds that.
    pub(crate) fn route(&self, position: &Position) -> Option<Route> {
        Some(Route::new(self.0, position, self.quickest(position)?))
    }
}

/// The position after `moves`, if `later` has all its stones.
fn reached_by<I: Iterator<Item = Cell>>(
    moves: impl Fn() -> I,
    later: &Position,
) -> Option<Position> {
    let colors = [Color::Black, Color::White].into_iter().cycle();
    let is_there =
        |(cell, color): (Cell, _)| cell.point().is_some_and(|at| later.stone(at) == Some(color));
    if !moves().zip(colors).all(is_there) {
        return None;
    }
    let mut start = Position::new(later.rule(), later.size());
    moves().try_for_each(|cell| start.play(cell.to_move())).ok()?;
    Some(start)
}

struct Finds<'a> {
    sheets: Sheets<'a>,
    /// With the plies of its list.
    quickest: Option<(u32, Branch)>,
}

impl Lists for Finds<'_> {
    type Error = Infallible;

    fn answers(
        &self,
        list: Continuation,
        replies: &[Cell],
    ) -> Result<Vec<Option<Branch>>, Infallible> {
        let list = self.sheets.list(list);
        Ok(replies.iter().map(|&reply| list.answer(reply)).collect())
    }

    fn arrive(&mut self, branch: Branch) -> Result<bool, Infallible> {
        let List { plies, .. } = self.sheets.list(branch.strategy.continuation);
        if self.quickest.is_none_or(|(least, _)| plies < least) {
            self.quickest = Some((plies, branch));
        }
        // Another order of moves may be quicker.
        Ok(false)
    }
}
