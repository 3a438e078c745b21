//! A piece of users' text, decoded, that errors can point into.

use std::fmt::Display;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Location;
use crate::{Error, Result};

/// A longer line is named by its number but not shown.
const LONGEST_LINE_SHOWN: usize = 2000;

#[derive(Debug)]
pub struct Source {
    /// A file's path, or the option that carried the text.
    pub name: String,
    /// Lines end in `\n` alone.
    pub text: String,
    pub location: Option<Location>,
}

impl Source {
    pub fn read(location: &Location) -> Result<Self> {
        let name = location.to_string();
        let text = decode(&location.read()?, &name)?;
        Ok(Self { name, text, location: Some(location.clone()) })
    }

    /// Text that came from no file, such as an option's value.
    pub fn typed(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), location: None }
    }

    /// An error about the bytes `span` of the text.
    pub fn error(&self, span: Range<usize>, cause: impl Display) -> Error {
        self.locate(span, Error::input(cause))
    }

    /// Adds the file, line, column and an excerpt to an error's message.
    pub fn locate(&self, span: Range<usize>, error: Error) -> Error {
        if self.text.is_empty() {
            return error.map_message(|cause| format!("{}: {cause}", self.name));
        }
        let start = self.text.floor_char_boundary(span.start);
        let line_start = self.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[line_start..].split('\n').next().unwrap_or_default();
        let number = self.text[..line_start].matches('\n').count() + 1;
        let end = line.ceil_char_boundary(span.end.max(start) - line_start);
        error.map_message(|cause| {
            if line.len() > LONGEST_LINE_SHOWN {
                let column = self.text[line_start..start].chars().count() + 1;
                return format!("{cause}\n --> {}:{number}:{column}", self.name);
            }
            let excerpt = Snippet::source(line)
                .line_start(number)
                .path(&self.name)
                .annotation(AnnotationKind::Primary.span(start - line_start..end));
            Renderer::plain().render(&[Level::ERROR.no_name().primary_title(cause).element(excerpt)])
        })
    }
}

/// Decodes a text file as editors and spreadsheets save one: UTF-8 or UTF-16, with or without a
/// byte-order mark, or Western European Windows text, with any line ending.
pub fn decode(bytes: &[u8], name: &str) -> Result<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(|letter| letter == '\0' || (damaged && letter == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text),
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(Error::input(format!("{name}:{line}: this is not UTF-8 or UTF-16 text"))
                .remedy("check that this is the file you meant, and save it as UTF-8"))
        }
    }
}

fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    // Every format here is mostly ASCII, which in UTF-16 has a zero in every other byte.
    let zeros_from = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    // East Asian code pages put their high bytes in runs; Western accents stand nearly alone.
    let western = || !bytes.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    if zeros_from(1) > bytes.len() / 4 {
        UTF_16LE
    } else if zeros_from(0) > bytes.len() / 4 {
        UTF_16BE
    } else if str::from_utf8(bytes).is_err() && western() {
        WINDOWS_1252
    } else {
        UTF_8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        let saved = "name = \"café\"\r\nseed = 1\r";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            saved.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", saved.as_bytes()].concat(),
            [&b"\xff\xfe"[..], &little].concat(),
            [&b"\xfe\xff"[..], &big].concat(),
            little,
            big,
            WINDOWS_1252.encode(saved).0.into_owned(),
        ] {
            assert_eq!(decode(&bytes, "file").unwrap(), "name = \"café\"\nseed = 1\n");
        }
    }

    #[test]
    fn another_code_page_is_refused_with_its_line() {
        let bytes = encoding_rs::SHIFT_JIS.encode("deck = 40\n初動札 = 9").0;
        assert!(decode(&bytes, "deck.toml").unwrap_err().to_string().starts_with("deck.toml:2:"));
    }

    #[test]
    fn an_error_names_the_line_and_column() {
        let message = Source::typed("game.toml", "a = 1\nb = 22\n").error(10..12, "too many").to_string();
        assert!(message.starts_with("too many\n --> game.toml:2:5"), "{message}");
        assert!(message.contains("^^"));
    }
}
