//! A reason as a picture: a board with signs on it.

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Game, Move, Square, Squares};

use crate::coach::{self, Explanation, Plan, Prospect, Reason, Tactic};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// A disc that is still to be played, and its place in the order.
    Number(usize),
    /// An empty square that wins.
    Hole,
    /// A square that a plan keeps for its owner.
    Kept,
    /// One of those, or another, in the plan's line.
    Four,
    Pair(char),
    Spare,
    /// The disc that was the mistake.
    Mistake,
    /// A threat, and its row from the bottom.
    Threat(usize),
    /// A threat of both players.
    Contested,
}

impl Sign {
    /// With its owner, in at most three characters. An empty square's owner is in lower case.
    pub fn token(self, player: Disc, is_disc: bool) -> String {
        let capital = player.to_char();
        let small = capital.to_ascii_lowercase();
        match self {
            Self::Number(number) => format!("{capital}{number}"),
            Self::Hole if is_disc => format!("!{capital}!"),
            Self::Hole => format!("!{small}!"),
            Self::Kept => format!(":{small}:"),
            Self::Four => format!("*{small}*"),
            Self::Pair(letter) => format!("({letter})"),
            Self::Spare => "(S)".into(),
            Self::Mistake => format!("?{capital}?"),
            Self::Threat(row) => format!("{small}{row}{}", if row % 2 == 1 { 'o' } else { 'e' }),
            Self::Contested => "r+y".into(),
        }
    }

    /// Where a colour shows the owner.
    pub fn short(self, player: Disc) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Hole => "!".into(),
            Self::Pair(letter) => letter.into(),
            Self::Spare => "S".into(),
            Self::Mistake => "?".into(),
            Self::Threat(row) => format!("{}{row}", player.to_char()),
            Self::Contested => "R+Y".into(),
            Self::Kept | Self::Four => self.token(player, false),
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Number(_) => "the next discs in order",
            Self::Hole => "wins",
            Self::Kept => "kept by the plan",
            Self::Four => "in the winning line",
            Self::Pair(_) => "a pair",
            Self::Spare => "spare",
            Self::Mistake => "the mistake",
            Self::Threat(_) | Self::Contested => "a threat",
        }
    }
}

/// A sign on a square, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub square: Square,
    pub player: Disc,
    pub sign: Sign,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// With the numbered discs on it.
    pub board: Board,
    /// The squares of the lines that win.
    pub lit: Squares,
    /// A later mark covers an earlier one on its square.
    pub marks: Vec<Mark>,
}

impl Figure {
    pub fn plain(game: &Game) -> Self {
        Self { board: game.board(), lit: Squares::NONE, marks: Vec::new() }
    }

    pub fn of(game: &Game, why: &Explanation) -> Self {
        let mut figure = Self::plain(game);
        match &why.reason {
            None => {}
            Some(Reason::Tactic(tactic)) => {
                let end = figure.play(game, &[&why.line, Self::before_the_end(tactic)].concat());
                figure.mark_wins(why.winner.unwrap_or(end.turn()));
            }
            Some(Reason::Plan(plan, prospect)) => {
                figure.play(game, &why.line);
                figure.mark_plan(plan, prospect);
            }
        }
        figure
    }

    /// With the ways in which this player can win.
    pub(super) fn of_wins(game: &Game, winner: Disc) -> Self {
        let mut figure = Self::plain(game);
        figure.mark_wins(winner);
        figure
    }

    /// The block and the four that end a tactic are shown as holes, not as discs.
    pub(super) fn before_the_end(tactic: &Tactic) -> &[Move] {
        &tactic.moves[..tactic.moves.len().saturating_sub(2)]
    }

    /// Marks the game's last disc as the mistake, unless a pop may have moved it.
    pub fn blame(&mut self, game: &Game) {
        if let Some(square) = game.last_square()
            && self.board.get(square) == game.board().get(square)
            && !game.rules().pop_out()
        {
            self.mark(square, game.turn().other(), Sign::Mistake);
        }
    }

