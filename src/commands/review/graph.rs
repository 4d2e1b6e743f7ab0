//! Black's expected score through a game, in a few lines of plain characters.

use goren_solver::Note;

use crate::terminal::{FAINT, STRONG};

/// The rows stand for 100%, 87.5% and so on down to 0%.
const ROWS: usize = 9;
/// A longer game goes on in another graph below.
const MOST_COLUMNS: usize = 70;
const MARGIN: &str = "      ";

/// A column for each move, unless there is no score to show.
pub fn graph(notes: &[Note]) -> Option<String> {
    if notes.len() < 2 || notes.iter().all(|note| note.score.is_none()) {
        return None;
    }
    let width = if 2 * notes.len() <= MOST_COLUMNS { 2 } else { 1 };
    let mut text = format!("{STRONG}Black's expected score before each move{STRONG:#}\n");
    for part in notes.chunks(MOST_COLUMNS) {
        text.extend((0..ROWS).map(|row| plot(part, row, width)));
        text += &axis(part, width);
    }
    Some(text + &format!("{FAINT}Key: o estimated, # proved, ? slip, ! turning point{FAINT:#}\n"))
}

fn plot(notes: &[Note], row: usize, width: usize) -> String {
    let steps = ROWS - 1;
    let label =
        if row.is_multiple_of(2) { format!("{}%", 100 - 100 * row / steps) } else { String::new() };
    let mut line = format!("{label:>4} |");
    for note in notes {
        let sign = match note.score {
            Some(score) if ((1.0 - score) * steps as f64).round() as usize == row => {
                if [0.0, 0.5, 1.0].contains(&score) { '#' } else { 'o' }
            }
            _ if row == steps / 2 => '-',
            _ => ' ',
        };
        line += &format!("{sign:<width$}");
    }
    format!("{}\n", line.trim_end())
}

/// The signs of the slips and turning points, and below them the numbers of the moves.
fn axis(notes: &[Note], width: usize) -> String {
    let mut signs = MARGIN.to_owned();
    let mut numbers = MARGIN.to_owned();
    for (column, note) in notes.iter().enumerate() {
        let sign = match (&note.mark, &note.slip) {
            (Some(_), _) => '!',
            (_, Some(_)) => '?',
            _ => ' ',
        };
        signs += &format!("{sign:<width$}");
        if column == 0 || note.number.is_multiple_of(5) {
            numbers = format!("{numbers:<at$}{}", note.number, at = MARGIN.len() + column * width);
        }
    }
    let lines = [signs.trim_end(), &numbers].into_iter().filter(|line| !line.is_empty());
    lines.map(|line| format!("{line}\n")).collect()
}
