//! Picks a move where one is demanded, proved or not.

use goren_rules::{CompactProof, Continuation, Move, Point, Position};
use web_time::Instant;

use super::after;
use crate::{
    answer::{Answer, Outcome},
    driver::{guesses::guesses, root::Root},
    options::Options,
    search::tuning::engine::{FIRST_LOOK, LEAST_LOOK},
    solver::Solver,
};

/// Plays a proved win to its end, and otherwise the likeliest move that it cannot refute.
///
/// ```
/// use goren_solver::{Engine, Options, Outcome, Solver};
///
/// let mut engine = Engine::new(Solver::new());
/// let chosen = engine.choose(&"g8 a1 h8 a3 i8 a5".parse()?, &[], &Options::default());
/// assert_eq!(chosen.map(|chosen| (chosen.result, chosen.plies)), Some((Outcome::Win, Some(3))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Engine {
    solver: Solver,
    win: Option<Win>,
}

/// A proof that is being played out.
#[derive(Debug)]
struct Win {
    proof: CompactProof,
    /// After the engine's last move.
    position: Position,
    continuation: Continuation,
    /// The most that are left from there.
    plies: u32,
}

/// A move, and what is known of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineMove {
    /// The move. It is legal.
    pub point: Point,
    /// What is proved of it, for its player. With [`Outcome::Unknown`] it is a guess.
    pub result: Outcome,
    /// For a win or loss, the most that it takes, counted from before the move.
    pub plies: Option<u32>,
    /// The move, and as much of the main line as is known.
    pub line: Vec<Move>,
    /// The number of positions searched.
    pub nodes: u64,
}

impl EngineMove {
    fn new(point: Point, result: Outcome, plies: Option<u32>, rest: &[Move]) -> Self {
        Self { point, result, plies, line: [&[point.into()], rest].concat(), nodes: 0 }
    }
}

impl Engine {
    /// An engine with the threads and memory of `solver`.
    pub fn new(solver: Solver) -> Self {
        Self { solver: solver.remembering(), win: None }
    }

    /// The legal points, by a guess at how good they are.
    pub fn guesses(&mut self, position: &Position, options: &Options) -> Vec<Point> {
        let is_open = self.solver.prepare(position, options, false);
        if is_open { guesses(&mut self.solver.runner, position) } else { Vec::new() }
    }

    /// A move for the side to move, unless the game is over or it has no legal point. One of `barred`
    /// is played only if there is no other. Of `options` it takes the limits and the book.
    pub fn choose(
        &mut self,
        position: &Position,
        barred: &[Point],
        options: &Options,
    ) -> Option<EngineMove> {
        // A book keeps the win for the next move, and may hold proofs that are too large to hand over in time.
        let book = options.book.clone().filter(|book| book.failure().is_none());
        let options = Options { proof: book.is_none(), book, ..options.limits() };
        let allowed: Vec<Point> =
            position.legal_points().filter(|point| !barred.contains(point)).collect();
        let barred = if allowed.is_empty() { &[] } else { barred };
        if !self.solver.prepare(position, &options, false) {
            return None;
        }
        if let Some(chosen) = self.follow(position).filter(|chosen| !barred.contains(&chosen.point))
        {
            return Some(chosen);
        }
        self.win = None;
        let mut turn = Turn { engine: self, options, started: Instant::now(), nodes: 0 };
        let chosen = turn.proved(position, barred).or_else(|| turn.unrefuted(position, barred))?;
        Some(EngineMove { nodes: turn.nodes, ..chosen })
    }