    /// Puts these moves on the board, numbered. Returns the game after them.
    pub(super) fn play(&mut self, game: &Game, moves: &[Move]) -> Game {
        let mut game = game.clone();
        for (&step, number) in moves.iter().zip(1..) {
            let player = game.turn();
            if game.play(step).is_ok() && step.is_pop() {
                self.let_marks_fall(step.column());
            }
            if let Some(square) = game.last_square() {
                self.mark(square, player, Sign::Number(number));
            }
        }
        self.board = game.board();
        game
    }

    fn mark(&mut self, square: Square, player: Disc, sign: Sign) {
        self.marks.push(Mark { square, player, sign });
    }

    /// The numbers fall with their discs, and the lowest leaves the board.
    fn let_marks_fall(&mut self, column: usize) {
        self.marks.retain(|mark| mark.square.column() != column || mark.square.height() > 0);
        for mark in &mut self.marks {
            if mark.square.column() == column
                && let Some(lower) = Square::new(column, mark.square.height() - 1)
            {
                mark.square = lower;
            }
        }
    }

    /// The squares and pops with which this player wins now, or right after a block.
    fn mark_wins(&mut self, winner: Disc) {
        let board = self.board;
        let threats = board.threats(winner);
        let now = threats & board.playable();
        let holes = if now.len() == 1 { now | (threats & now.above()) } else { now };
        for hole in holes.iter() {
            for line in (board.discs(winner) | hole).lines(board.rules().connect()) {
                if line.contains(hole) {
                    self.lit |= line;
                }
            }
            self.mark(hole, winner, Sign::Hole);
        }
        for pop in coach::winning_moves(&board, winner).filter(|step| step.is_pop()) {
            if let Some(bottom) = Square::new(pop.column(), 0) {
                self.mark(bottom, winner, Sign::Hole);
            }
        }
    }

    fn mark_plan(&mut self, plan: &Plan, prospect: &Prospect) {
        for square in prospect.kept.iter() {
            self.mark(square, plan.owner, Sign::Kept);
        }
        for square in (prospect.line & self.board.empty()).iter() {
            self.mark(square, plan.owner, Sign::Four);
        }
        for &square in &plan.spare {
            self.mark(square, plan.owner, Sign::Spare);
        }
        for (&[one, twin], letter) in plan.pairs.iter().zip('A'..) {
            self.mark(one, plan.owner, Sign::Pair(letter));
            self.mark(twin, plan.owner, Sign::Pair(letter));
        }
        self.lit = prospect.line;
    }

    /// What the signs of [`Self::to_text`] mean, if there are any.
    pub fn legend(&self) -> Option<String> {
        let mut meanings = Vec::new();
        let mut parts = Vec::new();
        for Mark { player, sign, .. } in &self.marks {
            if !meanings.contains(&sign.meaning()) {
                meanings.push(sign.meaning());
                parts.push(format!("{} {}", sign.token(*player, false), sign.meaning()));
            }
        }
        if parts.is_empty() { None } else { Some(parts.join("; ")) }
    }

    /// The rows from the top with their numbers, and then the columns' numbers.
    pub fn to_text(&self) -> String {
        let rules = self.board.rules();
        let mut text = String::new();
        for height in (0..rules.rows()).rev() {
            let cells = rules.squares().at_height(height).iter().map(|square| self.cell(square));
            text += &text_line(&(height + 1).to_string(), cells);
        }
        text + &text_line("", (1..=rules.columns()).map(|number| number.to_string()))
    }

    fn cell(&self, square: Square) -> String {
        let mark = self.marks.iter().rfind(|mark| mark.square == square);
        match (mark, self.board.get(square)) {
            (Some(mark), Some(disc)) => mark.sign.token(disc, true),
            (Some(mark), None) => mark.sign.token(mark.player, false),
            (None, Some(disc)) if self.lit.contains(square) => format!("*{}*", disc.to_char()),
            (None, Some(disc)) => disc.to_char().into(),
            (None, None) => ".".into(),
        }
    }
}

/// Each cell takes three columns, and a short one starts in the middle.
fn text_line(label: &str, cells: impl Iterator<Item = String>) -> String {
    let mut line = format!("{label:1} ");
    for cell in cells {
        line += &if cell.len() < 3 { format!("  {cell:2}") } else { format!(" {cell}") };
    }
    line.trim_end().to_owned() + "\n"
}
