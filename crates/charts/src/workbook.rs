//! Excel workbooks, turned into text with a line for each row so that errors can point into them.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::MOST_PARTS;
use super::code::Code;
use super::dates::Date;
use super::text::ChartText;
use cutcard_input::{Error, MAX_FILE_BYTES, Result, Source, printable};

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of old `.xls` files, and of workbooks that have a password.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";
/// A sheet may claim a few whole columns, as it does when they are coloured.
const MOST_CLAIMED: u64 = 1 << 24;
/// The cells from the first row to the last value.
const MOST_SPANNED: u64 = 1 << 18;

/// The text of each cell that has any, by row and column.
type Values = BTreeMap<(u32, u32), String>;

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// The sheets that a user can see.
pub(crate) fn sheets(bytes: &[u8], name: &str, stem: &str) -> Result<Vec<ChartText>> {
    if bytes.starts_with(COMPOUND) {
        return Err(unreadable(name, "it is in the old `.xls` format, or has a password"));
    }
    check_unpacked_size(bytes, name)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|cause| unreadable(name, cause))?;
    let shown = workbook.sheets_metadata().iter();
    let shown =
        shown.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let titles: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    if titles.len() > MOST_PARTS {
        return Err(too_large(name, format!("is past the limit of {MOST_PARTS} sheets")));
    }
    let sheet = |title: &String| {
        let name = format!("{name}[{}]", printable(title));
        let text = tabbed(&values(&mut workbook, title, &name)?, &name)?;
        // The only sheet of `soft.xlsx` is likely to be called `Sheet1`.
        let title = if titles.len() == 1 { format!("{stem} {title}") } else { title.clone() };
        ChartText::of_tabbed_text(Source::typed(name, text), title)
    };
    titles.iter().map(sheet).collect()
}

/// Unpacks everything once and counts, since the sizes that an archive declares can be false.
fn check_unpacked_size(bytes: &[u8], name: &str) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(name, cause))?;
    let mut room = MAX_FILE_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|cause| unreadable(name, cause))?;
        let packed = part.compressed_size();
        let size =
            io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|cause| unreadable(name, cause))?;
        room = room
            .checked_sub(size.max(packed))
            .ok_or_else(|| too_large(name, "unpacks past the 16 MiB limit for input files"))?;
    }
    Ok(())
}

/// Reads cell by cell, for the library's own ranges take memory for every empty cell they span.
fn values(workbook: &mut Xlsx<Cursor<&[u8]>>, title: &str, name: &str) -> Result<Values> {
    let mut cells = workbook.worksheet_cells_reader(title).map_err(|cause| unreadable(name, cause))?;
    if area(cells.dimensions()) > MOST_CLAIMED {
        return Err(too_large(name, format!("claims a range past the limit of {MOST_CLAIMED} cells")));
    }
    let (mut values, mut room) = (Values::new(), MAX_FILE_BYTES as usize / MOST_PARTS);
    let mut dates = Vec::new();
    while let Some(cell) = cells.next_cell().map_err(|cause| unreadable(name, cause))? {
        dates.extend(date_of(cell.get_value()).map(|date| (cell.get_position(), date)));
        let text = text_of(cell.get_value());
        // Any number of cells can share one long string.
        room = room
            .checked_sub(text.len())
            .ok_or_else(|| too_large(name, "is past the limit of 512 KiB of text"))?;
        if !text.trim().is_empty() {
            values.insert(cell.get_position(), text.replace(char::is_control, " ").replace('"', "'"));
        }
    }
    drop(cells);
    let years: HashSet<u16> =
        dates.iter().filter(|(_, date)| date.day > 1).map(|(_, date)| date.year).collect();
    values.extend(dates.into_iter().map(|(place, date)| (place, date.as_typed(years.contains(&date.year)))));
    let merged = workbook.merge_cells_by_sheet_name(title).map_err(|cause| unreadable(name, cause))?;
    merged.into_iter().take(1000).for_each(|region| spread(&mut values, region));
    Ok(values)
}

/// A play in a merged cell holds for all of it. A heading such as `Split` has nothing to its left.
fn spread(values: &mut Values, region: Dimensions) {
    let ((top, left), (bottom, right)) = (region.start, region.end);
    let follows_hand = values.range((top, 0)..(top, left)).next().is_some();
    let play = values.get(&region.start).filter(|text| Code::parse(text).is_some()).cloned();
    if let Some(play) = play.filter(|_| follows_hand && area(region) <= 400) {
        let places = (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column)));
        values.extend(places.map(|place| (place, play.clone())));
    }
}

fn area(range: Dimensions) -> u64 {
    let length = |from: u32, to: u32| u64::from(to.abs_diff(from)) + 1;
    length(range.start.0, range.end.0) * length(range.start.1, range.end.1)
}

fn date_of(value: &DataRef<'_>) -> Option<Date> {
    let DataRef::DateTime(moment) = value else { return None };
    let (year, month, day, ..) =
        (1.0..100_000.0).contains(&moment.as_f64()).then(|| moment.to_ymd_hms_milli())?;
    Some(Date { year, month, day })
}

fn text_of(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::Error(_) => "error".to_owned(),
        // Excel takes a typed `8:8` for a time.
        DataRef::DateTime(moment) if (0.0..1.0).contains(&moment.as_f64()) => {
            let (_, _, _, hour, minute, ..) = moment.to_ymd_hms_milli();
            format!("{hour}:{minute}")
        }
        DataRef::DateTime(_) => "date".to_owned(),
    }
}

fn tabbed(values: &Values, name: &str) -> Result<String> {
    let columns = || values.keys().map(|(_, column)| *column);
    let (Some(left), Some(right), Some(&(bottom, _))) =
        (columns().min(), columns().max(), values.keys().last())
    else {
        return Ok(String::new());
    };
    if area(Dimensions { start: (0, left), end: (bottom, right) }) > MOST_SPANNED {
        return Err(too_large(name, format!("spreads its values past the limit of {MOST_SPANNED} cells")));
    }
    let line = |row: u32| {
        let cells = (left..=right).map(|column| values.get(&(row, column)).map_or("", String::as_str));
        cells.collect::<Vec<_>>().join("\t") + "\n"
    };
    Ok((0..=bottom).map(line).collect())
}

fn unreadable(name: &str, cause: impl Display) -> Error {
    Error::input(format!("cannot read {name} as an xlsx workbook: {}", printable(&cause.to_string())))
        .remedy("save the chart again as xlsx or CSV")
}

fn too_large(name: &str, cause: impl Display) -> Error {
    Error::input(format!("{name} {cause}"))
        .remedy("copy the chart alone into a new workbook, or save it as CSV")
}
