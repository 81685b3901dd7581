//! A change of terms, and whose match it leads to.

use std::collections::BTreeSet;

use connect4::rules::Disc;

use super::Session;
use crate::model::{Choice, Name, Setting, Terms, TermsError};

/// A board's measures must fit each other, so to choose one is to choose them all.
const BOARD: [Setting; 5] =
    [Setting::Board, Setting::Columns, Setting::Rows, Setting::Connect, Setting::PopOut];

/// Terms that are being chosen. They are valid, and in all that nobody has chosen they are those of
/// the match that they lead to: a pair that returns finds its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    terms: Terms,
    chosen: BTreeSet<Setting>,
    /// The people at the board change seats, which two who have no names show in no other way.
    swaps_seats: bool,
    /// The new names are those of the same people.
    corrects_names: bool,
}

/// How the proposed players relate to those at the board. `own` is the place of the match that
/// waits for them, if one does.
#[derive(Clone, Copy)]
pub(super) enum Succession {
    SamePair {
        swaps_seats: bool,
    },
    /// They have been given names, or other ones, and take their game along.
    SamePeople {
        swaps_seats: bool,
        own: Option<usize>,
    },
    Others {
        own: Option<usize>,
    },
}

impl Proposal {
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn swaps_seats(&self) -> bool {
        self.swaps_seats
    }

    /// The same, once it is known that the new names are the same people's.
    pub fn correcting_names(self) -> Self {
        Self { corrects_names: true, ..self }
    }

    /// Somebody has been renamed since it was begun.
    pub fn rename(&mut self, from: &Name, to: &Name) {
        let mut renamed = self.terms.clone();
        renamed.rename(from, to);
        if !renamed.seats_one_person_twice() {
            self.terms = renamed;
        }
    }

    fn swap_seats(&mut self) {
        self.terms.swap_colours();
        self.swaps_seats = !self.swaps_seats;
    }

    /// The computer is to take the seat of the one person with a name, who then moves over.
    fn gives_computer_the_named_seat(&self, choices: &[Choice]) -> bool {
        let Ok(new) = self.terms.with(choices) else { return false };
        let seat = new.computer_plays;
        let names_anyone = choices.iter().any(|choice| matches!(choice, Choice::Person(..)));
        new.opponent.is_some()
            && !names_anyone
            && choices.contains(&Choice::ComputerPlays(seat))
            && new.seats[seat].name.is_some()
            && new.seats[seat.other()].name.is_none()
    }

    /// To name someone for the other colour is to change places.
    fn moves_someone(&self, choice: &Choice) -> bool {
        let Choice::Person(colour, Some(name)) = choice else { return false };
        self.terms.seats[colour.other()].name.as_ref().is_some_and(|other| other.is(name))
    }
}

impl Session {
    /// The terms as they are, to be amended.
    pub fn proposal(&self) -> Proposal {
        Proposal {
            terms: self.current().terms().clone(),
            chosen: BTreeSet::new(),
            swaps_seats: false,
            corrects_names: false,
        }
    }

    /// The proposal after these choices, which are judged together.
    pub fn amend(&self, proposal: &Proposal, choices: &[Choice]) -> Result<Proposal, TermsError> {
        let mut amended = proposal.clone();
        if choices.iter().any(|choice| proposal.moves_someone(choice))
            || proposal.gives_computer_the_named_seat(choices)
        {
            amended.swap_seats();
        }
        amended.terms = amended.terms.with(choices)?;
        for setting in choices.iter().map(Choice::setting) {
            amended.chosen.insert(setting);
            if BOARD.contains(&setting) {
                amended.chosen.extend(BOARD);
            }
        }
        amended.terms = self.terms_under(&amended);
        Ok(amended)
    }

    /// The proposal with its two players in each other's seats.
    pub fn swap_seats(&self, proposal: &Proposal) -> Result<Proposal, TermsError> {
        let mut swapped = proposal.clone();
        swapped.swap_seats();
        self.amend(&swapped, &[])
    }

    /// The proposal, but for the match's length, which stays as its players had it.
    pub fn keep_length(&self, proposal: &Proposal) -> Proposal {
        let mut kept = proposal.clone();
        kept.chosen.remove(&Setting::BestOf);
        kept.terms = self.terms_under(&kept);
        kept
    }

