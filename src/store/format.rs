//! How the rules' types are written in the files. Reading a game replays it through the rules.

use connect4::rules::Disc;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Disc", rename_all = "lowercase")]
pub enum Colour {
    Red,
    Yellow,
}

pub mod game {
    use connect4::notation::{format_moves, parse_moves};
    use connect4::rules::Game;

    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Written {
        #[serde(with = "Colour")]
        first: Disc,
        moves: String,
    }

    pub fn serialize<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
        Written { first: game.first(), moves: format_moves(game) }.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let Written { first, moves } = Written::deserialize(deserializer)?;
        parse_moves(&moves, first).map_err(D::Error::custom)
    }
}

pub mod columns {
    use connect4::rules::Column;

    use super::*;

    pub fn serialize<S: Serializer>(columns: &[Column], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(columns.iter().map(|column| column.number()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Column>, D::Error> {
        let column =
            |n| Column::from_number(n).ok_or_else(|| D::Error::custom(format!("{n} is no column")));
        Vec::deserialize(deserializer)?.into_iter().map(column).collect()
    }
}
