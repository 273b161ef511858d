//! The flags of `nimatron play`.

use std::net::SocketAddr;

use nimatron_client::{Code, Error, First, GameSetup, Start, parse_clock};
use nimatron_protocol::{Clock, Level, MAX_SEATS, Opponent, SeatName, SeatRequest};

use crate::flags::{self, parse_code};
use crate::network::{Login, listen};
use crate::terminal::Player;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimatron play --ai hard --heaps 1,3,5,7   play the computer, with no server
  nimatron play                             be matched on this network's server
  nimatron play 192.168.1.20 --invite       get a code for a friend to --join
  nimatron play --challenge bob --clock 5+3 offer bob a game
  nimatron play --link 7KQ2M9XD             be the player that you are on another device
  nimatron play --host --preset 21 --seats me,open,open,hard")]
pub struct Args {
    #[command(flatten)]
    pub connection: flags::Connection,

    /// Play the computer: easy, medium or hard. With no SERVER, a built-in one is used
    #[arg(long, value_name = "LEVEL", group = "start")]
    ai: Option<Level>,

    /// Make a game, and show a code for a friend to join it with
    #[arg(long, group = "start")]
    invite: bool,

    /// Offer a game to the person or bot of this name, who need not be there now
    #[arg(long, value_name = "NAME", group = "start", conflicts_with_all = ["players", "public"])]
    challenge: Option<SeatName>,

    /// Play a friend at this keyboard. With no SERVER, a built-in one is used
    #[arg(long, group = "start", conflicts_with_all = ["players", "public"])]
    hot_seat: bool,

    /// Make a game with these seats, in order of play: me, open, easy, medium or hard
    #[arg(
        long,
        value_name = "KINDS",
        value_delimiter = ',',
        value_parser = parse_seat,
        group = "start"
    )]
    seats: Vec<SeatRequest>,

    /// Take a seat in the game with this code, or enter that tournament or class
    #[arg(
        long,
        value_name = "CODE",
        value_parser = parse_join,
        group = "start",
        conflicts_with_all = ["game", "clock", "first"]
    )]
    join: Option<Code>,

    /// With --join of a class: your name in it
    #[arg(long = "as", value_name = "NAME", requires = "join")]
    pupil_name: Option<String>,

    /// Watch the game or tournament with this code
    #[arg(
        long,
        value_name = "CODE",
        value_parser = parse_code,
        group = "start",
        conflicts_with_all = ["game", "clock", "first"]
    )]
    watch: Option<String>,

    /// Whom to be matched with: human, bot or any [default: any]
    #[arg(long, value_name = "KIND", group = "start")]
    opponent: Option<Opponent>,

    /// Seek a rated match: one deal of --variant, played from both seats
    #[arg(
        long,
        conflicts_with_all = [
            "ai", "invite", "challenge", "hot_seat", "seats", "join", "watch", "heaps", "preset",
            "ending", "position",
        ]
    )]
    rated: bool,

    /// Run a server for this network inside this program, and invite a friend to it
    #[arg(long, conflicts_with_all = ["server", "link"])]
    pub host: bool,

    /// Where a hosted server listens [default: every interface, port 7357 if it is free]
    #[arg(long, value_name = "ADDR:PORT", value_parser = listen::parse_address)]
    pub listen: Option<SocketAddr>,

    /// List your game's open seats in the lobby, for anyone to take
    #[arg(long)]
    public: bool,

    /// Keep the game that you make out of the lobby, so that only those with its code can watch
    #[arg(long, conflicts_with = "public")]
    unlisted: bool,

    /// Show the reasoning behind each of the computer's moves
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    pub display: flags::Display,

    #[command(flatten)]
    game: flags::Game,

    /// With --ai or --invite: how many play. Nim, subtraction and count seat up to 20
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u8).range(2..=MAX_SEATS as i64),
        conflicts_with_all = ["seats", "join", "watch", "opponent", "rated"]
    )]
    players: Option<u8>,

    /// Who starts: me, opponent or random [default: me with --ai or --hot-seat, otherwise random]
    #[arg(long, value_name = "WHO")]
    first: Option<First>,

    /// Minutes each, plus seconds a move: 5+3. Units work too: 30s+1s [default: untimed]
    #[arg(long, value_name = "TIME", value_parser = parse_clock)]
    clock: Option<Clock>,
}

