//! `host` and `join`.

use std::env;
use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use connect4::rules::Disc;

use super::input::DialectArguments;
use super::launch::Launch;
use super::options::{LookArguments, SetUpArguments};
use super::output::Status;
use crate::app::Setup;
use crate::line_game::PlayLength;
use crate::model::{Choice, Name, Setting, Terms};
use crate::remote::{Address, Code, Invitation, LinkSetup};
use crate::store::Settings;

const CODE_VARIABLE: &str = "CONNECT4_CODE";
/// These settings are about the people at this keyboard.
const NOT_FOR_REMOTE: [Setting; 8] = [
    Setting::HeadStart,
    Setting::Red,
    Setting::Yellow,
    Setting::Vs,
    Setting::Computer,
    Setting::OwnKeys,
    Setting::Warn,
    Setting::Hints,
];

#[derive(clap::Args)]
#[command(mut_args(hide_if_for_one_keyboard))]
pub struct HostArguments {
    /// Where to wait for the friend [default: 0.0.0.0:7644]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = Address::parse_listen)]
    listen: Option<SocketAddr>,
    /// Your name
    #[arg(long)]
    name: Option<Name>,
    /// Return to no match: invite someone with a new code
    #[arg(long)]
    new: bool,
    /// Make the even openings repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    dialect: DialectArguments,
    #[command(flatten)]
    set_up: SetUpArguments,
    #[command(flatten)]
    look: LookArguments,
}

#[derive(clap::Args)]
pub struct JoinArguments {
    /// As the host's screen shows it [default: the last match's]
    #[arg(value_name = "ADDRESS[:PORT]")]
    address: Option<Address>,
    /// Your name
    #[arg(long)]
    name: Option<Name>,
    #[command(flatten)]
    look: LookArguments,
}

/// They are still read, so that they can be refused with the reason.
fn hide_if_for_one_keyboard(option: clap::Arg) -> clap::Arg {
    let is_hidden =
        matches!(option.get_id().as_str(), "vs" | "head_start" | "computer" | "own_keys");
    option.hide(is_hidden)
}

/// It is never an argument, where other users of the machine could read it.
pub fn code_for_scripts() -> Result<Option<Code>> {
    let Some(text) = env::var_os(CODE_VARIABLE).filter(|text| !text.is_empty()) else {
        return Ok(None);
    };
    Ok(Some(text.to_string_lossy().parse().context(CODE_VARIABLE)?))
}

pub fn host(arguments: &HostArguments) -> Result<Status> {
    let code = code_for_scripts()?;
    let launch = Launch::prepare(&arguments.look)?;
    let mut choices = arguments.set_up.choices();
    choices.extend(arguments.dialect.rules()?.map(Choice::Board));
    let plan = plan(arguments, &choices, &launch.settings)?;
    // A match that is returned to has its players, in whichever seats they are by now.
    choices.retain(|choice| !matches!(choice, Choice::Person(..)));
    let setup = Setup {
        remote: Some(LinkSetup::Host { plan, listen: arguments.listen, is_new: arguments.new }),
        code,
        choices,
        dialect: arguments.dialect.dialect()?,
        seed: arguments.seed.unwrap_or_else(|| fastrand::u64(..)),
        ..Setup::default()
    };
    launch.run(setup, PlayLength::Evening)
}

pub fn join(arguments: &JoinArguments) -> Result<Status> {
    let code = code_for_scripts()?;
    // Only a match that has yet to begin has a code.
    let is_new = code.is_some() && arguments.address.is_some();
    let link_setup = LinkSetup::Join {
        name: arguments.name.clone(),
        address: arguments.address.clone(),
        is_new,
    };
    let setup = Setup { remote: Some(link_setup), code, ..Setup::default() };
    Launch::prepare(&arguments.look)?.run(setup, PlayLength::Evening)
}

fn plan(arguments: &HostArguments, choices: &[Choice], settings: &Settings) -> Result<Invitation> {
    let lines = settings.choices.iter().filter(|(setting, _)| !NOT_FOR_REMOTE.contains(setting));
    let preferred: Vec<_> = lines.map(|(_, line)| line.choice.clone()).collect();
    let mut terms = Terms::default().with(&preferred).context("the settings")?.with(choices)?;
    ensure!(
        terms.opponent.is_none() && !terms.own_keys && terms.head_start.is_none(),
        "--vs, --head-start and --own-keys are for a game at one keyboard"
    );

    let is_in_doubt = terms.seats.yellow.name.is_some() && terms.seats.red.name.is_none();
    ensure!(
        !is_in_doubt || arguments.name.is_some(),
        "is --yellow you, or your friend? Give your own name with --name"
    );
    let mut host_plays = Disc::Red;
    if let Some(name) = &arguments.name {
        let seat_of = |colour: Disc| terms.seats[colour].name.as_ref();
        let own =
            Disc::ALL.into_iter().find(|&colour| seat_of(colour).is_some_and(|it| it.is(name)));
        let free = Disc::ALL.into_iter().find(|&colour| seat_of(colour).is_none());
        host_plays = own.or(free).context("--name must be the name of --red or of --yellow")?;
        terms = terms.with(&[Choice::Person(host_plays, Some(name.clone()))])?;
    }
    let first = arguments.dialect.first.unwrap_or(terms.starter.of_first_game());
    Ok(Invitation { terms, host_plays, first })
}
