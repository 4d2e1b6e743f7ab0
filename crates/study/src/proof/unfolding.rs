//! Unfolds strategies into a game tree, as far as a person could browse it.

use std::{cmp::Reverse, collections::BTreeMap};

use goren_records::{Evaluation, Format, NodeId, Tree};
use goren_rules::{Color, Move, Point, Position};

/// Up to this many replies that share one answer are each shown; more are shown by one of them.
const FEW: usize = 3;
pub const LEFT_OUT: &str = "This loses too; the line is left out to keep the tree small.";
pub const ALIKE: &str = "Every reply that is not shown is answered the same way, or by five.";
pub const UNSTOPPABLE: &str = "No reply stops five in a row.";

/// The winner's part in one position.
#[derive(Clone, Copy)]
pub struct Step<Rest> {
    /// There is no move if the loser is to move.
    pub play: Option<Point>,
    /// The most plies that follow that move, if they are known.
    pub plies_after: Option<u32>,
    pub rest: Rest,
}

/// The answer to each listed reply, and under `None` that to any other.
pub type Answers<Rest> = Vec<(Option<Move>, Step<Rest>)>;

/// A proof or a book.
pub trait Strategies {
    type Rest: Copy;

    /// `None` ends the line, and is for a failure that the caller looks into.
    fn answers(&mut self, rest: Self::Rest) -> Option<Answers<Self::Rest>>;
}

#[derive(Clone, Copy)]
pub struct Style {
    /// Whether each move gets its value. The longest defence then comes first, and where the tree
    /// is cut it is the deepest lines that go.
    pub has_values: bool,
    /// Whether a pass stands for the replies that share an answer, or else a stone.
    pub may_pass: bool,
}

impl Style {
    pub const PLAIN: Self = Self { has_values: false, may_pass: true };

    /// Rapfi misreads a position that follows a pass.
    pub fn with_values(format: Format) -> Self {
        Self { has_values: true, may_pass: format != Format::Db }
    }
}

/// A place in the tree, and the strategy that goes on from there.
#[derive(Clone)]
pub struct Place<Rest> {
    pub at: NodeId,
    pub position: Position,
    pub winner: Color,
    pub step: Step<Rest>,
}

impl<Rest> Place<Rest> {
    /// The most plies from here to the end.
    fn plies(&self) -> Option<u32> {
        if self.position.to_move() != self.winner {
            self.step.plies_after
        } else if self.position.wins(self.step.play?, self.winner) {
            Some(1)
        } else {
            Some(self.step.plies_after? + 1)
        }
    }
}

pub struct Unfolding<'a, S: Strategies> {
    strategies: &'a mut S,
    pub tree: &'a mut Tree,
    style: Style,
    /// The side lines by their rank, and then in the order in which they were met.
    waiting: BTreeMap<(usize, usize), Place<S::Rest>>,
    met: usize,
}

impl<'a, S: Strategies> Unfolding<'a, S> {
    pub fn new(strategies: &'a mut S, tree: &'a mut Tree, style: Style) -> Self {
        Self { strategies, tree, style, waiting: BTreeMap::new(), met: 0 }
    }

    /// Follows side lines until the tree has more than `most_nodes`. Returns how many are left out.
    pub fn fill(mut self, most_nodes: usize) -> usize {
        // With values, even a line that is left out shows its winning move.
        let moves_each = usize::from(self.style.has_values);
        while self.tree.node_count() + moves_each * self.waiting.len() <= most_nodes
            && let Some((_, place)) = self.waiting.pop_first()
        {
            self.follow(place, &[]);
        }
        let left_out = std::mem::take(&mut self.waiting);
        for place in left_out.values() {
            self.tree.remark(place.at, LEFT_OUT);
            if let Some(play) = place.step.play.filter(|_| self.style.has_values)
                && let Some(answered) = self.add(place, play.into())
            {
                self.evaluate(&answered, answered.plies());
            }
        }
        left_out.len()
    }

