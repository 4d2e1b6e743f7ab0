//! Proofs, as `goren.Proof` holds them.

use std::sync::Arc;

use goren_records::Format;
use goren_rules::{CompactProof, DrawProof, Game, within_limits};
use goren_study::{AnyProof, VerifyReport, proof_tree_for, read_proofs};
use pyo3::prelude::*;

use crate::{
    board::Board,
    errors::{FormatError, InvalidProof, PastLimit, bad_format, json},
    waiting::{cores, interruptible},
};

#[pyclass(frozen)]
pub struct Proof {
    proof: Arc<AnyProof>,
    /// The game that leads to its position, if that is known.
    game: Option<Game>,
}

impl Proof {
    pub fn new(proof: AnyProof, game: Game) -> Self {
        Self { proof: Arc::new(proof), game: Some(game) }
    }

    pub fn draw(&self) -> Option<&DrawProof> {
        if let AnyProof::Draw(proof) = &*self.proof { Some(proof) } else { None }
    }

    pub fn compact(&self) -> PyResult<&CompactProof> {
        match &*self.proof {
            AnyProof::Compact(proof) => Ok(proof),
            _ => Err(InvalidProof::new_err("the proof fails at its start; verify() says why")),
        }
    }

    fn game(&self) -> PyResult<Game> {
        let drawn = self.draw().map(|proof| Game::new(proof.position.clone()));
        self.game
            .clone()
            .or(drawn)
            .map_or_else(|| Ok(Game::new(self.compact()?.position().clone())), Ok)
    }
}

#[pymethods]
impl Proof {
    /// Those of a file. They are about `board`, if it has their position.
    #[staticmethod]
    fn read(py: Python<'_>, data: &[u8], board: Option<PyRef<'_, Board>>) -> PyResult<Vec<Self>> {
        let game = board.map(|board| board.game.clone());
        let read = |stored: Result<goren_study::StoredProof, _>| {
            let proof = stored
                .and_then(|stored| stored.parse())
                .map_err(|error| FormatError::new_err(error.to_string()))?
                .folded();
            let game = game.clone().filter(|game| match &proof {
                AnyProof::Compact(it) => it.position() == game.position(),
                AnyProof::Draw(it) => it.position == *game.position(),
                _ => false,
            });
            Ok(Self { proof: Arc::new(proof), game })
        };
        py.detach(|| read_proofs(data)?.map(read).collect())
    }

    fn board(&self) -> PyResult<Board> {
        self.game().map(Board::of)
    }

    fn winner(&self) -> PyResult<Option<String>> {
        self.draw().is_none().then(|| Ok(self.compact()?.winner.to_string())).transpose()
    }

    fn verify(
        &self,
        py: Python<'_>,
        board: Option<PyRef<'_, Board>>,
        limit: bool,
    ) -> PyResult<String> {
        let misfit = board.and_then(|it| VerifyReport::of_another_position(&self.proof, &it.game));
        if let Some(report) = misfit {
            return json(&report);
        }
        let report = interruptible(py, |cancel| match limit {
            true => within_limits(|_| cancel.go_on(), |watch| self.proof.verify(cores(), watch)),
            false => Ok(self.proof.verify(cores(), |_| cancel.go_on())),
        })?;
        let refusal =
            |limit| PastLimit::new_err(format!("{limit}; give limit=False to wait for it"));
        json(&report.map_err(refusal)?)
    }

    /// The file, and whether it holds all of the proof.
    fn write(&self, py: Python<'_>, format: &str) -> PyResult<(Vec<u8>, bool)> {
        let mut bytes = Vec::new();
        match (self.draw(), format) {
            (None, _) => {}
            (Some(proof), "gproof") => {
                return Ok(proof.write_gproof(&mut bytes).map(|()| (bytes, true))?);
            }
            (_, "sgf" | "lib" | "db") => {
                return Err(FormatError::new_err(
                    "the certificate of a draw is no tree of moves; use .json or .gproof",
                ));
            }
            (Some(proof), _) => return Ok(((json(proof)? + "\n").into_bytes(), true)),
        }
        let proof = self.compact()?;
        py.detach(|| match format {
            "gproof" => Ok(proof.write_gproof(&mut bytes).map(|()| (bytes, true))?),
            "sgf" | "lib" | "db" => {
                let format: Format = format.parse().map_err(bad_format)?;
                let (record, is_whole) = proof_tree_for(format, &self.game()?, proof, None);
                Ok((record.write(format).map_err(bad_format)?.bytes, is_whole))
            }
            _ => Ok(((json(proof)? + "\n").into_bytes(), true)),
        })
    }
}
