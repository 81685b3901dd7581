//! The Game tab.

mod cards;
mod form;
mod motion;
mod panels;
mod party;
mod remote;
mod victory;

use connect4::rules::{Disc, Squares};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::Widget;

pub use form::draw_form;
pub use party::{draw_guest_list, draw_winners};
pub use remote::draw_lobby;

use super::areas::{below, line, top};
use super::canvas::{Canvas, fitting};
use super::chrome::{self, Status};
use super::geometry::BoardGeometry;
use super::scene::Scene;
use super::{DrawContext, board};
use crate::app::tabs::game::{GameTab, winning_squares};
use crate::app::{HelpKind, Notice, Viewport};
use crate::coach::{Mark, Sign};
use crate::model::PartyInPlay;
use crate::support::display::width;
use crate::words;

/// The columns of the status line that are kept for its badge.
const BADGE_ROOM: u16 = 30;
const WARNING_BADGE_ROOM: u16 = 11;
/// In a narrower window, the note on the rows is short, and help may take a second line.
const WIDTH_FOR_ROW_NOTE: u16 = 50;
const WIDTH_FOR_PARTY_BADGE: u16 = 50;
const WIDTH_FOR_ONE_LINE: u16 = 70;

pub struct GameView<'a> {
    pub context: &'a DrawContext<'a>,
    pub tab: &'a GameTab,
}

/// What the tab shows and says just now.
struct Content {
    scene: Scene,
    status: Status,
    /// The sentences that go with the board's signs. They stand above it.
    caption: Vec<String>,
}

impl Widget for GameView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        if self.context.shared.play.is_in_lobby() {
            return;
        }
        let canvas = &mut Canvas::new(buffer, self.context);
        let body = chrome::body(page);
        let state = canvas.shared.state();
        let rules = state.terms().rules;
        if !canvas.shared.viewport.shows(rules) {
            return chrome::draw_too_small(canvas, body, Viewport::needed(rules));
        }
        if let Some(in_play) = canvas.shared.play.session().party()
            && in_play.is_between_meetings()
            && self.tab.picture(canvas.shared.now).falling.is_empty()
        {
            return self.draw_between_meetings(canvas, page, in_play);
        }
        let geometry = draw_players(canvas, body);
        let mut content =
            if state.round().is_over() { self.after_the_end() } else { self.during_play(geometry) };
        board::draw(canvas, geometry, &content.scene);
        if !state.round().is_over() {
            board::offer_moves(canvas, geometry);
        }

        self.share_out(&mut content, page.width, body.bottom() - geometry.area.bottom());
        if !content.caption.is_empty() {
            let area = top(body, geometry.frame().y - body.y);
            let text = fitting(&content.caption, area.width, area.height);
            canvas.cover(area);
            canvas.centered_paragraph(area, &text, canvas.theme.page);
        }
        victory::draw(canvas, body, geometry, self.tab);
        self.draw_flag(canvas, body, geometry);
        chrome::draw_corner(canvas, &words::game::titles(canvas.shared.play.session()));
        remote::urgent_status(self.context).unwrap_or(content.status).draw(canvas, page);
    }
}

/// On cards beside the board, or else in a line above it. Returns where the board then goes.
fn draw_players(canvas: &mut Canvas, body: Rect) -> BoardGeometry {
    let rules = canvas.shared.state().terms().rules;
    let geometry = BoardGeometry::fit(body, rules);
    let side_width = geometry.area.x - body.x;
    if side_width < cards::MIN_ROOM {
        cards::draw_score_line(canvas, line(body, 0));
        return BoardGeometry::fit(below(body, 1), rules);
    }
    let columns = [side_width, geometry.area.width, side_width].map(Constraint::Length);
    let from_the_frame_down = below(body, geometry.frame().y - body.y);
    let [red_side, _, yellow_side] = Layout::horizontal(columns).areas(from_the_frame_down);
    let rest = cards::draw_cards(canvas, [red_side, yellow_side].into());
    for player in Disc::ALL {
        panels::draw(canvas, rest[player], player);
    }
    geometry
}

