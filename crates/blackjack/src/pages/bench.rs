//! The report of `bench`.

use serde_json::json;

use crate::bench::Bench;
use cutcard_report::number::{counted, significant};
use cutcard_report::{Document, Grid, Records, Report};

impl Report for Bench {
    const KIND: &str = "bench";

    fn document(&self) -> Document {
        let answer = match &self.signature {
            Some(signature) if self.kernels.len() == 1 => format!("The result signature is {signature}."),
            Some(signature) => format!("Every kernel gives the result signature {signature}."),
            None => "The kernels disagree.".to_owned(),
        };
        let fastest = self.kernels.iter().max_by(|a, b| a.rounds_per_second.total_cmp(&b.rounds_per_second));
        let speed = fastest.map(|run| {
            format!(
                "The {} kernel plays {} rounds a second. ",
                run.kernel,
                significant(run.rounds_per_second, 3)
            )
        });
        let mut document = Document::new("Speed", speed.unwrap_or_default() + &answer);
        let mut grid = Grid::new(1, ["kernel", "rounds a second"]);
        for run in &self.kernels {
            grid.row([run.kernel.clone(), significant(run.rounds_per_second, 3)]);
        }
        document.push(grid);
        document.note(format!(
            "{} on {}, dealing and statistics included. The signature is the same on every processor.",
            counted(self.rounds, "round"),
            counted(self.threads as u64, "thread")
        ));
        document
    }

    fn records(&self) -> Records {
        let mut records = Records::new(["kernel", "rounds_per_second", "signature"]);
        for run in &self.kernels {
            records.row([json!(run.kernel), json!(run.rounds_per_second), json!(run.signature)]);
        }
        records
    }
}
