//! What a side bet's lines pay.

use cutcard_input::{Node, Result, Value, printable};

const MOST: f64 = 100_000.0;

/// What each line wins, from the top, in hundredths of the stake. The stake comes back too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pays(pub Vec<i32>);

impl Pays {
    /// A pay for each of the `lines`: a list, or text such as `25,12,6`.
    pub fn read(node: &Node, lines: &[String]) -> Result<Self> {
        let typed = node.as_text().filter(|_| lines.len() > 1).map(|text| {
            let gaps: &[char] = if text.contains([',', ';']) { &[',', ';'] } else { &[' ', '/'] };
            let parts = text.split(gaps).map(str::trim).filter(|part| !part.is_empty());
            parts.map(|part| node.with_value(Value::Text(part.into()))).collect::<Vec<_>>()
        });
        let items = typed.as_deref().unwrap_or(node.items());
        if items.len() != lines.len() {
            let names: Vec<String> = lines.iter().map(|line| printable(line)).collect();
            return Err(node
                .error(format!("the bet needs {} pays, and this gives {}", lines.len(), items.len()))
                .remedy(format!(
                    "give one for each line, with no comma inside a number: {}",
                    names.join(", ")
                )));
        }
        items.iter().map(read_pay).collect::<Result<_>>().map(Self)
    }

    /// Each line's pay to 1.
    pub fn to_one(&self) -> impl Iterator<Item = f64> + Clone {
        self.0.iter().map(|&hundredths| f64::from(hundredths) / 100.0)
    }
}

/// `2.5`, `"5:2"`, `"5 to 2"`, `"7 for 2"` or `"push"`, in hundredths.
pub(crate) fn read_pay(node: &Node) -> Result<i32> {
    let number = |text: &str| node.with_value(Value::Text(text.trim_matches([' ', '-']).into())).as_number();
    let ratio = |text: &str, word: &str| {
        let (won, staked) = text.split_once(word)?;
        Some(number(won)? / number(staked)?)
    };
    let words = node.as_text().map(|text| text.trim().to_lowercase()).filter(|text| !text.starts_with('-'));
    let pays = node.as_number().or_else(|| match words?.as_str() {
        "push" => Some(0.0),
        text => [":", "/", "to"]
            .into_iter()
            .find_map(|word| ratio(text, word))
            .or_else(|| Some(ratio(text, "for")? - 1.0)),
    });
    let hundredths = pays.filter(|pays| (0.0..=MOST).contains(pays)).map(|pays| 100.0 * pays);
    let whole = hundredths.filter(|hundredths| (hundredths - hundredths.round()).abs() < 1e-6);
    whole.map(|hundredths| hundredths.round() as i32).ok_or_else(|| {
        node.bad_number("a pay such as 25 or \"5 to 2\", from 0 to 100,000 in whole hundredths")
    })
}
