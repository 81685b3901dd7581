//! The Checkerboard tab.

mod camera;
mod edits;
mod fields;
mod keys;
mod steps;

use std::time::Duration;

use connect4::checkerboard::{Error, Recipe, View};
use strum::VariantArray;

pub use camera::{Camera, DISC, Scale, Visible, widest_symbol};
pub use keys::{Focus, StepKind, menu_keys};

use crate::app::cycle::{cycled, turned};
use crate::app::{
    Dialog, DiskRequest, Effect, FieldPurpose, Gesture, Output, Page, PatternNotice, Request,
    Shared, Signal, Target,
};
use crate::keymap::{CommandName, Line, Table};
use crate::model::{Name, Palette, Pattern, Refusal, StyledPattern};
use crate::store::{Change, GalleryMistake, OwnGallery};
use edits::Edits;
use keys::{Command, keys};

const STEP_TIME: Duration = Duration::from_millis(600);
/// A long recipe plays faster, so as to take no longer than this.
const PLAY_TIME: Duration = Duration::from_secs(9);
const NAME_OF_A_PASTE: &str = "Pasted";

/// `view` is always that of the pattern in work, so its recipe is one that can be built.
pub struct CheckerboardTab {
    /// The game's own patterns, and then the user's. It is empty until the tab is first shown.
    pub gallery: Vec<Pattern>,
    pub built_in: usize,
    pub work: StyledPattern,
    pub view: View,
    pub camera: Camera,
    pub focus: Focus,
    pub playback: Option<Playback>,
    edits: Edits,
    /// `None` until the pattern in work has been read.
    saved: Option<StyledPattern>,
    is_loading: bool,
    surprises: u64,
    /// They are said once, and again when they change.
    reported: Vec<GalleryMistake>,
}

pub struct Playback {
    /// How many steps have been done.
    pub steps: usize,
    pub view: View,
    next_at: Duration,
}

impl Default for CheckerboardTab {
    fn default() -> Self {
        let recipe = Recipe { symbol: "#".into(), side: 1, steps: Vec::new() };
        Self {
            gallery: Vec::new(),
            built_in: 0,
            view: recipe.view().expect("one cell is a board"),
            work: StyledPattern {
                pattern: Pattern { name: String::new(), recipe },
                palette: Palette::default(),
                shows_text: false,
            },
            camera: Camera::default(),
            focus: Focus::Gallery,
            playback: None,
            edits: Edits::default(),
            saved: None,
            is_loading: false,
            surprises: 0,
            reported: Vec::new(),
        }
    }
}

