//! Each player's results over the whole history, and their rating.

use super::{History, PackedRecord, Player};
use connect4::rules::Disc;
use jiff::civil::Date;
use rustc_hash::FxHashMap;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::model::Origin;

/// While Glicko-2's deviation is above this, the rating says little.
const PROVISIONAL_DEVIATION: f64 = 110.0;
const GLICKO_SCALE: f64 = 173.7178;
const COMPUTERS_DEVIATION: f64 = 50.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Career {
    pub player: Player,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub matches_won: u32,
    rating: Glicko2Rating,
    last_day: Option<Date>,
}

impl Career {
    fn new(player: &Player) -> Self {
        let mut rating = Glicko2Rating::new();
        if let Player::Computer(level) = player {
            rating.rating = level.rating().into();
            rating.deviation = COMPUTERS_DEVIATION;
        }
        Self {
            player: player.clone(),
            wins: 0,
            draws: 0,
            losses: 0,
            matches_won: 0,
            last_day: None,
            rating,
        }
    }

    /// Each day without a game is a rating period in which the deviation grows.
    fn wait_until(&mut self, day: Option<Date>) {
        if let (Some(last), Some(day)) = (self.last_day, day)
            && day > last
            && !self.player.is_computer()
        {
            let idle_days = (last.duration_until(day).as_hours() / 24 - 1) as f64;
            let growth = (GLICKO_SCALE * self.rating.volatility).powi(2) * idle_days;
            let deviation = (self.rating.deviation.powi(2) + growth).sqrt();
            self.rating.deviation = deviation.min(Glicko2Rating::new().deviation);
        }
        self.last_day = self.last_day.max(day);
    }

    pub fn played(&self) -> u64 {
        u64::from(self.wins) + u64::from(self.draws) + u64::from(self.losses)
    }

    pub fn rating(&self) -> i32 {
        self.rating.rating.round() as i32
    }

    pub fn is_provisional(&self) -> bool {
        self.rating.deviation > PROVISIONAL_DEVIATION
    }
}

/// Everyone with a result: the settled ratings first, and of those the highest. Each game is a
/// rating period of its own. `watch` sees both careers after each.
pub fn careers(history: &History, watch: &mut dyn FnMut(&PackedRecord, &Career)) -> Vec<Career> {
    let config = Glicko2Config::new();
    let mut places = FxHashMap::default();
    let mut careers: Vec<Career> = Vec::new();
    for record in history.records.iter().rev() {
        let Some((players, ending)) = record.result() else { continue };
        let place = players.as_ref().map(|player| {
            *places.entry(player.identity()).or_insert_with(|| {
                careers.push(Career::new(player));
                careers.len() - 1
            })
        });
        for place in place.into_array() {
            careers[place].wait_until(record.date.map(|date| date.date()));
        }
        let outcome = match ending.winner() {
            Some(Disc::Red) => Outcomes::WIN,
            Some(Disc::Yellow) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let (red, yellow) =
            glicko2(&careers[place.red].rating, &careers[place.yellow].rating, &outcome, &config);
        for (place, rating) in [(place.red, red), (place.yellow, yellow)] {
            if !careers[place].player.is_computer()
                && !matches!(record.origin, Origin::HeadStart(_))
            {
                careers[place].rating = rating;
            }
            watch(record, &careers[place]);
        }
        if let Some(winner) = ending.winner() {
            careers[place[winner]].wins += 1;
            careers[place[winner]].matches_won += u32::from(record.wins_match);
            careers[place[winner.other()]].losses += 1;
        } else {
            careers[place.red].draws += 1;
            careers[place.yellow].draws += 1;
        }
    }
    for career in &mut careers {
        career.wait_until(history.today);
    }
    careers.sort_by(|one, other| {
        let settled_first = one.is_provisional().cmp(&other.is_provisional());
        settled_first.then(other.rating.rating.total_cmp(&one.rating.rating))
    });
    careers
}
