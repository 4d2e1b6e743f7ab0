//! `--book FILE`

use std::{ffi::OsString, path::Path};

use anyhow::bail;
use goren_solver::Book;

use crate::{book, files, input::InputArgs, terminal};

#[derive(Debug, clap::Args)]
pub struct BookArg {
    /// Read proved positions from this book, and add those that are proved; it is made on first use
    #[arg(long, value_name = "FILE", env = "GOREN_BOOK", value_hint = clap::ValueHint::FilePath)]
    book: Option<OsString>,
}

impl BookArg {
    /// An empty name is none, which is how one run does without the variable's book.
    pub fn path(&self) -> Option<&Path> {
        self.book.as_deref().filter(|name| !name.is_empty()).map(Path::new)
    }

    /// The book must be none of the command's other files.
    pub fn open_beside(
        &self,
        input: &InputArgs,
        outputs: &[Option<&Path>],
    ) -> anyhow::Result<Option<Book>> {
        self.open(input.inputs.iter().map(Path::new).chain(outputs.iter().flatten().copied()))
    }

    pub fn open<'a>(
        &self,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Option<Book>> {
        let Some(path) = self.path() else { return Ok(None) };
        if others.into_iter().any(|other| files::is_same(other, path)) {
            bail!(
                "{} is named both as the book and as another file; give the book a name of its own",
                path.display()
            );
        }
        let book = book::open(path)?;
        if book.is_read_only() {
            terminal::note(format_args!(
                "{} is read-only, so nothing is added to it",
                path.display()
            ));
        }
        Ok(Some(book))
    }
}