/// Like [`parse_code`], but it also keeps whether a pasted link is one for watching.
fn parse_join(pasted: &str) -> Result<Code, &'static str> {
    parse_code(pasted)?;
    Ok(Code::read(pasted))
}

fn parse_seat(text: &str) -> Result<SeatRequest, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "me" => Ok(SeatRequest::Me),
        "open" => Ok(SeatRequest::Open),
        other => match other.parse() {
            Ok(level) => Ok(SeatRequest::Ai { level }),
            Err(_) => Err("use me, open, easy, medium or hard"),
        },
    }
}

impl Args {
    /// Who is to play.
    pub fn player(&self) -> Player {
        let mut login = Login::person(&self.connection);
        let named = self.join.as_ref().map(|code| code.text.as_str());
        login.identity.game = named.or(self.code_in_address()).map(String::from);
        Player { login, explain: self.explain }
    }

    /// The game that the flags ask for. If they name no way to start it, `default` is the way.
    pub fn setup(&self, default: Start) -> GameSetup {
        let mut setup = GameSetup::new(self.start().unwrap_or(default));
        setup.game = self.game.clone().choice();
        setup.first = self.first;
        setup.clock = self.clock;
        setup.players = self.players.unwrap_or(2).into();
        // Without --as or --name, the player's name is only a default. An empty name makes a class ask.
        let to_be_asked = self.connection.name.is_none().then(String::new);
        setup.pupil_name = self.pupil_name.clone().or(to_be_asked);
        setup.rated = self.rated;
        setup.unlisted = self.unlisted;
        // Whoever finds a hosted server has come for its game.
        let is_private = self.unlisted || self.challenge.is_some() || self.hot_seat;
        setup.public = self.public || (self.host && !is_private);
        setup
    }

    /// The way to start a game that the flags name, if they name one.
    pub fn start(&self) -> Option<Start> {
        if let Some(level) = self.ai {
            Some(Start::Ai(level))
        } else if let Some(code) = &self.join {
            let start = if code.is_for_watching { Start::Watch } else { Start::Join };
            Some(start(code.text.clone()))
        } else if let Some(name) = self.challenge {
            Some(Start::Challenge(name))
        } else if self.hot_seat {
            Some(Start::HotSeat)
        } else if let Some(code) = &self.watch {
            Some(Start::Watch(code.clone()))
        } else if !self.seats.is_empty() {
            Some(Start::Seats(self.seats.clone()))
        } else if self.rated || self.opponent.is_some() {
            Some(Start::Seek(self.opponent.unwrap_or_default()))
        } else if self.invite || self.players.is_some_and(|players| players > 2) {
            Some(Start::Invite)
        } else {
            self.code_in_address().map(|code| Start::Join(code.into()))
        }
    }

    /// The code in a whole invite that has been given as the server.
    fn code_in_address(&self) -> Option<&str> {
        self.connection.server.as_ref()?.code()
    }
}

/// Refuses `--unlisted` for a game that the player does not make.
pub fn check_unlisted(setup: &GameSetup) -> Result<(), Error> {
    let why = match setup.start {
        _ if !setup.unlisted => return Ok(()),
        Start::Seek(_) => "a game with a matched opponent is always listed",
        Start::Join(_) | Start::Watch(_) => "only a game's maker can keep it unlisted",
        _ => return Ok(()),
    };
    Err(Error::Setup(format!("{why}; use --unlisted with --invite, --ai, --seats or --host")))
}
