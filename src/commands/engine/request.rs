//! What the client's commands ask.

/// `x,y`: the column from the left and the row from the top.
pub type Place = [i64; 2];

#[derive(Debug)]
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
    Best(usize),
    Defend,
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
            ("yxnbest", _) => {
                numbers(argument, "3").map(|[count]| Self::Best(count.clamp(1, 1000) as usize))
            }
            ("yxsearchdefend", _) => Ok(Self::Defend),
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
            _ => Ok(Self::Unknown(quoted(command))),
        };
        request.unwrap_or_else(Self::Bad)
    }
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
