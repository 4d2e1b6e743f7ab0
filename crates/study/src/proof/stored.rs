//! The proofs of a file of either form, which its content tells.

use std::{
    io::{self, BufRead, BufReader, Read},
    iter,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use goren_records::{FileKind, Format, TextReader, unpacked};
use goren_rules::{CheckProgress, Color, CompactProof, DrawProof, Gproof, Position, Proof};

use super::{
    keys::has_unknown_keys,
    read::{ProofReadError, ProofReader, ProofText},
    report::VerifyReport,
};

/// One proof of a file. The parsing of JSON is left for [`parse`](Self::parse), and so can be left
/// to another thread.
#[derive(Debug)]
pub struct StoredProof(Stored);

#[derive(Debug)]
enum Stored {
    Json(ProofText),
    Compact(Box<AnyProof>, u64),
}

/// A proof in the form that it was stored in, not yet checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyProof {
    /// From JSON. It keeps the numbers of its nodes, for a fault to name.
    Nodes(Proof),
    /// From the compact form.
    Compact(CompactProof),
    /// The certificate of a draw, from either form.
    Draw(DrawProof),
}

/// How much of a file's first line is looked at, to tell what the file is.
const START_BYTES: u64 = 8 << 10;

type Proofs<'a> = Box<dyn Iterator<Item = Result<StoredProof, ProofReadError>> + Send + 'a>;

/// The proofs of a file as it lies on disk: compact or JSON, gzipped or not. A damaged one costs
/// only itself, if it can be told where the next begins.
///
/// # Errors
///
/// Not even the start of `input` can be read.
pub fn read_proofs<'a>(
    input: impl Read + Send + 'a,
) -> io::Result<impl Iterator<Item = Result<StoredProof, ProofReadError>> + Send + 'a> {
    let stored_bytes = Arc::new(AtomicUsize::new(0));
    let mut input = BufReader::new(unpacked(Counted { input, bytes: stored_bytes.clone() })?);
    // A pipe may hand over a few bytes at first. No proof is parsed before its line has ended.
    let mut start = Vec::new();
    input.by_ref().take(START_BYTES).read_until(b'\n', &mut start)?;
    let kind = other_kind(&[&start, input.buffer()].concat());
    let is_compact = start.first() == CompactProof::MAGIC.first();
    let input = io::Cursor::new(start).chain(input);
    let proofs: Proofs = if let Some(kind) = kind {
        let cause = format!("this is {kind}, not a proof; {}", kind.advice());
        Box::new(iter::once(Err(ProofReadError::at_line(1, cause))))
    } else if is_compact {
        Box::new(compact_proofs(input))
    } else {
        let texts = ProofReader::unpacking(TextReader::new(input), stored_bytes);
        Box::new(texts.map(|text| Ok(StoredProof(Stored::Json(text?)))))
    };
    Ok(proofs)
}

