//! The course, a line at a time.

use nimatron_protocol::{Attempt, LessonPage, LessonQuery, TextTable};

use super::console::Console;
use crate::terminal::shared;
use crate::{Call, Client, Error, calls, parse_move, words};

const HELP: &str = "Type hint for help, show to see this step again, again to start it afresh, \
                    next to go on, lessons for the list, go and a step's number, or quit.";

/// Works through the course from a step on, until the input ends.
pub async fn course(client: &mut Client, first: LessonQuery) -> Result<(), Error> {
    let page = client.call(calls::lesson(first)).await?;
    let mut step = OpenStep::new(page);
    let mut console = Console::open();
    console.print(HELP)?;
    CourseReader { client, console: &console, step: &mut step }.print_step()?;

    while let Some(line) = console.read().await {
        let line = line.to_lowercase();
        if matches!(line.as_str(), "quit" | "exit" | "q") {
            break;
        }
        let mut reader = CourseReader { client, console: &console, step: &mut step };
        match reader.handle_line(&line).await {
            Err(error @ (Error::Refused(_) | Error::Setup(_))) => {
                console.print(error.to_string())?
            }
            handled => handled?,
        }
    }
    console.print("Your place is saved.")
}

/// The step that is being worked on.
pub(super) struct OpenStep {
    page: LessonPage,
    hints_shown: usize,
}

impl OpenStep {
    pub fn new(page: LessonPage) -> Self {
        Self { page, hints_shown: 0 }
    }
}

/// Shows a step, and carries out what is typed at it.
pub(super) struct CourseReader<'a> {
    pub client: &'a mut Client,
    pub console: &'a Console,
    pub step: &'a mut OpenStep,
}

