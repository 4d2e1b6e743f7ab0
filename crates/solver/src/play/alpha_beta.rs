//! A principal variation search, in which the judge decides how deep each move is followed.

use super::{
    candidates::{Candidates, candidates},
    choice::Choice,
    habits::{Habits, Occasion},
    node::{Node, Task},
    score::{self, INFINITE, Score},
    table::{Bound, Entry, Table, key},
    tuning::{
        ASPIRATION, ASPIRING_FROM, BEYOND_HORIZON, FOUR_DEPTH, KNOWN_BEST_SHARE, PLY, REPLY_DEPTH,
        THREE_DEPTH, UNGUIDED_FROM, UNGUIDED_REDUCTION,
    },
};
use crate::{
    board::{Cell, CellSet, stone_key},
    judge::{Judge, Opinion},
    net::Scored,
    search::{Search, limits::Stop},
};

/// One thread's search to one depth.
pub(super) struct AlphaBeta<'a> {
    /// Its attacker is always the side to move.
    pub search: Search<'a>,
    pub judge: &'a mut Judge,
    pub table: &'a Table,
    pub habits: &'a mut Habits,
    /// It is given each better move at once, so that a limit may end the search anywhere.
    pub choice: &'a mut Choice,
    /// The untried moves of every position on the current line, one list after another.
    pub moves: Vec<Scored>,
    /// How far that line is from the root.
    pub ply: i32,
    /// Its last move, or a pass at the root.
    pub last: Cell,
}

