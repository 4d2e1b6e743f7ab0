//! Reads proofs in either form, and writes them as plain numbers for the checker in `verified/`.
//! It judges nothing, and nothing that it writes is trusted. `verified/Goren/Decode.lean` reads it.
//!
//! Each proof is a count of words, and that many words of four bytes, the lowest first:
//!
//! ```text
//! proof       0 if Black wins, 1 if White does; setup; win
//!             2; setup; draw
//!             3; the characters of the reason why it cannot be read
//! setup       rule; size; side to move; passes just made; [black points]; [white points]
//! win         first move; link; table of lists, each [reply << 16 | move, link] by rising reply
//! draw        whether it rests on a pass; move and node of Black, and of White; table of nodes
//! node        0 [a, b] [plan]  or  1 [block, plan]  or  2 plan old new  or  3 plan symmetry
//!             or  4 [attack, answer, node] [block, plan]
//! [item]      a count, and that many items
//! table       [the word at which each entry begins], and the entries
//! link        8 * list + symmetry
//! move        32 * column + row; 1022 is a pass, and 1023 is none or `otherwise`
//! ```

use std::{
    error::Error,
    io::{self, BufRead, Read, Write},
    process::ExitCode,
};

use goren_rules::{
    Color, CompactProof, Continuation, DrawNode, DrawProof, Gproof, Move, Point, Position, Proof,
    Rule, Size, Symmetry,
};
use serde::Deserialize;
use serde_json::value::RawValue;

const DRAW: u32 = 2;
const UNREADABLE: u32 = 3;
const PASS: u32 = 1022;
const NONE: u32 = 1023;
const MOST_JSON_BYTES: u64 = 1 << 30;

type Flat = Result<Words, Box<dyn Error>>;

fn main() -> ExitCode {
    match flatten_all(io::stdin().lock(), &mut io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The proofs cannot be handed to the checker: {error}");
            ExitCode::FAILURE
        }
    }
}

fn flatten_all(mut input: impl BufRead, output: &mut impl Write) -> io::Result<()> {
    if input.fill_buf()?.first() == CompactProof::MAGIC.first() {
        while !input.fill_buf()?.is_empty() {
            match Gproof::read(&mut input) {
                Ok(Gproof::Win(proof)) => write(Ok(win(&proof)), output)?,
                Ok(Gproof::Draw(proof)) => write(draw(&proof), output)?,
                Ok(_) => write(Err("its claim is of an unknown kind".into()), output)?,
                Err(error) => return write(Err(nothing_after(error)), output),
            }
        }
        return Ok(());
    }
    let mut text = Vec::new();
    if input.take(MOST_JSON_BYTES + 1).read_to_end(&mut text)? as u64 > MOST_JSON_BYTES {
        return write(Err("it is past 1 GiB of JSON; use the compact form".into()), output);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&text);
    if text.trim_start().starts_with(|first| first != '{') {
        return write(Err("it is neither a JSON proof nor a compact one".into()), output);
    }
    for object in serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>() {
        match object {
            Ok(object) => write(from_json(object.get()), output)?,
            Err(error) => return write(Err(nothing_after(error)), output),
        }
    }
    Ok(())
}

fn nothing_after(error: impl Error) -> Box<dyn Error> {
    format!("{error} (nothing after it is read)").into()
}

fn write(flat: Flat, output: &mut impl Write) -> io::Result<()> {
    let Words(words) = flat.unwrap_or_else(|error| {
        Words([UNREADABLE].into_iter().chain(error.to_string().chars().map(u32::from)).collect())
    });
    let count = u32::try_from(words.len()).map_err(io::Error::other)?;
    let mut output = io::BufWriter::new(output);
    [count].iter().chain(&words).try_for_each(|word| output.write_all(&word.to_le_bytes()))?;
    output.flush()
}

fn from_json(text: &str) -> Flat {
    #[derive(Deserialize)]
    #[serde(expecting = "a proof")]
    struct Kind {
        format: String,
    }
    if serde_json::from_str::<Kind>(text)?.format == "goren-draw" {
        return draw(&serde_json::from_str(text)?);
    }
    let proof: Proof = serde_json::from_str(text)?;
    let root = proof.nodes.first().ok_or("it has no node 0")?;
    if let Ok(folded) = proof.fold() {
        return Ok(win(&folded));
    }
    // Only a first move out of turn keeps a proof from being folded, and the checker refuses that.
    let mut words = Words(vec![proof.winner as u32]);
    words.setup(&proof.position, passes(proof.given_moves()));
    words.0.extend([root.play.and_then(Move::point).map_or(0, point), 0, 0]);
    Ok(words)
}

