//! The winner holds the board, and the others queue for it.

use super::{Guest, MAIN_ROUND, Meeting, Pairing, Party, PartyEvent, Presence};

/// After so many wins running, the holder gives way.
const MAX_WINS_RUNNING: usize = 3;

/// The challenger starts.
pub fn next(party: &Party) -> Option<Pairing> {
    let [holder, challenger, ..] = line(party)[..] else { return None };
    Some(Pairing { starter: challenger, other: holder, play_off: MAIN_ROUND })
}

/// Those who are here: the holder, the challenger, and then the queue.
pub fn line(party: &Party) -> Vec<Guest> {
    let mut line = Vec::new();
    let mut run: Option<(Guest, usize)> = None;
    for entry in &party.log {
        match *entry {
            PartyEvent::Is(guest, Presence::Here) => line.push(guest),
            PartyEvent::Is(guest, Presence::SittingOut | Presence::Left) => {
                line.retain(|&other| other != guest);
                if run.is_some_and(|(holder, _)| holder == guest) {
                    run = None;
                }
            }
            PartyEvent::Met(Meeting { pairing, winner }) => {
                let Pairing { starter: challenger, other: holder, .. } = pairing;
                let loser = if winner == Some(holder) { challenger } else { holder };
                send_back(&mut line, loser);
                run = match (winner, run) {
                    (Some(winner), Some((same, wins))) if winner == same => {
                        Some((winner, wins + 1))
                    }
                    (Some(winner), _) => Some((winner, 1)),
                    (None, _) => None,
                };
                if let Some((tired, MAX_WINS_RUNNING)) = run {
                    run = None;
                    send_back(&mut line, tired);
                }
            }
            PartyEvent::PlayOff(_) => {}
        }
    }
    line
}

/// Unless they have gone meanwhile.
fn send_back(line: &mut Vec<Guest>, guest: Guest) {
    if let Some(place) = line.iter().position(|&other| other == guest) {
        line.remove(place);
        line.push(guest);
    }
}
