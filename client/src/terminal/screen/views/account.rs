//! The player's own name, devices and settings.

use crossterm::event::KeyCode;
use nimatron_protocol::{Account, Link, Message, Request};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::View;
use crate::terminal::screen::Left;
use crate::terminal::screen::canvas::Canvas;
use crate::terminal::screen::context::Context;
use crate::terminal::screen::input::Input;
use crate::terminal::screen::keys::KeyHint;
use crate::terminal::screen::look::{ACCENT, FAINT, inverse};
use crate::terminal::screen::widgets::{Action, Dialog, Item, Menu, Prompt, add_group, invite};
use crate::{Invite, Update, calls, words};

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Rename,
    SwitchChallenges,
    MakeLink,
    UseLink,
    SignOutOthers,
    SwitchAscii,
    SwitchColour,
    SwitchBell,
}

/// A list of settings, or in its place a link code that has just been made.
#[derive(Default)]
pub struct AccountView {
    /// There is none until the server has answered, and none on a server of the first release.
    account: Option<Account>,
    link: Option<Link>,
    menu: Menu<Command>,
}

impl AccountView {
    pub fn new(cx: &mut Context) -> Self {
        if cx.session.has_later_features() {
            cx.send(calls::account().request().clone());
        }
        Self::default()
    }

    fn items(&self, cx: &Context) -> Vec<Item<Command>> {
        let yes_or_no = |is_on| if is_on { "yes" } else { "no" };
        let mut items = Vec::new();

        if let Some(account) = &self.account {
            let name = format!("Change your name, which is {}", cx.session.name());
            add_group(&mut items, "You", [Item::with_key('n', name, Command::Rename)]);
            if cx.address.is_some() {
                let label = format!("Others may challenge you: {}", yes_or_no(account.challenges));
                items.push(Item::with_key('c', label, Command::SwitchChallenges));
                add_group(&mut items, "Your devices", device_items(account, cx));
            }
        }

        let look = cx.look();
        let switch = |key, label, is_on, command| {
            Item::with_key(key, format!("{label}: {}", yes_or_no(is_on)), command)
        };
        let switches = [
            switch('a', "Draw with ASCII alone", look.ascii, Command::SwitchAscii),
            switch('o', "Use colour", !look.monochrome, Command::SwitchColour),
            switch('b', "Ring the bell on your turn", look.bell, Command::SwitchBell),
        ];
        add_group(&mut items, "The look", switches);
        items
    }

    fn run(&self, command: Command, cx: &mut Context) {
        let look = cx.look();
        match command {
            Command::Rename => cx.dialog = Some(Dialog::ask(Prompt::NewName)),
            Command::SwitchChallenges => {
                let refuses = self.account.as_ref().is_some_and(|account| !account.challenges);
                cx.send(calls::take_challenges(refuses).request().clone());
            }
            Command::MakeLink => cx.send(Request::Link),
            Command::UseLink => {
                let question = format!(
                    "This terminal will become the player whom the code was made for. To be {0} \
                     again, start with --name {0}. Go on?",
                    cx.session.name()
                );
                cx.dialog = Some(Dialog::Confirm { question, action: Action::Leave(Left::Link) });
            }
            Command::SignOutOthers => {
                let question = "Your other devices will each need a new link code. Sign them out?";
                cx.dialog = Some(Dialog::confirm(question, Request::SignOutOthers));
            }
            Command::SwitchAscii => cx.preferences.ascii = Some(!look.ascii),
            Command::SwitchColour => cx.preferences.monochrome = Some(!look.monochrome),
            Command::SwitchBell => cx.preferences.bell = !look.bell,
        }
    }
}

fn device_items(account: &Account, cx: &Context) -> Vec<Item<Command>> {
    let mut items = vec![Item::with_key(
        'd',
        "Make a link code, to be you on another device",
        Command::MakeLink,
    )];
    if !cx.is_hosting {
        items.push(Item::with_key('u', "Use a link code from another device", Command::UseLink));
    }
    if account.devices > 1 {
        items.push(Item::with_key('s', "Sign your other devices out", Command::SignOutOthers));
    }
    items
}

fn draw_link(canvas: &mut Canvas, area: Rect, link: &Link, invite: &Invite) {
    let mut inside = canvas.panel(area, "On your other device");
    invite::draw_qr(canvas, &mut inside, invite);

    let code = Span::styled(format!(" {} ", link.code), inverse(ACCENT));
    let mut lines = vec![Line::from(vec![Span::raw("Link code: "), code]), Line::default()];
    lines.extend(invite::lines(invite));
    lines.extend([Line::default(), Line::styled(words::link_warning(link), FAINT)]);
    canvas.paragraph(inside, lines);
}

impl View for AccountView {
    fn title(&self) -> String {
        "You".into()
    }

    fn keys(&self, _: &Context) -> Vec<KeyHint> {
        match self.link {
            Some(_) => vec![KeyHint::escape("back")],
            None => {
                vec![KeyHint::up_down("move"), KeyHint::enter("choose"), KeyHint::escape("back")]
            }
        }
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let account = self.account.as_ref().filter(|_| cx.address.is_some() && self.link.is_none());
        account.map(words::devices).unwrap_or_default().into()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        if let (Some(link), Some(address)) = (&self.link, &cx.address) {
            let invite = Invite::with_link_code(address, &link.code).with_pass(cx.session.pass());
            return draw_link(canvas, area, link, &invite);
        }
        let inside = canvas.panel(area, "Your name and devices, and the look");
        self.menu.draw(&self.items(cx), canvas, inside);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> bool {
        if self.link.is_some() {
            let goes_back = input == Input::Key(KeyCode::Esc);
            if goes_back {
                // The code may have brought another device.
                *self = Self::new(cx);
            }
            return goes_back;
        }

        match self.menu.input(&self.items(cx), input) {
            Some(_) if cx.is_double_press => {}
            Some(command) => self.run(command, cx),
            None => return false,
        }
        true
    }

    fn receive(&mut self, update: &Update, _: &mut Context) {
        match &update.message {
            Message::Account(account) => self.account = Some(account.clone()),
            Message::Link(link) => self.link = Some(link.clone()),
            _ => {}
        }
    }
}
