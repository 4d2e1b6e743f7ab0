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
const MOST_DICTIONARY_BYTES: usize = 1 << 23;

impl CompactProof {
    /// The bytes with which each proof in a `.gproof` file begins.
    pub const MAGIC: [u8; 8] = *b"\x89gproof\n";

    /// Writes the proof in the compact form. A file is any number of these, one after another.
    ///
    /// # Errors
    ///
    /// Writing failed, or the body is past the limits of [`GproofError::TooLarge`].
    pub fn write_gproof(&self, output: impl Write) -> io::Result<()> {
        let body = win::write(self)?;
        pack(CLAIMS_A_WIN, &body, output)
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
        win::read(&unpack(input, &[CLAIMS_A_WIN])?.1)
    }
}

impl DrawProof {
    /// As [`CompactProof::write_gproof`].
    ///
    /// # Errors
    ///
    /// The same, or a node names a later one, or a point off the board.
    pub fn write_gproof(&self, output: impl Write) -> io::Result<()> {
        pack(CLAIMS_A_DRAW, &draw::write(self)?, output)
    }
}

/// One proof of a `.gproof` file, of either claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
        match unpack(input, &[CLAIMS_A_WIN, CLAIMS_A_DRAW])? {
            (CLAIMS_A_WIN, body) => win::read(&body).map(Self::Win),
            (_, body) => draw::read(&body).map(Self::Draw),
        }
    }
}

fn pack(claim: u8, body: &[u8], mut output: impl Write) -> io::Result<()> {
    let mut options = Lzma2Options::with_preset(4);
    // Bytes are not aligned to words, and each says much about the next.
    (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
    options.lzma_options.dict_size = dictionary_bytes(body.len());
    let mut packer = Lzma2Writer::new(Vec::new(), options);
    packer.write_all(body)?;
    let packed = packer.finish()?;
    require_within_limits(packed.len(), body.len()).map_err(io::Error::other)?;

    let lengths = [packed.len(), body.len()].map(|length| (length as u32).to_le_bytes());
    let header = [&CompactProof::MAGIC[..], &[VERSION, claim], lengths.as_flattened()].concat();
    output.write_all(&header)?;
    output.write_all(&packed)?;
    output.write_all(&checksum(&header, &packed))
}

/// The claim, which is one of `claims`, and the body.
fn unpack(mut input: impl Read, claims: &[u8]) -> Result<(u8, Vec<u8>), GproofError> {
    let mut header = [0; HEADER_BYTES];
    input.read_exact(&mut header)?;
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| header[at + byte])) as usize;
    let (version, claim, packed_length, length) = (header[8], header[9], word(10), word(14));
    if !header.starts_with(&CompactProof::MAGIC) {
        return Err(GproofError::NoProof);
    } else if version != VERSION {
        return Err(GproofError::Version(version));
    }
    require_within_limits(packed_length, length)?;
    let (mut packed, mut sum) = (Vec::new(), [0; 4]);
    input.by_ref().take(packed_length as u64).read_to_end(&mut packed)?;
    input.read_exact(&mut sum)?;
    if sum != checksum(&header, &packed) {
        return Err(GproofError::Checksum);
    } else if !claims.contains(&claim) {
        return Err(GproofError::Claim(claim));
    }

    let (mut body, mut rest) = (Vec::new(), &packed[..]);
    let unpacker = Lzma2Reader::new(&mut rest, dictionary_bytes(length), None);
    let unpacked = unpacker.take(length as u64 + 1).read_to_end(&mut body);
    if unpacked.ok() != Some(length) || !rest.is_empty() {
        let cause = format!("it does not unpack to the {length} bytes that its header says");
        return Err(GproofError::Body { at: body.len(), cause });
    }
    Ok((claim, body))
}

fn require_within_limits(packed_length: usize, length: usize) -> Result<(), GproofError> {
    let most = packed_length.saturating_mul(MOST_RATIO).clamp(FREE_BYTES, MOST_BYTES);
    if packed_length > MOST_BYTES || length > most { Err(GproofError::TooLarge) } else { Ok(()) }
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
