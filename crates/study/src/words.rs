//! The phrases that the reports share. Each says no more than was proved.

use std::fmt::{self, Display, Formatter};

use goren_rules::{Color, Foul, Game, Move, Position, Reason};
use goren_solver::{Answer, AtlasClaim, Makes, Mode, Solver, Step};

/// The verdict as one sentence: `Black wins on move 9 (l8) with five in a row, h8 to l8.`
pub fn verdict(game: &Game) -> impl Display + '_ {
    struct Sentence<'a>(&'a Game);
    impl Display for Sentence<'_> {
        fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
            write_verdict(out, self.0)
        }
    }
    Sentence(game)
}

fn write_verdict(out: &mut Formatter<'_>, game: &Game) -> fmt::Result {
    let Some(verdict) = game.verdict() else {
        let next = game.position().to_move().title();
        return match game.moves().len() {
            0 => write!(out, "Unfinished: {next} is to move."),
            1 => write!(out, "Unfinished after 1 move: {next} is to move."),
            count => write!(out, "Unfinished after {count} moves: {next} is to move."),
        };
    };
    match verdict.winner {
        Some(winner) if verdict.reason == Reason::Resignation => {
            let moves = count(verdict.at as u64, "move");
            return write!(
                out,
                "{} wins: {} resigned after {moves}.",
                winner.title(),
                (!winner).title()
            );
        }
        Some(winner) => write!(out, "{} wins", winner.title())?,
        None => out.write_str("A draw")?,
    }
    match verdict.at.checked_sub(1).map(|index| game.moves()[index]) {
        Some(Move::Place(point)) => write!(out, " on move {} ({point})", verdict.at)?,
        Some(Move::Pass) => write!(out, " on move {}", verdict.at)?,
        None => out.write_str(" in the set-up position")?,
    }
    let loser = verdict.winner.map_or(Color::Black, |winner| !winner).title();
    match (verdict.reason, verdict.row.as_slice()) {
        (Reason::Row, [first, _, _, _, last]) => {
            write!(out, " with five in a row, {first} to {last}.")
        }
        (Reason::Row, row @ [first, .., last]) => {
            write!(out, " with {} in a row, {first} to {last}.", row.len())
        }
        (Reason::Foul(Foul::Overline), _) => write!(out, ": Black made an overline, a foul."),
        (Reason::Foul(foul), _) => write!(out, ": Black made a {foul}, a foul."),
        (Reason::Occupied, _) => write!(out, ": {loser} played on a taken point."),
        (Reason::FullBoard, _) => write!(out, ": the board is full."),
        (Reason::Passes, _) => write!(out, ": both sides passed."),
        (reason, _) => write!(out, ": {reason}."),
    }
}

/// A winning line as a book tells it: `i8 three, k8, i7 four, i6 forced`.
pub fn told(start: &Position, line: &[Move]) -> String {
    told_steps(&Solver::new().steps(start, line))
}

/// As [`told`], for the line of a threat.
pub fn told_after_pass(start: &Position, line: &[Move]) -> String {
    let steps = Solver::new().steps(start, &[&[Move::Pass], line].concat());
    told_steps(steps.get(1..).unwrap_or_default())
}

/// As [`told`]. The loser's threats are not named, since the winner has no need to meet them.
pub fn told_steps(steps: &[Step]) -> String {
    let winner = steps.last().map(|step| step.color);
    let tell = |step: &Step| {
        let words = match step.makes {
            _ if !step.forbidden.is_empty() => {
                let blocks: Vec<_> = step.forbidden.keys().map(ToString::to_string).collect();
                return format!("Black may not play {}", blocks.join(" or "));
            }
            Some(Makes::Five) => " five",
            Some(Makes::Four) if step.forced => " forced and a four",
            Some(Makes::Four) => " four",
            _ if step.forced => " forced",
            _ if Some(step.color) != winner => "",
            Some(Makes::Three) => " three",
            Some(Makes::Vcf) => " threatens a VCF",
            Some(Makes::Quiet) => " quiet",
            _ => "",
        };
        format!("{}{words}", step.played)
    };
    steps.iter().map(tell).collect::<Vec<_>>().join(", ")
}

