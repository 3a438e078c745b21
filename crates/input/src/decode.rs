//! Turning a file's bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::{Error, Result};

/// Detection is slow, and this much after the first byte that is not ASCII is plenty for it.
const SAMPLE_BYTES: usize = 1 << 16;
/// The detector takes its hint as a country's domain. This one settles close calls for Windows-1252.
const WESTERN: &[u8] = b"uk";

/// The text of a file in any encoding that editors and spreadsheets save, with lines ending in `\n`.
pub fn decode(bytes: &[u8], name: &str) -> Result<String> {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // A byte-order mark overrules the guess.
    let (text, encoding, damaged) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (at, cause) = match (text.find('\0'), text.find(char::REPLACEMENT_CHARACTER)) {
        (Some(at), _) => (at, "this is not text, or is UTF-16 with no byte-order mark".to_owned()),
        (None, Some(at)) if damaged => (at, format!("this line is not valid {} text", encoding.name())),
        _ => return Ok(text),
    };
    let line = text[..at].matches('\n').count() + 1;
    Err(Error::input(format!("{name}:{line}: {cause}"))
        .remedy("check that this is the file you meant, and save it as UTF-8"))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_form_of_unicode_and_line_ending_gives_the_same_text() {
        let saved = "name = \"café\"\r\nseed = 1\r";
        let marked = format!("\u{feff}{saved}");
        let (little, big) = (utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes));
        for bytes in [saved.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode(bytes, "file").unwrap(), "name = \"café\"\nseed = 1\n");
        }
    }

    #[test]
    fn western_windows_text_is_read_from_a_single_accent_or_dash() {
        let texts = [
            "name = \"café\"",
            "# café",
            "17–20,S,S",
            "A–7,S,Ds\nA–A,P,P\nT–T,S,S",
            "hard\u{a0}16,S",
            "name = \"£5 table\"",
            "# 4½ decks",
            "name = \"Größe\"",
            "4 Lim-Dûl’s Vault",
            "4 Pokémon Catcher\n4 Poké Ball",
            "4 Æther Vial\n2 Jötun Grunt",
            "name = \"Año\"",
            "name = \"à Liège\"",
            "name = \"São João\"",
            "# “mine” ± 5 €",
        ];
        let read = texts.map(|text| decode(&WINDOWS_1252.encode(text).0, "file").unwrap());
        assert_eq!(read, texts);
    }

    #[test]
    fn other_code_pages_are_read() {
        for (encoding, text) in [
            (SHIFT_JIS, "deck = 40\n\"初動のカード\" = 9"),
            (WINDOWS_1251, "name = \"Базовая стратегия\""),
            (GBK, "name = \"二十一点的基本策略\""),
        ] {
            assert_eq!(decode(&encoding.encode(text).0, "file").unwrap(), text);
        }
    }

    #[test]
    fn what_is_not_text_is_refused_with_its_line_and_cause() {
        let refusal = |bytes: &[u8]| decode(bytes, "file").unwrap_err().to_string();
        assert!(refusal(&utf16("seed = 1", u16::to_le_bytes)).contains("UTF-16 with no byte-order mark"));
        assert!(refusal(b"\xef\xbb\xbfa\nb\xff").starts_with("file:2: this line is not valid UTF-8"));
    }
}
