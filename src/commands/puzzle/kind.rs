//! `--kind` and `--stones`

use anyhow::bail;
use goren_solver::PuzzleKind;

#[derive(Debug, clap::Args)]
pub struct KindArgs {
    /// The task [default: the file's, or else the first that the position has]
    #[arg(long, ignore_case = true)]
    kind: Option<Kind>,

    /// How many stones the kind `stones` allows; implies that kind
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = stones)]
    stones: Option<u8>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Kind {
    /// win by fours
    Vcf,
    /// win by threats in three moves; a run of fours counts as one, and a block of a four is free
    ThreeMove,
    /// win by threats, in as few such moves as can be
    Vct,
    /// make five within --stones N of one's own, quiet moves allowed
    Stones,
    /// find every move, not an open three or a four, that threatens a VCF and leaves one against every defence
    DoubleKill,
}

fn stones(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|&stones| stones > 0).ok_or("give a whole number from 1 to 255")
}

impl KindArgs {
    pub fn kind(&self) -> anyhow::Result<Option<PuzzleKind>> {
        Ok(Some(match (self.kind, self.stones.map(u32::from)) {
            (None, None) => return Ok(None),
            (None | Some(Kind::Stones), stones) => PuzzleKind::Stones(stones),
            (Some(_), Some(_)) => bail!("--stones is for --kind stones; leave one of them out"),
            (Some(Kind::Vcf), _) => PuzzleKind::Vcf,
            (Some(Kind::ThreeMove), _) => PuzzleKind::ThreeMove,
            (Some(Kind::Vct), _) => PuzzleKind::Vct,
            (Some(Kind::DoubleKill), _) => PuzzleKind::DoubleKill,
        }))
    }
}
