//! A picture of a game that is fit to print: black ink on white, and nothing that needs colour.

use std::{
    collections::BTreeMap,
    fmt::{self, Write},
};

use goren_rules::{Color, Game, Move, Point, Reason, Size};

use crate::{
    Annotation, GameResult, Record,
    grid::{letter, row_from_top},
};

/// The distance between two lines of the board.
const STEP: usize = 36;
/// From the picture's edge to the outermost line.
const MARGIN: usize = 54;
const TEXT_HEIGHT: usize = 20;
/// The width of a narrow letter in the caption, or a little more.
const LETTER_WIDTH: usize = 8;

pub fn draw(record: &Record, game: &Game) -> String {
    let mut svg = String::new();
    write(&mut svg, record, game).expect("a String takes any text");
    svg
}

/// The board of `game` alone, as an SVG element that scales to its place in a page. The moves are
/// numbered, and each of the `marked` points has a ring.
pub fn board_svg(game: &Game, marked: &[Point]) -> String {
    labelled_board_svg(game, marked, &BTreeMap::new())
}

/// As [`board_svg`], with a short text on some points.
pub fn labelled_board_svg(
    game: &Game,
    marked: &[Point],
    texts: &BTreeMap<Point, String>,
) -> String {
    let (size, mut svg) = (game.position().size(), String::new());
    let side = 2 * MARGIN + STEP * usize::from(size.get() - 1);
    let mut write = || {
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" viewBox="0 0 {side} {side}" role="img" font-family="sans-serif" font-size="18" text-anchor="middle">"#
        )?;
        writeln!(svg, r##"<rect width="{side}" height="{side}" fill="#fff"/>"##)?;
        grid(&mut svg, size)?;
        stones(&mut svg, game)?;
        for (&point, text) in texts {
            label(&mut svg, game, point, text)?;
        }
        for (x, y) in
            marked.iter().filter(|&&point| size.contains(point)).map(|&point| centre(point, size))
        {
            writeln!(
                svg,
                r##"<circle cx="{x}" cy="{y}" r="10" fill="#f3d9d9" stroke="#c62828" stroke-width="5"/>"##
            )?;
        }
        write!(svg, "</svg>")
    };
    write().expect("a String takes any text");
    svg
}

fn write(svg: &mut String, record: &Record, game: &Game) -> fmt::Result {
    let board = 2 * MARGIN + STEP * usize::from(record.size.get() - 1);
    let texts = caption(record, game);
    let lines: Vec<_> =
        texts.iter().flat_map(|text| wrap(text, (board - 20) / LETTER_WIDTH)).collect();
    let height = board + TEXT_HEIGHT * lines.len() + 10;
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{board}" height="{height}" viewBox="0 0 {board} {height}" role="img" font-family="sans-serif" font-size="14" text-anchor="middle">"#
    )?;
    writeln!(svg, "<title>{}</title>", escape_markup(&texts[0]))?;
    writeln!(svg, r##"<rect width="{board}" height="{height}" fill="#fff"/>"##)?;
    grid(svg, record.size)?;
    stones(svg, game)?;
    for note in record.tree.notes(record.tree.main_end()) {
        if let Annotation::Label(point, text) = note {
            label(svg, game, *point, text)?;
        }
    }
    for (index, line) in lines.iter().enumerate() {
        writeln!(
            svg,
            r#"<text x="{}" y="{}">{}</text>"#,
            board / 2,
            board + 12 + TEXT_HEIGHT * index,
            escape_markup(line)
        )?;
    }
    writeln!(svg, "</svg>")
}

fn centre(point: Point, size: Size) -> (usize, usize) {
    (
        MARGIN + STEP * usize::from(point.column()),
        MARGIN + STEP * usize::from(row_from_top(point, size)),
    )
}

