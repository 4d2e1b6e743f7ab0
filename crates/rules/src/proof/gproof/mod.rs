//! Version 1 of the compact file form: a header, a packed body and a checksum for each proof.
//! "The compact form" in docs/proofs.md draws it.

mod codes;
mod draw;
mod error;
mod win;

use std::io::{self, Read, Write};

use lzma_rust2::{DICT_SIZE_MIN, Lzma2Options, Lzma2Reader, Lzma2Writer};

pub use self::error::GproofError;
use super::{compact::CompactProof, draw::DrawProof};

const VERSION: u8 = 1;
const CLAIMS_A_WIN: u8 = 1;
const CLAIMS_A_DRAW: u8 = 2;
const HEADER_BYTES: usize = 18;
/// For a body, packed or not.
const MOST_BYTES: usize = 1 << 28;
/// Past `FREE_BYTES` a body may be this many times its packed length, so that a small file cannot
/// ask for much memory. Real proofs pack to a third.
const MOST_RATIO: usize = 32;
const FREE_BYTES: usize = 1 << 24;
/// A byte of a draw can take far more to check than one of a win, and so can a node.
const FREE_BYTES_OF_A_DRAW: usize = 1 << 20;
/// Past these a draw may have one node for each packed byte.
const FREE_NODES_OF_A_DRAW: usize = 1 << 17;
const MOST_DICTIONARY_BYTES: usize = 1 << 23;

impl CompactProof {
    /// The bytes with which each proof in a `.gproof` file begins.
    pub const MAGIC: [u8; 8] = *b"\x89gproof\n";

    /// Writes the proof in the compact form. A file is any number of these, one after another.
    ///
    /// # Errors
    ///
    /// Writing failed, or the body is past the limits of [`GproofError::TooLarge`] or
    /// [`GproofError::TooRepetitive`].
    pub fn write_gproof(&self, output: impl Write) -> io::Result<()> {
        let body = win::write(self)?;
        write_packed(CLAIMS_A_WIN, body.len(), &pack(&body)?, output)
    }

    /// Reads one proof in the compact form, and no byte more. It is not yet checked.
    ///
    /// ```
    /// use goren_rules::{Color, CompactProof, Proof, ProofNode};
    ///
    /// let nodes = vec![ProofNode::new(Some("f8".parse()?), Vec::new(), None)];
    /// let proof = Proof::new(Color::Black, "g8 a1 h8 a3 i8 a5".parse()?, nodes);
    /// let mut file = Vec::new();
    /// proof.fold()?.write_gproof(&mut file)?;
    /// assert_eq!(CompactProof::read_gproof(&file[..])?.verify()?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`GproofError`].
    pub fn read_gproof(input: impl Read) -> Result<Self, GproofError> {
        win::read(&unpack(input, &[CLAIMS_A_WIN])?.body)
    }
}

impl DrawProof {
    /// As [`CompactProof::write_gproof`].
    ///
    /// # Errors
    ///
    /// The same, or a node names a later one, or a point off the board.
    pub fn write_gproof(&self, output: impl Write) -> io::Result<()> {
        let body = draw::write(self)?;
        let packed = pack(&body)?;
        if self.nodes.len() > most_draw_nodes(packed.len()) {
            return Err(io::Error::other(GproofError::TooRepetitive));
        }
        write_packed(CLAIMS_A_DRAW, body.len(), &packed, output)
    }
}

/// One proof of a `.gproof` file, of either claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a file is read one proof at a time")]
pub enum Gproof {
    /// A side wins.
    Win(CompactProof),
    /// Neither does.
    Draw(DrawProof),
}