impl GameView<'_> {
    fn draw_between_meetings(&self, canvas: &mut Canvas, page: Rect, in_play: &PartyInPlay) {
        let body = chrome::body(page);
        let state = in_play.meeting();
        let party = in_play.party();
        let is_hidden = self.tab.hides_result && in_play.pairing().is_some();
        let beside = party::draw_table_beside(canvas, body, in_play);
        let has_winners = party.is_complete() && !is_hidden && beside.is_none();
        let geometry = beside.unwrap_or_else(|| BoardGeometry::fit(body, state.terms().rules));
        board::draw(canvas, geometry, &self.after_the_end().scene);

        let next = words::party::next_up(in_play);
        if has_winners {
            party::draw_winners(canvas, body, &party);
        } else if beside.is_none() && !is_hidden {
            let headline = match state.round().ending() {
                None => next.clone(),
                _ => words::result_at_the_board(state),
            };
            party::draw_table_box(canvas, body, &party, &headline, &party::at_board(in_play));
        } else if let Some(ending) = state.round().ending()
            && !(party.is_complete() && beside.is_some())
        {
            let above = geometry.above();
            let room = if beside.is_some() {
                above
            } else {
                Rect { x: body.x, width: body.width, ..above }
            };
            victory::draw_banner(canvas, room, ending);
        }
        self.draw_flag(canvas, body, geometry);
        let mut sentences = vec![next];
        if party.is_complete() && state.round().is_over() {
            sentences.insert(0, words::party::last_result(state));
        }
        Status { sentences, ..Status::default() }.draw(canvas, page);
    }

    fn draw_flag(&self, canvas: &mut Canvas, body: Rect, geometry: BoardGeometry) {
        super::checkerboard::flag::draw(
            canvas,
            body,
            geometry.area,
            self.tab.picture(canvas.shared.now).flag,
        );
    }

    fn after_the_end(&self) -> Content {
        let shared = self.context.shared;
        let state = shared.state();
        let mut scene = Scene::of(state.game(), state.round().origin());
        motion::animate(&mut scene, &self.tab.picture(shared.now), winning_squares(state.game()));
        let mut status = Status::default();
        status.sentences.extend(self.pending());
        if !self.context.app.has_dialog() {
            status.sentences.extend(words::game::after_the_end(shared));
        }
        status.stays_beside_notices = matches!(self.context.app.notices(), [Notice::Suggestion(_)]);
        Content { scene, status, caption: Vec::new() }
    }

    fn during_play(&self, geometry: BoardGeometry) -> Content {
        let shared = self.context.shared;
        let play = &shared.play;
        let state = shared.state();
        let game = state.game();
        let style = self.context.theme.player(game.turn()).badge;
        let mut content = Content {
            scene: match play.figure() {
                Some(figure) if figure.has_signs() => Scene::of_figure(&figure, shared),
                _ => Scene::of(game, state.round().origin()),
            },
            status: Status::new(words::game::turn(shared), style, Vec::new()),
            caption: Vec::new(),
        };
        match play.help().shown() {
            Some(HelpKind::Suggestion) => content.caption = self.add_hint(&mut content),
            Some(HelpKind::Outcomes) => self.add_outcomes(&mut content, geometry),
            Some(HelpKind::Threats) => self.add_threats(&mut content),
            None => self.add_unasked(&mut content),
        }
        if let Some(column) = self.aimed_column() {
            content.scene.aim(game, column);
        }
        if play.is_paused() {
            content.status.sentences = words::game::while_paused(shared);
        }
        if let Some(pending) = self.pending()
            && play.held().is_none()
        {
            content.status.sentences.insert(0, pending);
            content.status.extra_lines = 1;
            content.status.stays_beside_notices = true;
        }
        let has_more_to_say = play.help().shown().is_some() || play.held().is_some();
        if has_more_to_say && shared.viewport.window.0 < WIDTH_FOR_ONE_LINE {
            content.status.extra_lines = 1;
        }
        motion::animate(&mut content.scene, &self.tab.picture(shared.now), Squares::NONE);
        content
    }

    /// What is open between the two players of a remote match.
    fn pending(&self) -> Option<String> {
        let shared = self.context.shared;
        words::remote::pending_on_screen(shared.play.synced()?, &shared.keymap)
    }

    /// The mover's, if a person can move.
    fn aimed_column(&self) -> Option<usize> {
        let play = &self.context.shared.play;
        let is_computers_turn = self.context.shared.state().computer_to_move().is_some();
        if play.awaits_opening() || is_computers_turn || play.wait().is_some() {
            None
        } else if play.is_remote_turn() {
            play.synced()?.their_aim()
        } else {
            Some(self.tab.aim.column)
        }
    }

    /// Names the move in the status line, and returns the rest of the hint.
    fn add_hint(&self, content: &mut Content) -> Vec<String> {
        let shared = self.context.shared;
        let Some(hint) = shared.play.help().hint() else {
            content.status.sentences.push(words::thinking(shared.thinking_frame()));
            return Vec::new();
        };
        let mut sentences = words::hint(shared.state().game(), hint, shared.state().names())
            .sentences(self.context.theme.alphabet());
        content.status.sentences.push(sentences.remove(0));
        content.scene.suggested = vec![hint.step];
        sentences
    }

    fn add_outcomes(&self, content: &mut Content, geometry: BoardGeometry) {
        let analysis = &self.context.shared.analysis;
        let game = self.context.shared.state().game();
        self.add_hint(content);
        content.scene.show_outcomes(game, analysis.partial(game));
        let Some(scores) = analysis.scores(game) else { return };
        if board::shows_outcome_letters(geometry) {
            content.status.badge = None;
            content.status.sentences.splice(..0, words::outcome_legend(scores));
        } else {
            content.status.sentences.extend(scores.horizon().map(words::meaning_of_safe));
        }
    }

    fn add_threats(&self, content: &mut Content) {
        let shared = self.context.shared;
        let is_narrow = shared.viewport.window.0 < WIDTH_FOR_ROW_NOTE;
        content.scene.show_threats(shared.state().game());
        content.caption = words::threat_summary(shared.state().game(), shared.state().names());
        content.status.sentences.push(words::game::row_letters(is_narrow).into());
    }

    /// A warning, or what else there is to say while no help is shown.
    fn add_unasked(&self, Content { scene, status, caption }: &mut Content) {
        let shared = self.context.shared;
        let state = shared.state();
        let game = state.game();
        if let Some((held, danger)) = shared.play.held() {
            if let Some(badge) = &mut status.badge
                && !shared.play.is_paused()
            {
                badge.text = words::game::CAREFUL.into();
            }
            status.sentences = words::danger(game, *held, danger, state.names())
                .sentences(self.context.theme.alphabet());
            *caption = words::game::keys_after_warning(*held, danger, shared);
            return;
        }
        if self.tab.aim.pops_next {
            status.sentences.push(words::game::POP_WHICH.into());
        } else {
            status.sentences.extend(words::game::occasion(state));
            if let Some(in_play) = shared.play.session().party() {
                status.sentences.insert(0, words::party::next_up(in_play));
                // The score line shows whose turn it is.
                if shared.viewport.window.0 < WIDTH_FOR_PARTY_BADGE {
                    status.badge = None;
                }
            }
        }

        if state.terms().seats[game.turn()].is_warned && !shared.play.is_remote_turn() {
            // The mover's own comes last, and so wins a square that both want.
            for player in [game.turn().other(), game.turn()] {
                for square in (game.board().threats(player) & game.board().playable()).iter() {
                    scene.mark(Mark { square, player, sign: Sign::Key });
                }
            }
        }
    }

    /// Moves sentences between the status line and the caption, so that the column numbers stay
    /// in view. `spare_lines` lie between those and the status line.
    fn share_out(&self, content: &mut Content, columns: u16, spare_lines: u16) {
        let Content { status, caption, .. } = content;
        let mut all = [&status.sentences[..], caption].concat();
        let fits_beside_badge = width(&all.join(" ")).saturating_add(BADGE_ROOM) <= columns;
        // A warning reads from the top: the danger, and then what to do.
        let is_warning = self.context.shared.play.held().is_some();
        let keys_fit = width(&caption.join(" ")) + WARNING_BADGE_ROOM <= columns;
        if is_warning && keys_fit && !fits_beside_badge && !self.context.shared.play.is_paused() {
            return std::mem::swap(&mut status.sentences, caption);
        }
        // The outcomes stand where the caption would.
        let shows_outcomes = self.context.shared.play.help().shown() == Some(HelpKind::Outcomes);
        if shows_outcomes || (fits_beside_badge && all.len() > 1) {
            status.sentences = all;
            caption.clear();
            return;
        }
        if status.extra_lines <= spare_lines || status.sentences.is_empty() {
            return;
        }
        status.extra_lines = 0;
        status.sentences.clear();
        if width(&all[0]) <= columns {
            status.badge = None;
            status.sentences.push(all.remove(0));
        }
        *caption = all;
    }
}
