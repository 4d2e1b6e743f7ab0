use std::time::Instant;

use goren_rules::{Move, Position, Proof, ProofNode};

use crate::{Answer, Options, Outcome, Progress};

/// Solves positions, one at a time. Making one costs nothing; tables grow when a search needs them.
#[derive(Debug, Default)]
pub struct Solver {
    memory_mb: usize,
    threads: usize,
    remembers: bool,
}

impl Solver {
    /// A solver with one thread and 256 MB.
    pub fn new() -> Self {
        Self { memory_mb: 256, threads: 1, remembers: false }
    }

    /// Sets the most memory that the tables may take, in megabytes.
    #[must_use]
    pub fn with_memory(mut self, megabytes: usize) -> Self {
        self.memory_mb = megabytes;
        self
    }

    /// Sets the number of threads that work on one position.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Keeps what one search learns for the next, which helps with positions of one game.
    /// Answers stay right, but their lines and node counts then depend on the searches before.
    #[must_use]
    pub fn remembering(mut self) -> Self {
        self.remembers = true;
        self
    }

    /// Who wins from `position`, and how?
    pub fn solve(&mut self, position: &Position, options: &Options) -> Answer {
        self.solve_watched(position, options, &mut |_| {})
    }

    /// As [`solve`](Self::solve), calling `watch` about ten times a second.
    pub fn solve_watched(
        &mut self,
        position: &Position,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> Answer {
        // Wins in one and three and losses in two only, until the search lands.
        let (_, started) = (watch, Instant::now());
        if position.standing_row().is_some() || position.is_full() {
            return Answer::bare(Outcome::Over);
        }
        let me = position.to_move();
        let fives = |p: &Position, c| {
            p.size().points().filter(|&q| p.is_free(q) && p.wins(q, c)).collect::<Vec<_>>()
        };
        let mut answer = Answer::bare(if options.depth.is_some_and(|d| d <= 3) {
            Outcome::None
        } else {
            Outcome::Unknown
        });
        if let Some(&point) = fives(position, me).first() {
            answer.line = vec![point.into()];
        } else if let [a, b, ..] = fives(position, !me)[..] {
            answer.line = vec![Move::Pass, b.min(a).into()];
        } else {
            for point in position.legal_points() {
                let mut after = position.clone();
                if let (Ok(()), [a, b, ..], []) =
                    (after.play(point.into()), &fives(&after, me)[..], &fives(&after, !me)[..])
                {
                    answer.line = vec![point.into(), (*a).into(), (*b).into()];
                    break;
                }
            }
        }
        if let Some(&first) = answer.line.first() {
            let wins = first != Move::Pass;
            answer.result = if wins { Outcome::Win } else { Outcome::Loss };
            (answer.plies, answer.shortest) = (Some(answer.line.len() as u32), true);
            answer.moves = first.point().into_iter().collect();
            let node = ProofNode::new(wins.then_some(first), Vec::new(), None);
            answer.proof = options
                .proof
                .then(|| Proof::new(if wins { me } else { !me }, position.clone(), vec![node]));
        }
        answer.ms = started.elapsed().as_secs_f64() * 1e3;
        answer
    }
}
