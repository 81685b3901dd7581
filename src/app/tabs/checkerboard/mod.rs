//! The Checkerboard tab.

mod edits;
mod fields;
mod keys;
mod lens;

use std::time::Duration;

use connect4::checkerboard::{Recipe, Step, View};
use strum::VariantArray;

pub use lens::{Scale, Sight};

use crate::app::{Effect, Gesture, Page, Prompt, Shared, Target, cycled, turned};
use crate::keymap::{CommandName, Line};
use crate::model::{OwnGallery, Palette, Pattern, Work};
use crate::support::display::sentence;
use edits::Edits;
use fields::Purpose;
use keys::{Command, keys};
use lens::Lens;

const STEP_TIME: Duration = Duration::from_millis(600);
/// A long recipe plays faster, so as to take no longer than this.
const PLAY_TIME: Duration = Duration::from_secs(9);

pub struct CheckerboardTab {
    /// The game's own patterns, and then the user's. It is empty until the tab is first shown.
    pub gallery: Vec<Pattern>,
    pub built_in: usize,
    pub work: Work,
    pub view: View,
    pub lens: Lens,
    /// The chosen line of the recipe, of which 0 is the board itself.
    pub chosen_step: Option<usize>,
    pub playback: Option<Playback>,
    edits: Edits,
    dialog: Option<(Prompt, Purpose)>,
    saved: Option<Work>,
    /// They are said once, and again when they change.
    reported: Vec<String>,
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
            work: Work {
                pattern: Pattern { name: String::new(), recipe },
                palette: Palette::default(),
                shows_text: false,
            },
            lens: Lens::default(),
            chosen_step: None,
            playback: None,
            edits: Edits::default(),
            dialog: None,
            saved: None,
            reported: Vec::new(),
        }
    }
}

impl CheckerboardTab {
    pub(in crate::app) fn screens() -> Vec<Vec<CommandName>> {
        vec![keys(false).names(), keys(true).names()]
    }

    pub(in crate::app) fn load(
        &mut self,
        saved: Option<Work>,
        own: OwnGallery,
        shared: &mut Shared,
    ) {
        self.gallery = Pattern::built_in();
        self.built_in = self.gallery.len();
        self.gallery.extend(own.patterns);
        if self.saved.is_none() {
            self.work =
                saved.unwrap_or(Work { pattern: self.gallery[0].clone(), ..self.work.clone() });
            self.saved = Some(self.work.clone());
            self.refresh();
        }
        if let Some(first) = own.mistakes.first().filter(|_| own.mistakes != self.reported) {
            let more = Some(own.mistakes.len() - 1)
                .filter(|&more| more > 0)
                .map(|more| format!(" So are {more} more."));
            shared.warn(sentence(first) + &more.unwrap_or_default());
        }
        self.reported = own.mistakes;
    }

    /// The place in the gallery of the pattern that the work started from.
    pub fn place(&self) -> Option<usize> {
        self.gallery.iter().rposition(|known| known.is_called(&self.work.pattern.name))
    }

    pub fn is_edited(&self) -> bool {
        self.place().is_none_or(|place| self.gallery[place].recipe != self.work.pattern.recipe)
    }

    /// While the recipe plays, its cells already have the size that they end with.
    pub fn sight(&self, shared: &Shared) -> Sight {
        self.lens.sight(&self.view, self.work.shows_text, shared.viewport.pattern)
    }

    #[cfg(test)]
    pub fn steps_held_for_undo(&self) -> usize {
        self.edits.steps_held()
    }

    fn refresh(&mut self) {
        self.work.pattern.recipe.view().into_iter().for_each(|view| self.view = view);
        self.chosen_step =
            self.chosen_step.map(|line| line.min(self.work.pattern.recipe.steps.len()));
    }

    fn edit(
        &mut self,
        shared: &mut Shared,
        change: impl FnOnce(&mut Recipe),
    ) -> Result<(), String> {
        let mut new = self.work.pattern.clone();
        change(&mut new.recipe);
        let view = new.recipe.view().map_err(|error| error.to_string())?;
        // Among the steps, someone may well prepare a change that shows only later.
        let is_idle = new == self.work.pattern || view == self.view;
        if is_idle {
            shared.tell("That changes no cell of the pattern.");
        }
        if !is_idle || (self.chosen_step.is_some() && new != self.work.pattern) {
            self.edits.change(&mut self.work.pattern, new);
            self.refresh();
        }
        Ok(())
    }