/// What a file that begins with `start` is, if it plainly holds no proof.
fn other_kind(start: &[u8]) -> Option<FileKind> {
    let has = |text: &str| start.windows(text.len()).any(|window| window == text.as_bytes());
    // A proof whose `format` is missing, mistyped or far down gets the parser's own message.
    let has_key_of_proof = ["goren-proof", "goren-draw", r#""position""#].into_iter().any(has);
    let has_other_key =
        [r#""source""#, r#""moves""#, r#""black":"#, "goren-match"].into_iter().any(has);
    FileKind::of(start).filter(|&kind| match kind {
        FileKind::Proofs => false,
        FileKind::Games(Format::Jsonl) => has_other_key && !has_key_of_proof,
        _ => true,
    })
}

struct Counted<R> {
    input: R,
    bytes: Arc<AtomicUsize>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.input.read(into).inspect(|&count| _ = self.bytes.fetch_add(count, Relaxed))
    }
}

fn compact_proofs(
    input: impl BufRead,
) -> impl Iterator<Item = Result<StoredProof, ProofReadError>> {
    // Its limit counts the bytes that are read.
    let (mut input, mut has_failed) = (input.take(u64::MAX), false);
    iter::from_fn(move || {
        let start = u64::MAX - input.limit();
        if has_failed || input.fill_buf().is_ok_and(<[u8]>::is_empty) {
            return None;
        }
        let any = |proof| match proof {
            Gproof::Win(proof) => AnyProof::Compact(proof),
            Gproof::Draw(proof) => AnyProof::Draw(proof),
            _ => unreachable!("goren-rules is of the same version, and reads no other claim"),
        };
        Some(match Gproof::read(&mut input).map(any) {
            Ok(proof) => {
                Ok(StoredProof(Stored::Compact(proof.into(), u64::MAX - input.limit() - start)))
            }
            Err(error) => {
                let next = input.fill_buf().map_or(None, |rest| rest.first().copied());
                has_failed =
                    next != Some(CompactProof::MAGIC[0]) || u64::MAX - input.limit() == start;
                let loss =
                    if has_failed && next.is_some() { " (nothing after it is read)" } else { "" };
                Err(ProofReadError::at_byte(start, format!("{error}{loss}")))
            }
        })
    })
}

impl StoredProof {
    /// The bytes that it takes in its file, once gzip is undone.
    pub fn bytes(&self) -> u64 {
        match &self.0 {
            Stored::Json(text) => text.bytes().len() as u64,
            Stored::Compact(_, bytes) => *bytes,
        }
    }

    /// Whether it is JSON with keys that goren does not read, and would not write again.
    pub fn has_unknown_keys(&self) -> bool {
        matches!(&self.0, Stored::Json(text) if has_unknown_keys(text.bytes()))
    }

    /// The proof.
    ///
    /// # Errors
    ///
    /// The text is damaged, or of a later version.
    pub fn parse(self) -> Result<AnyProof, ProofReadError> {
        match self.0 {
            Stored::Json(text) if text.is_draw() => text.parse_as().map(AnyProof::Draw),
            Stored::Json(text) => text.parse().map(AnyProof::Nodes),
            Stored::Compact(proof, _) => Ok(*proof),
        }
    }
}

impl AnyProof {
    /// The caller's name for the position.
    pub fn id(&self) -> Option<&serde_json::Value> {
        match self {
            Self::Nodes(proof) => proof.id.as_ref(),
            Self::Compact(proof) => proof.id.as_ref(),
            Self::Draw(proof) => proof.id.as_ref(),
        }
    }

    /// Where it starts.
    pub fn position(&self) -> &Position {
        match self {
            Self::Nodes(proof) => &proof.position,
            Self::Compact(proof) => proof.position(),
            Self::Draw(proof) => &proof.position,
        }
    }

    /// Whether it says that the last move was a pass.
    pub fn is_after_pass(&self) -> bool {
        match self {
            Self::Nodes(proof) => proof.is_after_pass(),
            Self::Compact(proof) => proof.is_after_pass(),
            Self::Draw(proof) => proof.is_after_pass(),
        }
    }

    /// Who is claimed to win. A draw has nobody.
    pub fn winner(&self) -> Option<Color> {
        match self {
            Self::Nodes(proof) => Some(proof.winner),
            Self::Compact(proof) => Some(proof.winner),
            Self::Draw(_) => None,
        }
    }

    /// How many nodes or lists it stores.
    pub fn node_count(&self) -> usize {
        match self {
            Self::Nodes(proof) => proof.nodes.len(),
            Self::Compact(proof) => proof.node_count(),
            Self::Draw(proof) => proof.nodes.len(),
        }
    }

    /// Checks it as [`Proof::verify_watched`] does. A check that is cancelled has no report.
    pub fn verify(
        &self,
        threads: usize,
        watch: impl Fn(CheckProgress) -> ControlFlow<()> + Sync,
    ) -> Option<VerifyReport> {
        let verification = match self {
            Self::Nodes(proof) => proof.verify_watched(threads, watch),
            Self::Compact(proof) => proof.verify_watched(threads, watch),
            Self::Draw(proof) => proof.verify_watched(watch),
        };
        VerifyReport::of(self, verification)
    }

    /// The proof in the compact form, unless [`Proof::fold`] finds that it fails at its start.
    #[must_use]
    pub fn folded(self) -> Self {
        match &self {
            Self::Nodes(proof) => proof.fold().map_or(self, Self::Compact),
            Self::Compact(_) | Self::Draw(_) => self,
        }
    }
}
