//! `nimatron tournament make`.

use anyhow::{Result, bail};
use nimatron_client::{Invite, calls};
use nimatron_protocol::{Organise, Tournament, printable};

use super::connect::{ORGANISER, server_argument};
use super::terms::Terms;
use crate::flags::Connection;
use crate::network::{Connected, Login, Target};
use crate::output::print_lines;

pub async fn run(terms: &Terms) -> Result<()> {
    let request = terms.request()?;
    let target = Target::find(&terms.connection).await?;
    let organise = async |connected: Connected| {
        let made = connected.client.call(calls::organise(request.clone())).await?;
        if !has_terms(&made, &request) {
            connected.client.call(calls::call_off(&made.tournament)).await?;
            bail!("this server is too old for that; it has only round robins on its usual deals");
        }

        let code = printable(&made.tournament);
        let pass = connected.welcome.pass.as_deref();
        print_lines([code.to_string()])?;
        print_ways_in(&target.for_others(connected.welcome), &code, pass);
        print_way_to_start(&terms.connection, &code, pass);
        Ok(())
    };
    Login::role(&terms.connection, ORGANISER).run(&target, organise).await
}

/// A server of the first release passes over the terms that it does not know.
fn has_terms(made: &Tournament, asked: &Organise) -> bool {
    made.format.unwrap_or_default() == asked.format.unwrap_or_default()
        && made.most_stones == asked.most_stones
        && made.position.is_some() == asked.position.is_some()
}

fn print_ways_in(address: &str, code: &str, pass: Option<&str>) {
    let invite = Invite::new(address, Some(code)).with_pass(pass);
    let bot_command = invite.command.replacen("nimatron play", "nimatron bot", 1);
    let page = Invite::new(address, None).with_pass(pass).link;

    eprintln!("People open:        {}", invite.link);
    eprintln!("Or they run:        {}", invite.command);
    eprintln!("Bots enter with:    {bot_command} -- COMMAND");
    eprintln!("For a projector:    {page}#wall/{code}");
}

fn print_way_to_start(connection: &Connection, code: &str, pass: Option<&str>) {
    let server = server_argument(connection);
    let key = pass.map(|pass| format!(" --key {pass}")).unwrap_or_default();
    eprintln!("Then start it with: nimatron tournament start {code}{server}{key}");
}