impl CourseReader<'_> {
    async fn handle_line(&mut self, line: &str) -> Result<(), Error> {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("", _) if !self.step.page.done => Ok(()),
            ("" | "next", "") => self.next_step().await,
            ("again", "") => self.open(shared::restart_step(&self.step.page)).await,
            ("go", number) => self.go(number.trim()).await,
            ("lessons", "") => self.print_lessons().await,
            ("hint", "") => self.print_hint(),
            ("show" | "board", "") => self.print_step(),
            ("help" | "?", "") => self.console.print(HELP),
            _ if self.step.page.done => {
                self.console.print("This step is done. Type next to go on.")
            }
            _ => {
                self.answer(line).await?;
                self.console.print_all(self.step.page.done.then_some("Type next to go on."))
            }
        }
    }

    async fn fetch_page(&mut self, call: Call<LessonPage>) -> Result<(), Error> {
        self.step.page = self.client.call(call).await?;
        if self.step.page.feedback.as_ref().is_none_or(|feedback| feedback.correct) {
            self.step.hints_shown = 0;
        }
        Ok(())
    }

    async fn open(&mut self, call: Call<LessonPage>) -> Result<(), Error> {
        self.fetch_page(call).await?;
        self.print_step()
    }

    async fn next_step(&mut self) -> Result<(), Error> {
        if !self.step.page.done {
            self.console.print("You are skipping this step. Type lessons to see what is done.")?;
        }
        match &self.step.page.next {
            Some(next) => self.open(shared::open_step(next)).await,
            None => self.console.print("That was the last step. For practice, run: nimatron quiz"),
        }
    }

    /// Opens a step by its number in the list, such as `2.3`, or a lesson by its own.
    async fn go(&mut self, number: &str) -> Result<(), Error> {
        let course = self.client.call(calls::course()).await?;
        let (lesson, step) = number.split_once('.').unwrap_or((number, "1"));
        let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        let find = || course.lessons.get(index(lesson)?)?.steps.get(index(step)?);
        match find() {
            Some(listed) => self.open(shared::open_step(&listed.step)).await,
            None => {
                self.console.print("Type go and a number from the list of lessons, such as: go 2.1")
            }
        }
    }

    async fn print_lessons(&mut self) -> Result<(), Error> {
        let course = self.client.call(calls::course()).await?;
        for (number, lesson) in (1..).zip(&course.lessons) {
            let kind = if lesson.further { "Further lesson" } else { "Lesson" };
            self.console.print(format!("{kind} {number}: {}", lesson.title))?;
            for (step_number, listed) in (1..).zip(&lesson.steps) {
                self.console
                    .print(format!("  {number}.{step_number} {}", words::step_listing(listed)))?;
            }
        }
        self.console.print(words::steps_done(&course))
    }

    pub async fn answer(&mut self, typed: &str) -> Result<(), Error> {
        let attempt = read_answer(typed, &self.step.page).map_err(Error::Setup)?;
        self.fetch_page(calls::attempt(attempt)).await?;

        let Some(feedback) = &self.step.page.feedback else { return self.print_task() };
        self.console.print(&feedback.text)?;
        if let Some(refutation) = &feedback.refutation {
            self.console.print_all(words::refuted_board(refutation))?;
            self.print_tables(&feedback.tables)?;
            self.console.print("Try again.")?;
        }
        self.print_task()
    }

    pub fn print_hint(&mut self) -> Result<(), Error> {
        self.step.hints_shown = self.step.page.hints.len().min(self.step.hints_shown + 1);
        let hint = words::step_hint(&self.step.page, self.step.hints_shown);
        self.console.print(hint.as_deref().unwrap_or("There is no hint here."))
    }

    pub fn print_step(&self) -> Result<(), Error> {
        self.console.print("")?;
        self.console.print(words::step_heading(&self.step.page))?;
        self.console.print_all(&self.step.page.text)?;
        self.print_task()
    }

    fn print_tables(&self, tables: &[TextTable]) -> Result<(), Error> {
        self.console
            .print_all(tables.iter().flat_map(words::text_table).map(|line| format!("  {line}")))
    }

    fn print_task(&self) -> Result<(), Error> {
        let page = &self.step.page;
        if let Some(board) = &page.board {
            self.console.print_all(words::board(&board.position))?;
        }
        self.print_tables(&page.tables)?;
        if !page.cells.is_empty() {
            self.console.print(format!("Your table: {}", words::cells(&page.cells).join(", ")))?;
        }

        if page.done {
            return self.console.print(format!("Well done. {}", page.task));
        }
        self.console.print(format!("{} {}", page.task, how_to_answer(page)))
    }
}

/// Long choices are typed by a letter.
fn has_letters(page: &LessonPage) -> bool {
    page.choices.iter().any(|choice| choice.contains(' '))
}

fn how_to_answer(page: &LessonPage) -> String {
    match &page.board {
        Some(board) if page.choices.is_empty() => words::move_help(&board.position.board).into(),
        _ if has_letters(page) => {
            let lettered = ('a'..='z')
                .zip(&page.choices)
                .map(|(letter, choice)| format!("{letter}) {choice}"));
            format!("Type a letter: {}.", Vec::from_iter(lettered).join("; "))
        }
        _ => format!("Type one of: {}.", page.choices.join(", ")),
    }
}

fn read_answer(typed: &str, page: &LessonPage) -> Result<Attempt, String> {
    let attempt = Attempt::builder().bookmark(page.bookmark.clone());
    if let Some(board) = page.board.as_ref().filter(|_| page.choices.is_empty()) {
        return Ok(attempt.played(parse_move(typed, &board.position)?).build());
    }

    let normalised = |text: &str| text.to_lowercase().replace([' ', ')', '.'], "");
    let is_typed = |(letter, choice): (char, &String)| {
        normalised(typed) == normalised(choice)
            || (has_letters(page) && normalised(typed) == letter.to_string())
    };
    let choice = ('a'..='z').zip(&page.choices).position(is_typed);
    Ok(attempt.choice(choice.ok_or_else(|| how_to_answer(page))?).build())
}
