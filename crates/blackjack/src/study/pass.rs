//! What one pass over the shoes has found. This is a stored format.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value as Json;

use cutcard_input::{Node, Result};
use cutcard_report::hex_digest;
use cutcard_sim::PackedTally;
use cutcard_strategy::{Count, Strategy};

/// One strategy's flat bets in one game, by depth and count. Only Cutcard reads it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Pass {
    /// All that decided the cards and the play, but for the cut.
    pub(super) plays: Json,
    /// The cards in front of its cut card.
    pub(super) cut: usize,
    /// The `[count]` table that it played by, if its indices were generated.
    pub(super) count: Option<Json>,
    /// The chart that it played by, or the nearest one.
    pub(super) chart: String,
    /// The shoes from `next_shoe` up to `end_shoe` are still to be played.
    pub(super) next_shoe: u64,
    pub(super) end_shoe: u64,
    pub(super) shoes: u64,
    pub(super) tally: StoredTally,
}

/// It is written as its SHA-256, a space, and its bytes in Base64. Copies share both forms.
#[derive(Clone, Debug, Default)]
pub(super) struct StoredTally {
    pub packed: Arc<PackedTally>,
    text: Arc<OnceLock<String>>,
}

impl Pass {
    pub(super) fn is_done(&self) -> bool {
        self.next_shoe >= self.end_shoe
    }

    /// `strategy` with the indices that were generated for it.
    pub(super) fn as_played(&self, strategy: &Strategy) -> Result<Strategy> {
        let generated =
            self.count.as_ref().map(|count| Count::read(&Node::from_json(count, "the saved study")));
        Ok(Strategy { count: generated.transpose()?.or(strategy.count.clone()), ..strategy.clone() })
    }
}

impl From<PackedTally> for StoredTally {
    fn from(packed: PackedTally) -> Self {
        Self { packed: Arc::new(packed), text: Arc::default() }
    }
}

impl Serialize for StoredTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = &self.packed.0;
        serializer.serialize_str(
            self.text.get_or_init(|| format!("{} {}", hex_digest(bytes), BASE64_STANDARD.encode(bytes))),
        )
    }
}

impl<'de> Deserialize<'de> for StoredTally {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let (checksum, encoded) = text.split_once(' ').unwrap_or_default();
        let bytes = BASE64_STANDARD.decode(encoded).ok().filter(|bytes| hex_digest(bytes) == checksum);
        let bytes = bytes.ok_or_else(|| de::Error::custom("a tally does not match its checksum"))?;
        Ok(Self { packed: Arc::new(PackedTally(bytes)), text: Arc::new(text.into()) })
    }
}

impl JsonSchema for StoredTally {
    fn schema_name() -> Cow<'static, str> {
        "StoredTally".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string" })
    }
}