    /// The old and the new names, if it would part a game from its players only because of names
    /// that are much alike, or are their first. Nobody but they can say whether they are the same people.
    pub fn possible_corrections(&self, proposal: &Proposal) -> Vec<(Name, Name)> {
        if self.party.is_some() {
            return Vec::new();
        }
        let as_correction = self.succession(&proposal.clone().correcting_names());
        let is_in_doubt = matches!(self.succession(proposal), Succession::Others { own: None })
            && matches!(as_correction, Succession::SamePeople { .. });
        if !is_in_doubt {
            return Vec::new();
        }
        let seated = self.seated_terms(proposal.swaps_seats);
        let mut corrections = Vec::new();
        for colour in Disc::ALL {
            let old = seated.person(colour);
            let new = proposal.terms.person(colour);
            // While a game goes on, whoever gives a first name is the one who plays it.
            let is_evident = !old.is_chosen() && !self.current().round().is_over();
            if old.is(&new) || is_evident || seated.computer_on(colour).is_some() {
                continue;
            }
            if old.is_chosen() && !old.resembles(&new) {
                return Vec::new();
            }
            corrections.push((old, new));
        }
        corrections
    }

    /// Whether the match at the board would give way to another.
    pub fn seats_others(&self, proposal: &Proposal) -> bool {
        matches!(self.succession(proposal), Succession::Others { .. })
    }

    pub(super) fn succession(&self, proposal: &Proposal) -> Succession {
        let players = proposal.terms.players();
        if self.current().is_between(&players) {
            let are_unnamed = players == Terms::default().players();
            let swaps_seats = if are_unnamed {
                proposal.swaps_seats
            } else {
                !self.current().is_seated_as(&players)
            };
            return Succession::SamePair { swaps_seats };
        }

        let own = self.waiting.iter().position(|waiting| waiting.is_between(&players));
        let seated = self.seated_terms(proposal.swaps_seats);
        let round = self.current().round();
        let keep_seats = |may_correct| {
            Disc::ALL.iter().all(|&it| keeps_seat(&seated, &proposal.terms, it, may_correct))
        };
        let is_first_result =
            round.is_over() && round.is_scored() && self.current().earlier().games() == 0;
        let takes_match_along = if round.is_begun() {
            let has_own_game = own.is_some_and(|place| self.waiting[place].round().is_begun());
            !has_own_game && keep_seats(proposal.corrects_names)
        } else if is_first_result && proposal.corrects_names {
            own.is_none() && keep_seats(false)
        } else {
            // Someone with no name has changed colours, and so goes by the other one.
            own.is_none() && seated.players() == players
        };
        if takes_match_along {
            Succession::SamePeople { swaps_seats: proposal.swaps_seats, own }
        } else {
            Succession::Others { own }
        }
    }

    /// What was chosen, and for the rest the terms of the match that the proposal leads to.
    pub(super) fn terms_under(&self, proposal: &Proposal) -> Terms {
        let theirs = match self.succession(proposal) {
            Succession::SamePair { swaps_seats }
            | Succession::SamePeople { swaps_seats, own: None } => self.seated_terms(swaps_seats),
            Succession::Others { own: None } => {
                let mut terms = self.seated_terms(proposal.swaps_seats);
                // It was measured for two particular people.
                let people = |terms: &Terms| {
                    terms
                        .players()
                        .map(|player| player.person().map(|name| name.identity().to_owned()))
                };
                if people(&terms) != people(&proposal.terms) {
                    terms.head_start = None;
                }
                terms
            }
            Succession::Others { own: Some(place) } => self.waiting_terms(place, proposal),
            Succession::SamePeople { own: Some(place), .. } => {
                Terms { rules: self.current().terms().rules, ..self.waiting_terms(place, proposal) }
            }
        };
        let mut chosen = proposal.terms.choices();
        chosen.retain(|choice| {
            Setting::LINE_UP.contains(&choice.setting())
                || proposal.chosen.contains(&choice.setting())
        });
        theirs.with(&chosen).expect("the players and the board are each from valid terms")
    }

    fn seated_terms(&self, swaps_seats: bool) -> Terms {
        let mut terms = self.current().terms().clone();
        if swaps_seats {
            terms.swap_colours();
        }
        terms
    }

    fn waiting_terms(&self, place: usize, proposal: &Proposal) -> Terms {
        let waiting = &self.waiting[place];
        let mut terms = waiting.terms().clone();
        if !waiting.is_seated_as(&proposal.terms.players()) {
            terms.swap_colours();
        }
        terms
    }
}

/// Whether whoever had the seat still has it.
fn keeps_seat(old: &Terms, new: &Terms, colour: Disc, may_correct_name: bool) -> bool {
    if old.computer_on(colour).is_some() || new.computer_on(colour).is_some() {
        return old.computer_on(colour) == new.computer_on(colour);
    }
    match (&old.seats[colour].name, &new.seats[colour].name) {
        (None, _) => true,
        (Some(old), Some(new)) => old.is(new) || may_correct_name,
        (Some(_), None) => false,
    }
}
