//! The phrases that `solve`, `defend` and `review` share. Each says no more than was proved.

use std::fmt::Display;

use goren_solver::{Answer, Mode};

use crate::{
    session::milliseconds,
    terminal::{self, FAINT},
};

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
    let within = depth.map(|depth| format!(" within {}", terminal::plies(depth)));
    format!("{forced}win{}{}", means(mode), within.unwrap_or_default())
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

/// The closing line of an answer.
pub fn effort(nodes: u64, ms: f64) -> String {
    format!(
        "{FAINT}Searched {} in {}.{FAINT:#}\n",
        terminal::count(nodes, "node"),
        milliseconds(ms)
    )
}