    /// In place of a step, or else after the chosen one or the last.
    fn put(
        &mut self,
        replaced: Option<usize>,
        step: Step,
        shared: &mut Shared,
    ) -> Result<(), String> {
        let end = self.chosen_step.unwrap_or(self.work.pattern.recipe.steps.len());
        let range = replaced.map_or(end..end, |place| place..place + 1);
        self.edit(shared, |recipe| _ = recipe.steps.splice(range.clone(), [step]))?;
        self.chosen_step = self.chosen_step.map(|_| range.start + 1);
        Ok(())
    }

    fn open(&mut self, pattern: Pattern, shared: &mut Shared) {
        if self.is_edited() {
            let [undo, keep] =
                [CommandName::UndoEdit, CommandName::Keep].map(|name| shared.keymap.say(name));
            shared.tell(format!(
                "Press {undo} to get your edited pattern back, and {keep} to keep it."
            ));
        }
        self.edits.change(&mut self.work.pattern, pattern);
        (self.lens, self.chosen_step) = (Lens::default(), None);
        self.refresh();
    }

    fn paste(&mut self, text: &str, shared: &mut Shared) -> Result<(), String> {
        let named = text.split_once(": ").filter(|(name, _)| {
            text.parse::<Recipe>().is_err() && Pattern::check_name(name.trim()).is_ok()
        });
        let (name, recipe) = named.unwrap_or(("Pasted", text));
        let recipe = recipe.parse::<Recipe>().map_err(|error| format!("paste refused: {error}"))?;
        recipe.view().map_err(|error| format!("paste refused: {error}"))?;
        self.open(Pattern { name: name.trim().into(), recipe }, shared);
        Ok(())
    }

    fn obey(&mut self, command: Command, shared: &mut Shared) -> Result<(), String> {
        let (sight, line) = (self.sight(shared), self.chosen_step.unwrap_or(0));
        let recipe = self.work.pattern.recipe.clone();
        match command {
            Command::Browse(by) => {
                let place = self.place().map_or(0, |place| turned(place, by, self.gallery.len()));
                self.gallery
                    .get(place)
                    .cloned()
                    .into_iter()
                    .for_each(|pattern| self.open(pattern, shared));
            }
            Command::Scroll(down @ -1..=1, right) if sight.is_whole(&self.view) => {
                return self.obey(Command::Browse(down + right), shared);
            }
            Command::Scroll(down, right) => {
                // Half blocks are small, and an odd step would make them flicker.
                let stride = if sight.scale == Scale::HalfBlock { 2 } else { 1 };
                self.lens.scroll_by(
                    (down.saturating_mul(stride), right.saturating_mul(stride)),
                    &self.view,
                    sight,
                );
            }
            Command::Page(by) => {
                self.lens.scroll_by((by * sight.rows as isize, 0), &self.view, sight)
            }
            Command::Zoom(_) if self.work.shows_text => {
                shared.tell("Only the tiles can be zoomed.")
            }
            Command::Zoom(by) if self.lens.zoom_by(by, &self.view, shared.viewport.pattern) => {}
            Command::Zoom(_) => shared.tell("The zoom goes no further."),
            Command::Symbol => self.ask(Purpose::Symbol { then_size: false }),
            Command::Size => self.ask(Purpose::Size(recipe.symbol.clone())),
            Command::Diagonal => self.ask(Purpose::Diagonal(None)),
            Command::Overlay => self.ask(Purpose::OverlaySymbol(None)),
            Command::Save => self.ask(Purpose::File),
            Command::Keep => self.ask(Purpose::Name),
            Command::Resize(by) => {
                self.edit(shared, |recipe| recipe.side = recipe.side.saturating_add_signed(by))?
            }
            Command::Double => self.put(None, Step::DoubleWidth, shared)?,
            Command::Shift => self.put(None, Step::ShiftDown, shared)?,
            Command::Clear => self.edit(shared, |recipe| recipe.steps.clear())?,
            Command::Undo if self.edits.undo(&mut self.work.pattern) => self.refresh(),
            Command::Redo if self.edits.redo(&mut self.work.pattern) => self.refresh(),
            Command::Undo => shared.tell("There is nothing to undo."),
            Command::Redo => shared.tell("There is nothing to redo."),
            Command::View => self.work.shows_text ^= true,
            Command::Palette => {
                self.work.palette = cycled(Palette::VARIANTS, &self.work.palette, 1);
                shared.tell(format!("Palette: {}", self.work.palette));
            }
            Command::Play if recipe.steps.is_empty() => {
                shared.tell("This pattern has no steps to play.")
            }
            Command::Play => self.play_to(0, shared.now),
            Command::Copy => shared.copy(&recipe.to_string(), &format!("Recipe: {recipe}")),
            Command::EnterSteps => self.chosen_step = Some(recipe.steps.len()),
            Command::LeaveSteps => self.chosen_step = None,
            Command::ChooseStep(by) => {
                self.chosen_step = Some(turned(line, by, recipe.steps.len() + 1))
            }
            Command::ChangeStep => {
                match line.checked_sub(1).and_then(|place| recipe.steps.get(place)) {
                    None => self.ask(Purpose::Symbol { then_size: true }),
                    Some(Step::Diagonal(_)) => self.ask(Purpose::Diagonal(Some(line - 1))),
                    Some(Step::Overlay(..)) => self.ask(Purpose::OverlaySymbol(Some(line - 1))),
                    Some(_) => {
                        shared.tell("This step has no symbol or size. It can be moved or deleted.")
                    }
                }
            }
            Command::MoveStep(_) | Command::DeleteStep if line == 0 => {
                shared.tell("The board itself always comes first.")
            }
            Command::DeleteStep => self.edit(shared, |recipe| _ = recipe.steps.remove(line - 1))?,
            Command::MoveStep(by) => {
                let to = line.saturating_add_signed(by).clamp(1, recipe.steps.len());
                self.edit(shared, |recipe| recipe.steps.swap(line - 1, to - 1))?;
                self.chosen_step = Some(to);
            }
        }
        Ok(())
    }

