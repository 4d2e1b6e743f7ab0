//! The screen: the board, the referee's words beside it, and the line being typed below.

use std::env;

use goren_rules::{Choice, Color, Point};
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::{Color as Paint, Style, Stylize},
    text::{Line, Span},
    widgets::{Paragraph, Wrap},
};

use super::{controls::Controls, session::Session};
use crate::terminal::clean;

const WOOD: Paint = Paint::Indexed(179);
const GRID: Paint = Paint::Indexed(94);
const ROW_LABEL: u16 = 3;
/// Beside the board, less room than this is left empty.
const PANEL_WIDTH: u16 = 14;

fn has_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

fn stone(color: Color) -> Span<'static> {
    match (color, has_colour()) {
        (Color::Black, true) => "●".fg(Paint::Indexed(16)).bg(WOOD),
        (Color::White, true) => "○".fg(Paint::Indexed(231)).bg(WOOD).bold(),
        (Color::Black, false) => "X".bold(),
        (Color::White, false) => "O".bold(),
    }
}

pub fn draw(frame: &mut Frame, session: &Session, controls: &Controls) {
    let side = u16::from(session.game().start().size().get());
    let height = if session.blind { 15 } else { side.max(17) + 1 };
    let rows = [Constraint::Max(height), Constraint::Length(1), Constraint::Min(2)];
    let [top, entry, below] = Layout::vertical(rows).areas(frame.area());
    let width = if session.blind { 0 } else { ROW_LABEL + 2 * side + 3 };
    let [left, right] =
        Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(top);
    if !session.blind {
        frame.render_widget(board(session, controls.cursor, left), left);
    }
    if session.blind || right.width >= PANEL_WIDTH {
        frame.render_widget(Paragraph::new(side_panel(session)).wrap(Wrap { trim: false }), right);
    }

    let mut prompt = match session.is_over() {
        true => Line::from("Game over> "),
        false if session.sitting().is_opponents_turn() => Line::from("goren is thinking... "),
        false => {
            Line::from(vec![stone(session.turn()), format!(" {}> ", session.turn().title()).bold()])
        }
    };
    prompt.push_span(clean(&controls.typed));
    let end = u16::try_from(prompt.width()).unwrap_or(u16::MAX);
    let hidden = end.saturating_sub(entry.width.saturating_sub(1));
    frame.render_widget(Paragraph::new(prompt).scroll((0, hidden)), entry);
    frame.set_cursor_position((entry.x + end - hidden, entry.y));
    frame.render_widget(Paragraph::new(news(session, controls)).wrap(Wrap { trim: true }), below);
}

fn news<'a>(session: &Session, controls: &'a Controls) -> Vec<Line<'a>> {
    let alarm = |text: &str| Line::from(clean(text).into_owned()).red().bold();
    let position = session.game().position();
    let foul = position.foul(controls.cursor).filter(|_| !session.blind && !session.is_over());
    let first = match (&controls.news, foul) {
        (Err(refusal), _) => alarm(refusal),
        (Ok(news), _) if !news.is_empty() => Line::from(clean(news)),
        _ if session.is_over() => Line::from(session.status()).bold(),
        _ if session.sitting().is_opponents_turn() => Line::default(),
        _ if !session.sitting().choices().is_empty() => opening_help(session).dim().into(),
        (_, Some(foul)) => format!("{} is forbidden for Black ({foul}).", controls.cursor).into(),
        _ if session.blind => "Type a point, such as h8. Type quit to see the board.".dim().into(),
        _ if !position.is_free(controls.cursor) => {
            "Use the arrow keys, or type a point.".dim().into()
        }
        _ => format!("Enter plays {}, or type a point.", controls.cursor).dim().into(),
    };
    [first].into_iter().chain(session.unsaved.as_deref().map(alarm)).collect()
}

/// What to type in an opening procedure.
fn opening_help(session: &Session) -> String {
    let word = |choice| match choice {
        Choice::Place(_) => Some("a point to place a stone"),
        Choice::Swap => Some("swap"),
        Choice::Keep => Some("keep"),
        Choice::AddTwo => Some("add-two"),
        Choice::Declare(_) => Some("declare and a number"),
        Choice::Offer(_) => Some("offer and a point"),
        Choice::Pick => Some("one of the offers"),
        _ => None,
    };
    let words: Vec<_> = session.sitting().choices().into_iter().filter_map(word).collect();
    format!("Type {}.", words.join(", or "))
}