fn win(proof: &CompactProof) -> Words {
    let mut words = Words(vec![proof.winner as u32]);
    words.setup(proof.position(), passes(proof.given_moves()));
    let root = proof.root();
    words.0.extend([root.play.map_or(NONE, point), link(root.continuation)]);
    let table = words.table(proof.node_count());
    let mut waiting = vec![root.continuation];
    while let Some(seen) = waiting.pop() {
        if words.0[table + seen.index()] != 0 {
            continue;
        }
        words.begin(table + seen.index());
        let list = seen.transformed(seen.symmetry().inverse());
        let replies = proof.replies(list).map(|(reply, answer)| (code(reply), answer));
        let mut entries: Vec<_> = replies.collect();
        entries.extend(proof.otherwise(list).map(|answer| (NONE, answer)));
        entries.sort_by_key(|&(reply, _)| reply);
        waiting.extend(entries.iter().map(|(_, answer)| answer.continuation));
        words.list(&entries, |(reply, answer)| {
            [reply << 16 | answer.play.map_or(NONE, point), link(answer.continuation)]
        });
    }
    words
}

fn draw(proof: &DrawProof) -> Flat {
    let mut words = Words(vec![DRAW]);
    let passes = match proof.given_moves() {
        [] => u32::from(proof.after_pass),
        moves => passes(moves),
    };
    words.setup(&proof.position, passes);
    words.0.push(proof.after_pass.into());
    words.0.extend(proof.defences.iter().flat_map(|&(first, node)| [code(first), node]));
    let table = words.table(proof.nodes.len());
    let block = |&(block, plan): &(Point, u32)| [point(block), plan];
    for (number, node) in proof.nodes.iter().enumerate() {
        words.begin(table + number);
        match node {
            DrawNode::Join(pairs, plans) => {
                words.0.push(0);
                words.list(pairs, |pair| pair.map(point));
                words.list(plans, |&plan| [plan]);
            }
            DrawNode::Choice(blocks) => {
                words.0.push(1);
                words.list(blocks, block);
            }
            &DrawNode::Swap(plan, old, new) => words.0.extend([2, plan, point(old), point(new)]),
            &DrawNode::Mirror(plan, turn) => words.0.extend([3, plan, symmetry(turn)]),
            DrawNode::Turn(answers, blocks) => {
                words.0.push(4);
                words.list(answers, |&(attack, answer, next)| [point(attack), code(answer), next]);
                words.list(blocks, block);
            }
            _ => return Err(format!("node {number} is of an unknown kind").into()),
        }
    }
    Ok(words)
}

struct Words(Vec<u32>);

impl Words {
    fn setup(&mut self, position: &Position, passes: u32) {
        let rule = Rule::ALL.iter().take_while(|&&rule| rule != position.rule()).count();
        let size = position.size().get();
        self.0.extend([rule as u32, size.into(), position.to_move() as u32, passes]);
        for color in [Color::Black, Color::White] {
            self.list(&Vec::from_iter(position.stones(color)), |&stone| [point(stone)]);
        }
    }

    fn list<T, const N: usize>(&mut self, items: &[T], words: impl Fn(&T) -> [u32; N]) {
        self.0.push(items.len() as u32);
        self.0.extend(items.iter().flat_map(words));
    }

    /// Makes room for the places of `count` entries, and returns where the first of those is.
    fn table(&mut self, count: usize) -> usize {
        self.0.push(count as u32);
        self.0.resize(self.0.len() + count, 0);
        self.0.len() - count
    }

    fn begin(&mut self, entry: usize) {
        self.0[entry] = self.0.len() as u32;
    }
}

fn passes(moves: &[Move]) -> u32 {
    moves.iter().rev().take_while(|&&last| last == Move::Pass).count() as u32
}

fn point(point: Point) -> u32 {
    32 * u32::from(point.column()) + u32::from(point.row())
}

fn code(next: Move) -> u32 {
    next.point().map_or(PASS, point)
}

fn link(list: Continuation) -> u32 {
    8 * list.index() as u32 + symmetry(list.symmetry())
}

/// Its number, which "Symmetries" in docs/proofs.md tells from the image of b1.
fn symmetry(symmetry: Symmetry) -> u32 {
    let image = Point::new(1, 0).and_then(|b1| b1.transformed(symmetry, Size::default()));
    let images = [(1, 0), (13, 0), (1, 14), (13, 14), (0, 1), (14, 1), (0, 13), (14, 13)];
    images.iter().take_while(|&&(column, row)| Point::new(column, row) != image).count() as u32
}
