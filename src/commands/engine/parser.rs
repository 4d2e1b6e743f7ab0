//! Which of the client's lines belong to which command.
//!
//! A command that goren lacks is still read to its end. Otherwise a file named `end game.db` would end the engine.

use super::request::{Request, quoted};

/// More entries than this are no board.
const MOST_ENTRIES: usize = 2000;

/// What follows a command's name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Body {
    /// Only the rest of its line.
    Line,
    /// A file's name, on the same line or the next.
    Name,
    /// Entries up to `done`, on any number of lines.
    List,
    /// Free text up to the end of the line, and then a list.
    Label,
    /// Text in quotes, which may span lines, and then a list.
    Comment,
}

/// The commands of Piskvork, Yixin-Board and Rapfi.
fn body(command: &str) -> Body {
    match command {
        "board" | "yxboard" | "swap2board" => Body::List,
        "yxblock" | "yxblockundo" | "yxblockpath" | "yxblockpathundo" => Body::List,
        "yxsoosorvstep2" | "yxsoosorvstep3" | "yxsoosorvstep4" => Body::List,
        "yxsoosorvstep5" | "yxsoosorvstep6" => Body::List,
        "yxquerydatabaseone" | "yxquerydatabasetext" => Body::List,
        "yxquerydatabaseall" | "yxquerydatabaseallt" => Body::List,
        "yxdeletedatabaseone" | "yxdeletedatabaseall" | "yxedittvddatabase" => Body::List,
        "yxsetbestmovedatabase" | "yxclearbestmovedatabase" => Body::List,
        "yxeditlabeldatabase" => Body::Label,
        "yxedittextdatabase" => Body::Comment,
        "yxhashdump" | "yxhashload" | "loadmodel" | "exportmodel" | "reloadconfig" => Body::Name,
        "yxsetdatabase" | "yxdbmerge" | "yxdbsplit" | "yxtxttodb" | "yxlibtodb" => Body::Name,
        "yxdbtotxt" | "yxdbtotxtall" | "yxdbtopos" | "yxdbtolib" => Body::Name,
        _ => Body::Line,
    }
}

#[derive(Default)]
pub struct Parser {
    state: State,
    speaks_yixin: bool,
}

#[derive(Default)]
enum State {
    #[default]
    Ready,
    /// The next line is a file's name.
    Name,
    /// Within quotes. After a backslash the next character is plain text.
    Comment {
        command: String,
        is_escaped: bool,
    },
    List(List),
}

/// A command, and its entries so far.
struct List {
    command: String,
    entries: Vec<String>,
    is_too_long: bool,
}

impl List {
    fn new(command: String) -> Self {
        Self { command, entries: Vec::new(), is_too_long: false }
    }

    fn request(&self) -> Request {
        if self.is_too_long {
            let command = quoted(&self.command);
            return Request::Bad(format!("{command} has more lines than any board has points"));
        }
        Request::of_list(&self.command, &self.entries)
    }
}

impl Parser {
    /// Whether the client has sent one of Yixin's commands.
    pub const fn speaks_yixin(&self) -> bool {
        self.speaks_yixin
    }

    /// The requests that `line` completes.
    pub fn read(&mut self, line: &str) -> Vec<Request> {
        let (first, rest) = first_word(line);
        let request = match std::mem::take(&mut self.state) {
            State::Comment { command, is_escaped } => self.read_comment(command, is_escaped, line),
            state if first.is_empty() => {
                self.state = state;
                None
            }
            State::Name => None,
            State::Ready => self.begin(first, rest),
            State::List(list) if is_command(&first) => {
                let command = quoted(&list.command);
                let cut = format!("{command} was not ended; send DONE after its last line");
                return [Request::Bad(cut)].into_iter().chain(self.begin(first, rest)).collect();
            }
            State::List(list) => self.read_entries(list, line),
        };
        request.into_iter().collect()
    }

    /// Whether a line that begins with `start` may be read in pieces, however long it is.
    pub fn is_comment(&self, start: &str) -> bool {
        match self.state {
            State::Comment { .. } => true,
            State::Ready => body(&first_word(start).0) == Body::Comment,
            _ => false,
        }
    }

    /// Takes note of a line that was too long to read.
    pub fn skip_line(&mut self, longest: u64) -> Option<Request> {
        match &mut self.state {
            State::List(list) => list.is_too_long = true,
            State::Name => self.state = State::Ready,
            _ => {
                let error = format!("a line is over {longest} bytes; send one command a line");
                return Some(Request::Bad(error));
            }
        }
        None
    }

    fn begin(&mut self, command: String, rest: &str) -> Option<Request> {
        // c-gomoku-cli has borrowed `yxstop`, and nothing else.
        self.speaks_yixin |= command.starts_with("yx") && command != "yxstop";
        match body(&command) {
            Body::Line => Some(Request::of_line(&command, &words(rest))),
            Body::Name => {
                if rest.is_empty() {
                    self.state = State::Name;
                }
                Some(Request::of_line(&command, &[]))
            }
            Body::List => self.read_entries(List::new(command), rest),
            Body::Label => self.read_entries(List::new(command), ""),
            Body::Comment => match rest.strip_prefix('"') {
                Some(text) => self.read_comment(command, false, text),
                None => self.read_entries(List::new(command), ""),
            },
        }
    }

    fn read_comment(
        &mut self,
        command: String,
        mut is_escaped: bool,
        text: &str,
    ) -> Option<Request> {
        for (at, character) in text.char_indices() {
            if character == '"' && !is_escaped {
                return self.read_entries(List::new(command), &text[at + 1..]);
            }
            is_escaped = character == '\\' && !is_escaped;
        }
        self.state = State::Comment { command, is_escaped };
        None
    }

    fn read_entries(&mut self, mut list: List, text: &str) -> Option<Request> {
        for word in words(text) {
            if word == "done" {
                return Some(list.request());
            }
            if list.entries.len() < MOST_ENTRIES {
                list.entries.push(word);
            } else {
                list.is_too_long = true;
            }
        }
        self.state = State::List(list);
        None
    }
}

fn is_command(word: &str) -> bool {
    body(word) != Body::Line || !matches!(Request::of_line(word, &[]), Request::Unknown(_))
}

/// The first word in small letters, and what follows it.
fn first_word(line: &str) -> (String, &str) {
    let line = line.trim_start_matches('\u{feff}').trim_start();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (first.to_ascii_lowercase(), rest.trim_start())
}

/// In small letters. `7, 7` is one word.
fn words(text: &str) -> Vec<String> {
    let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    tight.split_whitespace().map(str::to_ascii_lowercase).collect()
}
