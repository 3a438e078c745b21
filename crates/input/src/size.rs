//! Refusing oversized TOML before it is parsed, since a parsed value takes about 200 bytes.

use toml_parser::lexer::TokenKind;

use super::{MAX_CELLS, Source};
use crate::Result;

/// Enough for the longest list of strategies, with several keys in each.
const MAX_VALUES: usize = 1_000_000;

/// Reads no further than the first value that is past a limit.
pub(crate) fn check_size(source: &Source) -> Result<()> {
    // The commas so far in each list or inline table that is still open.
    let mut open: Vec<usize> = Vec::new();
    let mut values = 0;
    let mut previous = TokenKind::Newline;
    for token in toml_parser::Source::new(&source.text).lex() {
        let refuse = |cause: &str, remedy: &str| {
            Err(source.error(token.span().start()..token.span().end(), cause).remedy(remedy))
        };
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment => continue,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = open.pop(),
            _ if previous == TokenKind::Comma && open.last() >= Some(&MAX_CELLS) => {
                return refuse(
                    "this list is past the limit of 100,000 cells, with one for each of its values",
                    "list fewer values, or share them among several runs",
                );
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                open.push(0);
                values += 1;
            }
            TokenKind::Comma => {
                open.last_mut().into_iter().for_each(|commas| *commas += 1);
                values += 1;
            }
            TokenKind::Equals => values += 1,
            _ => {}
        }
        if values > MAX_VALUES {
            return refuse(
                "the file is past the limit of 1,000,000 values",
                "check that this is the file you meant",
            );
        }
        previous = token.kind();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn checked(text: String) -> Result<()> {
        check_size(&Source::typed("big.toml", text))
    }

    #[test]
    fn a_list_may_hold_as_many_values_as_a_sweep_has_cells() {
        let seeds = |count: usize| format!("sweep.seed = [{}]", "1,".repeat(count));
        assert!(checked(seeds(MAX_CELLS)).is_ok());
        let message = checked(seeds(8 << 20)).unwrap_err().to_string();
        assert!(message.contains("100,000 cells") && message.contains("big.toml:1:200015"), "{message}");
    }

    #[test]
    fn many_lists_count_together_and_commas_in_text_do_not_count() {
        let list = format!("a = [{}]\n", "1,".repeat(90_000));
        assert!(checked(list.repeat(12)).unwrap_err().to_string().contains("1,000,000 values"));
        assert!(checked(format!("a = ['{0}'] # {0}", "1,".repeat(2 * MAX_CELLS))).is_ok());
    }
}
