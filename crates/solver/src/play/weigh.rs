//! The worth of several moves, all searched to the same depth so that they can be compared.

use goren_rules::Position;

use super::{Choice, Player};
use crate::{
    board::CellSet,
    options::Options,
    search::limits::{SearchLimits, Stop},
};

/// Which moves are to be weighed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Weighing {
    /// So many of the best are sought,
    pub best: usize,
    /// among these.
    pub among: CellSet,
    /// Each of these is weighed too, however bad it is.
    pub named: CellSet,
}

/// The outcome of one depth.
#[derive(Default)]
struct Round {
    /// Each is the best of what the earlier ones have left.
    best: Vec<Choice>,
    named: Vec<Choice>,
}

impl Player {
    /// A choice for each move that is weighed, the best first, and the nodes that they took. They are
    /// those of the last depth that was finished within the limits, so there may be none.
    pub fn weigh(
        &mut self,
        position: &Position,
        weighing: &Weighing,
        options: &Options,
    ) -> (Vec<Choice>, u64) {
        self.weigh_watched(position, weighing, options, &mut |_, _| {})
    }

    /// As [`weigh`](Self::weigh). After each depth, `watch` is shown the best moves.
    pub fn weigh_watched(
        &mut self,
        position: &Position,
        weighing: &Weighing,
        options: &Options,
        watch: &mut dyn FnMut(&mut Self, &[Choice]),
    ) -> (Vec<Choice>, u64) {
        let limits = SearchLimits::unwatched(options);
        let moves = self.begin(position, &weighing.among, options).map(|choice| choice.moves);
        let moves = moves.unwrap_or_default();
        let mut round = Round::default();
        while let Ok(deeper) = self.next_round(&round, moves, weighing, &limits) {
            round = deeper;
            watch(self, &round.best);
            if !round.best.iter().chain(&round.named).any(Choice::is_open) {
                break;
            }
        }
        let Round { mut best, mut named } = round;
        named.retain(|choice| best.iter().all(|other| other.best != choice.best));
        best.append(&mut named);
        best.sort_by_key(|choice| -choice.score);
        (best, limits.nodes())
    }

    fn next_round(
        &mut self,
        last: &Round,
        mut left: CellSet,
        weighing: &Weighing,
        limits: &SearchLimits<'_>,
    ) -> Result<Round, Stop> {
        let mut round = Round::default();
        while round.best.len() < weighing.best
            && let Some(choice) = self.deepened(&last.best, &left, limits)?
        {
            left.remove(choice.best);
            round.best.push(choice);
        }
        for cell in weighing.named.iter() {
            round.named.extend(self.deepened(&last.named, &CellSet::from_iter([cell]), limits)?);
        }
        Ok(round)
    }

    /// The best of `moves`, a ply deeper than the first of them among the `earlier` choices.
    fn deepened(
        &mut self,
        earlier: &[Choice],
        moves: &CellSet,
        limits: &SearchLimits<'_>,
    ) -> Result<Option<Choice>, Stop> {
        let known = earlier.iter().find(|choice| moves.contains(choice.best));
        let known = known.map(|choice| Choice { moves: *moves, ..*choice });
        let Some(mut choice) = known.or_else(|| Choice::at_sight(&mut self.thinkers[0], moves))
        else {
            return Ok(None);
        };
        if choice.is_open() {
            self.deepen(&mut choice, limits)?;
        }
        Ok(Some(choice))
    }
}