/// As much of the board as fits, around the cursor.
fn board(session: &Session, cursor: Point, area: Rect) -> Paragraph<'static> {
    let side = session.game().start().size().get();
    let window = |room: u16, at: u8| {
        let count = room.min(side.into()) as u8;
        let first = at.saturating_sub(count / 2).min(side - count);
        first..first + count
    };
    let columns = window(area.width.saturating_sub(ROW_LABEL + 1) / 2, cursor.column());
    let rows = window(area.height.saturating_sub(1), cursor.row());
    let label = |text: String, is_at_cursor| if is_at_cursor { text.bold() } else { text.dim() };

    let mut lines = Vec::new();
    for row in rows.rev() {
        let mut line = Line::from(label(format!("{:>2} ", row + 1), row == cursor.row()));
        let mut gap = " ";
        for point in columns.clone().filter_map(|column| Point::new(column, row)) {
            line.push_span(on_wood(if point == cursor { "[" } else { gap }));
            line.push_span(cell(session, point));
            gap = if point == cursor { "]" } else { " " };
        }
        line.push_span(on_wood(gap));
        lines.push(line);
    }
    let letter =
        |column| label(format!(" {}", char::from(b'a' + column)), column == cursor.column());
    lines.push([Span::raw("   ")].into_iter().chain(columns.map(letter)).collect());
    Paragraph::new(lines)
}

fn on_wood(text: &'static str) -> Span<'static> {
    Span::styled(text, Style::new().fg(Paint::Indexed(19)).bg(WOOD).bold())
}

fn cell(session: &Session, point: Point) -> Span<'static> {
    let game = session.game();
    match (game.position().stone(point), game.verdict()) {
        (Some(color), Some(verdict)) if verdict.row.contains(&point) => {
            stone(color).bg(Paint::Indexed(71)).underlined()
        }
        (Some(color), _) if game.moves().last() == Some(&point.into()) => {
            stone(color).bg(Paint::Indexed(173))
        }
        (Some(color), _) => stone(color),
        (None, None) if session.sitting().offers().contains(&point) => {
            "+".fg(Paint::Indexed(19)).bg(WOOD).bold()
        }
        (None, None) if game.position().foul(point).is_some() => {
            "*".fg(Paint::Indexed(160)).bg(WOOD).bold()
        }
        (None, _) => if has_colour() { "·" } else { "." }.fg(GRID).bg(WOOD),
    }
}

fn side_panel(session: &Session) -> Vec<Line<'static>> {
    let (start, moves) = (session.game().start(), session.game().moves());
    let assumed = if session.rule_assumed { " (assumed)" } else { "" };
    let blind = if session.blind { ", blind" } else { "" };
    let sitting = session.sitting();
    let procedure = sitting.procedure().map(|name| format!(", {name}")).unwrap_or_default();
    let terms =
        format!("{}{assumed}, {size}x{size}{procedure}{blind}", start.rule(), size = start.size());
    let mut lines: Vec<Line> = vec![terms.dim().into()];
    if let Some(goren) = sitting.opponent {
        let own = sitting.color_of(!goren.player).title();
        lines.push(format!("You are {own}, against level {}", goren.level).dim().into());
    }
    lines.extend([session.status().bold().into(), Line::default()]);
    let above = lines.len();
    // A list of the moves would be a board of sorts.
    let shown = if session.blind { 1 } else { 4 };
    for (index, played) in moves.iter().enumerate().skip(moves.len().saturating_sub(shown)) {
        let number = format!("{:>3}. ", index + 1).dim();
        lines
            .push(vec![number, stone(sitting.color_at(index)), format!(" {played}").into()].into());
    }
    lines.resize(above + shown + 1, Line::default());
    let leave = if session.blind { "quit    Ctrl-C  and reveal" } else { "quit    Ctrl-C" };
    let keys = (!session.blind).then_some("Arrows and Enter, or type:").into_iter();
    let keys = keys.chain([
        "h8, pass, resign",
        "hint    Ctrl-T",
        "undo    Ctrl-Z",
        "redo    Ctrl-Y",
        "save    Ctrl-S",
        leave,
    ]);
    lines.extend(keys.map(|text| Line::from(text).dim()));
    if let Some(path) = session.path().filter(|_| session.unsaved.is_none()) {
        lines.push(format!("Kept in {}", clean(&path.to_string_lossy())).dim().into());
    }
    lines
}
