//! Showing and saving a result that the caller keeps as JSON.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use cutcard_blackjack::hand::HandValues;
use cutcard_blackjack::simulation::Results;
use cutcard_blackjack::solve::Solved;
use cutcard_input::{Error, Result};
use cutcard_patterns::Patterns;
use cutcard_poker::Poker;
use cutcard_report::{Folder, Format, Records, Report};

/// A result as `json`, `html`, `text`, or `table`: the headings and rows of its CSV, in JSON.
pub fn view(result: &str, form: &str) -> Result<String> {
    open(result)?.view(form)
}

/// Saves a result's report as `--out` does.
pub fn save(result: &str, folder: &Path, force: bool) -> Result<()> {
    let folder = Folder::open(folder)?;
    open(result)?.save(&folder, force)?;
    if kind(result)? == Solved::KIND {
        let charts = parse::<Solved>(result)?.charts;
        charts
            .iter()
            .enumerate()
            .try_for_each(|(index, chart)| folder.write(&Solved::chart_file(index), chart))?;
    }
    Ok(())
}

/// A report of any kind.
trait AnyReport {
    fn view(&self, form: &str) -> Result<String>;
    fn save(&self, folder: &Folder, force: bool) -> Result<()>;
}

impl<R: Report> AnyReport for R {
    fn view(&self, form: &str) -> Result<String> {
        Ok(match form {
            "json" => self.render(Format::Json)?,
            "html" => self.html(),
            "text" => anstream::adapter::strip_str(&self.render(Format::Text)?).to_string(),
            "table" => {
                let Records { headings, rows } = self.records();
                json!([headings, rows]).to_string()
            }
            other => return Err(Error::input(format!("a result has no form `{other}`"))),
        })
    }

    fn save(&self, folder: &Folder, force: bool) -> Result<()> {
        if !force {
            folder
                .refuse_other(self)
                .map_err(|error| error.remedy("choose another folder, or pass force=True"))?;
        }
        folder.save(self)
    }
}

fn open(result: &str) -> Result<Box<dyn AnyReport>> {
    Ok(match kind(result)?.as_str() {
        Results::KIND => {
            let mut results: Results = parse(result)?;
            results.timing = None;
            Box::new(results)
        }
        Solved::KIND => Box::new(parse::<Solved>(result)?),
        HandValues::KIND => Box::new(parse::<HandValues>(result)?),
        Poker::KIND => Box::new(parse::<Poker>(result)?),
        Patterns::KIND => Box::new(parse::<Patterns>(result)?),
        other => return Err(Error::input(format!("no result is of the kind `{other}`"))),
    })
}

fn kind(result: &str) -> Result<String> {
    #[derive(Deserialize)]
    struct Kind {
        kind: String,
    }
    Ok(parse::<Kind>(result)?.kind)
}

pub(super) fn parse<T: DeserializeOwned>(result: &str) -> Result<T> {
    let parsed = serde_json::from_str(result).and_then(serde_json::from_value);
    parsed.map_err(|cause| Error::input(format!("the result is damaged: {cause}")))
}