fn grid(svg: &mut String, size: Size) -> fmt::Result {
    let side = size.get();
    let (span, far) = (STEP * usize::from(side - 1), MARGIN + STEP * usize::from(side - 1));
    for index in 0..side {
        let (at, letter, number) =
            (MARGIN + STEP * usize::from(index), letter(index), side - index);
        let width = if index == 0 || index == side - 1 { 2 } else { 1 };
        writeln!(
            svg,
            r##"<path d="M{MARGIN} {at}h{span}M{at} {MARGIN}v{span}" stroke="#000" stroke-width="{width}" stroke-linecap="square"/>"##
        )?;
        for edge in [MARGIN - 36, far + 36] {
            write!(svg, r#"<text x="{at}" y="{}">{letter}</text>"#, edge + 4)?;
            writeln!(svg, r#"<text x="{edge}" y="{}">{number}</text>"#, at + 5)?;
        }
    }
    let is_corner_star = |line: u8| side >= 12 && (line == 3 || line == side - 4);
    let is_middle = |line: u8| 2 * line + 1 == side;
    for point in size.points() {
        let lines = [point.column(), point.row()];
        if lines.into_iter().all(is_corner_star) || lines.into_iter().all(is_middle) {
            let (x, y) = centre(point, size);
            writeln!(svg, r#"<circle cx="{x}" cy="{y}" r="3.5"/>"#)?;
        }
    }
    Ok(())
}

/// The moves up to the deciding one.
fn played(game: &Game) -> &[Move] {
    &game.moves()[..game.verdict().map_or(game.moves().len(), |verdict| verdict.at)]
}

fn stones(svg: &mut String, game: &Game) -> fmt::Result {
    let (position, size) = (game.position(), game.position().size());
    // The winning row lies on a grey band with a red edge, which a black-and-white print keeps.
    if let Some([first, .., last]) = game.verdict().map(|verdict| verdict.row.as_slice()) {
        let ((x1, y1), (x2, y2)) = (centre(*first, size), centre(*last, size));
        for (color, width) in [("#c62828", 46), ("#f3d9d9", 40)] {
            writeln!(
                svg,
                r#"<line class="winning-row" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{color}" stroke-width="{width}" stroke-linecap="round"/>"#
            )?;
        }
    }
    for (point, color) in size.points().filter_map(|point| Some((point, position.stone(point)?))) {
        let (x, y) = centre(point, size);
        let (fill, ink) = if color == Color::Black { ("#000", "#fff") } else { ("#fff", "#000") };
        write!(
            svg,
            r##"<circle class="{color}" cx="{x}" cy="{y}" r="16.5" fill="{fill}" stroke="#000" stroke-width="1.2"/>"##
        )?;
        let index = played(game).iter().position(|&next| next == Move::Place(point));
        if let Some(index) = index.filter(|_| game.start().is_free(point)) {
            let font = if index < 99 { 19 } else { 14 };
            write!(
                svg,
                r#"<text x="{x}" y="{}" fill="{ink}" font-size="{font}">{}</text>"#,
                y + font * 3 / 8,
                index + 1
            )?;
        }
        writeln!(svg)?;
    }
    Ok(())
}

/// Those of the last position. One on a stone takes the place of its number.
fn label(svg: &mut String, game: &Game, point: Point, text: &str) -> fmt::Result {
    let size = game.position().size();
    if !size.contains(point) {
        return Ok(());
    }
    let (x, y) = centre(point, size);
    let text: String = text.chars().take(4).collect();
    let is_black = game.position().stone(point) == Some(Color::Black);
    let (fill, ink) = if is_black { ("#000", "#fff") } else { ("#fff", "#000") };
    writeln!(
        svg,
        r#"<circle cx="{x}" cy="{y}" r="14" fill="{fill}"/><text class="label" x="{x}" y="{}" fill="{ink}" font-size="16">{}</text>"#,
        y + 6,
        escape_markup(&text)
    )
}

fn caption(record: &Record, game: &Game) -> Vec<String> {
    let (info, size) = (&record.info, record.size);
    let players = (info.black.is_some() || info.white.is_some()).then(|| {
        let [black, white] = [&info.black, &info.white].map(|name| name.as_deref().unwrap_or("?"));
        format!("Black: {black}. White: {white}.")
    });
    let details: Vec<_> =
        [&info.title, &info.event, &info.date].into_iter().flatten().map(String::as_str).collect();
    let rule = record.rule.map_or_else(|| "freestyle (assumed)".into(), |rule| rule.to_string());
    let claim = info.result.map(|claim| match claim {
        GameResult::Win(color) => format!("Recorded result: {} won.", color.title()),
        GameResult::Draw => "Recorded result: a draw.".into(),
    });
    let passes = played(game).iter().enumerate().filter(|(_, next)| **next == Move::Pass);
    let passes: Vec<_> = passes.map(|(index, _)| (index + 1).to_string()).collect();
    let lines = [
        players,
        Some(details.join(", ")).filter(|text| !text.is_empty()),
        Some(format!("{} Rule: {rule}, {size}x{size}.", ending(game))),
        claim.filter(|_| info.result != GameResult::of(game)),
        (!passes.is_empty()).then(|| format!("Passes: {}.", passes.join(", "))),
    ];
    lines.into_iter().flatten().collect()
}

fn ending(game: &Game) -> String {
    let Some(verdict) = game.verdict() else {
        return format!("{} to move.", game.position().to_move().title());
    };
    let who =
        verdict.winner.map_or_else(|| "A draw".into(), |winner| format!("{} wins", winner.title()));
    match (played(game).last(), verdict.reason) {
        (None, _) => format!("{who}."),
        (Some(last), Reason::Row) => format!("{who} on move {} ({last}).", verdict.at),
        (Some(last), reason) => format!("{who} on move {} ({last}, {reason}).", verdict.at),
    }
}

/// Breaks `text` into lines of at most `width` narrow letters, at spaces where it can.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let measure =
        |text: &str| text.chars().map(|c| if c < '\u{1100}' { 1 } else { 2 }).sum::<usize>();
    let mut lines = vec![String::new()];
    for c in text.chars().take(1000) {
        let Some(line) = lines.last_mut() else { break };
        line.push(c);
        if measure(line) > width {
            let cut = line.rfind(' ').map_or(line.len() - c.len_utf8(), |space| space + 1);
            let rest = line.split_off(cut);
            lines.push(rest);
        }
    }
    lines
}

/// `text` as it can stand in SVG or HTML. Control characters, which XML has no way to write, become spaces.
pub fn escape_markup(text: &str) -> String {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.trim().replace(is_unfit, " ")).into_owned()
}
