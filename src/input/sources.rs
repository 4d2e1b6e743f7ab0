//! From the words on the command line to the things to read.

use std::{
    collections::HashSet,
    ffi::OsString,
    fs::{self, File},
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use crate::{book, files::DRAFT};

/// Something to read, or why it cannot be read.
pub struct Source {
    pub name: String,
    pub input: Result<Box<dyn Read + Send>, String>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A file that was named.
    File,
    /// A file found in a folder, which need not be a game.
    InFolder,
    /// A word that names no file, to be read itself.
    Word,
    /// Standard input, or a named pipe: the next record may be long in coming.
    Stream,
}

enum Waiting {
    Named(OsString),
    InFolder(PathBuf),
}

pub struct Sources {
    /// The next is last.
    waiting: Vec<Waiting>,
    /// The folders entered, so that a link back to one of them is not followed round and round.
    entered: HashSet<PathBuf>,
    last_named: String,
}

impl Sources {
    pub fn new(inputs: &[OsString]) -> Self {
        let mut words = inputs.to_vec();
        // Moves typed with spaces and no quotes, `h8 i9 j8`, are one game.
        let is_move = |word: &OsString| {
            let text = word.to_str().map(|text| text.trim_end_matches(','));
            text.is_some_and(|text| text.parse::<goren_rules::Move>().is_ok())
                && !Path::new(word).exists()
        };
        if words.len() > 1 && words.iter().all(is_move) {
            words = vec![words.join(" ".as_ref())];
        } else if words.is_empty() {
            words.push("-".into());
        }
        Self {
            waiting: words.into_iter().rev().map(Waiting::Named).collect(),
            entered: HashSet::new(),
            last_named: String::new(),
        }
    }

    pub fn last_named(&self) -> &str {
        &self.last_named
    }

    fn enter(&mut self, folder: &Path) -> io::Result<()> {
        if !self.entered.insert(fs::canonicalize(folder)?) {
            return Ok(());
        }
        let found = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
        let mut paths = found.collect::<io::Result<Vec<_>>>()?;
        // Neither the draft of a file being written nor a repository's own store holds games.
        paths.retain(|path| {
            !path.file_name().is_some_and(|name| {
                name.as_encoded_bytes().starts_with(DRAFT.as_bytes()) || name == ".git"
            })
        });
        paths.retain(|path| !book::owns(path));
        paths.sort();
        self.waiting.extend(paths.into_iter().rev().map(Waiting::InFolder));
        Ok(())
    }
}

impl Iterator for Sources {
    type Item = Source;

    fn next(&mut self) -> Option<Source> {
        loop {
            let (path, mut kind) = match self.waiting.pop()? {
                Waiting::Named(word) => {
                    self.entered.clear();
                    self.last_named = word.to_string_lossy().into_owned();
                    (PathBuf::from(word), Kind::File)
                }
                Waiting::InFolder(path) => (path, Kind::InFolder),
            };
            let name = path.to_string_lossy().into_owned();
            let named = kind == Kind::File;
            let input: io::Result<Box<dyn Read + Send>> = match fs::metadata(&path) {
                _ if named && name == "-" => {
                    kind = Kind::Stream;
                    Ok(Box::new(io::stdin()))
                }
                Ok(found) if found.is_dir() => match self.enter(&path) {
                    Ok(()) => continue,
                    Err(error) => Err(error),
                },
                Ok(found) if found.is_file() || named => {
                    kind = if found.is_file() { kind } else { Kind::Stream };
                    File::open(&path).map(|file| Box::new(file) as _)
                }
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Err(error),
                Err(error) if named && looks_like_a_path(&name) => Err(error),
                Err(_) if named => {
                    kind = Kind::Word;
                    Ok(Box::new(Cursor::new(name.clone())))
                }
                // A pipe or device in a folder could block for ever, and a broken link holds nothing.
                _ => Ok(Box::new(io::empty())),
            };
            let input = input.map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => "there is no such file or folder; check the name".into(),
                _ => format!("it cannot be read: {error}; check the name and the permissions"),
            });
            return Some(Source { name, input, kind });
        }
    }
}

/// Whether a word that names no file was meant to. `g1.sgf` must not be taken for a move.
fn looks_like_a_path(word: &str) -> bool {
    let is_extension = |text: &str| {
        text.len() > 1
            && text.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !text.eq_ignore_ascii_case("pass")
    };
    let is_link = word.contains("://") || word.contains("#/") || word.contains('=');
    let is_chat = word.contains(": ");
    !word.contains(['{', '[', '\n'])
        && !is_chat
        && !is_link
        && (word.rsplit_once('.').is_some_and(|(_, end)| is_extension(end))
            || (word.contains(['/', '\\']) && !word.contains("1/2")))
}
