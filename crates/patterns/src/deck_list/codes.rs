//! Yu-Gi-Oh! lists, which hold a numeric code for each copy: `.ydk` files and `ydke://` links.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{DeckList, Entry, Format, lines};
use cutcard_input::{Result, Source, printable};

pub(super) const SCHEME: &str = "ydke://";

/// Whether the first line that is no comment is a bare code.
pub(super) fn is_ydk(source: &Source) -> bool {
    let first = lines(source).find(|(line, _)| !line.is_empty() && !line.starts_with(['#', '!']));
    first.is_some_and(|(line, _)| code(line).is_some())
        || source.location.as_ref().is_some_and(|file| file.has_extension("ydk"))
}

pub(super) fn read_ydk(source: &Source) -> Result<DeckList> {
    let (mut list, mut in_main) = (DeckList { format: Format::YuGiOh, ..DeckList::default() }, true);
    for (line, place) in lines(source).filter(|(line, _)| !line.is_empty()) {
        match line.strip_prefix(['#', '!']).map(|name| name.trim().to_lowercase()).as_deref() {
            Some("main") => in_main = true,
            Some("extra" | "side") => in_main = false,
            Some(_) if line.starts_with('#') => {}
            _ => {
                let code = code(line).ok_or_else(|| {
                    source
                        .error(place.clone(), format!("`{}` is no card code", printable(line)))
                        .remedy("a .ydk file has one number on each line, under #main, #extra or !side")
                })?;
                list.add(copy_of(code), in_main).map_err(|error| source.locate(place, error))?;
            }
        }
    }
    Ok(list)
}

pub(super) fn read_link(source: &Source) -> Result<DeckList> {
    let mut start = source.text.len() - source.text.trim_start().len() + SCHEME.len();
    let body = source.text[start..].trim_end();
    let recopy = "copy the whole link again; its form is ydke://MAIN!EXTRA!SIDE!";
    let parts: Vec<&str> = body.splitn(4, '!').collect();
    if !matches!(parts[..], [_, _, _] | [_, _, _, ""]) {
        return Err(source
            .error(start..start + body.len(), "this link does not have three parts")
            .remedy(recopy));
    }
    let mut list = DeckList { format: Format::YuGiOh, ..DeckList::default() };
    for (part, name) in parts.into_iter().zip(["main", "extra", "side"]) {
        let place = start..start + part.len();
        start = place.end + 1;
        // Mail and chat programs wrap long links.
        let letters: String = part.split_whitespace().collect();
        let bytes = STANDARD_NO_PAD.decode(letters.trim_end_matches('=')).ok();
        let Some((codes, [])) = bytes.as_deref().map(<[u8]>::as_chunks) else {
            return Err(source
                .error(place, format!("the link's {name} deck is not base64 of whole card codes"))
                .remedy(recopy));
        };
        for &code in codes {
            let added = list.add(copy_of(u32::from_le_bytes(code)), name == "main");
            added.map_err(|error| source.locate(place.clone(), error))?;
        }
    }
    Ok(list)
}

/// Some editors write the card's name after its code, as a comment.
fn code(line: &str) -> Option<u32> {
    line.split('#').next()?.split("--").next()?.trim().parse().ok()
}

fn copy_of(code: u32) -> Entry {
    Entry { copies: 1, name: code.to_string(), printing: String::new(), tags: Vec::new() }
}
