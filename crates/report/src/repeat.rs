//! The end of a page: the command that repeats the work, and the file that it reads.

use serde::Serialize;

use crate::Block;

pub const HEADING: &str = "To repeat this";

/// `command` calls the config `config.toml`.
pub fn repeat(config: &impl Serialize, command: &str) -> Vec<Block> {
    repeat_with_file("config.toml", config, command)
}

pub fn repeat_with_file(name: &str, contents: &impl Serialize, command: &str) -> Vec<Block> {
    let mut blocks = repeat_command(command);
    match toml::to_string(contents) {
        Ok(text) => blocks.extend([Block::Paragraph(format!("The file {name} holds:")), Block::Code(text)]),
        Err(cause) => blocks.push(Block::Paragraph(format!(
            "The file {name} cannot be written as TOML ({cause}). Its settings are in result.json."
        ))),
    }
    blocks
}

pub fn repeat_command(command: &str) -> Vec<Block> {
    vec![Block::Heading(HEADING.into()), Block::Code(command.into())]
}
