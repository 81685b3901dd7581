//! The Game tab.

mod cards;
mod form;
mod panels;
mod victory;

use connect4::rules::variant::{Square, Squares};
use connect4::rules::{Disc, Outcome};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

pub use form::draw_form;

use super::canvas::{Canvas, below, fitting, line};
use super::chrome::{self, Status};
use super::discs::Piece;
use super::geometry::BoardGeometry;
use super::scene::Scene;
use super::words::{self, Figure};
use super::{Stage, board};
use crate::app::Viewport;
use crate::app::tabs::game::{GameTab, Help, Picture, winning_squares};
use crate::keymap::CommandName;
use crate::model::{Ending, Origin};
use crate::support::display::width;

pub struct GameView<'a> {
    pub stage: &'a Stage<'a>,
    pub tab: &'a GameTab,
}

impl Widget for GameView<'_> {
    fn render(self, page: Rect, buffer: &mut Buffer) {
        let (canvas, body) = (&mut Canvas::new(buffer, self.stage), chrome::body(page));
        let round = &self.stage.shared.state.round;
        let rules = round.game.rules();
        if !self.stage.shared.viewport.shows(rules) {
            return chrome::draw_too_small(canvas, body, Viewport::needed(rules));
        }
        // Without room for the cards, the players share a line above the board.
        let mut geometry = BoardGeometry::fit(body, rules);
        let room = Rect { x: body.x, width: geometry.area.x - body.x, ..geometry.frame() };
        if room.width >= cards::MIN_ROOM {
            let room = Rect { height: body.bottom() - room.y, ..room };
            for (player, room) in
                [(Disc::Red, room), (Disc::Yellow, Rect { x: geometry.area.right(), ..room })]
            {
                let rest = cards::draw_card(canvas, room, self.tab, player);
                panels::draw(canvas, rest, player);
            }
        } else {
            geometry = BoardGeometry::fit(below(body, 1), rules);
            cards::draw_score_line(canvas, line(body, 0), self.tab);
        }

        let (scene, mut status, caption) = self.compose();
        board::draw(canvas, geometry, scene);
        if round.ending().is_none() {
            board::offer_moves(canvas, geometry);
        }
        let spare_lines = body.bottom() - geometry.area.bottom();
        let caption = self.share_out(&mut status, caption, page.width, spare_lines);
        if !caption.is_empty() {
            let above = Rect { height: geometry.frame().y - body.y, ..body };
            canvas.fill(above, canvas.theme.page);
            let text = fitting(&caption, above.width, above.height);
            canvas.centered_paragraph(above, &text, canvas.theme.page);
        }
        victory::draw(canvas, body, geometry, self.tab);
        chrome::draw_corner(canvas, &self.corner());
        status.draw(canvas, page);
    }
}

