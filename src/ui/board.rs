//! The board: frame, discs and column numbers.

use connect4::rules::{COLUMNS, Column, Disc, Game, ROWS, Square};
use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::discs::{self, Emphasis, Mark, Piece};
use super::geometry::BoardGeometry;

/// What stands on each square, and above the board.
pub struct Scene {
    pieces: [[Piece; ROWS]; COLUMNS],
    pub hovering: Option<(Column, Disc)>,
    /// A column whose number is picked out.
    pub suggested: Option<Column>,
}

impl Scene {
    /// The discs of a game, with the last move marked and, if asked, every winning line lit.
    pub fn of(game: &Game, light_up: bool) -> Self {
        let board = game.board();
        let lines = board.winning_lines().filter(|_| light_up);
        let winning: Vec<_> = lines.flat_map(|line| line.squares()).collect();
        let mut scene =
            Self { pieces: [[Piece::Empty; ROWS]; COLUMNS], hovering: None, suggested: None };
        for square in Square::all() {
            let emphasis = match () {
                () if winning.contains(&square) => Emphasis::Winning,
                () if !winning.is_empty() => Emphasis::Faded,
                () if game.last_square() == Some(square) => Emphasis::Last,
                () => Emphasis::None,
            };
            if let Some(player) = board.get(square) {
                *scene.piece(square) = Piece::Disc(player, Mark { emphasis, number: None });
            }
        }
        scene
    }

    pub fn piece(&mut self, square: Square) -> &mut Piece {
        &mut self.pieces[square.column().index()][square.row()]
    }

    /// Hovers the mover's disc over a column, with a ghost where it would land.
    pub fn aim(&mut self, game: &Game, column: Column) {
        if let Some(mover) = game.next_player() {
            self.hovering = Some((column, mover));
            if let Some(square) = game.board().landing(column) {
                *self.piece(square) = Piece::Ghost(mover);
            }
        }
    }

    /// Numbers the discs that were played after the first `from`.
    pub fn number_from(&mut self, game: &Game, from: usize) {
        let mut earlier = game.clone();
        for number in (1..=game.moves().len().saturating_sub(from)).rev() {
            if let Some(Piece::Disc(_, mark)) =
                earlier.last_square().map(|square| self.piece(square))
            {
                mark.number = Some(number);
            }
            earlier.undo();
        }
    }
}

pub fn draw(canvas: &mut Canvas, geometry: BoardGeometry, mut scene: Scene) {
    let theme = canvas.theme;
    let (frame, stand) = (geometry.frame(), geometry.stand());
    let mut numbers = theme.stand;
    if theme.is_painted() {
        canvas.fill(frame, theme.page.bg(theme.frame));
        canvas.fill(
            Rect { x: stand.x.saturating_sub(1), width: stand.width + 2, ..stand },
            theme.stand,
        );
    } else {
        let edge = theme.page.fg(theme.frame);
        for y in frame.top()..frame.bottom() {
            for x in [frame.left(), frame.right() - 1] {
                canvas.put(x, y, theme.glyph('║', '|'), edge);
            }
        }
        let base = theme.glyph("═", "=").repeat(usize::from(stand.width) - 2);
        let [left, right] = theme.glyph(["╚", "╝"], ["+", "+"]);
        canvas.text(stand, &[left, &base, right].concat(), edge);
        numbers = theme.page;
    }

    for square in Square::all() {
        discs::draw(canvas, geometry.square(square), *scene.piece(square));
    }
    if let Some((column, player)) = scene.hovering {
        discs::draw(canvas, geometry.hover(column), Piece::Hovering(player));
    }
    for column in Column::ALL {
        let place = Rect { y: stand.y, height: 1, ..geometry.hover(column) };
        if scene.suggested == Some(column) {
            canvas.centered_text(place, &format!(">{column}<"), theme.heading.reversed());
        } else {
            canvas.centered_text(place, &format!(" {column} "), numbers);
        }
    }
}
