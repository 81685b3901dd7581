//! A reason as a picture: a board with signs on it.

use connect4::rules::Disc;
use connect4::rules::variant::{Board, Game, Move, Square, Squares};

use crate::coach::{Explanation, Plan, Prospect, Reason, Tactic};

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
        let (capital, small) = (player.to_char(), player.to_char().to_ascii_lowercase());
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// With the numbered discs on it.
    pub board: Board,
    /// The squares of the lines that win.
    pub lit: Squares,
    /// A later sign covers an earlier one on its square.
    pub signs: Vec<(Square, Disc, Sign)>,
}

impl Figure {
    pub fn plain(game: &Game) -> Self {
        Self { board: game.board(), lit: Squares::NONE, signs: Vec::new() }
    }

    pub fn of(game: &Game, why: &Explanation) -> Self {
        let (mut figure, mut game) = (Self::plain(game), game.clone());
        match &why.reason {
            None => {}
            Some(Reason::Tactic(tactic)) => {
                figure.play(&mut game, &[&why.line, Self::before_the_end(tactic)].concat());
                figure.mark_wins(why.winner.unwrap_or(game.turn()));
            }
            Some(Reason::Plan(plan, prospect)) => {
                figure.play(&mut game, &why.line);
                figure.mark_plan(plan, prospect);
            }
        }
        figure
    }

    /// The block and the four that end a tactic are shown as holes, not as discs.
    pub fn before_the_end(tactic: &Tactic) -> &[Move] {
        &tactic.moves[..tactic.moves.len().saturating_sub(2)]
    }

    /// Puts this sign on the game's last disc, under any others.
    pub fn blame(mut self, game: &Game) -> Self {
        let is_in_place = |&square: &Square| {
            self.board.get(square) == game.board().get(square) && !game.rules().pop_out()
        };
        let last = game.last_square().filter(is_in_place);
        self.signs.extend(last.map(|square| (square, game.turn().other(), Sign::Mistake)));
        self
    }

    fn play(&mut self, game: &mut Game, moves: &[Move]) {
        for (&step, number) in moves.iter().zip(1..) {
            let player = game.turn();
            if game.play(step).is_ok() && step.is_pop() {
                // The numbers fall with their discs.
                self.signs.retain_mut(|(square, ..)| {
                    let fallen = Squares::from(*square).below().first();
                    square.column() != step.column()
                        || fallen.map(|fallen| *square = fallen).is_some()
                });
            }
            self.signs
                .extend(game.last_square().map(|square| (square, player, Sign::Number(number))));
        }
        self.board = game.board();
    }

    /// The squares and pops with which this player wins now, or right after a block.
    pub fn mark_wins(&mut self, winner: Disc) {
        let threats = self.board.threats(winner);
        let now = threats & self.board.playable();
        let holes = if now.len() == 1 { now | (threats & now.above()) } else { now };
        for hole in holes.iter() {
            let lines = (self.board.discs(winner) | hole).lines(self.board.rules().connect());
            self.lit =
                lines.filter(|line| line.contains(hole)).fold(self.lit, |all, line| all | line);
            self.signs.push((hole, winner, Sign::Hole));
        }
        let pops = crate::coach::winning_moves(&self.board, winner).filter(|step| step.is_pop());
        self.signs.extend(
            pops.filter_map(|step| Some((Square::new(step.column(), 0)?, winner, Sign::Hole))),
        );
    }

    fn mark_plan(&mut self, plan: &Plan, prospect: &Prospect) {
        let (empty, mut sign) =
            (self.board.empty(), |square, sign| self.signs.push((square, plan.owner, sign)));
        prospect.kept.iter().for_each(|square| sign(square, Sign::Kept));
        (prospect.line & empty).iter().for_each(|square| sign(square, Sign::Four));
        plan.spare.iter().for_each(|&square| sign(square, Sign::Spare));
        for (pair, letter) in plan.pairs.iter().zip('A'..) {
            pair.iter().for_each(|&square| sign(square, Sign::Pair(letter)));
        }
        self.lit = prospect.line;
    }

    /// What the signs of [`Self::to_text`] mean, if there are any.
    pub fn legend(&self) -> Option<String> {
        let mut parts = Vec::<(_, String)>::new();
        for &(_, player, sign) in &self.signs {
            let meaning = match sign {
                Sign::Number(_) => "the next discs in order",
                Sign::Hole => "wins",
                Sign::Kept => "kept by the plan",
                Sign::Four => "in the winning line",
                Sign::Pair(_) => "a pair",
                Sign::Spare => "spare",
                Sign::Mistake => "the mistake",
                Sign::Threat(_) | Sign::Contested => "a threat",
            };
            if parts.iter().all(|(known, _)| *known != meaning) {
                parts.push((meaning, format!("{} {meaning}", sign.token(player, false))));
            }
        }
        parts.into_iter().map(|(_, part)| part).reduce(|all, part| all + "; " + &part)
    }

    /// The rows from the top with their numbers, and then the columns' numbers.
    pub fn to_text(&self) -> String {
        let rules = self.board.rules();
        let cell = |square: Square| {
            let sign = self.signs.iter().rfind(|(signed, ..)| *signed == square);
            match (sign, self.board.get(square)) {
                (Some(&(_, player, sign)), disc) => {
                    sign.token(disc.unwrap_or(player), disc.is_some())
                }
                (None, Some(disc)) if self.lit.contains(square) => format!("*{}*", disc.to_char()),
                (None, disc) => disc.map_or('.', Disc::to_char).into(),
            }
        };
        let line = |label: String, cells: Vec<String>| {
            let cells: String = cells
                .iter()
                .map(|cell| {
                    format!(" {:3}", format!("{}{cell}", if cell.len() < 3 { " " } else { "" }))
                })
                .collect();
            format!("{label:1} {cells}").trim_end().to_owned() + "\n"
        };
        let row = |height: usize| {
            line(
                (height + 1).to_string(),
                rules.squares().at_height(height).iter().map(cell).collect(),
            )
        };
        let numbers =
            line(String::new(), (1..=rules.columns()).map(|number| number.to_string()).collect());
        (0..rules.rows()).rev().map(row).chain([numbers]).collect()
    }
}
