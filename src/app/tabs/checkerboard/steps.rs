//! Adding, choosing and changing the recipe's steps. Equal steps in a row are listed as one.

use std::ops::RangeInclusive;

use connect4::checkerboard::{Error, Step};
use strum::VariantArray;

use super::fields::{SUGGESTED_DIAGONAL, SUGGESTED_OVERLAY};
use super::keys::{MenuCommand, menu_keys};
use super::{CheckerboardTab, Focus, StepKind};
use crate::app::cycle::{cycled, turned};
use crate::app::{Dialog, Field, FieldPurpose, Gesture, Output, PatternNotice, Shared, Target};
use connect4::checkerboard::{Recipe, View};

impl CheckerboardTab {
    /// The lines of the recipe that each entry of the list stands for. The first is the board.
    pub fn runs(&self) -> Vec<RangeInclusive<usize>> {
        let mut runs = vec![0..=0];
        let mut last = 0;
        for equal_steps in self.work.pattern.recipe.steps.chunk_by(PartialEq::eq) {
            runs.push(last + 1..=last + equal_steps.len());
            last += equal_steps.len();
        }
        runs
    }

    /// It is the last of its run.
    pub fn chosen_line(&self) -> Option<usize> {
        if let Focus::Line(line) = self.focus { Some(line) } else { None }
    }

    /// Past the end, it is the last run.
    fn run_with(&self, line: usize) -> RangeInclusive<usize> {
        let line = line.min(self.step_count());
        self.runs().into_iter().find(|run| run.contains(&line)).unwrap_or(0..=0)
    }

    pub(super) fn choose_line(&mut self, line: usize) {
        self.focus = Focus::Line(*self.run_with(line).end());
    }

    pub(super) fn choose_neighbour(&mut self, line: usize, by: isize) {
        let runs = self.runs();
        let place = runs.iter().position(|run| run.contains(&line)).unwrap_or(0);
        self.choose_line(*runs[turned(place, by, runs.len())].end());
    }

    /// Returns whether the list of steps stays open.
    pub(in crate::app) fn pick_step(
        &mut self,
        chosen: &mut StepKind,
        gesture: &Gesture,
        shared: &Shared,
        out: &mut Output,
    ) -> bool {
        let command = match *gesture {
            Gesture::Select(Target::Item(index)) => {
                StepKind::VARIANTS.get(index).copied().map(MenuCommand::Add)
            }
            _ => shared.command(menu_keys(*chosen), gesture),
        };
        match command {
            Some(MenuCommand::Choose(by)) => *chosen = cycled(StepKind::VARIANTS, chosen, by),
            Some(MenuCommand::Add(kind)) => {
                if let Err(error) = self.add_step(kind, out) {
                    out.tell(PatternNotice::Impossible(error));
                }
            }
            Some(MenuCommand::Cancel) | None => {}
        }
        matches!(command, None | Some(MenuCommand::Choose(_)))
    }

    pub(super) fn add_step(&mut self, kind: StepKind, out: &mut Output) -> Result<(), Error> {
        match kind {
            StepKind::Diagonal => self.ask(FieldPurpose::DiagonalSymbol { replaces: None }, out),
            StepKind::Overlay => self.ask(FieldPurpose::OverlaySymbol { replaces: None }, out),
            StepKind::Double => self.put(None, Step::DoubleWidth, out)?,
            StepKind::Shift => self.put(None, Step::ShiftDown, out)?,
        }
        Ok(())
    }

    /// In place of a step, or else after the chosen one or the last. Returns its place too.
    fn with_step(&self, replaces: Option<usize>, step: Step) -> (Recipe, usize) {
        let mut recipe = self.work.pattern.recipe.clone();
        let place = replaces.or(self.chosen_line()).unwrap_or(self.step_count());
        if replaces.is_some() {
            recipe.steps[place] = step;
        } else {
            recipe.steps.insert(place, step);
        }
        (recipe, place)
    }

    /// The pattern with the step that this dialog is choosing, if it is choosing one.
    pub fn preview(&self, dialog: &Dialog) -> Option<View> {
        let half = self.work.pattern.recipe.side.div_ceil(2);
        let (replaces, step) = match dialog {
            Dialog::Steps(StepKind::Diagonal) => (None, Step::Diagonal(SUGGESTED_DIAGONAL.into())),
            Dialog::Steps(StepKind::Overlay) => {
                (None, Step::Overlay(SUGGESTED_OVERLAY.into(), half))
            }
            Dialog::Steps(StepKind::Double) => (None, Step::DoubleWidth),
            Dialog::Steps(StepKind::Shift) => (None, Step::ShiftDown),
            Dialog::Field(Field { purpose, draft, .. }) => match purpose {
                FieldPurpose::DiagonalSymbol { replaces } => {
                    (*replaces, Step::Diagonal(draft.text.clone()))
                }
                FieldPurpose::OverlaySymbol { replaces } => {
                    (*replaces, Step::Overlay(draft.text.clone(), half))
                }
                FieldPurpose::OverlaySize { replaces, symbol } => (
                    *replaces,
                    Step::Overlay(symbol.clone(), draft.text.trim().parse().unwrap_or(half)),
                ),
                _ => return None,
            },
            _ => return None,
        };
        Some(self.with_step(replaces, step).0.view().unwrap_or(self.view.clone()))
    }

    pub(super) fn put(
        &mut self,
        replaces: Option<usize>,
        step: Step,
        out: &mut Output,
    ) -> Result<(), Error> {
        let (recipe, place) = self.with_step(replaces, step);
        self.edit(recipe, out)?;
        if self.chosen_line().is_some() {
            self.choose_line(place + 1);
        }
        Ok(())
    }

    pub(super) fn change_step(&mut self, line: usize, out: &mut Output) {
        let Some(place) = line.checked_sub(1) else {
            return self.ask(FieldPurpose::Symbol { then_size: true }, out);
        };
        match self.work.pattern.recipe.steps.get(place) {
            Some(Step::Diagonal(_)) => {
                self.ask(FieldPurpose::DiagonalSymbol { replaces: Some(place) }, out)
            }
            Some(Step::Overlay(..)) => {
                self.ask(FieldPurpose::OverlaySymbol { replaces: Some(place) }, out)
            }
            _ => out.tell(PatternNotice::StepHasNoFields),
        }
    }

    /// One step of the run goes, and the rest of it stays chosen.
    pub(super) fn delete_step(&mut self, line: usize, out: &mut Output) -> Result<(), Error> {
        let first = *self.run_with(line).start();
        let mut recipe = self.work.pattern.recipe.clone();
        recipe.steps.remove(first - 1);
        self.edit(recipe, out)?;
        self.choose_line(first);
        Ok(())
    }

    /// One step leaves the run, at the end that it moves towards.
    pub(super) fn move_step(
        &mut self,
        line: usize,
        by: isize,
        out: &mut Output,
    ) -> Result<(), Error> {
        let from = if by < 0 { *self.run_with(line).start() } else { line };
        let to = from.saturating_add_signed(by).clamp(1, self.step_count());
        let mut recipe = self.work.pattern.recipe.clone();
        recipe.steps.swap(from - 1, to - 1);
        self.edit(recipe, out)?;
        self.choose_line(to);
        Ok(())
    }
}