    /// A five, or the next move of the win in hand if `position` is one reply on from it.
    fn follow(&mut self, position: &Position) -> Option<EngineMove> {
        let mover = position.to_move();
        if let Some(five) = position.winning_points(mover).next() {
            return Some(EngineMove::new(five, Outcome::Win, Some(1), &[]));
        }
        let win = self.win.as_mut()?;
        let reply = position
            .stones(!mover)
            .find(|&stone| win.position.is_free(stone))
            .map_or(Move::Pass, Move::Place);
        win.position.play(reply).ok().filter(|()| win.position == *position)?;
        let answer = win.proof.answer(win.continuation, reply)?;
        win.position.play(answer.play?.into()).ok()?;
        (win.continuation, win.plies) = (answer.continuation, win.plies.saturating_sub(2));
        Some(EngineMove::new(answer.play?, Outcome::Win, Some(win.plies + 1), &[]))
    }
}

/// The searches for one move, which share its limits.
struct Turn<'a> {
    engine: &'a mut Engine,
    options: Options,
    started: Instant,
    nodes: u64,
}

impl Turn<'_> {
    fn solve(&mut self, root: Root<'_>, options: &Options) -> Answer {
        let answer = self.engine.solver.solve_root(root, options, &mut |_| {});
        self.nodes += answer.nodes;
        answer
    }

    /// A search of `nodes` whatever the limits, and if that is in vain one with half of what is left.
    fn look(&mut self, root: Root<'_>, nodes: u64) -> Answer {
        let Options { time, nodes: most, .. } = self.options;
        let first = Options {
            time: None,
            nodes: Some(nodes),
            cancel: Default::default(),
            ..self.options.clone()
        };
        let answer = self.solve(root, &first);
        if answer.result != Outcome::Unknown {
            return answer;
        }
        let half = Options {
            time: time.map(|time| time.saturating_sub(self.started.elapsed()) / 2),
            nodes: most.map(|most| most.saturating_sub(self.nodes) / 2),
            ..self.options.clone()
        };
        self.solve(root, &half)
    }

    fn hold(&mut self, position: Position, proof: Option<CompactProof>, plies: u32) {
        self.engine.win = proof.map(|proof| Win {
            continuation: proof.root().continuation,
            proof,
            position,
            plies,
        });
    }

    /// The first move of a win, or of the most stubborn defence.
    fn proved(&mut self, position: &Position, barred: &[Point]) -> Option<EngineMove> {
        // The book comes first, or a search might trade its win for a longer one.
        let root = Root::of(position);
        let recalled = self.solve(root, &Options { nodes: Some(0), ..self.options.clone() });
        let Answer { result, plies, line, proof, .. } = if recalled.result == Outcome::Unknown {
            self.look(root, FIRST_LOOK)
        } else {
            recalled
        };
        let point = line.first()?.point().filter(|point| !barred.contains(point))?;
        if result == Outcome::Win {
            self.hold(after(position, point), proof, plies? - 1);
        }
        Some(EngineMove::new(point, result, plies, &line[1..]))
    }

    /// The first guess that is not refuted, or else the one that lasts longest.
    fn unrefuted(&mut self, position: &Position, barred: &[Point]) -> Option<EngineMove> {
        let (mut longest, mut nodes) = (None::<EngineMove>, FIRST_LOOK);
        for point in self
            .engine
            .guesses(position, &self.options)
            .into_iter()
            .filter(|point| !barred.contains(point))
        {
            let next = after(position, point);
            let answer = self.look(Root { is_unseen: true, ..Root::of(&next) }, nodes);
            let chosen = |result| {
                EngineMove::new(point, result, answer.plies.map(|plies| plies + 1), &answer.line)
            };
            match (answer.result, answer.plies) {
                (Outcome::Win, plies)
                    if longest.as_ref().is_some_and(|longest| longest.plies > plies) => {}
                (Outcome::Win, _) => longest = Some(chosen(Outcome::Loss)),
                (Outcome::Loss, Some(plies)) => {
                    let chosen = chosen(Outcome::Win);
                    self.hold(next, answer.proof, plies);
                    return Some(chosen);
                }
                (Outcome::Unknown, _) => return Some(chosen(Outcome::Unknown)),
                // The move has filled the board, or nobody can win after it.
                _ => return Some(chosen(Outcome::None)),
            }
            nodes = LEAST_LOOK.max(nodes * 9 / 10);
        }
        longest
    }
}