impl Gproof {
    /// As [`CompactProof::read_gproof`].
    ///
    /// # Errors
    ///
    /// See [`GproofError`].
    pub fn read(input: impl Read) -> Result<Self, GproofError> {
        let Unpacked { claim, body, packed_length } =
            unpack(input, &[CLAIMS_A_WIN, CLAIMS_A_DRAW])?;
        match claim {
            CLAIMS_A_WIN => win::read(&body).map(Self::Win),
            _ => draw::read(&body, most_draw_nodes(packed_length)).map(Self::Draw),
        }
    }
}

fn pack(body: &[u8]) -> io::Result<Vec<u8>> {
    let mut options = Lzma2Options::with_preset(4);
    // Bytes are not aligned to words, and each says much about the next.
    (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
    options.lzma_options.dict_size = dictionary_bytes(body.len());
    let mut packer = Lzma2Writer::new(Vec::new(), options);
    packer.write_all(body)?;
    packer.finish()
}

fn write_packed(claim: u8, length: usize, packed: &[u8], mut output: impl Write) -> io::Result<()> {
    require_within_limits(claim, packed.len(), length).map_err(io::Error::other)?;
    let lengths = [packed.len(), length].map(|length| (length as u32).to_le_bytes());
    let header = [&CompactProof::MAGIC[..], &[VERSION, claim], lengths.as_flattened()].concat();
    output.write_all(&header)?;
    output.write_all(packed)?;
    output.write_all(&checksum(&header, packed))
}

struct Unpacked {
    claim: u8,
    body: Vec<u8>,
    packed_length: usize,
}

/// Its claim must be one of `claims`.
fn unpack(mut input: impl Read, claims: &[u8]) -> Result<Unpacked, GproofError> {
    let mut header = [0; HEADER_BYTES];
    input.read_exact(&mut header)?;
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| header[at + byte])) as usize;
    let (version, claim, packed_length, length) = (header[8], header[9], word(10), word(14));
    if !header.starts_with(&CompactProof::MAGIC) {
        return Err(GproofError::NoProof);
    } else if version != VERSION {
        return Err(GproofError::Version(version));
    }
    if packed_length.max(length) > MOST_BYTES {
        return Err(GproofError::TooLarge);
    }
    let (mut packed, mut sum) = (Vec::new(), [0; 4]);
    input.by_ref().take(packed_length as u64).read_to_end(&mut packed)?;
    input.read_exact(&mut sum)?;
    if sum != checksum(&header, &packed) {
        return Err(GproofError::Checksum);
    } else if !claims.contains(&claim) {
        return Err(GproofError::Claim(claim));
    }
    require_within_limits(claim, packed_length, length)?;

    let (mut body, mut rest) = (Vec::new(), &packed[..]);
    let unpacker = Lzma2Reader::new(&mut rest, dictionary_bytes(length), None);
    let unpacked = unpacker.take(length as u64 + 1).read_to_end(&mut body);
    if unpacked.ok() != Some(length) || !rest.is_empty() {
        let cause = format!("it does not unpack to the {length} bytes that its header says");
        return Err(GproofError::Body { at: body.len(), cause });
    }
    Ok(Unpacked { claim, body, packed_length })
}

fn require_within_limits(
    claim: u8,
    packed_length: usize,
    length: usize,
) -> Result<(), GproofError> {
    let free_bytes = if claim == CLAIMS_A_DRAW { FREE_BYTES_OF_A_DRAW } else { FREE_BYTES };
    if packed_length.max(length) > MOST_BYTES {
        Err(GproofError::TooLarge)
    } else if length > packed_length.saturating_mul(MOST_RATIO).max(free_bytes) {
        Err(GproofError::TooRepetitive)
    } else {
        Ok(())
    }
}

fn most_draw_nodes(packed_length: usize) -> usize {
    FREE_NODES_OF_A_DRAW + packed_length
}

fn dictionary_bytes(length: usize) -> u32 {
    DICT_SIZE_MIN.max(length.min(MOST_DICTIONARY_BYTES) as u32)
}

fn checksum(header: &[u8], packed: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header);
    hasher.update(packed);
    hasher.finalize().to_le_bytes()
}