    /// Past the last step, it stops.
    fn play_to(&mut self, steps: usize, now: Duration) {
        let recipe = &self.work.pattern.recipe;
        let next_at = now + STEP_TIME.min(PLAY_TIME / (recipe.steps.len() as u32 + 1));
        let so_far =
            recipe.steps.get(..steps).map(|done| Recipe { steps: done.into(), ..recipe.clone() });
        self.playback = so_far.and_then(|recipe| recipe.view().ok()).map(|view| Playback {
            steps,
            view,
            next_at,
        });
    }
}

impl Page for CheckerboardTab {
    fn legend(&self, _: &Shared) -> Vec<Line> {
        self.prompt().map_or_else(|| keys(self.chosen_step.is_some()).lines, Prompt::legend)
    }

    fn handle(&mut self, gesture: &Gesture, shared: &mut Shared) {
        if let Some((prompt, purpose)) = self.dialog.take() {
            return self.answer(prompt, purpose, gesture, shared);
        }
        let was_playing =
            self.playback.take_if(|_| !matches!(gesture, Gesture::Point(_))).is_some();
        let done = match (shared.command(keys(self.chosen_step.is_some()), gesture), gesture) {
            (Some(Command::Play), _) if was_playing => Ok(()),
            (Some(command), _) => self.obey(command, shared),
            (_, Gesture::Paste(text)) => self.paste(text.trim(), shared),
            (_, &Gesture::Wheel(lines)) => self.obey(Command::Scroll(lines, 0), shared),
            (_, &Gesture::Click(Target::Step(line))) if self.chosen_step == Some(line) => {
                self.obey(Command::ChangeStep, shared)
            }
            (_, &Gesture::Click(Target::Step(line))) => {
                self.chosen_step = Some(line.min(self.work.pattern.recipe.steps.len()));
                Ok(())
            }
            (_, &Gesture::Click(Target::Item(place))) => {
                self.gallery
                    .get(place)
                    .cloned()
                    .into_iter()
                    .for_each(|pattern| self.open(pattern, shared));
                Ok(())
            }
            (None, _) => Ok(()),
        };
        done.unwrap_or_else(|error| shared.warn(sentence(error)));
    }

    fn prompt(&self) -> Option<&Prompt> {
        self.dialog.as_ref().map(|(prompt, _)| prompt)
    }

    fn close_dialog(&mut self) {
        (self.dialog, self.playback) = (None, None);
    }

    fn settle(&mut self, shared: &mut Shared) {
        if let Some(playback) =
            self.playback.as_ref().filter(|playback| playback.next_at <= shared.now)
        {
            self.play_to(playback.steps + 1, shared.now);
        }
        self.lens.scroll_by((0, 0), &self.view, self.sight(shared));
        if let Some(saved) = self.saved.as_mut().filter(|saved| **saved != self.work) {
            saved.clone_from(&self.work);
            shared.effects.push(Effect::SaveWork(self.work.clone()));
        }
    }

    fn next_tick(&self, _: &Shared) -> Option<Duration> {
        self.playback.as_ref().map(|playback| playback.next_at)
    }
}