    /// Adds one line down to its winning row, and queues the other replies on the way.
    pub fn follow(&mut self, mut place: Place<S::Rest>, preferred: &[Move]) -> Option<()> {
        let mut preferred = preferred.iter().copied();
        let winner = place.winner;
        loop {
            if place.position.to_move() == winner {
                self.evaluate(&place, place.plies());
                let play = place.step.play?;
                let wins = place.position.wins(play, winner);
                place = self.add(&place, play.into())?;
                preferred.next();
                if wins {
                    self.evaluate(&place, Some(0));
                    return None;
                }
            }
            let preferred = preferred.next();
            let answers = self.strategies.answers(place.step.rest)?;
            let fives = place.position.winning_points(winner).collect::<Vec<_>>();
            let (replies, stand_in) = self.replies(&place.position, &answers, &fives, preferred);
            if replies.is_empty() {
                return self.finish(&place, &fives, preferred);
            }
            self.evaluate(&place, place.plies());
            let mut first = None;
            for reply in replies {
                let next = Place { step: answer(&answers, reply)?, ..self.add(&place, reply)? };
                self.evaluate(&next, next.plies());
                if stand_in == Some(reply) {
                    self.tree.remark(next.at, ALIKE);
                }
                match first {
                    None => first = Some(next),
                    Some(_) => self.queue(next),
                }
            }
            place = first?;
        }
    }

    fn queue(&mut self, place: Place<S::Rest>) {
        let depth = || place.position.stones(place.winner).count();
        let rank = if self.style.has_values { depth() } else { 0 };
        self.met += 1;
        self.waiting.insert((rank, self.met), place);
    }

    /// Where every reply loses at once, one of them is shown with the five that follows.
    fn finish(
        &mut self,
        place: &Place<S::Rest>,
        fives: &[Point],
        preferred: Option<Move>,
    ) -> Option<()> {
        self.evaluate(place, Some(2));
        self.tree.remark(place.at, UNSTOPPABLE);
        let may_pass = self.style.may_pass;
        let mut blocks = (preferred.into_iter())
            .chain(fives.iter().map(|&point| point.into()))
            .chain([Move::Pass])
            .filter(|&reply| may_pass || reply != Move::Pass)
            .chain(place.position.legal_points().map(Move::from));
        let blocked = blocks.find_map(|reply| self.add(place, reply))?;
        let five = fives.iter().find(|&&point| blocked.position.wins(point, place.winner))?;
        self.evaluate(&blocked, Some(1));
        let won = self.add(&blocked, (*five).into())?;
        self.evaluate(&won, Some(0));
        None
    }

    /// Plays `next` if it is legal.
    fn add(&mut self, place: &Place<S::Rest>, next: Move) -> Option<Place<S::Rest>> {
        let mut position = place.position.clone();
        position.play(next).ok()?;
        let at = self.tree.child(place.at, place.position.to_move(), next);
        Some(Place { at, position, winner: place.winner, step: place.step })
    }

    fn evaluate(&mut self, place: &Place<S::Rest>, plies: Option<u32>) {
        if self.style.has_values {
            let evaluation = Evaluation::win(place.winner, place.position.to_move(), plies);
            self.tree.evaluate(place.at, evaluation);
        }
    }

    /// The replies to show, `preferred` first, and the one that stands for many.
    fn replies(
        &self,
        position: &Position,
        answers: &Answers<S::Rest>,
        fives: &[Point],
        preferred: Option<Move>,
    ) -> (Vec<Move>, Option<Move>) {
        let needs_an_answer = |&reply: &Move| {
            let mut after = position.clone();
            after.play(reply).is_ok()
                && !fives.iter().any(|&point| after.wins(point, after.to_move()))
        };
        let is_listed = |reply: &Move| answers.iter().any(|(listed, _)| *listed == Some(*reply));
        let may_pass = self.style.may_pass || position.legal_points().next().is_none();
        let points = position.size().points().map(Move::from);
        let every = may_pass.then_some(Move::Pass).into_iter().chain(points);
        let (mut shown, mut alike): (Vec<_>, Vec<_>) =
            every.filter(needs_an_answer).partition(is_listed);
        alike.sort_by_key(|&reply| Some(reply) != preferred);
        let stand_in = alike.first().copied().filter(|_| alike.len() > FEW);
        alike.truncate(if stand_in.is_some() { 1 } else { FEW });
        shown.extend(alike);
        if self.style.has_values {
            let length = |reply| answer(answers, reply).and_then(|step| step.plies_after);
            shown.sort_by_cached_key(|&reply| (Some(reply) == stand_in, Reverse(length(reply))));
        }
        shown.sort_by_key(|&reply| (Some(reply) != preferred, reply == Move::Pass));
        (shown, stand_in)
    }
}

fn answer<Rest: Copy>(answers: &Answers<Rest>, reply: Move) -> Option<Step<Rest>> {
    let under = |key| answers.iter().find(|(listed, _)| *listed == key).map(|&(_, step)| step);
    under(Some(reply)).or_else(|| under(None))
}
