use crate::model::{Pair, Tally};
use crate::support::text::counted;

/// "Ann leads Ben 3-1, with 2 draws".
pub fn lead(pair: &Pair) -> String {
    let side = pair.leader().unwrap_or(0);
    let (one, other, wins) = (&pair.players[side], &pair.players[1 - side], pair.tally.wins);
    let score = format!("{}-{}", wins[side], wins[1 - side]);
    let draws = Some(pair.tally.draws)
        .filter(|&draws| draws > 0)
        .map(|draws| format!(", with {}", counted(draws, "draw")));
    match pair.leader() {
        Some(_) => format!("{one} leads {other} {score}{}", draws.unwrap_or_default()),
        None => format!("{one} and {other} are level at {score}{}", draws.unwrap_or_default()),
    }
}

/// The latest results from one side, oldest first.
pub fn form(pair: &Pair, side: usize) -> String {
    pair.form()
        .iter()
        .map(|winner| winner.map_or('D', |winner| if winner == side { 'W' } else { 'L' }))
        .collect()
}

/// Each player's results when they started, and the streaks.
pub fn pair_facts(pair: &Pair) -> Vec<String> {
    let results = |Tally { wins, draws, .. }: &Tally, side: usize| {
        format!("{} won, {draws} drawn, {} lost", wins[side], wins[1 - side])
    };
    let player = |side: usize| {
        let [first, second] =
            [side, 1 - side].map(|starter| results(&pair.started_by[starter], side));
        format!("{} first: {first}. Second: {second}.", pair.players[side])
    };
    let ([one, other], longest) = (&pair.players, pair.longest_streaks);
    let now = pair
        .streak
        .filter(|&(_, run)| run > 1)
        .map(|(side, run)| format!("{} has won the last {run}. ", pair.players[side]));
    vec![
        player(0),
        player(1),
        format!(
            "{}Longest streak: {one} {}, {other} {}.",
            now.unwrap_or_default(),
            longest[0],
            longest[1]
        ),
    ]
}

/// What follows a score: nothing, or the number of draws after a comma.
pub fn and_draws(draws: u32) -> String {
    if draws == 0 { String::new() } else { format!(", {}", counted(draws, "draw")) }
}
