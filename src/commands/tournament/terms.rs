//! The flags of `nimatron tournament make`, and the request that they make.

use anyhow::{Result, anyhow, bail};
use nimatron_client::{GameChoice, Heaps, parse_clock, parse_minutes, parse_seconds};
use nimatron_protocol::{Clock, Ending, Format, MAX_NUMBER, Organise, Position};

use crate::chosen_game::ChosenGame;
use crate::flags::{Connection, parse_position, parse_variant};

/// What a new tournament is to be like.
#[derive(clap::Args)]
pub struct Terms {
    #[command(flatten)]
    pub connection: Connection,

    /// What to call it
    #[arg(long, value_name = "TEXT", default_value = "Tournament")]
    title: String,

    /// round-robin, swiss or timed [default: round-robin, unless --rounds or --duration is given]
    #[arg(long)]
    format: Option<Format>,

    /// Swiss: how many rounds
    #[arg(long, value_name = "N", conflicts_with = "duration")]
    rounds: Option<u64>,

    /// Timed: for how long matches begin, such as 15m
    #[arg(long, value_name = "TIME", value_parser = parse_minutes)]
    duration: Option<u64>,

    /// Round robin: how many times each pair meets [default: 1]
    #[arg(long, value_name = "N")]
    cycles: Option<u64>,

    /// Round robin: how many matches an entrant may be in at a time; above 1 only for bots [default: 1]
    #[arg(long, value_name = "N")]
    at_once: Option<u64>,

    /// Each game's clock, in minutes and seconds a move [default: 3+2 in a round robin, else 1+2]
    #[arg(long, value_name = "TIME", value_parser = parse_clock)]
    clock: Option<Clock>,

    /// The time for a player's first move in each game [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = parse_seconds)]
    first_move: Option<u64>,

    /// The variant that is played [default: nim]
    #[arg(long, value_name = "NAME", value_parser = parse_variant)]
    variant: Option<String>,

    /// normal (the last move wins) or misere (it loses) [default: drawn with each deal, or a fixed game's own]
    #[arg(long)]
    ending: Option<Ending>,

    /// Deal no more stones than this, over all the rows
    #[arg(long, value_name = "N", conflicts_with_all = ["heaps", "preset", "position"])]
    most_stones: Option<u64>,

    /// Play every match on these heaps, such as 3,5,7, and deal none
    #[arg(long, value_name = "SIZES")]
    heaps: Option<Heaps>,

    /// The same for a game by name, such as marienbad or 21
    #[arg(long, value_name = "NAME", conflicts_with = "variant")]
    preset: Option<String>,

    /// The same for any position, as the protocol writes it
    #[arg(long, value_name = "JSON", value_parser = parse_position)]
    #[arg(conflicts_with_all = ["preset", "variant"])]
    position: Option<Position>,

    /// The same seed gives the same deals [default: by lot]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_NUMBER))]
    seed: Option<u64>,
}

impl Terms {
    pub fn request(&self) -> Result<Organise> {
        Ok(Organise::builder()
            .name(&self.title)
            .maybe_format(self.chosen_format()?)
            .maybe_rounds(self.rounds)
            .maybe_duration_ms(self.duration)
            .maybe_cycles(self.cycles)
            .maybe_at_once(self.at_once)
            .maybe_clock(self.clock)
            .maybe_first_move_ms(self.first_move)
            .maybe_variant(self.variant.as_ref())
            .maybe_ending(self.ending)
            .maybe_most_stones(self.most_stones)
            .maybe_position(self.fixed_game()?)
            .maybe_seed(self.seed)
            .build())
    }

    /// The format that is named, or else the one that `--rounds` or `--duration` implies.
    fn chosen_format(&self) -> Result<Option<Format>> {
        Ok(match (self.format, self.rounds, self.duration) {
            (Some(Format::Swiss), None, _) => bail!("a Swiss tournament needs --rounds, such as 5"),
            (Some(Format::Timed), _, None) => {
                bail!("a timed tournament needs --duration, such as 15m")
            }
            (None, Some(_), _) => Some(Format::Swiss),
            (None, _, Some(_)) => Some(Format::Timed),
            (named, _, _) => named,
        })
    }

    fn fixed_game(&self) -> Result<Option<Position>> {
        if self.heaps.is_none() && self.preset.is_none() && self.position.is_none() {
            return Ok(None);
        }
        let mut choice = GameChoice::default();
        choice.preset.clone_from(&self.preset);
        choice.variant.clone_from(&self.variant);
        choice.position.clone_from(&self.position);
        choice.heaps.clone_from(&self.heaps);
        choice.ending = self.ending;

        let game = ChosenGame::new(&choice).game().map_err(|why| anyhow!(why))?;
        Ok(Some(game.position().clone()))
    }
}
