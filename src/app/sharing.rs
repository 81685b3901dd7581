//! Keeping a game and passing it on: its star, its title, a file of it, and one that has come as PGN.

use super::output::Output;
use super::{
    App, Choices, Effect, Export, ExportContents, Field, FieldError, FieldPurpose, Request,
};
use crate::app::FileFormat;
use crate::model::{Notes, PackedRecord, Record};
use crate::store::Change;

/// The names give the file only their letters and digits, so they never decide a folder.
pub(super) fn ask_for_file(record: &Record, out: &mut Output) {
    let names = record.names().map(|name| name.replace(|c: char| !c.is_alphanumeric(), ""));
    let date =
        record.date.map(|date| date.strftime("-%Y-%m-%d-%H%M").to_string()).unwrap_or_default();
    let suggestion = format!("{}-v-{}{date}.gif", names.red, names.yellow);
    let field = Field::new(
        FieldPurpose::GameFile(Box::new(record.clone())),
        suggestion.trim_start_matches('-'),
    );
    out.open(field.with_choices(Choices::Formats(FileFormat::OF_GAMES), Some(0)));
}

pub(super) fn save(record: &Record, field: &Field, out: &mut Output) -> Result<(), FieldError> {
    let (path, format) = field.file(FileFormat::OF_GAMES)?;
    let contents = match format {
        FileFormat::Gif => ExportContents::Gif(record.game.clone()),
        _ => ExportContents::Pgn(Box::new(record.clone())),
    };
    out.effect(Effect::Export(Export { path, contents, overwrite: false }));
    Ok(())
}

impl App {
    pub(super) fn give_title(
        &mut self,
        record: &PackedRecord,
        title: &str,
    ) -> Result<(), FieldError> {
        if title.len() > Notes::MAX_TITLE_BYTES {
            return Err(FieldError::TooLong { max_bytes: Notes::MAX_TITLE_BYTES });
        }
        let title = Some(title.to_owned()).filter(|title| !title.is_empty());
        self.annotate(record, Notes { title, ..record.notes() });
        Ok(())
    }

    pub(super) fn annotate(&mut self, game: &PackedRecord, notes: Notes) {
        let mut records = self.shared.records.iter_mut().flat_map(|it| &mut it.history.records);
        if let Some(record) = records.find(|it| it.id == game.id && it.game == game.game) {
            record.notes = notes.clone().boxed();
            self.out.store(Change::Notes(game.findings_key(), notes));
        }
    }

    /// It enters the history as nobody's, and leaves the game at the board alone.
    pub(super) fn review_foreign_game(&mut self, record: Record) {
        self.out.store(Change::ForeignGame(Box::new(record.packed())));
        self.are_records_current = false;
        self.out.request(Request::ShowReview(Box::new(record)));
    }
}
