//! Every kind of claim, over seeded games, against a plain replay.

use std::collections::BTreeSet;

use connect4::rules::Square;
use fastrand::Rng;

use super::plain::{DIRECTIONS, Plain, place};
use super::*;
use crate::words::{self, COLOURS};

/// The plain search sees so many of the winner's moves. Beyond that, the solver is asked.
const SIGHT: u8 = 3;
const MAX_STORY_WORDS: usize = 30;

/// Checks claims, and notes their kinds.
#[derive(Default)]
pub struct Judge {
    pub engine: Engine,
    kinds: BTreeSet<String>,
}

impl Judge {
    fn check_all(&mut self, claims: &[Claim], game: &Game) {
        for claim in claims {
            let is_true = match &claim.fact {
                Fact::Ending(fact) => is_true_ending(&claim.at, fact, game),
                Fact::Choice(step, fact) => self.is_true_choice(&claim.at, *step, fact, game),
                Fact::Reason(_, fact) => self.is_true_reason(&claim.at, fact),
            };
            let sentence = words::claim(claim, COLOURS);
            assert!(is_true, "{sentence} {} {}", game.rules(), written(game.moves()));
            self.kinds.insert(match &claim.fact {
                Fact::Ending(fact) => kind_of(fact),
                Fact::Choice(_, fact) => kind_of(fact),
                Fact::Reason(_, fact) => kind_of(fact),
            });
        }
    }

    pub fn check_telling(&mut self, annotated: &AnnotatedFigure, start: &Game, game: &Game) {
        self.check_all(&annotated.claims, game);
        check_figure(&annotated.figure, start);
    }

    #[track_caller]
    pub fn has_seen(&self, kinds: &str) {
        let missing: Vec<_> =
            kinds.split_whitespace().filter(|it| !self.kinds.contains(*it)).collect();
        assert!(missing.is_empty(), "no game had {missing:?}");
    }

    /// Whether the player can force a win within so many more moves, or at all.
    fn wins(&mut self, game: &Game, player: Disc, within: u8) -> bool {
        let plain = Plain::of(game);
        if within <= SIGHT || game.outcome().is_some() {
            return plain.is_won_by(player, within);
        }
        match self.engine.evaluation(game).unwrap() {
            Some(Evaluation::Win(moves)) => player == game.turn() && moves <= within,
            Some(Evaluation::Loss(moves)) => player != game.turn() && moves <= within,
            _ => false,
        }
    }

    fn needs(&mut self, game: &Game, player: Disc, moves: u8) -> bool {
        self.wins(game, player, moves) && (moves == 0 || !self.wins(game, player, moves - 1))
    }

