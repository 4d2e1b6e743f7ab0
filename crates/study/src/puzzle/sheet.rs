//! A worksheet to print on A4: six boards a page, and the answers on pages of their own.

use std::fmt::{self, Display, Formatter};

use goren_records::{board_svg, escape_markup, labelled_board_svg};
use goren_rules::{Color, Foul, Game, Move, Rule};
use goren_solver::{Makes, PuzzleKind, Solver, Step};

use super::{PuzzleReport, kinds::point_name};
use crate::words::{count, spaced, told};

const BOARDS_A_PAGE: usize = 6;

/// The language of a [`Sheet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

/// Puzzles that [have an answer](PuzzleReport::has_answer), as one page of HTML, which is what it displays as. The page needs no other file.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    puzzles: &'a [PuzzleReport],
    language: Language,
}

impl<'a> Sheet<'a> {
    /// The puzzles are numbered in their order.
    pub fn new(puzzles: &'a [PuzzleReport], language: Language) -> Self {
        Self { puzzles, language }
    }

    fn pick<T>(&self, english: T, chinese: T) -> T {
        if self.language == Language::Chinese { chinese } else { english }
    }

    /// The title that all the puzzles have, as those of one book do.
    fn shared_title(&self) -> Option<&str> {
        let title = self.puzzles.first()?.title.as_deref()?;
        self.puzzles.iter().all(|puzzle| puzzle.title.as_deref() == Some(title)).then_some(title)
    }

    fn name(&self, index: usize) -> String {
        let (puzzle, number) = (&self.puzzles[index], index + 1);
        let title = match puzzle.title.as_deref().filter(|_| self.shared_title().is_none()) {
            Some(title) => format!("{number}. {}", escape_markup(title)),
            None => self.pick(format!("Puzzle {number}"), format!("第 {number} 题")),
        };
        format!("{title} {}", "★".repeat(puzzle.check.grade.unwrap_or(0).into()))
    }

    fn task(&self, puzzle: &PuzzleReport) -> String {
        let position = puzzle.problem.game.position();
        let side = match position.to_move() {
            Color::Black => self.pick("Black", "黑先"),
            Color::White => self.pick("White", "白先"),
        };
        let task = match (puzzle.check.kind, puzzle.check.stones) {
            (PuzzleKind::Vcf, _) => self.pick("wins by fours", "连续冲四胜").to_owned(),
            (PuzzleKind::ThreeMove, _) => self.pick("wins in three moves", "三手胜").to_owned(),
            (PuzzleKind::Vct, _) => self.pick("wins by threats", "连续进攻胜").to_owned(),
            (kind, _) if kind.asks_for_points() => {
                let name = point_name(kind);
                match &puzzle.wording.comment {
                    Some(own_words) if puzzle.unchecked => {
                        self.pick("to play: ", "").to_owned() + &escape_markup(own_words.trim())
                    }
                    _ => self.pick(
                        format!("to play: find every {}", name.english),
                        format!("找出全部{}", name.chinese),
                    ),
                }
            }
            (_, Some(stones)) => self.pick(
                format!("makes five within {}", count(stones.into(), "stone")),
                format!("{stones} 子内成五"),
            ),
            _ => self.pick("wins", "取胜").to_owned(),
        };
        let rule = match position.rule() {
            Rule::Freestyle => "无禁手",
            Rule::Standard => "无禁手，长连不胜",
            Rule::Renju => "有禁手",
            other => other.name(),
        };
        self.pick(
            format!("{side} {task} ({}).", position.rule()),
            format!("{side}，{task}（{rule}）。"),
        )
    }

    fn answer(&self, out: &mut Formatter<'_>, puzzle: &PuzzleReport) -> fmt::Result {
        let position = puzzle.problem.game.position();
        let mut game = Game::new(position.clone());
        puzzle.line().iter().for_each(|&next| _ = game.play(next));
        let solution = match (puzzle.line(), self.language) {
            ([], _) => spaced(&puzzle.points()),
            (line, Language::English) => told(position, line),
            (line, Language::Chinese) => in_chinese(&Solver::new().steps(position, line)),
        };
        write!(out, "{}<p>{solution}</p>", board_svg(&game, &puzzle.points()))?;
        if puzzle.unchecked {
            let caveat = self.pick("This is the book's answer, unchecked.", "原书答案，未经验证。");
            write!(out, "<p>{caveat}</p>")?;
        }
        for dual in puzzle.check.duals.iter().take(2) {
            let (number, moves) =
                (dual.after.len() + 1, spaced(&dual.moves[..dual.moves.len().min(6)]));
            let english = format!("As move {number} there is also {moves}.");
            write!(out, "<p>{}</p>", self.pick(english, format!("第 {number} 手另解：{moves}。")))?;
        }
        Ok(())
    }
}

impl Display for Sheet<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let title =
            escape_markup(self.shared_title().unwrap_or(self.pick("Puzzles", "五子棋习题")));
        writeln!(
            out,
            "<!doctype html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">",
            self.pick("en", "zh-Hans")
        )?;
        writeln!(out, "<title>{title}</title>\n<style>\n{}</style>", include_str!("sheet.css"))?;
        for (page, puzzles) in self.puzzles.chunks(BOARDS_A_PAGE).enumerate() {
            writeln!(out, "<section class=\"puzzles\"><h1>{title}</h1><div class=\"boards\">")?;
            for (index, puzzle) in (page * BOARDS_A_PAGE..).zip(puzzles) {
                let (name, task) = (self.name(index), self.task(puzzle));
                let start = Game::new(puzzle.problem.game.position().clone());
                let board = labelled_board_svg(&start, &[], &puzzle.wording.labels);
                writeln!(
                    out,
                    "<figure><figcaption><b>{name}</b><span>{task}</span></figcaption>{board}</figure>"
                )?;
            }
            writeln!(out, "</div></section>")?;
        }
        writeln!(
            out,
            "<section class=\"answers\"><h1>{}</h1><div class=\"boards\">",
            self.pick("Answers", "答案")
        )?;
        for (index, puzzle) in self.puzzles.iter().enumerate() {
            write!(out, "<figure><figcaption><b>{}</b></figcaption>", self.name(index))?;
            self.answer(out, puzzle)?;
            writeln!(out, "</figure>")?;
        }
        writeln!(out, "</div></section>\n</html>")
    }
}

fn in_chinese(steps: &[Step]) -> String {
    let step = |(index, step): (usize, &Step)| {
        let fouls = step.forbidden.iter().map(|(point, foul)| match foul {
            Foul::Overline => format!("{point} 长连禁手"),
            Foul::DoubleFour => format!("{point} 四四禁手"),
            _ => format!("{point} 三三禁手"),
        });
        let word = match step.makes {
            _ if !step.forbidden.is_empty() => return fouls.collect::<Vec<_>>().join("、"),
            _ if step.played == Move::Pass => return "停一手".to_owned(),
            Some(Makes::Five) => " 成五",
            Some(Makes::Four) => " 四",
            _ if step.forced => " 必防",
            _ if index % 2 == 1 => "",
            Some(Makes::Three) => " 三",
            Some(Makes::Vcf) => " 做杀",
            _ => "",
        };
        format!("{}{word}", step.played)
    };
    steps.iter().enumerate().map(step).collect::<Vec<_>>().join("，")
}