impl GameView<'_> {
    /// What the status line has no room for goes above the board, so the column numbers stay.
    /// Returns those sentences. `spare_lines` lie between the two.
    fn share_out(
        &self,
        status: &mut Status,
        caption: Vec<String>,
        columns: u16,
        spare_lines: u16,
    ) -> Vec<String> {
        const BADGE_ROOM: u16 = 30;

        let whole = [&status.sentences[..], &caption].concat();
        let fits_beside = width(&whole.join(" ")).saturating_add(BADGE_ROOM) <= columns;
        if self.tab.help == Help::Outcomes || fits_beside && whole.len() > 1 {
            status.sentences = whole;
            return Vec::new();
        }
        if status.extra_lines <= spare_lines || status.sentences.is_empty() {
            return caption;
        }
        status.extra_lines = 0;
        if width(&whole[0]) > columns {
            status.sentences.clear();
            return whole;
        }
        (status.badge, status.sentences) = (None, whole[..1].into());
        whole[1..].into()
    }

    /// The board, the status line, and the sentences that go with the board's signs.
    fn compose(&self) -> (Scene, Status, Vec<String>) {
        let (shared, tab, theme) = (self.stage.shared, self.tab, &self.stage.theme);
        let (state, round) = (&shared.state, &shared.state.round);
        let (game, names, say) = (&round.game, round.names(), |name| shared.keymap.say(name));
        let mut scene = Scene::of(game);
        if let Some(ending) = round.ending() {
            animate(&mut scene, &tab.picture(shared.now), winning_squares(game));
            let style = ending.winner().map_or(theme.selected, |winner| theme.player(winner).badge);
            let invitation =
                format!("Press {} to see where the game turned.", say(CommandName::Review));
            let cause = (ending == Ending::Board(Outcome::Draw) && game.rules().pop_out())
                .then(|| words::draw_cause(game).into());
            let sentences = [cause, words::hints_taken(names, round.hints), Some(invitation)]
                .into_iter()
                .flatten()
                .collect();
            return (
                scene,
                Status {
                    badge: Some((words::result(Some(ending), names), style)),
                    sentences,
                    extra_lines: 0,
                },
                Vec::new(),
            );
        }

        let (mover, dots) = (game.turn(), shared.thinking_dots());
        let (name, mut sentences, mut caption) = (names[mover.index()], Vec::new(), Vec::new());
        let mut badge = format!("{name} to move");
        if let Some(hint) = tab.hint(shared) {
            let mut lesson = words::hint(game, hint, names);
            if tab.help == Help::Suggestion && lesson.figure != Figure::plain(game) {
                scene = Scene::of_figure(&lesson.figure);
            }
            (caption, scene.suggested) = (lesson.sentences.split_off(1), vec![hint.step]);
            sentences = lesson.sentences;
        } else if tab.help == Help::Threats {
            scene.show_threats();
            caption = words::threat_summary(game, names);
            sentences.push(match shared.viewport.window.0 < 50 {
                true => "Rows: o is odd, e is even.".into(),
                false => "Rows count from the bottom: o is odd, e is even.".into(),
            });
        } else if tab.help != Help::Hidden {
            sentences.push(format!("Thinking{dots}"));
        } else if let Some((_, danger)) = tab.warning {
            let (text, sign) = words::danger(game, danger, names);
            sign.into_iter().for_each(|(square, owner, sign)| scene.sign(square, owner, sign));
            (badge, sentences) = ("Careful".into(), vec![text, "Press again to play it.".into()]);
        } else if tab.aim.pops_next {
            sentences.push("Pop which column?".into());
        } else if let Origin::Dealt { discs, is_second_use } = round.origin
            && discs == game.moves().len()
        {
            sentences.push(
                if is_second_use {
                    "The same opening, with the roles exchanged."
                } else {
                    "An even opening: best play draws."
                }
                .into(),
            );
        } else if let Some(player) =
            Disc::ALL.into_iter().find(|&player| state.is_match_point(player))
        {
            let is_shared = state.is_match_point(player.other());
            sentences.push(if is_shared {
                "Match point for both.".into()
            } else {
                format!("Match point for {}.", names[player.index()])
            });
        }
        if tab.help == Help::Outcomes {
            scene.show_outcomes(game, shared.analysis.partial(game));
            sentences.extend(
                shared
                    .analysis
                    .scores(game)
                    .and_then(|scores| scores.horizon())
                    .map(words::horizon),
            );
            caption.clear();
        }
        if state.terms.warned[mover.index()] && tab.help == Help::Hidden {
            let board = game.board();
            for player in [mover.other(), mover] {
                (board.threats(player) & board.playable())
                    .iter()
                    .for_each(|square| scene.sign(square, player, words::Sign::Hole));
            }
        }

        if tab.awaits_opening(shared) {
            badge = format!("Dealing an opening{dots}");
        } else if round.computer_to_move().is_some() {
            badge = format!("{name} is thinking{dots}");
        } else {
            scene.aim(game, tab.aim);
        }
        if tab.is_paused {
            (badge, sentences) = (
                "Paused".into(),
                vec![format!("{name} to move."), format!("{} resumes.", say(CommandName::Pause))],
            );
        }
        animate(&mut scene, &tab.picture(shared.now), Squares::NONE);
        let is_asked = tab.help != Help::Hidden || tab.warning.is_some();
        let extra_lines = u16::from(is_asked && shared.viewport.window.0 < 70);
        (
            scene,
            Status { badge: Some((badge, theme.player(mover).badge)), sentences, extra_lines },
            caption,
        )
    }

    /// The longest first.
    fn corner(&self) -> Vec<String> {
        let state = &self.stage.shared.state;
        let tally = state.tally();
        let number =
            tally.games() + u64::from(state.round.ending().is_none() || !state.round.scored);
        let draws = words::and_draws(tally.draws);
        let game = match state.terms.best_of {
            Some(games) => format!("Game {number}, best of {games}"),
            None => format!("Game {number}{draws}"),
        };
        match words::board_names(state.round.game.rules()) {
            Some([long, short]) => {
                vec![format!("{long}. {game}"), long, format!("{short}. {game}"), short]
            }
            None => vec![game],
        }
    }
}

fn animate(scene: &mut Scene, picture: &Picture, winning: Squares) {
    let board = scene.board;
    if let Some(lit) = picture.lit {
        *scene = Scene::of_board(board);
        scene.light(winning.iter().take(lit).collect());
    }
    if let Some((old, sunk)) = picture.emptying {
        for square in old.occupied().iter() {
            let seen = square
                .height()
                .checked_sub(sunk)
                .and_then(|height| Square::new(square.column(), height));
            seen.zip(old.get(square))
                .into_iter()
                .for_each(|(seen, player)| *scene.piece(seen) = Piece::plain(player));
        }
    }
    // The popped disc is gone, and those above it are still one square up.
    for square in
        picture.hanging.iter().flat_map(|&column| board.rules().squares().in_column(column).iter())
    {
        let disc = Squares::from(square).below().first().and_then(|below| board.get(below));
        *scene.piece(square) = disc.map_or(Piece::Empty, Piece::plain);
    }
    // A falling disc is not yet on its square, and no ghost stands in its way.
    for &(to, _) in &picture.falling {
        [Some(to), board.landing(to.column())]
            .into_iter()
            .flatten()
            .for_each(|square| *scene.piece(square) = Piece::Empty);
    }
    for (seen, player) in picture.falling.iter().filter_map(|&(to, seen)| seen.zip(board.get(to))) {
        *scene.piece(seen) = Piece::plain(player);
    }
}
