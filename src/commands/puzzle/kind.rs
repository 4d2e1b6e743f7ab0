//! `--kind` and `--stones`

use anyhow::bail;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use goren_records::Task;
use goren_solver::PuzzleKind;
use goren_study::puzzle_kind;

const KINDS: [(&str, &str); 22] = [
    ("vcf", "win by fours"),
    (
        "three-move",
        "win by threats in three moves; a run of fours counts as one, and a block of a four is free",
    ),
    ("vct", "win by threats"),
    ("stones", "make five within --stones N of one's own, quiet moves allowed"),
    (
        "double-kill",
        "find every move, not an open three or a four, that threatens a VCF and leaves one against every defence",
    ),
    ("find-open-three", "find every move that makes an open three"),
    ("find-closed-three", "... makes a three that can only become a plain four"),
    ("find-freeing-move", "... frees a forbidden point, so that an old three becomes open"),
    ("find-open-four", "... makes an open four"),
    ("find-plain-four", "... makes a four with one point for five"),
    ("find-foul", "... is a foul for Black"),
    ("find-double-three", "... is a foul with two open threes"),
    ("find-double-four", "... is a foul with two fours"),
    ("find-overline", "... is a foul with six in a row"),
    ("find-four-three-threat", "... threatens a four-three"),
    ("find-double-four-threat", "... threatens a double-four"),
    ("find-vcf-threat", "... threatens a longer VCF"),
    ("find-four-three", "... wins by a four-three within two stones"),
    ("find-trap-defence", "... stops White's four that would trap Black on a foul"),
    ("find-vcf-defence", "... stops the opponent's VCF"),
    ("find-counter-four-defence", "... stops it by way of a counter-four"),
    ("find-double-kill-defence", "... stops a double kill"),
];

#[derive(Debug, clap::Args)]
pub struct KindArgs {
    /// The task [default: the file's, or else the first that the position has]
    #[arg(long, ignore_case = true, value_parser = task())]
    kind: Option<Task>,

    /// How many stones the kind `stones` allows; implies that kind
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = stones)]
    stones: Option<u8>,
}

fn task() -> impl TypedValueParser<Value = Task> {
    let names = KINDS.map(|(name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Task>())
}

fn stones(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|&stones| stones > 0).ok_or("give a whole number from 1 to 255")
}

impl KindArgs {
    pub fn kind(&self) -> anyhow::Result<Option<PuzzleKind>> {
        Ok(match (self.kind, self.stones) {
            (None | Some(Task::Stones(_)), Some(stones)) => puzzle_kind(Task::Stones(Some(stones))),
            (Some(_), Some(_)) => bail!("--stones is for --kind stones; leave one of them out"),
            (task, None) => task.and_then(puzzle_kind),
        })
    }
}
