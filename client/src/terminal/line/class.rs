//! Line mode for a pupil: giving a name, the tasks, and the way back to them after a game.

use nimatron_protocol::{ClassRole, ClassTask, ErrorCode, GameRef, Message, Request, TaskAsk};

use super::course::{CourseReader, OpenStep};
use super::shown_class::{ShownClass, Work};
use super::view::{Exit, LineView, Phase};
use crate::terminal::shared;
use crate::{Attended, Error, Update, calls, parse_move, words};

const HELP: &str = "Type tasks for the list, task and a number to go to one, next to skip, \
    show to see it again, leave to give up your name, or quit.";

impl LineView<'_> {
    fn attended(&self) -> Option<&Attended> {
        self.session.class(&self.class.as_ref()?.code)
    }

    fn task(&self) -> Option<&ClassTask> {
        self.attended()?.current()
    }

    /// Whether a pupil has something to type: their name, or an answer.
    pub fn is_asked_in_class(&self) -> bool {
        let can_answer = self.task().is_some() && !self.session.is_paused();
        self.phase == Phase::Naming || (self.phase == Phase::InClass && can_answer)
    }

    /// Shows a message about the class with this code.
    pub async fn handle_class_update(&mut self, code: &str, update: &Update) -> Result<(), Error> {
        if let Message::Error(refusal) = &update.message
            && update.request.is_some()
        {
            self.console.print(&refusal.message)?;
            return self.ask_for_name(code).await;
        }
        if update.answers_game_request() {
            return self.enter_class(code, update);
        }
        if self.class.as_ref().is_none_or(|class| class.code != code) {
            return Ok(());
        }
        if let Some(why) = update.left_class() {
            self.console.print(why)?;
            self.session.set_current(None);
            return self.ask_for_name(code).await;
        }

        self.print_class_news()?;
        if let Message::Answered(answered) = &update.message {
            self.console.print(&answered.text)?;
            if answered.correct {
                self.turn_to_following(answered.task);
            } else if update.request.is_some() {
                self.console.print("Try again, or type next.")?;
            }
        }
        Ok(())
    }

    fn enter_class(&mut self, code: &str, update: &Update) -> Result<(), Error> {
        if matches!(&update.message, Message::Class(class) if class.role == ClassRole::Teacher) {
            return Err(Error::Setup("you teach this class; to run it, open the page".into()));
        }

        self.class = Some(ShownClass::new(code));
        self.session.cancel_seek();
        self.print_class_news()?;
        match shared::game_in_class(&self.session, code) {
            Some(state) => self.open_game(&state),
            None => self.back_to_class(),
        }
    }

    /// Lists the class's names, and asks for one. If the class has been deleted, line mode ends.
    async fn ask_for_name(&mut self, code: &str) -> Result<(), Error> {
        let roster = match self.client.call(calls::roster(code)).await {
            Err(Error::Refused(refusal)) if refusal.code == ErrorCode::NoSuchGame => {
                self.exit = Some(Exit::Done);
                return Ok(());
            }
            roster => roster?,
        };
        let names = Vec::from_iter(roster.names.into_iter().map(|one| one.name));
        if !names.is_empty() {
            self.console.print(format!("The names in {}: {}.", roster.name, names.join("; ")))?;
        }
        self.class = Some(ShownClass { roster: names, ..ShownClass::new(code) });
        self.phase = Phase::Naming;
        self.console.print("Type your name.")
    }

    /// Says who the pupil is, and whether the class is paused, if either has changed.
    fn print_class_news(&mut self) -> Result<(), Error> {
        let is_paused = self.session.is_paused();
        let admitted = self.attended().filter(|attended| attended.is_admitted());
        let greeting = admitted.map(Attended::class).map(|class| {
            let name = class.you.as_deref().unwrap_or_default();
            format!("You are {name} in {}. {HELP}", class.name)
        });
        let Some(shown) = &mut self.class else { return Ok(()) };

        if shown.greeting != greeting {
            self.console.print_all(&greeting)?;
            shown.greeting = greeting;
            shown.work = None;
        }
        if std::mem::replace(&mut shown.is_paused, is_paused) != is_paused {
            self.console.print(if is_paused { words::PAUSED } else { "The class goes on." })?;
        }
        Ok(())
    }

    /// Leaves any game behind, and has the task shown again.
    pub fn back_to_class(&mut self) -> Result<(), Error> {
        self.session.set_current(None);
        self.phase = Phase::InClass;
        if let Some(shown) = &mut self.class {
            shown.work = None;
        }
        Ok(())
    }

    fn turn_to_following(&mut self, number: u64) {
        let Some(shown) = &self.class else { return };
        if let Some(attended) = self.session.class_mut(&shown.code) {
            attended.go_on_from(number);
        }
    }

    /// Prints the pupil's task, or what they wait for, unless they have been shown it.
    pub async fn show_task(&mut self) -> Result<(), Error> {
        if self.phase != Phase::InClass || self.session.is_paused() {
            return Ok(());
        }
        let Some(attended) = self.attended().filter(|attended| attended.is_complete()) else {
            return Ok(());
        };
        let task = attended.current().cloned();
        let waiting = words::no_task(attended);

        let work = task.as_ref().map_or(Work::Nothing, |task| Work::Task(task.task));
        let Some(shown) = &mut self.class else { return Ok(()) };
        if shown.work == Some(work) {
            return Ok(());
        }
        shown.work = Some(work);
        shown.step = None;

        let Some(task) = task else { return self.console.print(waiting) };
        self.console.print("")?;
        self.console.print(format!("{}.", words::task_heading(&task)))?;
        match (&task.problem.position, &task.problem.step) {
            (Some(position), _) => {
                self.console.print_all(&task.problem.rules)?;
                self.console.print_all(words::board(position))?;
                self.console.print(format!("{} {}", task.problem.question, how_to_answer(&task)))
            }
            (None, Some(step)) => match self.client.call(shared::open_step(step)).await {
                Ok(page) => {
                    let step = shown.step.insert(OpenStep::new(page));
                    CourseReader { client: self.client, console: &self.console, step }.print_step()
                }
                Err(Error::Refused(refusal)) => self.console.print(refusal.message),
                Err(error) => Err(error),
            },
            (None, None) => self.console.print("This program cannot show that task. Use the page."),
        }
    }

    /// Carries out a line that is typed at a task, and says whether it was one of those.
    pub async fn handle_class_line(&mut self, line: &str) -> Result<bool, Error> {
        let Some(shown) = &self.class else { return Ok(false) };
        let code = shown.code.clone();
        let lowered = line.to_lowercase();
        let is_waiting = self.attended().is_none_or(|attended| !attended.is_admitted());
        match lowered.split_once(' ').unwrap_or((&lowered, "")) {
            ("quit" | "exit" | "q" | "accept" | "decline" | "join", _) => return Ok(false),
            ("pause" | "resume", "") if self.tournament.is_some() => return Ok(false),
            ("", _) => {}
            _ if is_waiting => {
                self.session.send(Request::Join(GameRef::as_pupil(code, shown.full_name(line))))
            }
            ("help" | "?", "") => self.console.print(HELP)?,
            ("leave", "") => self.session.send(Request::Resign(GameRef::new(code))),
            ("tasks", "") => self.print_tasks()?,
            ("task", number) => self.turn_to(&code, number.trim())?,
            ("show" | "board", "") => self.back_to_class()?,
            ("next" | "skip", "") => {
                self.turn_to_following(self.task().map_or(0, |task| task.task));
                self.back_to_class()?;
            }
            _ => self.answer_task(&lowered).await?,
        }
        Ok(true)
    }

    fn print_tasks(&self) -> Result<(), Error> {
        let Some(attended) = self.attended() else { return Ok(()) };
        self.console.print_all(attended.tasks().map(words::task_listing))?;
        self.console.print_all(attended.current().is_none().then(|| words::no_task(attended)))
    }

    fn turn_to(&mut self, code: &str, typed: &str) -> Result<(), Error> {
        let number = typed.parse::<u64>().ok().and_then(|number| number.checked_sub(1));
        if let Some(number) = number
            && let Some(attended) = self.session.class_mut(code)
            && attended.choose(number)
        {
            return self.back_to_class();
        }
        self.console.print("No open task has that number. Type tasks for the list.")
    }

    async fn answer_task(&mut self, typed: &str) -> Result<(), Error> {
        let Some(task) = self.task().cloned() else {
            return self.console.print_all(self.attended().map(words::no_task));
        };
        let handled = match self.class.as_mut().and_then(|shown| shown.step.as_mut()) {
            Some(step) => {
                let mut reader = CourseReader { client: self.client, console: &self.console, step };
                if typed == "hint" { reader.print_hint() } else { reader.answer(typed).await }
            }
            None => read_answer(typed, &task).map(|request| self.session.send(request)),
        };
        match handled {
            Err(error @ (Error::Refused(_) | Error::Setup(_))) => {
                self.console.print(error.to_string())
            }
            handled => handled,
        }
    }
}

fn how_to_answer(task: &ClassTask) -> String {
    match (task.problem.ask, &task.problem.position) {
        (TaskAsk::WinningMove, Some(position)) => {
            format!("{} If no move wins, type none.", words::move_help(&position.board))
        }
        (TaskAsk::WhoWins, _) => "Type yes or no.".into(),
        (TaskAsk::BeatComputer, _) => "Type play to begin.".into(),
        _ => HELP.into(),
    }
}

fn read_answer(typed: &str, task: &ClassTask) -> Result<Request, Error> {
    match (task.problem.ask, typed, &task.problem.position) {
        (TaskAsk::BeatComputer, "play", _) => Ok(shared::play_task(task)),
        (TaskAsk::WhoWins, "y" | "yes", _) => Ok(shared::answer_who_wins(task, true)),
        (TaskAsk::WhoWins, "n" | "no", _) | (TaskAsk::WinningMove, "none", _) => {
            Ok(shared::answer_who_wins(task, false))
        }
        (TaskAsk::WinningMove, _, Some(position)) => {
            let played = parse_move(typed, position).map_err(Error::Setup)?;
            Ok(shared::answer_with_move(task, played))
        }
        _ => Err(Error::Setup(how_to_answer(task))),
    }
}
