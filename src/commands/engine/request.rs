//! What the client's commands ask.

use super::think::Question;

/// `x,y`: the column from the left and the row from the top.
pub type Place = [i64; 2];

/// A step of an opening procedure.
#[derive(Clone, Copy)]
pub enum Step {
    /// The protocol's own, in which the number of stones tells the step.
    Swap2Board,
    /// Yixin-Board's, from 1 to 3. The stones are those of the last `yxboard`.
    Swap2(u8),
    /// Yixin-Board's, from 1 to 6. Only the fourth and fifth name the number of `offers`.
    Soosyrv { number: u8, offers: usize },
}

pub enum Request {
    Start(i64, i64),
    Restart,
    Begin,
    Turn(Place),
    Takeback(Place),
    /// Each stone with its field, and whether to move.
    Board(Vec<(Place, i64)>, bool),
    Info(String, String),
    About,
    End,
    Stop,
    ShowForbidden,
    ShowInfo,
    ClearTables,
    /// Of the position that is set, for the side to move.
    Analyse(Question),
    Opening(Step, Vec<Place>),
    /// Bars these points, or lifts the bar.
    Block(Vec<Place>, bool),
    ResetBlocks,
    Unknown(String),
    Bad(String),
}

impl Request {
    /// A command of one line, with the `rest` of its words.
    pub fn of_line(command: &str, rest: &[String]) -> Self {
        let argument = &rest.join(",");
        let request = match (command, rest) {
            ("start", [] | [_]) => numbers(argument, "15").map(|[side]| Self::Start(side, side)),
            ("start" | "rectstart", _) => {
                numbers(argument, "15,15").map(|[width, height]| Self::Start(width, height))
            }
            ("restart", _) => Ok(Self::Restart),
            ("begin", _) => Ok(Self::Begin),
            ("turn", _) => numbers(argument, "7,7").map(Self::Turn),
            ("takeback", _) => numbers(argument, "7,7").map(Self::Takeback),
            ("info", []) => Ok(Self::Info(String::new(), String::new())),
            ("info", [key, value @ ..]) => Ok(Self::Info(key.clone(), value.join(" "))),
            ("about", _) => Ok(Self::About),
            ("end", _) => Ok(Self::End),
            ("yxstop" | "stop", _) => Ok(Self::Stop),
            ("yxshowforbid", _) => Ok(Self::ShowForbidden),
            ("yxshowinfo", _) => Ok(Self::ShowInfo),
            ("yxhashclear", _) => Ok(Self::ClearTables),
            ("yxnbest", _) => numbers(argument, "3")
                .map(|[count]| Self::Analyse(Question::Best(count.clamp(1, 1000) as usize))),
            ("yxsearchdefend", _) => Ok(Self::Analyse(Question::Defences)),
            ("yxbalanceone" | "yxbalancetwo", _) => {
                let is_pair = command == "yxbalancetwo";
                let value = if rest.is_empty() { Ok([0]) } else { numbers(argument, "0") };
                value.map(|[value]| Self::Analyse(Question::Balance { value, is_pair }))
            }
            ("yxswap2step1", _) => Ok(Self::Opening(Step::Swap2(1), Vec::new())),
            ("yxswap2step2", _) => Ok(Self::Opening(Step::Swap2(2), Vec::new())),
            ("yxswap2step3", _) => Ok(Self::Opening(Step::Swap2(3), Vec::new())),
            ("yxsoosorvstep1", _) => soosyrv(1, &[]),
            ("yxblockreset", _) => Ok(Self::ResetBlocks),
            _ => Ok(Self::Unknown(quoted(command))),
        };
        request.unwrap_or_else(Self::Bad)
    }

    /// A command with its `entries` up to `done`.
    pub fn of_list(command: &str, entries: &[String]) -> Self {
        let request = match command {
            "board" => stones(entries).map(|stones| Self::Board(stones, true)),
            "yxboard" => stones(entries).map(|stones| Self::Board(stones, false)),
            "yxblock" => places(entries).map(|places| Self::Block(places, true)),
            "yxblockundo" => places(entries).map(|places| Self::Block(places, false)),
            "swap2board" => places(entries).map(|places| Self::Opening(Step::Swap2Board, places)),
            "yxsoosorvstep2" => soosyrv(2, entries),
            "yxsoosorvstep3" => soosyrv(3, entries),
            "yxsoosorvstep4" => soosyrv(4, entries),
            "yxsoosorvstep5" => soosyrv(5, entries),
            "yxsoosorvstep6" => soosyrv(6, entries),
            _ => Ok(Self::Unknown(quoted(command))),
        };
        request.unwrap_or_else(Self::Bad)
    }
}

fn soosyrv(number: u8, entries: &[String]) -> Result<Request, String> {
    let (offers, stones) = match (number, entries) {
        (4 | 5, [count, stones @ ..]) => {
            let refusal = |_| {
                format!("the number of fifth moves comes first, such as 8, not {}", quoted(count))
            };
            (count.parse().map_err(refusal)?, stones)
        }
        _ => (0, entries),
    };
    Ok(Request::Opening(Step::Soosyrv { number, offers }, places(stones)?))
}

fn stones(entries: &[String]) -> Result<Vec<(Place, i64)>, String> {
    let stone = |entry: &String| numbers(entry, "7,7,1").map(|[x, y, field]| ([x, y], field));
    entries.iter().map(stone).collect()
}

fn places(entries: &[String]) -> Result<Vec<Place>, String> {
    entries.iter().map(|entry| numbers(entry, "7,7")).collect()
}

fn numbers<const N: usize>(text: &str, example: &str) -> Result<[i64; N], String> {
    let numbers: Option<Vec<i64>> = text.split(',').map(|number| number.parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("cannot read {}; write it like {example}", quoted(text)))
}

pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