    fn is_true_choice(&mut self, at: &Game, step: Move, fact: &ChoiceFact, game: &Game) -> bool {
        assert_eq!(game.truncated(at.moves().len() + 1), after(at, step));
        let mover = at.turn();
        let other = mover.other();
        let next = after(at, step);
        let plain = Plain::of(&next);
        let loses_in = (0..u8::MAX / 2).find(|&moves| self.wins(&next, other, moves));
        let mut none_loses = |moves: &[Move], within| {
            moves.iter().all(|&it| it != step && !self.wins(&after(at, it), other, within))
        };
        match *fact {
            ChoiceFact::Erred { missed, gave } => {
                let has_missed = |judge: &mut Self, moves| {
                    judge.needs(at, mover, moves) && !judge.wins(&next, mover, u8::MAX)
                };
                gave == loses_in && missed.is_none_or(|moves| has_missed(self, moves))
            }
            ChoiceFact::Delayed(moves) => {
                self.needs(at, mover, moves)
                    && self.wins(&next, mover, u8::MAX)
                    && !self.wins(&next, mover, moves - 1)
            }
            ChoiceFact::LetWin(win) => plain.wins().contains(&win),
            ChoiceFact::LetTrap(ref trap) => {
                plain.moves().into_iter().any(|setter| is_trapped(&plain.after(setter), trap))
            }
            ChoiceFact::LetForce => wins_by_threats(&plain),
            ChoiceFact::OthersWin(ref moves, count) => moves.iter().all(|&other| match count {
                Some(count) => {
                    count <= FORESEEABLE && self.needs(&after(at, other), mover, count - 1)
                }
                None => self.wins(&after(at, other), mover, u8::MAX),
            }),
            ChoiceFact::OtherBlocks(block) => {
                let before = Plain::of(at);
                before.passed().wins().contains(&block) && before.is_safe(block)
            }
            ChoiceFact::OthersStop(ref moves) => none_loses(moves, loses_in.unwrap() + 3),
            ChoiceFact::OthersLookSafe(ref moves) | ChoiceFact::OthersLast(ref moves) => {
                none_loses(moves, loses_in.unwrap())
            }
            ChoiceFact::Blocks => {
                let before = Plain::of(at);
                before.passed().wins().contains(&step) && before.is_safe(step)
            }
            ChoiceFact::Stops(kind) => {
                let allows =
                    |other| Tactic::find(&after(at, other)).is_some_and(|it| it.kind == kind);
                at.legal_moves().any(allows) && !wins_by_threats(&plain)
            }
            ChoiceFact::InMostFours(count) => {
                // The published table, which is the same from either side and from the top.
                const FOURS: [[usize; 4]; 3] = [[3, 4, 5, 7], [4, 6, 8, 10], [5, 8, 11, 13]];
                let fours = |step| {
                    let (x, y) = Plain::of(at).landing(step).unwrap();
                    FOURS[y.min(5 - y) as usize][x.min(6 - x) as usize]
                };
                fours(step) == count && at.legal_moves().all(|it| it == step || fours(it) < count)
            }
            ChoiceFact::ThreatensOwnRow(square) => {
                let is_odd_row = square.height() % 2 == 0;
                plain.is_threat(mover, place(square)) && is_odd_row == (mover == at.first())
            }
            ChoiceFact::Undercuts(square) => {
                let (column, height) = place(square);
                plain.is_threat(mover, (column, height))
                    && plain.is_threat(other, (column, height + 1))
            }
            ChoiceFact::MissedAgain(square, ref plies) => plies.iter().all(|&ply| {
                let then = Plain::after_moves(game, ply - 1);
                let could_take = then.landing(Move::drop(square.column())) == Some(place(square));
                then.turn == mover
                    && could_take
                    && game.moves()[ply - 1].column() != square.column()
            }),
        }
    }

    fn is_true_reason(&mut self, at: &Game, fact: &ReasonFact) -> bool {
        let plain = Plain::of(at);
        let other = plain.turn.other();
        match *fact {
            ReasonFact::MakesFour(win) => plain.wins().contains(&win),
            ReasonFact::SetsTrap(step, ref trap) => is_trapped(&plain.after(step), trap),
            ReasonFact::Forces(ref moves, ref trap) => {
                let mut plain = plain.after(moves[0]);
                for pair in moves[1..].chunks(2) {
                    let mut others = plain.moves().into_iter().filter(|&step| step != pair[0]);
                    if plain.passed().wins().is_empty() || others.any(|step| plain.is_safe(step)) {
                        return false;
                    }
                    plain = plain.after(pair[0]).after(pair[1]);
                }
                is_trapped(&plain, trap)
            }
            ReasonFact::IsTrapped(ref trap) => is_trapped(&plain, trap),
            ReasonFact::IsParried { attempt, block } => {
                let tried = plain.after(attempt);
                tried.passed().wins().contains(&block) && !wins_by_threats(&tried.after(block))
            }
            ReasonFact::MustGiveWay => plain.passed().wins().is_empty() && !plain.has_safe_move(),
            ReasonFact::Waits(square) => {
                let (column, height) = place(square);
                let is_out_of_reach = height > 0 && plain.get((column, height - 1)).is_none();
                plain.is_threat(other, place(square)) && is_out_of_reach
            }
            ReasonFact::RunsOut(ref plan, square) => {
                let outcomes = plain.against(plan);
                plan.wins && outcomes.dead_ends.contains(&(outcomes.most_discs, place(square)))
            }
            ReasonFact::Keeps(ref plan, squares) => {
                let taken = plain.against(plan).taken_by_opponent;
                let own = at.board().discs(other) | squares;
                plan.wins
                    && squares.iter().all(|square| !taken.contains(&place(square)))
                    && own.lines(at.rules().connect()).any(|line| (squares - line).is_empty())
            }
            ReasonFact::Answers(ref plan) | ReasonFact::Rules(ref plan) => {
                plain.against(plan);
                plan.owner == other
            }
            ReasonFact::Stands(_) => {
                Disc::ALL.iter().all(|&player| !self.wins(at, player, u8::MAX))
            }
            ReasonFact::Wins(winner) => self.wins(at, winner, u8::MAX),
            ReasonFact::IsOver => at.outcome().is_some(),
        }
    }
}

