use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{CLEAN, read_files, read_text, without};

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A workbook with a sheet for each name, whose tables start at B2. Large numbers are dates.
pub fn workbook(sheets: &[(&str, Vec<Vec<String>>)]) -> Vec<u8> {
    let cell = |text: &String| match text.parse::<u32>() {
        _ if text.is_empty() => "<c/>".to_owned(),
        Ok(day @ 40_000..) => format!("<c s='1'><v>{day}</v></c>"),
        Ok(number) => format!("<c><v>{number}</v></c>"),
        Err(_) => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |cells: &Vec<String>| format!("<row><c/>{}</row>", cells.iter().map(cell).collect::<String>());
    let sheet = |lines: &Vec<_>| {
        format!("<sheetData><row/>{}</sheetData>", lines.iter().map(row).collect::<String>())
    };
    package(&sheets.iter().map(|(name, lines)| (*name, sheet(lines))).collect::<Vec<_>>())
}

fn package(sheets: &[(&str, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &str, xml: String| {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let relation = |id: usize, kind: &str, target: &str| {
        format!("<Relationship Id='r{id}' Type='{RELATIONS}/{kind}' Target='{target}'/>")
    };
    let (mut names, mut relations) = (String::new(), String::new());
    for (id, (name, xml)) in sheets.iter().enumerate() {
        names += &format!("<sheet name='{name}' sheetId='{id}' r:id='r{id}'/>");
        relations += &relation(id, "worksheet", &format!("worksheets/{id}.xml"));
        add(&format!("xl/worksheets/{id}.xml"), format!("<worksheet>{xml}</worksheet>"));
    }
    let root = relation(0, "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", format!("<workbook xmlns:r='{RELATIONS}'><sheets>{names}</sheets></workbook>"));
    let styles = "<cellXfs><xf numFmtId='0'/><xf numFmtId='17'/></cellXfs>";
    add("xl/styles.xml", format!("<styleSheet>{styles}</styleSheet>"));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{relations}</Relationships>"));
    zip.finish().unwrap().into_inner()
}

fn refusal(bytes: &[u8]) -> String {
    read_files(&[("chart.xlsx", bytes)]).unwrap_err().to_string()
}

/// Written by XlsxWriter, with shared strings, merged cells, a legend at the side, a hidden draft,
/// and the dates that Excel makes of `5-8` and `8-8`.
#[test]
fn a_workbook_from_another_program_is_read() {
    let bytes = include_bytes!("../../../../tests/data/charts/three-sheets.xlsx");
    assert_eq!(read_files(&[("chart.xlsx", bytes)]).unwrap().chart.to_string(), CLEAN);
}

#[test]
fn the_dates_of_a_day_first_excel_are_read_as_typed() {
    // 1 December 2016; 1 August 2016; 8 August 2016; 8 May 2026.
    let (stiff, one_to_eight, eights, five_to_eight) = ("42705", "42583", "42590", "46150");
    let rest = without(&["hard 4", "hard 5", "hard 6", "hard 7", "hard 13", "hard 14", "hard 15", "hard 16"]);
    let with = |[low, stiff, eights]: [&str; 3]| {
        rest.replace("hard 8", low).replace("hard 12", stiff).replace("pair 8", eights)
    };
    let typed = read_text(&with(["1-8", "12-16", "8-8"])).unwrap().chart;
    for labels in [[five_to_eight, stiff, "pair 8"], [one_to_eight, stiff, eights]] {
        let lines = with(labels).lines().map(|line| line.split(',').map(String::from).collect()).collect();
        assert_eq!(read_files(&[("chart.xlsx", workbook(&[("Mine", lines)]))]).unwrap().chart, typed);
    }
}

#[test]
fn an_error_names_the_sheet_and_row() {
    let text = CLEAN.replace("hard 6,H", "hard 6,Q");
    let lines = text.lines().map(|line| line.split(',').map(String::from).collect()).collect();
    let message = refusal(&workbook(&[("Mine", lines)]));
    assert!(message.contains("unknown play `Q`") && message.contains("chart.xlsx[Mine]:5:"), "{message}");
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let bytes = package(&[("Sheet1", " ".repeat(17 << 20))]);
    assert!(bytes.len() < 1 << 20);
    assert!(refusal(&bytes).contains("unpacks past the 16 MiB limit"));
}

#[test]
fn a_sheet_with_a_huge_range_is_refused() {
    let corners = "<sheetData><row><c r='A1'><v>1</v></c><c r='XFD1048576'><v>1</v></c></row></sheetData>";
    assert!(refusal(&package(&[("Sheet1", corners.into())])).contains("spreads its values past the limit"));
    let claim = "<dimension ref='A1:XFD1048576'/><sheetData></sheetData>";
    assert!(refusal(&package(&[("Sheet1", claim.into())])).contains("claims a range past the limit"));
}

#[test]
fn other_containers_are_named() {
    assert!(refusal(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1").contains("old `.xls` format"));
    assert!(refusal(b"PK\x03\x04 cut short").contains("cannot read chart.xlsx as an xlsx workbook"));
}
