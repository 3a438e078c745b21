//! The tables behind `cutcard.gym`. Arrays cross as bytes, which NumPy reads in place.

use cutcard::Action;
use cutcard::bindings::{self, Observation};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::Failure;

#[pyclass]
pub struct Tables {
    environment: bindings::Environment,
    #[pyo3(get)]
    warnings: Vec<String>,
}

/// Rows of `int64` for the total, up card, softness and count; the masks; the rewards; and rows of `bool`
/// for whether the round is over and whether the action fell back.
type Arrays<'py> = [Bound<'py, PyByteArray>; 4];

#[pymethods]
impl Tables {
    #[new]
    fn new(request: &str) -> Result<Self, Failure> {
        let (environment, warnings) = bindings::environment(request)?;
        Ok(Self { environment, warnings })
    }

    #[getter]
    fn keeps_count(&self) -> bool {
        self.environment.keeps_count()
    }

    #[getter]
    fn actions(&self) -> usize {
        if self.environment.only_hits_and_stands() { 2 } else { Action::ALL.len() }
    }

    fn seed(&mut self, table: usize, seed: u64) {
        self.environment.seed(table, seed);
    }

    fn reset<'py>(&mut self, py: Python<'py>, chosen: &[u8]) -> Result<Arrays<'py>, Failure> {
        Ok(arrays(py, &self.environment.reset(|table| chosen.get(table) == Some(&1))?))
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> Result<Arrays<'py>, Failure> {
        let actions: Option<Vec<Action>> =
            actions.iter().map(|&number| Action::ALL.get(usize::from(number)).copied()).collect();
        let actions = actions.ok_or_else(|| PyValueError::new_err("an action is a number from 0 to 4"))?;
        Ok(arrays(py, &self.environment.step(actions.into_iter())?))
    }
}

fn arrays<'py>(py: Python<'py>, seen: &[Observation]) -> Arrays<'py> {
    let tables = seen.len();
    let mut arrays = [32, Action::ALL.len(), 8, 2].map(|width| vec![0; width * tables]);
    let [numbers, masks, rewards, flags] = &mut arrays;
    for (table, &Observation { cards, up, count, legal, reward, fell_back }) in seen.iter().enumerate() {
        let row: [i64; 4] = [cards.total().into(), up.value().into(), cards.is_soft().into(), count.into()];
        for (place, number) in row.into_iter().enumerate() {
            numbers.as_chunks_mut().0[place * tables + table] = number.to_ne_bytes();
        }
        masks.as_chunks_mut().0[table] = Action::ALL.map(|action| legal.contains(action).into());
        rewards.as_chunks_mut().0[table] = reward.unwrap_or(0.0).to_ne_bytes();
        (flags[table], flags[tables + table]) = (reward.is_some().into(), fell_back.into());
    }
    arrays.map(|bytes| PyByteArray::new(py, &bytes))
}
