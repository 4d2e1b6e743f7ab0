//! Which encoding? chardetng guesses, a declared encoding replaces a guess other than UTF-8, and a
//! given one replaces both.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::Encoding;

/// How much the detector is shown, from the first byte beyond ASCII. It reads a few MB a second.
const SAMPLE_BYTES: usize = 256 << 10;

/// The encoding of one input. It is chosen at the first text beyond ASCII, and kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decoding {
    chosen: Option<Encoding>,
    declared: Option<Encoding>,
    is_guess: bool,
    /// Whether some bytes have fitted no character.
    is_damaged: bool,
}

impl Decoding {
    pub fn new(given: Option<Encoding>) -> Self {
        Self { chosen: given, ..Self::default() }
    }

    /// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    pub fn declare(&mut self, declared: Option<Encoding>) {
        self.declared = declared.filter(|declared| !declared.is_utf16());
    }

    pub const fn encoding(self) -> Option<Encoding> {
        self.chosen
    }

    pub fn decode(mut self, whole: &[u8]) -> (Cow<'_, str>, Self) {
        (self.decode_part(whole, || whole.into()), self)
    }

    /// As [`decode`](Self::decode), without a copy where the bytes are the text already.
    pub fn decode_owned(self, whole: Vec<u8>) -> (String, Self) {
        match self.decode(&whole) {
            (Cow::Owned(text), decoding) => (text, decoding),
            (Cow::Borrowed(_), decoding) => {
                (String::from_utf8(whole).unwrap_or_default(), decoding)
            }
        }
    }

    /// `sample` is `part` and what is known of the text after it.
    pub fn decode_part<'a, 'b>(
        &mut self,
        part: &'a [u8],
        sample: impl FnOnce() -> Cow<'b, [u8]>,
    ) -> Cow<'a, str> {
        if self.chosen.is_none() && !part.is_ascii() {
            let guess = guess(&sample());
            let is_utf8 = guess == Encoding::UTF_8;
            self.chosen = Some(self.declared.filter(|_| !is_utf8).unwrap_or(guess));
            self.is_guess = !is_utf8 && self.declared.is_none();
        }
        let encoding = self.chosen.unwrap_or(Encoding::UTF_8);
        let (text, is_damaged) = encoding.0.decode_without_bom_handling(part);
        self.is_damaged |= is_damaged;
        text
    }

    pub const fn is_damaged(self) -> bool {
        self.is_damaged
    }

    /// Whether any text could need a [`doubt`](Self::doubt).
    pub const fn is_doubtful(self) -> bool {
        self.is_guess || self.is_damaged
    }

    /// What the user must be told if the encoding is a guess.
    pub fn guess(self) -> Option<String> {
        let encoding = self.chosen.filter(|_| self.is_guess)?;
        Some(format!(
            "the text was read as {encoding}, which is a guess; if it looks wrong, name the encoding"
        ))
    }

    /// What the user must be told if `text` is shown.
    pub fn doubt(self, text: &str) -> Option<String> {
        let encoding = self.chosen?;
        if self.is_guess && !text.is_ascii() {
            self.guess()
        } else if self.is_damaged && text.contains(char::REPLACEMENT_CHARACTER) {
            Some(format!(
                "the text was read as {encoding}, and some of it does not fit; name the encoding"
            ))
        } else {
            None
        }
    }
}

/// A sample from which the encoding of all `texts` is guessed. The longest tell the most, and the more
/// texts there are, the likelier is a scrap from a library of another country among them.
pub fn longest_texts<'a>(texts: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut texts: Vec<_> = texts.filter(|text| !text.is_ascii()).take(4096).collect();
    texts.sort_by_key(|text| text.len());
    let mut sample = Vec::new();
    while let Some(text) = texts.pop_if(|_| sample.len() < 1024) {
        sample.extend(text.iter().chain(b"\n"));
    }
    sample
}

fn guess(sample: &[u8]) -> Encoding {
    // The detector would say the same, far more slowly.
    if str::from_utf8(sample).is_ok() {
        return Encoding::UTF_8;
    }
    let end = sample.len().min(encoding_rs::Encoding::ascii_valid_up_to(sample) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // A sample may end within a character.
    detector.feed(&sample[..end], false);
    Encoding(detector.guess(None, Utf8Detection::Allow))
}

/// Decodes a whole text file: by its byte-order mark, or as `encoding`, or as guessed.
/// Bytes that the encoding does not have become U+FFFD.
///
/// ```
/// assert_eq!(goren_records::decode(b"\xff\xfeh\x008\x00", None), "h8");
/// assert_eq!(goren_records::decode(b"6\xa3\xac10", "gbk".parse().ok()), "6，10");
/// ```
pub fn decode(bytes: &[u8], encoding: Option<Encoding>) -> Cow<'_, str> {
    let (known, mark) = Encoding::of_start(bytes, encoding).unzip();
    Decoding::new(known).decode(&bytes[mark.unwrap_or(0)..]).0
}
