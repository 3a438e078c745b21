"""The fields of each kind of result, for editors and type checkers.

write_result_types.py writes this from the results' JSON Schema, which describes each field. A result is an
instance of its class in `KINDS`, and the other classes serve only as annotations.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ._result import ByName, Fields, Result


class RunResult(Result):
    seed: int
    deal: int
    complete: bool
    config: Any
    game: str
    results: Sequence[CellResult]
    best: int
    comparisons: Sequence[Comparison]
    shard: ByName[Any] | None
    article: Article | None
    timing: Timing | None


class CellResult(Fields):
    strategy: str
    parameters: ByName[Any]
    rounds: int
    rounds_played: int
    wins: int
    draws: int
    losses: int
    net: float
    ev: float
    ev_se: float | None
    ev_margin: float | None
    dealt_ev: float | None
    dealt_ev_se: float | None
    equivalent_rounds: float | None
    sd: float
    edge: float
    average_bet: float
    exact_ev: float | None
    z: float | None
    off_the_top_ev: float | None
    shoes: int
    ran_dry: int
    count: CountResult | None
    by_count: Sequence[CountRow] | None
    side_bets: Sequence[SideBetRow]
    bankroll: BankrollResult | None
    detail: Detail | None


class CountResult(Fields):
    system: str
    balanced: bool
    betting_correlation: float | None
    insurance_correlation: float


class CountRow(Fields):
    count: int
    rounds: int
    frequency: float
    bet: float
    edge: float
    edge_se: float
    variance: float


class SideBetRow(Fields):
    name: str
    rounds: int
    net: float
    ev: float | None
    ev_se: float | None
    ev_margin: float | None
    top_pay: float
    by_count: Sequence[CountRow] | None
    turns_good: TurningPoint | None


class TurningPoint(Fields):
    from_count: int | None
    to_count: int | None
    interval: Sequence[int]


class BankrollResult(Fields):
    trips: int
    start: float
    rounds: int
    ruin: float
    ruin_se: float
    ruin_interval: Sequence[float]
    goal: float
    goal_interval: Sequence[float] | None
    final: Quantiles
    max_drawdown: Quantiles
    rounds_to_ruin: Quantiles | None
    bands: Sequence[Band]
    formulas: Formulas | None
    under_limit: UnderLimit | None


class Quantiles(Fields):
    mean: float
    mean_se: float
    se_widened: bool
    p5: float
    p25: float
    p50: float
    p75: float
    p95: float


class Band(Fields):
    round: int
    p5: float
    p50: float
    p95: float


class Formulas(Fields):
    lifetime_ruin: float
    trip_ruin: float
    risk: float
    bankroll_for_risk: float | None
    n0: float | None
    score: float | None
    unit: float
    rounds_per_hour: float
    win_per_hour: float
    sd_per_hour: float


class UnderLimit(Fields):
    max_bet: float
    ev: float
    ev_margin: float | None
    sd: float


class Detail(Fields):
    chart: str | None
    outcomes: Sequence[float]
    outcome_rounds: Sequence[int]
    course_rounds: Sequence[int]
    course_net: Sequence[float]
    course_adjusted: Sequence[float]


class Comparison(Fields):
    a: int
    b: int
    difference: float
    se: float
    margin: float
    p: float
    p_adjusted: float
    identical: bool
    rounds_to_settle: float | None


class Article(Fields):
    runs: Sequence[PublishedRun]
    dealer_table_error: float


class PublishedRun(Fields):
    threshold: float
    result: int
    figures: Sequence[Figure]


class Figure(Fields):
    name: str
    published: float
    ours: float
    exact: float
    z: float
    z_exact: float


class Timing(Fields):
    kernel: str
    threads: int
    seconds: float
    resumed_rounds: int
    notes: Sequence[str]


class ReplayResult(Result):
    config: Any
    game: str
    strategy: str
    rounds: Sequence[Round]
    net: float
    unfinished: Sequence[str] | None
    left: bool


class Round(Fields):
    cards: Sequence[str]
    count: int | None
    bet: float
    story: Sequence[str]
    side_bets: Sequence[SettledBet]
    net: float


class SettledBet(Fields):
    name: str
    bet: float
    lines: Sequence[str | None]
    net: float


class SolveResult(Result):
    config: Any
    rules: str
    results: Sequence[Solution]
    charts: Sequence[str]
    best_thresholds: Sequence[BestThreshold]
    effects: Sequence[Effects]
    rule_values: Sequence[RuleValues]


class Solution(Fields):
    strategy: str
    parameters: ByName[Any]
    ev: float
    win: float | None
    draw: float | None
    loss: float | None
    sd: float | None
    exact: bool
    note: str | None
    chart: int
    exceptions: Sequence[str] | None
    chart_is_nearest: bool


class BestThreshold(Fields):
    strategy: str
    parameters: ByName[Any]
    threshold: float
    above: float | None
    up_to: float
    ev: float
    ranges: Sequence[Range]


class Range(Fields):
    above: float | None
    up_to: float
    ev: float


class Effects(Fields):
    parameters: ByName[Any]
    ev: float
    removed: ByName[float]


class RuleValues(Fields):
    parameters: ByName[Any]
    ev: float
    changes: Sequence[RuleValue]


class RuleValue(Fields):
    rule: str
    value: Any
    change: float


class ReviewResult(Result):
    config: Any
    rules: str
    strategy: str
    ev: float
    best_ev: float
    regret: float
    chart: str
    decisions: Sequence[ReviewedDecision]
    mistakes: Sequence[ReviewedDecision]


class ReviewedDecision(Fields):
    hand: str
    total: int
    soft: bool
    up: int
    frequency: float
    chances: ByName[float]
    evs: ByName[float]
    cards: str
    best: str
    cost: float


class HandResult(Result):
    config: HandConfig
    rules: str
    total: str
    actions: ByName[float]
    best: str
    before_peek: ByName[float] | None
    peeked: bool
    dealer: ByName[float]
    free: Sequence[str]
    rescue_after: Sequence[str] | None
    wins_at_once: bool
    suits_assumed: bool


class HandConfig(Fields):
    rules: Any
    cards: Sequence[str]
    up: str
    seen: Sequence[str]


class SideBetResult(Result):
    config: SideBetConfig
    name: str
    rules: str
    ev: float
    sd: float
    lines: Sequence[PayLine]
    effects: ByName[float]
    effects_by_face: ByName[float]
    counts: Sequence[SuggestedCount]


class SideBetConfig(Fields):
    rules: Any
    bet: ByName[Any]
    pays: Sequence[float]
    seen: Sequence[str]


class PayLine(Fields):
    name: str
    pays: float
    probability: float


class SuggestedCount(Fields):
    tags: ByName[int]
    correlation: float


class ChartResult(Result):
    config: ChartConfig
    name: str
    rules: str
    notes: Sequence[str]
    ev: float
    best_ev: float
    mistakes: Sequence[Mistake]


class ChartConfig(Fields):
    rules: Any
    chart: str


class Mistake(Fields):
    hand: str
    up: str
    play: str
    best: str
    cost: float


class RampResult(Result):
    config: Any
    game: str
    system: str
    balanced: bool
    count_assumed: bool
    strategy: Any
    terms: Terms
    verdict: str
    ramp: Sequence[Step]
    predicted: Figures
    confirmed: Figures
    larger_unit: float | None
    old: OldRamp | None


class Terms(Fields):
    spread: float
    unit: float
    chip: float
    bankroll: float | None
    risk: float
    sit_out: bool
    rounds_per_hour: float


class Step(Fields):
    count: int
    bet: float
    units: float
    frequency: float
    edge: float


class Figures(Fields):
    seed: int
    rounds: int
    ev: float
    ev_se: float | None
    sd: float
    average_bet: float
    win_per_hour: float
    sd_per_hour: float
    lifetime_ruin: float | None
    bankroll_for_risk: float | None
    score: float | None
    n0: float | None


class OldRamp(Fields):
    ramp: Sequence[OldStep]
    figures: Figures


class OldStep(Fields):
    count: int
    bet: float


class IndicesResult(Result):
    config: Any
    game: str
    system: str
    balanced: bool
    count_assumed: bool
    strategy: Any
    rounds: int
    flat_bet: bool
    risk_averse: bool
    indices: Sequence[IndexPlay]
    worth: float
    worth_se: float
    confirmed: Gain


class IndexPlay(Fields):
    hand: str
    up: str
    action: str
    index: int
    index_range: Sequence[int]
    otherwise: str
    worth: float
    worth_se: float
    deviation: str | None
    surrender_first: bool


class Gain(Fields):
    seed: int
    rounds: int
    ev: float
    ev_se: float
    worth: float
    worth_se: float


class StudyResult(Result):
    deal: int
    complete: bool
    config: Any
    shard: Shard | None
    ranked_by: str
    results: Sequence[StudyRow]
    comparisons: Sequence[Lead]
    card: int
    passes: Sequence[Pass]


class Shard(Fields):
    index: int
    of: int


class StudyRow(Fields):
    rank: int
    game: str
    strategy: str
    parameters: ByName[Any]
    ramp: Sequence[Step]
    verdict: str
    ev: float
    ev_se: float | None
    ev_margin: float | None
    fit_allowance: float
    sd: float
    sd_se: float | None
    average_bet: float
    win_per_hour: float
    sd_per_hour: float
    lifetime_ruin: float | None
    bankroll_for_risk: float | None
    score: float | None
    n0: float | None
    win_per_hour_se: float | None
    score_se: float | None
    n0_se: float | None
    lifetime_ruin_se: float | None
    advice: str | None
    rounds: int
    rules: str
    offers_surrender: bool
    count_start: float | None
    terms: Terms
    currency: str
    ramp_given: bool
    index_plays: int
    hours_to_double: float | None
    after_hours: AfterHours | None
    simpler: OtherRamp | None
    own: OtherRamp | None
    by_penetration: Sequence[CurvePoint]
    by_spread: Sequence[CurvePoint]
    strategy_file: Any
    pass_: int


class AfterHours(Fields):
    hours: float
    chance_behind: float
    result: float | None
    chance_no_better: float | None


class OtherRamp(Fields):
    ramp: Sequence[Step]
    verdict: str
    ev: float
    ev_se: float | None
    ev_margin: float | None
    fit_allowance: float
    sd: float
    sd_se: float | None
    average_bet: float
    win_per_hour: float
    sd_per_hour: float
    lifetime_ruin: float | None
    bankroll_for_risk: float | None
    score: float | None
    n0: float | None
    win_per_hour_se: float | None
    score_se: float | None
    n0_se: float | None
    lifetime_ruin_se: float | None
    cost_per_hour: float
    cost_margin: float | None


class CurvePoint(Fields):
    at: float
    verdict: str
    ev: float
    ev_margin: float | None
    sd: float


class Lead(Fields):
    a: int
    b: int
    score: Difference
    win_per_hour: Difference


class Difference(Fields):
    difference: float
    se: float | None
    margin: float | None
    p: float
    p_adjusted: float
    real: bool


class Pass(Fields):
    plays: Any
    cut: int
    count: Any
    chart: str
    next_shoe: int
    end_shoe: int
    shoes: int
    tally: str


class PokerResult(Result):
    config: PokerConfig
    total: int
    categories: Sequence[CategoryCount]
    count: int | None
    terms: Sequence[Term] | None
    best: BestHand | None
    return_: float
    sd: float
    lines: Sequence[LineChance]
    holds: Sequence[HoldValue] | None
    results: Sequence[SweptTable]
    sample: Sample | None


class PokerConfig(Fields):
    cards: int
    decks: int
    jokers: int
    wild: str | None
    short_deck: bool
    high: Sequence[str] | None
    explain: bool
    sample: int | None
    seed: int | None
    pay_table: WrittenTable | None
    hand: Sequence[str] | None
    sweep: ByName[Sequence[Any]]


class WrittenTable(Fields):
    name: str
    jokers: int
    wild: str | None
    short_deck: bool
    lowest_pair: str
    pays: ByName[float]


class CategoryCount(Fields):
    name: str
    count: int
    with_wild: int
    probability: float


class Term(Fields):
    category: str
    shape: Sequence[int]
    wilds: int
    patterns: int
    suits: int
    wild_choices: int


class BestHand(Fields):
    category: str
    name: str
    cards: Sequence[str]
    plays_as: Sequence[str]


class LineChance(Fields):
    name: str
    pays: float
    probability: float


class HoldValue(Fields):
    hold: Sequence[str]
    return_: float
    draws: Sequence[int]


class SweptTable(Fields):
    parameters: ByName[Any]
    return_: float
    sd: float
    best_hold: HoldValue | None


class Sample(Fields):
    counts: Sequence[SampledCount]
    chi_square: ChiSquare
    high: SampledCount | None


class SampledCount(Fields):
    name: str
    count: int
    expected: float
    z: float | None
    p: float


class ChiSquare(Fields):
    statistic: float
    degrees: int
    p: float


class PatternsResult(Result):
    config: PatternsConfig
    groups: Sequence[Group]
    results: Sequence[Outcome]
    base: Outcome | None
    effects: EffectValues | None
    list: Sequence[Pattern]
    fit: ChiSquare | None
    swaps: Sequence[Swap]
    cards_to_cut: ByName[Sequence[str]]
    split: Search | None
    overview: Overview | None
    notes: Sequence[str]
    warnings: Sequence[str]


class PatternsConfig(Fields):
    name: str
    deck: int
    hand: int
    draws: int
    turns: int | None
    going: str | None
    roles: str
    goal: str | None
    list: bool
    swaps: bool
    sample: int | None
    seed: int | None
    names: Sequence[str]
    groups: ByName[int]
    effects: ByName[EffectConfig]
    conditions: ByName[str]
    mulligan: MulliganConfig | None
    sweep: ByName[Sequence[Any]]
    split: ByName[Sequence[int]]


class EffectConfig(Fields):
    draw: int | None
    look: int | None
    take: int | None
    search: Sequence[str]
    once: bool
    banish: int | None
    no_more_draws: bool


class MulliganConfig(Fields):
    rule: str
    keep: Sequence[str]
    times: int | None
    free: int | None


class Group(Fields):
    name: str
    size: int
    cards: ByName[int]


class Outcome(Fields):
    parameters: ByName[Any]
    role_totals: ByName[int]
    total: float | None
    total_digits: str | None
    patterns: float | None
    patterns_digits: str | None
    conditions: ByName[Met]
    mulligans: MulligansTaken | None
    sampled_play: str | None


class Met(Fields):
    count: float | None
    count_digits: str | None
    probability: float
    sampled: int | None
    interval: Sequence[float] | None
    improvement: float | None


class MulligansTaken(Fields):
    kept_after: Sequence[float]
    average: float


class EffectValues(Fields):
    each: ByName[EffectValue]
    all: EffectValue


class EffectValue(Fields):
    without: float
    adds: float


class Pattern(Fields):
    cards: Sequence[int]
    count: float | None
    count_digits: str | None
    probability: float
    sampled: int | None
    interval: Sequence[float] | None
    meets: Sequence[str]


class Swap(Fields):
    remove: str
    add: str
    probability: float
    improvements: ByName[float]


class Search(Fields):
    tried: int
    best: Sequence[Split]


class Split(Fields):
    groups: ByName[int]
    probability: float
    improvement: float


class Overview(Fields):
    file: str | None
    roles: Sequence[CopiesHeld]
    cards: Sequence[CopiesHeld]


class CopiesHeld(Fields):
    names: Sequence[str]
    copies: int
    exactly: Sequence[float]


class VerifyResult(Result):
    config: VerifyConfig
    passed: bool
    false_alarm_rate: float
    threshold: float
    checks: Sequence[Check]


class VerifyConfig(Fields):
    seed: int
    rounds: int


class Check(Fields):
    group: str
    subject: str
    test: str
    samples: int
    sampled: float | None
    exact: float | None
    z: float | None
    chi_square: float | None
    degrees: int | None
    worst_of: int | None
    p: float
    passed: bool


class BenchResult(Result):
    config: Any
    rounds: int
    threads: int
    signature: str | None
    kernels: Sequence[KernelSpeed]


class KernelSpeed(Fields):
    kernel: str
    rounds_per_second: float
    signature: str


KINDS: dict[str, type[Result]] = {
    "run": RunResult,
    "replay": ReplayResult,
    "solve": SolveResult,
    "review": ReviewResult,
    "hand": HandResult,
    "side-bet": SideBetResult,
    "chart": ChartResult,
    "optimize-ramp": RampResult,
    "optimize-indices": IndicesResult,
    "study": StudyResult,
    "poker": PokerResult,
    "patterns": PatternsResult,
    "verify": VerifyResult,
    "bench": BenchResult,
}
