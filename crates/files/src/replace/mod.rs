//! The one rule: without force, a file is replaced only when nothing that it holds is lost.
//!
//! The old file and the finished new one are both read and compared. Whatever cannot be shown to be
//! in the new one counts as lost, so a book, an archive or a letter is never replaced.

mod games;
mod proofs;

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::Path,
};

use goren_records::unpacked;

use self::games::Games;
use crate::{Error, Refusal, input_of};

/// What may become of a file that is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    /// It stays, whatever it holds.
    Never,
    /// It gives way if it is not read-only, and the new file has all that it holds.
    IfNothingIsLost,
    /// It is the caller's own and is carried on, so it gives way if it is not read-only.
    UnlessReadOnly,
    /// The user has forced it.
    Always,
}

impl Replace {
    /// [`Always`](Self::Always) with `force`, and otherwise itself.
    #[must_use]
    pub const fn unless_forced(self, force: bool) -> Self {
        if force { Self::Always } else { self }
    }
}

/// For games that are written back, even by force. `damaged` are the inputs in which some text could
/// not be decoded.
///
/// # Errors
///
/// `output` is among them, and so may be the only copy of that text.
pub fn require_no_lost_text(output: &Path, damaged: &[impl AsRef<Path>]) -> Result<(), Error> {
    match input_of(output, damaged) {
        Some(_) => Err(Error::LostText(output.into())),
        None => Ok(()),
    }
}

/// Why `old` stays, as far as that can be told before anything is written.
pub fn refusal_at_once(old: &Path, replace: Replace) -> Option<Refusal> {
    let found = fs::metadata(old).ok()?;
    let is_read_only =
        || found.permissions().readonly() || File::options().write(true).open(old).is_err();
    match replace {
        Replace::Never => Some(Refusal::Exists),
        Replace::IfNothingIsLost | Replace::UnlessReadOnly => {
            is_read_only().then_some(Refusal::ReadOnly)
        }
        Replace::Always => None,
    }
}

/// Whether `old` is blank, or holds proofs as goren wrote them, in any form.
pub fn holds_only_proofs(old: &Path) -> bool {
    proofs::claims(old).is_some()
        || games::is_database_with_proof(old)
        || Games::read_all_of(old).is_some_and(|games| games.are_proof_trees())
}

/// What would be lost if `new` took the place of `old`.
pub fn loss(old: &Path, new: &Path) -> Option<Refusal> {
    if let Some(refusal) = refusal_at_once(old, Replace::IfNothingIsLost) {
        return Some(refusal);
    }
    if !old.is_file() {
        return Some(Refusal::Unknown);
    }
    if have_same_content(old, new).unwrap_or(false) {
        return None;
    }
    if let Some(claims) = proofs::claims(old) {
        return proofs::loss(&claims, old, new);
    }
    match Games::read_all_of(old) {
        Some(games) => games.loss(new),
        None => Some(Refusal::Unknown),
    }
}

/// Gzip is undone first, since it notes the time.
fn have_same_content(one: &Path, other: &Path) -> io::Result<bool> {
    let mut one = BufReader::new(unpacked(File::open(one)?)?);
    let mut other = BufReader::new(unpacked(File::open(other)?)?);
    loop {
        let ours = one.fill_buf()?;
        let theirs = other.fill_buf()?;
        let length = ours.len().min(theirs.len());
        if length == 0 || ours[..length] != theirs[..length] {
            return Ok(ours == theirs);
        }
        one.consume(length);
        other.consume(length);
    }
}
