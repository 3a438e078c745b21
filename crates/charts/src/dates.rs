//! Undoing the dates that spreadsheets make of hands such as `8-8`, `5-8` and `12-16`.

pub(crate) const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A hand's two numbers may come in either order, so it does no harm if day and month are swapped.
#[derive(Clone, Copy)]
pub(crate) struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Date {
    /// A date with its year in full, as in `2016-12-01T00:00`, `1 Dec 2016` or `12/1/2016 0:00`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let number = |part: &str| match MONTHS.iter().position(|month| part.starts_with(month)) {
            Some(index) => Some(index as u16 + 1),
            None => part.split('t').next()?.parse().ok(),
        };
        let parts = text.split(['-', '/', '.', ',', ' ']).filter(|part| !part.is_empty());
        let parts: Vec<u16> = parts.take(3).map(number).collect::<Option<_>>()?;
        let ([year @ 1900..=2100, first, second] | [first, second, year @ 1900..=2100]) = parts[..] else {
            return None;
        };
        // Taking the smaller for the day keeps the first of a month so in either order.
        Some(Self {
            year,
            month: first.max(second).try_into().ok()?,
            day: first.min(second).try_into().ok()?,
        })
    }

    /// What was typed. Where the day comes first, `12-16` is no day of any month, so it becomes
    /// 1 December 2016. `is_year_of_typing` says that the year may be just the one that every date got.
    pub fn as_typed(self, is_year_of_typing: bool) -> String {
        let Self { year, month, day } = self;
        let may_start_at_one = month == 1 || (is_year_of_typing && month < 12);
        if day == 1 && (2013..=2021).contains(&year) && !may_start_at_one {
            format!("{month}-{}", year - 2000)
        } else {
            format!("{}-{}", day.min(month), day.max(month))
        }
    }
}
