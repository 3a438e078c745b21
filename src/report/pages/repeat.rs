//! The end of a page: the resolved config, and the command that repeats the work.

use crate::report::Block;

/// `command` calls the config `config.toml`.
pub(super) fn repeat(config: &serde_json::Value, command: &str) -> Vec<Block> {
    vec![
        Block::Heading("To repeat this".into()),
        Block::Code(command.into()),
        Block::Paragraph("The file config.toml holds:".into()),
        Block::Code(toml::to_string(config).unwrap_or_default()),
    ]
}
