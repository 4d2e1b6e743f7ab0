//! The main line of a win by threats, as a composer would print it.

use goren_rules::Move;

use crate::{
    board::{Cell, CellSet},
    search::{Count, Found, Fours, Search, dead_ends::ANY_LENGTH, limits::Stop},
    strategy::line::main_line,
};

impl Search<'_> {
    /// The line of the shortest win by fours.
    pub(super) fn shortest_vcf(&mut self) -> Found<Vec<Move>> {
        let Some(mut best) = self.any_vcf(ANY_LENGTH)? else { return Ok(None) };
        best = self.without_needless_fours(best)?.unwrap_or(best);
        while let Some(shorter) =
            self.vcf(Fours::Every, self.store.length(best).saturating_sub(2))?
        {
            best = shorter;
        }
        Ok(Some(main_line(&mut self.thread.board, self.store, self.attacker, best, &[], |_, _| {
            None
        })))
    }

    /// The attacker has a win within `count`, and none within less. `run` is what is left of the
    /// run that it has begun.
    pub(super) fn solution(
        &mut self,
        count: Count,
        run: Option<&CellSet>,
    ) -> Result<Vec<Move>, Stop> {
        if let Some(line) = self.shortest_vcf()? {
            return Ok(line);
        }
        let attacker = self.attacker;
        let run = self.irreducible_run(count, run)?;
        let cell = run[0];
        let run = run.iter().copied().collect::<CellSet>();
        let count = self.count_after(count, cell).expect("the move wins");
        let rest = self.after(attacker, cell, |search| {
            let board = &mut search.thread.board;
            if board.threatens_five(attacker) {
                let blocks = board
                    .blocks(attacker)
                    .filter(|&block| board.is_legal(!attacker, block))
                    .collect();
                return search.longest_line(blocks, count, Some(&run));
            }
            let (defences, count) = search.strongest_defences(count)?;
            search.longest_line(defences, count, None)
        })?;
        Ok([vec![cell.to_move()], rest].concat())
    }

    /// A winning run from which no four can be left out.
    fn irreducible_run(
        &mut self,
        count: Count,
        allowed: Option<&CellSet>,
    ) -> Result<Vec<Cell>, Stop> {
        let mut run = self.run(count, allowed)?.expect("the count is enough");
        for cell in run.clone() {
            let others = run.iter().copied().filter(|&other| other != cell).collect();
            run = self.run(count, Some(&others))?.unwrap_or(run);
        }
        Ok(run)
    }

    /// The defences that cost the attacker the most threats, and how many. A four is one of them only
    /// if no other reply is as strong.
    pub(super) fn strongest_defences(&mut self, count: Count) -> Result<(Vec<Cell>, Count), Stop> {
        let mut strongest = Vec::new();
        let mut threats = 1;
        let defender = !self.attacker;
        for reply in self.defences()?.expect("the move is a threat") {
            let mut needs = |threats| {
                self.after(defender, reply, |search| {
                    Ok::<_, Stop>(search.run(Count::threats(threats - 1), None)?.is_none())
                })
            };
            while Count::threats(threats) != count && needs(threats + 1)? {
                strongest = Vec::new();
                threats += 1;
            }
            // The fours come last.
            if needs(threats)?
                && (strongest.is_empty() || self.thread.board.four_at(defender, reply).is_none())
            {
                strongest.push(reply);
            }
        }
        strongest.extend(strongest.is_empty().then_some(Cell::PASS));
        Ok((strongest, Count::threats(threats)))
    }

    fn longest_line(
        &mut self,
        replies: Vec<Cell>,
        count: Count,
        run: Option<&CellSet>,
    ) -> Result<Vec<Move>, Stop> {
        let mut longest = Vec::new();
        for reply in replies {
            let line = self.after(!self.attacker, reply, |search| search.solution(count, run))?;
            if line.len() >= longest.len() {
                longest = [vec![reply.to_move()], line].concat();
            }
        }
        Ok(longest)
    }
}
