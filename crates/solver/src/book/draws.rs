//! The drawn positions of a book, each with its certificate in the compact form.

use goren_rules::{DrawProof, Gproof, Position, Symmetry};

use super::{Book, BookError, error::plies_of, key::Stones, patience::Patience, storage::Row};
use crate::{answer::InBook, mode::Mode, support::cancel::Cancel};

fn key(position: &Position) -> Vec<u8> {
    Stones::canonical(position).0.key(position.to_move(), Mode::Full)
}

fn parse((stored_key, bytes): &Row) -> Result<DrawProof, BookError> {
    match Gproof::read(&bytes[..]) {
        Ok(Gproof::Draw(proof)) if key(&proof.position) == *stored_key && !proof.after_pass => {
            Ok(proof)
        }
        _ => Err(BookError::Damaged),
    }
}

pub(super) fn verify(proof: &DrawProof, cancel: &Cancel) -> Result<(), BookError> {
    plies_of(proof.verify_watched(|_| cancel.go_on()), &proof.position).map(drop)
}

impl Book {
    pub(crate) fn find_draw(&self, position: &Position) -> Option<DrawProof> {
        let key = key(position);
        let proof = self
            .read(|storage| {
                storage.draw_from(&key)?.filter(|row| row.0 == key).as_ref().map(parse).transpose()
            })
            .ok()??;
        let symmetry = Symmetry::ALL
            .iter()
            .find(|&&symmetry| proof.position.transformed(symmetry) == *position)?;
        Some(proof.transformed(*symmetry))
    }

    /// One that rests on a pass is no draw of the position, and is not stored.
    pub(super) fn write_draw(
        &self,
        proof: &DrawProof,
        patience: Patience<'_>,
    ) -> Result<Option<InBook>, BookError> {
        let key = key(&proof.position);
        let mut bytes = Vec::new();
        if proof.after_pass || proof.write_gproof(&mut bytes).is_err() {
            return Ok(None);
        }
        self.change(patience, |storage| match storage.draw_from(&key)? {
            Some(row) if row.0 == key => Ok(Some(InBook::Found)),
            _ => storage.put_draw(&key, &bytes).map(|()| Some(InBook::Stored)),
        })
    }

    /// As [`add`](Self::add), for the certificate of a draw. It gives `None` for one that a book cannot
    /// use, since it rests on the last move being a pass.
    ///
    /// # Errors
    ///
    /// The certificate fails, or the book cannot be written.
    pub fn add_draw(
        &self,
        proof: &DrawProof,
        cancel: &Cancel,
    ) -> Result<Option<InBook>, BookError> {
        verify(proof, cancel)?;
        self.write_draw(proof, Patience::of_adding(cancel))
    }

    /// Calls `visit` with each, and holds no lock meanwhile.
    pub(super) fn each_draw(
        &self,
        mut visit: impl FnMut(DrawProof) -> Result<(), BookError>,
    ) -> Result<(), BookError> {
        let mut from = Vec::new();
        loop {
            let next = |row: Row| {
                if row.0 < from {
                    return Err(BookError::Damaged);
                }
                Ok((parse(&row)?, row.0))
            };
            let Some((proof, key)) =
                self.read(|storage| storage.draw_from(&from)?.map(next).transpose())?
            else {
                return Ok(());
            };
            from = [&key[..], &[0]].concat();
            visit(proof)?;
        }
    }
}