fn kind_of(fact: &impl std::fmt::Debug) -> String {
    format!("{fact:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// Whether the other player has this, and the mover no way out.
fn is_trapped(plain: &Plain, trap: &Trap) -> bool {
    let owner = plain.turn.other();
    let wins = plain.passed().wins();
    let has_it = match *trap {
        Trap::OpenEnds => {
            let ends: Vec<_> = wins.iter().filter_map(|&win| plain.landing(win)).collect();
            let [(x, y), far] = ends[..] else { return false };
            DIRECTIONS.iter().any(|&(right, up)| {
                let mut line = (1..).map(|n| (x + n * right, y + n * up));
                line.find(|&place| plain.get(place) != Some(owner)) == Some(far)
            })
        }
        Trap::Double(ref moves) => {
            moves.len() == wins.len() && wins.len() > 1 && moves.iter().all(|it| wins.contains(it))
        }
        Trap::Stacked(lower) => {
            let (column, height) = place(lower);
            plain.landing(Move::drop(lower.column())) == Some((column, height))
                && plain.is_threat(owner, (column, height))
                && plain.is_threat(owner, (column, height + 1))
        }
        Trap::Other => true,
    };
    has_it && !plain.has_safe_move()
}

fn wins_by_threats(plain: &Plain) -> bool {
    !plain.wins().is_empty()
        || plain.moves().into_iter().any(|step| {
            let next = plain.after(step);
            let safe: Vec<_> = next.moves().into_iter().filter(|&it| next.is_safe(it)).collect();
            let is_threat = next.winner.is_none() && !next.passed().wins().is_empty();
            is_threat
                && next.wins().is_empty()
                && safe.len() <= 1
                && safe.iter().all(|&reply| wins_by_threats(&next.after(reply)))
        })
}

fn is_true_ending(at: &Game, fact: &EndingFact, game: &Game) -> bool {
    let ply = at.moves().len();
    assert_eq!(game.truncated(ply), *at);
    let plain = Plain::of(at);
    let other = plain.turn.other();
    let played = game.moves().get(ply).copied();
    let lands = played.and_then(|step| plain.landing(step));
    let boards = || (0..=game.moves().len()).map(|count| Plain::after_moves(game, count));
    let ever_threats = |player| {
        let all: Vec<_> = boards().collect();
        plain.places().filter(|&it| all.iter().any(|board| board.is_threat(player, it))).count()
    };
    let is_right_under = |square: Square| {
        let (column, height) = place(square);
        lands == Some((column, height - 1)) && plain.is_threat(other, (column, height))
    };
    match *fact {
        EndingFact::MissedFour(ref wins) => {
            wins.iter().all(|win| plain.wins().contains(win))
                && !plain.wins().contains(&played.unwrap())
        }
        EndingFact::DidNotBlock(square, direction) => {
            let block = Move::drop(square.column());
            let ways = match direction {
                Direction::Across => &DIRECTIONS[..1],
                Direction::Up => &DIRECTIONS[1..2],
                Direction::Diagonal => &DIRECTIONS[2..],
            };
            let is_line =
                |&way| plain.neighbours(other, place(square), way) + 1 >= at.rules().connect();
            ways.iter().any(is_line)
                && plain.landing(block) == Some(place(square))
                && plain.is_safe(block)
                && played != Some(block)
        }
        EndingFact::PlayedUnder(square) => is_right_under(square) && plain.has_safe_move(),
        EndingFact::RanOut(square) => is_right_under(square) && !plain.has_safe_move(),
        EndingFact::WasTrapped { ref trap, defence } => {
            let has_blocked = lands.is_some_and(|it| plain.is_threat(other, it));
            let has_opened = !has_blocked && is_right_under(game.last_square().unwrap());
            is_trapped(&plain, trap)
                && has_blocked == (defence == Defence::Blocked)
                && has_opened == (defence == Defence::OpenedAnother)
        }
        EndingFact::OpenedUp(step) => played == Some(step) && !plain.is_safe(step),
        EndingFact::Popped(step, winner) => {
            step.is_pop() && plain.after(step).winner == Some(winner)
        }
        EndingFact::WonOn(square, made_at) => {
            let last = Plain::after_moves(game, ply - 1).landing(game.moves()[ply - 1]);
            let first = boards().position(|board| board.is_threat(other, place(square)));
            plain.winner == Some(other) && last == Some(place(square)) && made_at == first
        }
        EndingFact::CameNearest(player, own, others) => {
            own >= others && [own, others] == [player, player.other()].map(ever_threats)
        }
        EndingFact::Blocked(square) => {
            lands == Some(place(square)) && plain.is_threat(other, place(square))
        }
        EndingFact::CameToNothing(owner, square) => {
            plain.is_threat(owner, place(square)) && game.outcome() == Some(Outcome::Draw)
        }
        EndingFact::NoWinningSquares => Disc::ALL.map(ever_threats) == [0, 0],
    }
}

/// Each imagined disc has the right word, and each sign stands where it is true.
pub fn check_figure(figure: &Figure, start: &Game) {
    let mut plain = Plain::of(start);
    for imagined in figure.line() {
        let next = plain.after(imagined.step);
        let mut others = plain.moves().into_iter().filter(|&step| step != imagined.step);
        let is_threat = plain.is_safe(imagined.step) && !next.passed().wins().is_empty();
        let is_true = match imagined.role {
            MoveRole::Threat => is_threat,
            MoveRole::Forced => !others.any(|step| plain.is_safe(step)),
            MoveRole::Waiting => !is_threat && others.any(|step| plain.is_safe(step)),
        };
        assert!(
            is_true && imagined.player == plain.turn,
            "{imagined:?} {}",
            written(start.moves())
        );
        plain = next;
    }
    for mark in &figure.whole().marks {
        let (column, height) = place(mark.square);
        let is_true = match mark.sign {
            Sign::Wins => plain.is_threat(mark.player, (column, height)),
            Sign::Contested => Disc::ALL.iter().all(|&it| plain.is_threat(it, (column, height))),
            Sign::Avoid => plain.is_threat(mark.player.other(), (column, height + 1)),
            Sign::Won | Sign::Fell => plain.completes(mark.player, (column, height)),
            Sign::Blocked => plain.completes(mark.player.other(), (column, height)),
            sign if sign.is_on_real_disc() || matches!(sign, Sign::Imagined(..)) => {
                plain.get((column, height)) == Some(mark.player)
            }
            _ => plain.get((column, height)).is_none(),
        };
        assert!(is_true, "{mark:?} {} {}", start.rules(), written(start.moves()));
    }
}

/// Players who mostly take a four and avoid one, and otherwise move at random.
fn careless_game(rules: Rules, random: &mut Rng) -> Game {
    let mut game = Game::with_rules(rules, random.choice(Disc::ALL).unwrap());
    let care = random.u32(85..=100);
    while game.outcome().is_none() {
        let mut moves: Vec<_> = game.legal_moves().collect();
        random.shuffle(&mut moves);
        if random.u32(..100) < care {
            let wins: Vec<_> = winning_moves(&game.board(), game.turn()).collect();
            moves.sort_by_key(|&step| (!wins.contains(&step), threat::loses_at_once(&game, step)));
        }
        game.play(moves[0]).unwrap();
    }
    game
}

#[track_caller]
fn assert_is_short(sentences: &[String]) {
    let text = sentences.join(" ");
    assert!((1..=MAX_STORY_WORDS).contains(&text.split_whitespace().count()), "{text}");
}

#[test]
fn every_ending_is_told_truly_and_briefly_on_every_board() {
    let mut judge = Judge::default();
    let mut random = Rng::with_seed(1);
    for _ in 0..3000 {
        let rules = Rules::new(random.usize(4..=9), random.usize(4..=7), random.usize(3..=5));
        let rules = rules.unwrap_or_default().with_pop_out(random.u8(..3) == 0);
        let record = record(careless_game(rules, &mut random));
        let story = Story::of(&record).unwrap();
        judge.check_telling(&story.ending, &record.game.truncated(story.ply), &record.game);
        assert_is_short(&words::story::ending(&story, &record).sentences);
        assert_is_short(&words::story::advice(&story, rules).sentences);
    }
    judge.has_seen(
        "MissedFour DidNotBlock PlayedUnder RanOut WasTrapped OpenedUp Popped WonOn CameNearest \
         Blocked CameToNothing NoWinningSquares",
    );
}

/// The last chance, and every error with its answer and its reason.
fn check_review(judge: &mut Judge, game: &Game) {
    let record = record(game.clone());
    let search = ChanceSearch::of(&record, |position| judge.engine.scores(position).ok());
    if let Some(chance) = search.found() {
        judge.check_all(&chance.answer.claims, game);
        assert_is_short(&words::story::question(chance, COLOURS).sentences);
        assert_is_short(
            &words::story::answer(
                chance,
                crate::app::tabs::review::Guess::Tried(chance.played),
                COLOURS,
            )
            .sentences,
        );
    }
    let near_the_end = game.truncated(game.moves().len() - 2);
    let why = explain(&near_the_end, &mut judge.engine).unwrap();
    judge.check_telling(&why.tell(&near_the_end, Depth::Idea), &near_the_end, game);
    for moment in review_of(&record, &mut judge.engine).moments {
        judge.check_all(&[moment.what_happened(game)], game);
        judge.check_all(&moment.answer(game), game);
        let position = moment.position_to_explain(game);
        let why = explain(&position, &mut judge.engine).unwrap();
        for depth in [Depth::Idea, Depth::Proof] {
            judge.check_telling(&why.tell(&position, depth), &position, game);
        }
    }
}

#[test]
fn every_sentence_of_a_review_is_true() {
    let mut judge = Judge::default();
    let mut random = Rng::with_seed(2);
    for _ in 0..150 {
        let small = Rules::new(random.usize(5..=6), 4, 4).unwrap();
        check_review(&mut judge, &careless_game(small, &mut random));
    }
    let once_untrue = "4736245 4141414 1212121 55642 561313645641667716733455 445367371 \
                       44236234754337666447337766171122 345144246265456652";
    for moves in once_untrue.split_whitespace() {
        check_review(&mut judge, &game(moves));
    }
    judge.has_seen(
        "Erred Delayed LetWin LetTrap LetForce OthersWin OtherBlocks OthersStop OthersLast \
         MissedAgain MakesFour SetsTrap Forces IsTrapped MustGiveWay Waits RunsOut Keeps Answers Rules",
    );
}

#[test]
fn the_rules_of_a_plan_hold_where_answering_on_top_alone_would_lose() {
    let mut judge = Judge::default();
    for moves in ["343523717412", "3451442462654566525", "5333273412235556317651766652"] {
        let game = game(moves);
        let why = explain(&game, &mut judge.engine).unwrap();
        let proof = why.tell(&game, Depth::Proof);
        judge.check_telling(&proof, &game, &game);
        assert!(words::claim(&proof.claims[0], COLOURS).contains("make four; block a four; "));
    }
}

#[test]
fn every_warning_is_true_and_none_is_missing() {
    let mut random = Rng::with_seed(3);
    let mut kinds = BTreeSet::new();
    for round in 0..40 {
        let whole = careless_game(Rules::CLASSIC.with_pop_out(round % 4 == 0), &mut random);
        for ply in 0..whole.moves().len().min(30) {
            let game = whole.truncated(ply);
            let plain = Plain::of(&game);
            let other = plain.turn.other();
            // From 0 for a win, to 3 for a loss to the reply.
            let badness = |step| match plain.after(step) {
                next if next.winner == Some(plain.turn) => 0,
                next if next.is_won_by(other, 1) => 3,
                next if next.is_won_by(other, 2) && wins_with_a_threat(&next) => 2,
                _ => 1,
            };
            let least = plain.moves().into_iter().map(badness).min().unwrap();
            let step = random.choice(plain.moves()).unwrap();
            let danger = Danger::of(&game, step);
            assert_eq!(
                danger.is_some(),
                badness(step) > least,
                "{step} after {}",
                written(game.moves())
            );
            let Some(danger) = danger else { continue };
            let next = plain.after(step);
            assert!(match danger {
                Danger::MissesWin(win) => plain.wins().contains(&win),
                Danger::AllowsWin(win) => next.wins().contains(&win),
                Danger::AllowsTrap(setter, ref trap) => is_trapped(&next.after(setter), trap),
                Danger::Loses => next.winner == Some(other),
            });
            check_figure(&danger.figure(&game, step), &game);
            kinds.insert(kind_of(&danger));
        }
    }
    assert!(kinds.len() >= 3, "{kinds:?}");
}

fn wins_with_a_threat(plain: &Plain) -> bool {
    plain.moves().into_iter().any(|step| {
        let next = plain.after(step);
        next.winner.is_none() && !next.passed().wins().is_empty() && !next.has_safe_move()
    })
}

#[test]
fn every_hint_is_true() {
    let mut judge = Judge::default();
    let mut random = Rng::with_seed(4);
    for _ in 0..300 {
        let whole = careless_game(Rules::new(6, 4, 4).unwrap(), &mut random);
        let game = whole.truncated(random.usize(2..whole.moves().len()));
        let plain = Plain::of(&game);
        let hint = hint(&game, &mut judge.engine).unwrap().unwrap();
        let next = after(&game, hint.step);
        let other = plain.turn.other();
        let is_true = match &hint.advice {
            Advice::Wins(_) => judge.wins(&next, plain.turn, u8::MAX),
            Advice::Blocks => {
                plain.passed().wins().contains(&hint.step) && plain.is_safe(hint.step)
            }
            Advice::TooLate(_) => !plain.has_safe_move(),
            Advice::Prevents(_) => {
                let is_careless = |&step: &Move| wins_by_threats(&plain.after(step));
                let careless = plain.moves().into_iter().filter(is_careless).count();
                !is_careless(&hint.step) && 2 * careless >= plain.moves().len()
            }
            Advice::Draws { .. } | Advice::LooksSafe { .. } => !judge.wins(&next, other, u8::MAX),
            Advice::Provisional(_) => false,
            Advice::Tests { loses_in } => match *loses_in {
                Some(moves) => judge.needs(&next, other, moves),
                None => judge.wins(&next, other, u8::MAX),
            },
        };
        assert!(is_true, "{hint:?} {}", written(game.moves()));
        judge.check_telling(&hint.tell(&game), &game, &game);
        judge.kinds.insert(kind_of(&hint.advice));
    }
    judge.has_seen("Wins Blocks TooLate Prevents Draws Tests");
}