impl CheckerboardTab {
    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        let every_focus = [Focus::Gallery, Focus::Pattern, Focus::Line(0)];
        every_focus.map(|focus| keys(focus, false).names()).into()
    }

    /// Until then there is nothing to draw.
    pub fn has_work(&self) -> bool {
        self.saved.is_some()
    }

    /// The next key may depend on the files, so it has to wait.
    pub(in crate::app) fn is_loading(&self) -> bool {
        self.is_loading
    }

    pub(in crate::app) fn reload(&mut self, out: &mut Output) {
        self.is_loading = true;
        self.playback = None;
        out.disk(DiskRequest::LoadFlags);
        out.disk(DiskRequest::LoadPatterns);
    }

    pub(in crate::app) fn take_patterns(
        &mut self,
        work: Option<StyledPattern>,
        own: OwnGallery,
        out: &mut Output,
    ) {
        self.is_loading = false;
        self.gallery = Pattern::built_in();
        self.built_in = self.gallery.len();
        self.gallery.extend(own.patterns);
        if !self.has_work() {
            match work {
                Some(work) => self.work = work,
                None => self.work.pattern = self.gallery[0].clone(),
            }
            self.saved = Some(self.work.clone());
            self.refresh();
        }
        if let Some((first, others)) = own.mistakes.split_first()
            && own.mistakes != self.reported
        {
            out.tell(PatternNotice::GalleryMistakes { first: first.clone(), others: others.len() });
        }
        self.reported = own.mistakes;
    }

    /// The place in the gallery of the pattern that the work started from.
    pub fn place(&self) -> Option<usize> {
        self.gallery.iter().rposition(|known| known.is_called(&self.work.pattern.name))
    }

    pub fn is_flag_of(&self, owner: &Name, shared: &Shared) -> bool {
        shared.flag_of(owner).is_some_and(|flag| {
            flag.pattern.recipe == self.work.pattern.recipe && flag.palette == self.work.palette
        })
    }

    pub fn is_edited(&self) -> bool {
        self.place().is_none_or(|place| self.gallery[place].recipe != self.work.pattern.recipe)
    }

    /// While the recipe plays, its cells already have the size that they end with.
    pub fn visible(&self, shared: &Shared) -> Visible {
        self.camera.visible(&self.view, self.work.shows_text, shared.viewport.pattern)
    }

    #[cfg(test)]
    pub fn steps_held_for_undo(&self) -> usize {
        self.edits.steps_held()
    }

    fn step_count(&self) -> usize {
        self.work.pattern.recipe.steps.len()
    }

    fn refresh(&mut self) {
        if let Ok(view) = self.work.pattern.recipe.view() {
            self.view = view;
        }
        if let Some(line) = self.chosen_line() {
            self.choose_line(line);
        }
    }

    fn edit(&mut self, recipe: Recipe, out: &mut Output) -> Result<(), Error> {
        let is_same_recipe = recipe == self.work.pattern.recipe;
        let shows_no_change = recipe.view()? == self.view || is_same_recipe;
        if shows_no_change {
            out.tell(PatternNotice::ChangesNothing);
        }
        // Among the steps, someone may well prepare a change that shows only later.
        let is_preparing = self.chosen_line().is_some() && !is_same_recipe;
        if !shows_no_change || is_preparing {
            let new = Pattern { name: self.work.pattern.name.clone(), recipe };
            self.edits.change(&mut self.work.pattern, new);
            self.refresh();
        }
        Ok(())
    }

    fn open(&mut self, pattern: Pattern, out: &mut Output) {
        if self.is_edited() && self.work.pattern.name != pattern.name {
            out.tell(PatternNotice::EditsAreKept);
        }
        self.edits.change(&mut self.work.pattern, pattern);
        self.camera = Camera::default();
        self.focus = Focus::Gallery;
        self.refresh();
    }

    fn open_from_gallery(&mut self, place: usize, out: &mut Output) {
        if let Some(pattern) = self.gallery.get(place) {
            self.open(pattern.clone(), out);
        }
    }

    fn browse(&mut self, by: isize, out: &mut Output) {
        let place = self.place().map_or(0, |place| turned(place, by, self.gallery.len()));
        self.open_from_gallery(place, out);
    }

    fn paste(&mut self, text: &str, out: &mut Output) {
        match pasted_pattern(text) {
            Ok(pattern) => self.open(pattern, out),
            Err(notice) => out.tell(*notice),
        }
    }

    fn keys(&self, shared: &Shared) -> Table<Command> {
        keys(self.focus, self.visible(shared).is_whole(&self.view))
    }

    fn scroll(&mut self, down: isize, right: isize, shared: &Shared) {
        let visible = self.visible(shared);
        // Half blocks are small, and an odd step would make them flicker.
        let stride = if visible.scale == Scale::HalfBlock { 2 } else { 1 };
        let down = down.saturating_mul(stride);
        let right = right.saturating_mul(stride);
        self.camera.scroll_by(down, right, &self.view, visible);
    }

    fn zoom(&mut self, by: i16, shared: &Shared, out: &mut Output) {
        if self.work.shows_text {
            out.tell(PatternNotice::OnlyTilesZoom);
        } else if !self.camera.zoom_by(by, &self.view, shared.viewport.pattern) {
            out.tell(PatternNotice::ZoomEnds);
        }
    }

    fn obey(&mut self, command: Command, shared: &Shared, out: &mut Output) -> Result<(), Error> {
        let line = self.chosen_line().unwrap_or(0);
        let mut recipe = self.work.pattern.recipe.clone();
        if matches!(command, Command::Scroll(..) | Command::Page(_) | Command::Zoom(1..)) {
            self.focus = Focus::Pattern;
        }
        match command {
            Command::Browse(by) => self.browse(by, out),
            Command::Scroll(down, right) => self.scroll(down, right, shared),
            Command::Page(by) => {
                let visible = self.visible(shared);
                self.camera.scroll_by(by * visible.rows as isize, 0, &self.view, visible);
            }
            Command::Zoom(by) => self.zoom(by, shared, out),
            Command::Symbol => self.ask(FieldPurpose::Symbol { then_size: false }, out),
            Command::Size => self.ask(FieldPurpose::Size { symbol: recipe.symbol }, out),
            Command::OfferSteps => out.open(Dialog::Steps(StepKind::Diagonal)),
            Command::Add(kind) => self.add_step(kind, out)?,
            Command::Flag(colour) => {
                if let Some(owner) = shared.person_here(colour) {
                    let flag = if self.is_flag_of(&owner, shared) {
                        None
                    } else {
                        Some(self.work.clone())
                    };
                    out.store(Change::Flag(owner, flag));
                    out.disk(DiskRequest::LoadFlags);
                }
            }
            Command::Surprise => {
                self.surprises += 1;
                self.open(
                    Pattern::by_chance(shared.now.as_millis() as u64 + (self.surprises << 32)),
                    out,
                );
            }
            Command::Export => self.ask(FieldPurpose::File, out),
            Command::Keep => self.ask(FieldPurpose::PatternName, out),
            Command::Resize(by) => {
                recipe.side = recipe.side.saturating_add_signed(by);
                self.edit(recipe, out)?;
            }
            Command::Clear => self.edit(Recipe { steps: Vec::new(), ..recipe }, out)?,
            Command::Undo => {
                if !self.edits.undo(&mut self.work.pattern) {
                    out.tell(Refusal::NothingToUndo);
                }
                self.refresh();
            }
            Command::Redo => {
                if !self.edits.redo(&mut self.work.pattern) {
                    out.tell(Refusal::NothingToRedo);
                }
                self.refresh();
            }
            Command::View => self.work.shows_text = !self.work.shows_text,
            Command::Palette => {
                self.work.palette = cycled(Palette::VARIANTS, &self.work.palette, 1);
                out.tell(PatternNotice::Palette(self.work.palette));
            }
            Command::Play if recipe.steps.is_empty() => out.tell(PatternNotice::NoStepsToPlay),
            Command::Play => self.playback = self.playback_at(0, shared.now),
            Command::Copy => {
                out.effect(Effect::Signal(Signal::Copy(recipe.to_string())));
                out.tell(PatternNotice::Copied(recipe));
            }
            Command::EnterSteps => self.choose_line(self.step_count()),
            Command::ToGame => out.request(Request::ShowGame),
            Command::ToGallery => self.focus = Focus::Gallery,
            Command::ToPattern => self.focus = Focus::Pattern,
            Command::ChooseStep(by) => self.choose_neighbour(line, by),
            Command::ChangeStep => self.change_step(line, out),
            Command::MoveStep(_) | Command::DeleteStep if line == 0 => {
                out.tell(PatternNotice::BoardComesFirst);
            }
            Command::DeleteStep => self.delete_step(line, out)?,
            Command::MoveStep(by) => self.move_step(line, by, out)?,
        }
        Ok(())
    }

    /// `None` past the last step.
    fn playback_at(&self, steps: usize, now: Duration) -> Option<Playback> {
        let recipe = &self.work.pattern.recipe;
        let so_far = Recipe { steps: recipe.steps.get(..steps)?.into(), ..recipe.clone() };
        let step_time = STEP_TIME.min(PLAY_TIME / (self.step_count() as u32 + 1));
        Some(Playback { steps, view: so_far.view().ok()?, next_at: now + step_time })
    }
}

