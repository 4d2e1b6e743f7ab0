//! Which legacy encoding? Records often hold only a name or two, too little for a general
//! detector, so the four that players use are first compared by how ordinary their reading is.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251};

const SAMPLE_BYTES: usize = 8192;

pub fn encoding(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    if std::str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let sample = sample(bytes);
    if is_damaged_utf8(&sample) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, true);
    let general = detector.guess(None, Utf8Detection::Deny);
    let plenty = sample.iter().filter(|byte| !byte.is_ascii()).count() >= 64;
    let usual = [GBK, BIG5, SHIFT_JIS, WINDOWS_1251];
    // Writers put UTF-8 or GB2312 on anything; a rarer name was chosen on purpose.
    let fits = declared.filter(|&declared| {
        declared.output_encoding() != UTF_8 && !declared.decode_without_bom_handling(&sample).1
    });
    let chosen = fits.filter(|fits| !usual.contains(fits) && !fits.is_single_byte());
    let rank = |encoding| {
        let trusted = plenty && encoding == general;
        (ordinary_share(&sample, encoding), declared == Some(encoding), trusted)
    };
    match (chosen, usual.into_iter().rev().max_by_key(|&encoding| rank(encoding))) {
        (Some(chosen), _) => chosen,
        _ if plenty && [EUC_KR, EUC_JP].contains(&general) && rank(general).0 < 90 => general,
        (_, Some(best)) if rank(best).0 >= 50 => fits
            .filter(|&fits| fits != GBK && usual.contains(&fits) && rank(fits).0 >= 50)
            .unwrap_or(best),
        // Accented letters stand alone; Chinese and Japanese characters come as pairs of high bytes.
        _ if sample.windows(2).all(|pair| pair[0].is_ascii() || pair[1].is_ascii()) => {
            fits.filter(|&fits| fits != GBK).unwrap_or(general)
        }
        _ => fits.unwrap_or(general),
    }
}

/// The first stretches that are not ASCII, each with a byte of its surroundings.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    for (index, &byte) in bytes.iter().enumerate() {
        let near = &bytes[index.saturating_sub(2)..bytes.len().min(index + 2)];
        if !near.is_ascii() {
            sample.push(byte);
        } else if sample.len() >= SAMPLE_BYTES {
            break;
        }
        if sample.len() >= 4 * SAMPLE_BYTES {
            break;
        }
    }
    sample
}

/// Three-byte characters that are well formed hardly ever arise by chance.
fn is_damaged_utf8(sample: &[u8]) -> bool {
    let (mut sound, mut long, mut broken) = (0, 0, 0);
    for chunk in sample.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        long += chunk.valid().chars().filter(|c| c.len_utf8() == 3).count();
        broken += chunk.invalid().len();
    }
    long > broken || sound > 4 * broken
}

/// Out of 100, how many of the characters beyond ASCII are everyday ones in this reading.
fn ordinary_share(sample: &[u8], encoding: &'static Encoding) -> usize {
    let text = encoding.decode_without_bom_handling(sample).0;
    let (mut ordinary, mut all, mut previous) = (0, 0, ' ');
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        if !c.is_ascii() {
            all += if c == char::REPLACEMENT_CHARACTER { 3 } else { 1 };
            let next = characters.peek().copied().unwrap_or(' ');
            ordinary += usize::from(match encoding == WINDOWS_1251 {
                true => is_ordinary_cyrillic(previous, c, next),
                false => is_ordinary_asian(c, encoding),
            });
        }
        previous = c;
    }
    100 * ordinary / all.max(1)
}

fn is_ordinary_cyrillic(previous: char, c: char, next: char) -> bool {
    let is_letter = matches!(c, 'А'..='я' | 'ё' | 'Ё' | 'і' | 'ї' | 'є');
    let in_latin_word = previous.is_ascii_alphabetic() || next.is_ascii_alphabetic();
    let capital_within = c.is_uppercase() && previous.is_alphabetic();
    (is_letter && !in_latin_word && !capital_within) || "«»–—№…\u{a0}".contains(c)
}

fn is_ordinary_asian(c: char, encoding: &'static Encoding) -> bool {
    match c {
        '\u{4e00}'..='\u{9fff}' => {
            // Each standard lists its everyday characters first.
            match *encoding.encode(c.encode_utf8(&mut [0; 4])).0 {
                [0xb0..=0xd7, 0xa1..=0xfe] if encoding == GBK => true,
                [0xa4..=0xc6, _] if encoding == BIG5 => true,
                [0x88..=0x98, _] => encoding == SHIFT_JIS,
                _ => false,
            }
        }
        '\u{3041}'..='\u{30fc}' => encoding == SHIFT_JIS,
        '\u{ff01}'..='\u{ff5a}' | '\u{2500}'..='\u{254b}' => true,
        _ => "\u{3000}、。·“”「」《》【】…—→●○".contains(c),
    }
}
