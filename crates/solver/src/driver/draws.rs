//! The share that the search for a draw gets of a portfolio's time.

use goren_rules::Color;

use super::runner::{LimitReached, Runner};
use crate::{
    draw::{DrawSearch, Holding, Workers},
    search::{
        limits::SearchLimits,
        tuning::draw::{
            EVEN_POTENTIAL, HOPELESS_POTENTIAL, LONE_SHARE, MOST_SHARE, NODES_A_POSITION,
            SHORTEST_TURN,
        },
    },
    support::logarithm::exp2,
};

pub(super) struct Draws {
    /// Against each attacker that may yet be held. The last is next.
    searches: Vec<DrawSearch>,
    /// The nodes that they have had.
    nodes: u64,
}

impl Draws {
    /// `runner` has the position on its board.
    pub fn new(runner: &mut Runner, to_move: Color) -> Self {
        let position = runner.threads.board().position(to_move);
        let searches = [!to_move, to_move]
            .into_iter()
            .filter_map(|attacker| DrawSearch::new(&position, attacker));
        Self {
            searches: searches.filter(|search| search.potential < HOPELESS_POTENTIAL).collect(),
            nodes: 0,
        }
    }

    /// Whether it is owed a turn, once the searches for a win of the `attackers` have had so many `nodes`.
    pub fn is_due(&mut self, attackers: [bool; 2], nodes: f32) -> bool {
        self.searches.retain(|search| attackers[search.attacker as usize]);
        let Some(potential) = self.searches.iter().map(|search| search.potential).reduce(f32::max)
        else {
            return false;
        };
        let mut share = exp2(2.0 * (EVEN_POTENTIAL - potential)).min(MOST_SHARE);
        if self.searches.iter().filter(|search| search.may_have_plan()).count()
            < attackers.into_iter().map(usize::from).sum()
        {
            share *= LONE_SHARE;
        }
        self.nodes as f32 <= share * nodes
    }

    /// Takes that turn, and names an attacker that is proved to have no win.
    pub fn advance(
        &mut self,
        runner: &mut Runner,
        limits: &SearchLimits<'_>,
    ) -> Result<Option<Color>, LimitReached> {
        self.searches.sort_by_key(DrawSearch::may_have_plan);
        let Some(search) = self.searches.last_mut() else { return Ok(None) };
        runner.tables.make_room_for_draws();
        let before = limits.nodes();
        let threads = runner.threads.count;
        let holding = search.advance(
            &runner.tables.draws,
            (self.nodes / NODES_A_POSITION / 4 / threads as u64).max(SHORTEST_TURN),
            &mut Workers::new(limits, runner.threads.board(), threads),
        );
        self.nodes += 1 + limits.nodes() - before;
        match holding {
            Holding::Held(..) => Ok(self.searches.pop().map(|search| search.attacker)),
            _ if limits.are_reached() => Err(LimitReached),
            Holding::GivenUp => Ok(self.searches.pop().and(None)),
            Holding::Unfinished => Ok(None),
        }
    }
}