/// A recipe, alone or behind a name as in the gallery's file.
fn pasted_pattern(text: &str) -> Result<Pattern, Box<PatternNotice>> {
    let (name, recipe) = match text.split_once(": ") {
        Some((name, recipe))
            if text.parse::<Recipe>().is_err() && Pattern::check_name(name.trim()).is_ok() =>
        {
            (name.trim(), recipe)
        }
        _ => (NAME_OF_A_PASTE, text),
    };
    let recipe: Recipe = recipe.parse().map_err(PatternNotice::PasteUnreadable)?;
    recipe.view().map_err(PatternNotice::PasteImpossible)?;
    Ok(Pattern { name: name.into(), recipe })
}

impl Page for CheckerboardTab {
    fn legend(&self, shared: &Shared) -> Vec<Line> {
        self.keys(shared).lines
    }

    fn handle(&mut self, gesture: &Gesture, shared: &Shared, out: &mut Output) {
        if matches!(gesture, Gesture::Point(_)) {
            return;
        }
        // Any key stops the recipe, and the one that plays it does no more than that.
        let was_playing = self.playback.take().is_some();
        match shared.command(self.keys(shared), gesture) {
            Some(Command::Play) if was_playing => {}
            Some(command) => {
                if let Err(error) = self.obey(command, shared, out) {
                    out.tell(PatternNotice::Impossible(error));
                }
            }
            None => match *gesture {
                Gesture::Paste(ref text) => self.paste(text.trim(), out),
                Gesture::Wheel(lines) => self.scroll(lines, 0, shared),
                Gesture::Select(Target::Item(place)) => self.open_from_gallery(place, out),
                Gesture::Select(Target::Step(line)) if self.chosen_line() == Some(line) => {
                    self.change_step(line, out);
                }
                Gesture::Select(Target::Step(line)) => self.choose_line(line),
                _ => {}
            },
        }
    }

    fn settle(&mut self, shared: &Shared, out: &mut Output) {
        if let Some(playback) = &self.playback
            && playback.next_at <= shared.now
        {
            self.playback = self.playback_at(playback.steps + 1, shared.now);
        }
        // The window or the pattern may have changed its size.
        self.camera.scroll_by(0, 0, &self.view, self.visible(shared));
        if self.focus == Focus::Pattern && self.visible(shared).is_whole(&self.view) {
            self.focus = Focus::Gallery;
        }
        if self.saved.as_ref().is_some_and(|saved| *saved != self.work) {
            self.saved = Some(self.work.clone());
            out.store(Change::Pattern(self.work.clone()));
        }
    }

    fn next_tick(&self, _: &Shared) -> Option<Duration> {
        self.playback.as_ref().map(|playback| playback.next_at)
    }
}
