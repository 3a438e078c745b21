//! One statistical test and how it came out.

use serde::{Deserialize, Serialize};

use cutcard_stats::{ChiSquare, binomial_p, share_se, two_sided_p, z_score};

/// The chance that a sound build fails any check of a run.
pub const FALSE_ALARM: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Group {
    Poker,
    Patterns,
    Dealer,
    Policy,
    ErrorBars,
    Deal,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Check {
    pub group: Group,
    /// What was sampled.
    pub subject: String,
    pub test: String,
    /// Hands, rounds, runs or shoes.
    pub samples: u64,
    #[serde(flatten)]
    pub finding: Finding,
    pub passed: bool,
}

/// What a test measured. Each fills in the fields that it has.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Finding {
    pub sampled: Option<f64>,
    pub exact: Option<f64>,
    pub z: Option<f64>,
    pub chi_square: Option<f64>,
    pub degrees: Option<u64>,
    /// Set if this is the worst of so many comparisons, which `p` allows for.
    pub worst_of: Option<u64>,
    /// The chance that a sound build gives a result this far out.
    pub p: f64,
}

/// The checks on one sample.
pub(super) fn checks<'a>(
    group: Group,
    subject: &str,
    samples: u64,
    findings: impl IntoIterator<Item = (&'a str, Finding)>,
) -> Vec<Check> {
    let check = |(test, finding): (&str, Finding)| Check {
        group,
        subject: subject.into(),
        test: test.into(),
        samples,
        finding,
        passed: false,
    };
    findings.into_iter().map(check).collect()
}

/// Passes or fails each check, and returns the p-value below which one fails.
/// Bonferroni's bound holds however the checks depend on each other. Half of the rate is kept back,
/// since some p-values come from limits that are close but not exact.
pub(super) fn judge(checks: &mut [Check]) -> f64 {
    let threshold = FALSE_ALARM / 2.0 / checks.len() as f64;
    checks.iter_mut().for_each(|check| check.passed = check.finding.p >= threshold);
    threshold
}

impl Finding {
    /// A result that is normal, with this z-score. One that is no number fails.
    pub(super) fn normal(z: f64) -> Self {
        let z = Some(z).filter(|z| z.is_finite());
        Self { z, p: z.map_or(0.0, two_sided_p), ..Self::default() }
    }

    pub(super) fn mean(sampled: f64, exact: f64, se: f64) -> Self {
        Self::normal(z_score(sampled, exact, se)).of(sampled, exact)
    }

    /// Hits in independent trials, however rare.
    pub(super) fn share(hits: u64, trials: u64, chance: f64) -> Self {
        let normal = Self::mean(hits as f64 / trials as f64, chance, share_se(chance, trials));
        Self { p: binomial_p(hits, trials, chance), ..normal }
    }

    pub(super) fn of(self, sampled: f64, exact: f64) -> Self {
        Self { sampled: Some(sampled), exact: Some(exact), ..self }
    }

    /// The least likely of several findings.
    pub(super) fn worst(findings: impl IntoIterator<Item = Self>) -> Self {
        let findings: Vec<Self> = findings.into_iter().collect();
        let worst = findings.iter().copied().min_by(|a, b| a.p.total_cmp(&b.p)).unwrap_or_default();
        Self { worst_of: Some(findings.len() as u64), p: (worst.p * findings.len() as f64).min(1.0), ..worst }
    }
}

impl From<ChiSquare> for Finding {
    fn from(fit: ChiSquare) -> Self {
        Self { chi_square: Some(fit.statistic), degrees: Some(fit.degrees), p: fit.p, ..Self::default() }
    }
}

/// Two checks of counted trials: all the cells together, and the worst one alone, which pooling may hide.
pub(super) fn cell_checks(group: Group, subject: &str, counts: &[u64], chances: &[f64]) -> Vec<Check> {
    let trials = counts.iter().sum();
    let cells = counts.iter().zip(chances).filter(|&(&hits, &chance)| hits > 0 || chance > 0.0);
    let worst = Finding::worst(cells.map(|(&hits, &chance)| Finding::share(hits, trials, chance)));
    checks(
        group,
        subject,
        trials,
        [("all cells", ChiSquare::of(counts, chances).into()), ("worst cell", worst)],
    )
}