impl AlphaBeta<'_> {
    /// Searches one ply deeper. The window begins close round the last score, and widens until it holds the new one.
    pub fn deepen(&mut self) -> Result<(), Stop> {
        let at_sight = score::of_lead(self.opinion().lead);
        let mut margin = if self.choice.depth < ASPIRING_FROM { 2 * INFINITE } else { ASPIRATION };
        let mut task = Task {
            alpha: (self.choice.score - margin).max(-INFINITE),
            beta: (self.choice.score + margin).min(INFINITE),
            depth: (self.choice.depth + 1) * PLY,
            expects_cutoff: false,
        };
        loop {
            let mut node = Node::new(task, at_sight, self.faces_three());
            self.try_moves(&mut node, self.choice.best, None)?;
            match task.bound(node.score) {
                Bound::AtMost => {
                    // Should a limit strike now, this bound is nearer the truth than the last score.
                    self.choice.score = node.score;
                    task.alpha = (node.score - margin).max(-INFINITE);
                }
                Bound::AtLeast => task.beta = (node.score + margin).min(INFINITE),
                _ => break,
            }
            margin *= 2;
        }
        self.choice.depth += 1;
        Ok(())
    }

    /// The score of the position on the board, or a bound on it outside the task's window.
    fn score(&mut self, mut task: Task) -> Result<Score, Stop> {
        self.search.tick()?;
        let mover = self.search.attacker;
        let board = &self.search.thread.board;

        // 1. A four leaves no choice.
        if board.threatens_five(mover) {
            return Ok(score::win_in(self.ply + 1));
        }
        if board.threatens_five(!mover) {
            return self.block(task);
        }
        if board.free_count() == 0 {
            return Ok(0);
        }

        // 2. Recall the position, or else look for a win by fours and ask the judge.
        let key = key(board, mover);
        let (known, opinion) = match self.table.get(key) {
            Some(known) => (known, None),
            None => self.first_sight(key)?,
        };
        let known = known.seen_later(-self.ply);
        if known.answers(task.alpha, task.beta, task.depth) {
            return Ok(known.score);
        }

        // 3. Stop at the horizon, or where the verdict is hardly in doubt.
        if task.depth <= 0 {
            return Ok(known.guess());
        }
        let faces_three = self.faces_three();
        if let Some(score) = task.foregone(known.guess(), faces_three) {
            return Ok(score);
        }
        if known.best == Cell::PASS && task.depth > UNGUIDED_FROM {
            task.depth -= UNGUIDED_REDUCTION;
        }

        // 4. Try the moves.
        let mut node = Node::new(task, known.at_sight, faces_three);
        self.try_moves(&mut node, known.best, opinion)?;

        // 5. Remember the outcome. If no move was good enough, none is known to be the best.
        let bound = task.bound(node.score);
        let best = if bound == Bound::AtMost { known.best } else { node.best };
        let entry =
            Entry { at_sight: known.at_sight, score: node.score, bound, depth: task.depth, best };
        self.table.set(key, entry.seen_later(self.ply));
        Ok(node.score)
    }

    fn opinion(&mut self) -> Opinion {
        self.judge.opinion(&mut self.search.thread.board, self.search.attacker)
    }

    fn faces_three(&self) -> bool {
        let mut is_faced = false;
        self.search.thread.board.straight_fours(!self.search.attacker, |_| is_faced = true);
        is_faced
    }

    fn occasion(&self) -> Occasion {
        Occasion { mover: self.search.attacker, last: self.last, ply: self.ply }
    }

    /// Makes the entry of a new position. The opinion comes too, if the judge was asked.
    fn first_sight(&mut self, key: u64) -> Result<(Entry, Option<Opinion>), Stop> {
        if let Some(vcf) = self.search.quick_vcf()? {
            let entry = Entry::won(vcf.cell, score::win_in(self.search.store.length(vcf) as i32));
            self.table.set(key, entry);
            return Ok((entry, None));
        }
        let opinion = self.opinion();
        let entry = Entry::unsearched(score::of_lead(opinion.lead));
        self.table.set(key, entry);
        Ok((entry, Some(opinion)))
    }

    /// A block takes no depth, so the judge never sees a position with a four.
    fn block(&mut self, task: Task) -> Result<Score, Stop> {
        let mover = self.search.attacker;
        let mut best = -score::win_in(self.ply + 2);
        for block in self.search.thread.board.blocks(!mover) {
            if best < task.beta && self.search.thread.board.is_legal(mover, block) {
                best = best.max(self.after(block, task)?);
            }
        }
        Ok(best)
    }

    /// What a move on `cell` is worth to its player.
    fn after(&mut self, cell: Cell, task: Task) -> Result<Score, Stop> {
        let mover = self.search.attacker;
        self.table.prefetch(key(&self.search.thread.board, !mover) ^ stone_key(mover, cell).low);
        self.search.thread.board.play(mover, cell);
        self.search.attacker = !mover;
        self.ply += 1;
        let earlier = std::mem::replace(&mut self.last, cell);
        let score = self.score(task.for_opponent());
        self.last = earlier;
        self.ply -= 1;
        self.search.attacker = mover;
        self.search.thread.board.undo();
        Ok(-score?)
    }

    /// `known_best` goes first, and is often enough before any other move has been listed.
    fn try_moves(
        &mut self,
        node: &mut Node,
        known_best: Cell,
        mut opinion: Option<Opinion>,
    ) -> Result<(), Stop> {
        let mover = self.search.attacker;
        let board = &mut self.search.thread.board;
        if board.is_free(known_best) && board.is_legal(mover, known_best) {
            self.try_move(node, known_best, 0)?;
            if node.is_cut_off() {
                return Ok(());
            }
            // The judge has looked at other positions since.
            opinion = None;
        }

        let Candidates { cells, is_threatened } = match self.ply {
            0 => Candidates { cells: self.choice.moves, is_threatened: false },
            _ => candidates(&mut self.search)?,
        };
        node.is_threatened = is_threatened;
        let first = self.moves.len();
        self.list(&cells, opinion);
        let known_at = self.moves[first..].iter().position(|next| next.cell() == known_best);
        let known = known_at.map(|at| self.moves.swap_remove(first + at));
        let tried = self.try_listed(node, first, known);
        self.moves.truncate(first);
        if node.tried == 0 {
            node.score = if is_threatened { -score::win_in(self.ply + 4) } else { 0 };
        }
        tried
    }

    fn list(&mut self, cells: &CellSet, opinion: Option<Opinion>) {
        let mover = self.search.attacker;
        let opinion = opinion.unwrap_or_else(|| self.opinion());
        let first = self.moves.len();
        self.judge.rank(self.search.thread.board.simd, mover, &opinion, cells, &mut self.moves);
        let occasion = self.occasion();
        for next in &mut self.moves[first..] {
            let bonus = self.habits.bonus(occasion, next.cell());
            *next = Scored::new(next.eighths() + bonus, next.cell());
        }
    }

    /// Tries the moves from `first` on, the likeliest first, until one is enough or the rest are too unlikely.
    /// The `known` best move has been tried already.
    fn try_listed(
        &mut self,
        node: &mut Node,
        first: usize,
        known: Option<Scored>,
    ) -> Result<(), Stop> {
        let mover = self.search.attacker;
        let mut top = None;
        while let Some(next) = self.take_likeliest(first) {
            if !self.search.thread.board.is_legal(mover, next.cell()) {
                continue;
            }
            let top = *top.get_or_insert_with(|| {
                let lead = known.map_or(0, |known| known.eighths() - next.eighths()).max(0);
                next.eighths() + (KNOWN_BEST_SHARE * lead as f32) as i32
            });
            let eighths = top - next.eighths();
            let reduction = node.reduction(eighths as f32 / 8.0, self.ply == 0);
            if node.task.depth - PLY - reduction < -BEYOND_HORIZON {
                break;
            }
            self.try_move(node, next.cell(), reduction)?;
            if node.is_cut_off() || node.task.expects_cutoff {
                self.habits.note(self.occasion(), next.cell(), node.task.depth, node.is_cut_off());
            }
            if node.is_cut_off() {
                break;
            }
        }
        Ok(())
    }

    /// Few of the moves are ever tried, so they are not sorted.
    fn take_likeliest(&mut self, first: usize) -> Option<Scored> {
        let moves = &self.moves[first..];
        let at = self.search.thread.board.simd.run(
            #[inline(always)]
            |_| Scored::likeliest(moves),
        )?;
        Some(self.moves.swap_remove(first + at))
    }

    /// A later move gets the whole depth and window only once it has beaten the best without them.
    fn try_move(&mut self, node: &mut Node, cell: Cell, reduction: i32) -> Result<(), Stop> {
        let mut whole = Task { depth: node.task.depth - self.depth_taken(node, cell), ..node.task };
        let mut score = INFINITE;
        if reduction > 0 {
            let reduced =
                Task { depth: whole.depth - reduction, expects_cutoff: false, ..whole.narrowed() };
            score = self.after(cell, reduced)?;
            // Far from the root no line may grow, or some would never end.
            if self.ply < 2 * self.choice.depth {
                whole.depth += node.second_look(score);
            }
        }
        let is_main_move = whole.is_wide() && node.tried == 0;
        let would_see_more = reduction == 0 || whole.depth > 0;
        if score > whole.alpha && !is_main_move && would_see_more {
            score = self.after(cell, whole.narrowed())?;
        }
        if score > whole.alpha && whole.is_wide() {
            score = self.after(cell, whole)?;
        }
        if self.ply == 0 && score > whole.alpha {
            self.choice.best = cell;
            self.choice.score = score;
        }
        node.record(cell, score);
        Ok(())
    }

    fn depth_taken(&self, node: &Node, cell: Cell) -> i32 {
        let star = self.search.thread.board.grid.star(self.search.attacker, cell);
        if star.makes_four() {
            FOUR_DEPTH
        } else if node.faces_three {
            REPLY_DEPTH
        } else if star.prospect().makes_open_three() {
            THREE_DEPTH
        } else {
            PLY
        }
    }
}
