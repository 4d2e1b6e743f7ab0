//! What a name leads to.

use std::{
    fs::{self, File, Metadata},
    io::{self, Read},
    path::{Path, PathBuf},
};

/// More links than this in a row are a loop.
const MOST_LINKS: usize = 40;
/// SQLite adds these to a book's name, for files that it makes and deletes.
const BESIDE_A_BOOK: [&str; 3] = ["-wal", "-shm", "-journal"];
const SQLITE: &[u8; 16] = b"SQLite format 3\0";

/// Whether `path` can only be written in place: a device, a named pipe, or whatever the process's
/// own output leads to, as `/dev/stdout` does.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path)
        .is_ok_and(|found| !found.is_file() && !found.is_dir() || standard_stream(&found).is_some())
}

#[cfg(unix)]
pub fn standard_stream(file: &Metadata) -> Option<File> {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};

    let streams =
        [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    streams.into_iter().flatten().map(File::from).find(|stream| {
        stream.metadata().is_ok_and(|it| (it.dev(), it.ino()) == (file.dev(), file.ino()))
    })
}

#[cfg(not(unix))]
pub fn standard_stream(_: &Metadata) -> Option<File> {
    None
}

/// A link stays a link: it is the file behind it that is written, even if there is none yet.
pub fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its links lead round in a circle"))
}

/// Whether two names lead to one file, which need not exist yet.
pub fn is_same(one: &Path, other: &Path) -> bool {
    let place = |path| {
        let path = std::path::absolute(behind_links(path).ok()?).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    place(one).is_some_and(|one| Some(one) == place(other))
}

/// The one of `inputs`, a file or a folder, through which the existing file `output` is read.
pub fn input_of<'a>(output: &Path, inputs: &'a [impl AsRef<Path>]) -> Option<&'a Path> {
    let existing = fs::canonicalize(output).ok()?;
    let holds_it =
        |input: &&Path| fs::canonicalize(input).is_ok_and(|input| existing.starts_with(input));
    inputs.iter().map(AsRef::as_ref).find(holds_it)
}

/// Whether `path` is like `my.book-wal`, beside a book `my.book`.
pub fn is_part_of_book(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let Some(book) = BESIDE_A_BOOK.iter().find_map(|end| name.strip_suffix(end)) else {
        return false;
    };
    let book = path.with_file_name(book);
    let mut start = [0; SQLITE.len()];
    book.is_file()
        && File::open(book).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *SQLITE
}

/// `stem` with `extension`, or if that is taken, with `-2`, `-3` and so on between them.
pub fn unused_name(stem: &Path, extension: &str) -> PathBuf {
    let name = |number: u64| {
        let mut name = stem.as_os_str().to_owned();
        name.push(if number > 1 { format!("-{number}{extension}") } else { extension.to_owned() });
        PathBuf::from(name)
    };
    (1..).map(name).find(|path| path.symlink_metadata().is_err()).expect("a folder is finite")
}

/// An unused name such as `a-new.jsonl.gz`, for `a.jsonl.gz` and `-new`.
pub fn name_beside(path: &Path, suffix: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let last_dot = name.rfind('.').unwrap_or(name.len());
    let is_gzip = name[last_dot..].eq_ignore_ascii_case(".gz");
    let dot_before = name[..last_dot].rfind('.').filter(|_| is_gzip);
    let (stem, extension) = name.split_at(dot_before.unwrap_or(last_dot));
    unused_name(&path.with_file_name(format!("{stem}{suffix}")), extension)
}