/// Why Black lets White make five at the end of `line`, if the reason is a foul.
pub fn forbidden_block(start: &Position, line: &[Move]) -> Option<String> {
    let [before @ .., reply, _five] = line else { return None };
    let mut position = start.clone();
    before.iter().try_for_each(|&next| position.play(next)).ok()?;
    if position.to_move() != Color::Black {
        return None;
    }
    let blocks = position.winning_points(Color::White).collect::<Vec<_>>();
    let (block, foul) = blocks.iter().find_map(|&block| Some((block, position.foul(block)?)))?;
    let foul = if foul == Foul::Overline { "an overline".to_owned() } else { format!("a {foul}") };
    match blocks.len() {
        1 => Some(format!("Black's only block, {block}, is {foul}, a foul.")),
        _ if *reply == Move::Pass => {
            Some(format!("Black's block at {block} is {foul}, a foul, and White has two fives."))
        }
        _ => None,
    }
}

/// An estimated chance or score, as `57%`. It is never 0% or 100%, which would look like a proof.
pub fn percent(chance: f64) -> String {
    format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0))
}

/// Who seems to stand better, if `side` has this expected `score`: `White stands slightly better`.
pub fn standing(side: Color, score: f64) -> String {
    let leader = if score >= 0.5 { side } else { !side }.title();
    match (score - 0.5).abs() {
        ..0.05 => "the game is about even".to_owned(),
        ..0.15 => format!("{leader} stands slightly better"),
        ..0.35 => format!("{leader} stands better"),
        _ => format!("{leader} stands much better"),
    }
}

/// `Black wins within 61 plies, starting with j10`, if `mover` is to move.
pub fn claimed(mover: Color, claim: AtlasClaim) -> String {
    let length = plies(claim.plies);
    match claim.point {
        Some(point) => format!("{} wins within {length}, starting with {point}", mover.title()),
        None => format!("{} wins within {length}, whatever the defence", (!mover).title()),
    }
}

/// The same as a sentence, which names where it comes from.
pub fn by_the_atlas(mover: Color, claim: AtlasClaim) -> String {
    format!("By the atlas, {}.", claimed(mover, claim))
}

/// `12`, `12 and 15`, `12, 15 and 20`
pub fn all_of(items: &[impl Display]) -> String {
    let words: Vec<_> = items.iter().map(ToString::to_string).collect();
    match &words[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// What a pass does for `mover` after the opponent's.
pub fn pass_draws(mover: Color) -> String {
    format!("{} has just passed, so {} can draw by passing too.", (!mover).title(), mover.title())
}

/// `1 ply`, `7 plies`.
pub fn plies(number: u32) -> String {
    format!("{number} {}", if number == 1 { "ply" } else { "plies" })
}

/// `in 7 plies` if that is proved the least, else `within 7 plies`.
pub fn length(answer: &Answer) -> String {
    match answer.plies.unwrap_or_default() {
        1 => "at once".to_owned(),
        plies if answer.shortest => format!("in {plies} plies"),
        plies => format!("within {plies} plies"),
    }
}

/// ` by fours (VCF)`: what follows "win" to name a restricted mode.
pub const fn means(mode: Mode) -> &'static str {
    match mode {
        Mode::Vcf => " by fours (VCF)",
        Mode::Vct => " by threats (VCT)",
        _ => "",
    }
}

/// The wins that a search looked for: `win by fours (VCF) within 9 plies`, `forced win`.
pub fn sought(mode: Mode, depth: Option<u32>) -> String {
    let forced = if mode == Mode::Full { "forced " } else { "" };
    let within = depth.map(|depth| format!(" within {}", plies(depth)));
    format!("{forced}win{}{}", means(mode), within.unwrap_or_default())
}

/// `1 move`, `12,345 moves`: for nouns whose plural adds an s.
pub fn count(number: u64, noun: &str) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {noun}{}", groups.join(","), if number == 1 { "" } else { "s" })
}

/// `h8 i9 j8`
pub fn spaced(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// `h8`, `h8 or i9`, `h8, i9 or j8`; a long list ends `or 30 others`.
pub fn either(items: &[impl Display]) -> String {
    const MOST: usize = 8;
    let mut words: Vec<_> = items.iter().take(MOST).map(ToString::to_string).collect();
    if items.len() > MOST {
        words[MOST - 1] = format!("{} others", items.len() - (MOST - 1));
    }
    match &words[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
