//! `--grade`

use std::ops::RangeInclusive;

#[derive(Debug, clap::Args)]
pub struct GradeArgs {
    /// Keep only the puzzles of this grade, from 1 to 5, or of a range such as 2-3
    #[arg(long, value_name = "N[-M]", allow_negative_numbers = true, value_parser = grades)]
    grade: Option<RangeInclusive<u8>>,
}

fn grades(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let grade = |text: &str| text.trim().parse().ok().filter(|grade| (1..=5).contains(grade));
    let range = grade(least).zip(grade(most)).map(|(least, most)| least..=most);
    range
        .filter(|range| !range.is_empty())
        .ok_or("give a grade from 1 to 5, or a range such as 2-3")
}

impl GradeArgs {
    /// A puzzle without a grade is kept only if none is asked for.
    pub fn keeps(&self, grade: Option<u8>) -> bool {
        self.grade.as_ref().is_none_or(|wanted| grade.is_some_and(|grade| wanted.contains(&grade)))
    }
}
