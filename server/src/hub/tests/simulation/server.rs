//! Stands in for the driver, one stage at a time, so that a crash can fall between any two.

use std::collections::{BTreeMap, BTreeSet};

use nimatron_engine::Budget;
use nimatron_protocol::Reason;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::guest;
use crate::Config;
use crate::config::ms;
use crate::hub::tests::rig::{ADMIN_KEY, DAY};
use crate::hub::{Hub, Input, Now, Output};
use crate::model::{Class, Delivery, GameEvent, Job, JobResult, PlayerId, Record, Search, Task};
use crate::runtime::jobs;
use crate::store::Store;

/// One address's part of a batch and a step more, with some for the clients.
const MOST_BATCH_COST: usize = 1 << 20;

/// The clients' last step in a batch may be an erasure, which is reckoned as this much.
const ERASURE_COST: usize = 512 * 1024;

enum Stage {
    Idle,
    Decided(Output),
    Saved(Output, Vec<JobResult>),
}

pub struct Server {
    pub store: Store,
    /// `mono_ms` counts from the latest start.
    pub now: Now,
    hub: Hub,
    config: Config,
    stage: Stage,
    jobs: Vec<Job>,
    /// The maker and the nonce of each game that has been saved, finished or not.
    created: BTreeSet<(PlayerId, u64)>,
}

fn start(config: &Config, store: &Store, now: Now, rng: &mut StdRng) -> Hub {
    Hub::new(config, ADMIN_KEY.into(), store.recover().unwrap(), StdRng::from_rng(rng), now)
}

impl Server {
    pub fn new(config: Config, rng: &mut StdRng) -> Self {
        let store = Store::for_test();
        let now = Now { mono_ms: 0, unix_ms: 1_800_000_000_000 };
        let hub = start(&config, &store, now, rng);
        Self {
            store,
            now,
            hub,
            config,
            stage: Stage::Idle,
            jobs: Vec::new(),
            created: BTreeSet::new(),
        }
    }

    /// Loses everything but the store, and names the moment at which that happened.
    pub fn restart(&mut self, rng: &mut StdRng) -> &'static str {
        self.now = Now { mono_ms: 0, unix_ms: self.now.unix_ms + rng.random_range(0..DAY) };
        self.store.reopen();
        self.hub = start(&self.config, &self.store, self.now, rng);
        self.jobs.clear();
        match std::mem::replace(&mut self.stage, Stage::Idle) {
            Stage::Idle => "crash between batches",
            Stage::Decided(_) => "crash before a commit",
            Stage::Saved(..) => "crash between a commit and its news",
        }
    }

    pub fn input(&mut self, input: Input) {
        self.hub.handle(input, self.now);
    }

    pub fn pass(&mut self, ms: u64) {
        self.now.mono_ms += ms;
        self.now.unix_ms += ms;
    }

    /// Lets time pass until an address that rests may go on, and says whether one did.
    pub fn wait_out_a_rest(&mut self) -> bool {
        let Some(until_ms) = self.hub.rest_ends_ms() else { return false };
        self.pass(until_ms.saturating_sub(self.now.mono_ms));
        self.input(Input::Tick);
        true
    }

    /// Ticks only if the hub has asked for it.
    pub fn tick(&mut self) {
        if self.hub.next_deadline().is_some_and(|due_ms| due_ms <= self.now.mono_ms) {
            self.input(Input::Tick);
        }
    }

    /// Lets the hub take up to so many steps.
    pub fn work(&mut self, steps: usize) {
        for _ in 0..steps {
            self.hub.work(self.now);
        }
    }

    pub fn has_batch(&mut self) -> bool {
        !matches!(self.stage, Stage::Idle) || !self.hub.output().is_empty() || self.hub.has_work()
    }

    /// Takes a batch one stage on, and returns what may now be sent.
    pub fn advance(&mut self) -> Vec<Delivery> {
        match std::mem::replace(&mut self.stage, Stage::Idle) {
            Stage::Idle => match self.take_batch() {
                output if output.records.is_empty() => return self.release(output, Vec::new()),
                output => self.stage = Stage::Decided(output),
            },
            Stage::Decided(mut output) => {
                for record in &output.records {
                    self.check_downtime_is_free(record);
                    self.check_is_no_second_copy(record);
                }
                let results = self.store.commit(std::mem::take(&mut output.records)).unwrap();
                self.stage = Stage::Saved(output, results);
            }
            Stage::Saved(output, results) => return self.release(output, results),
        }
        Vec::new()
    }

    fn take_batch(&mut self) -> Output {
        let output = self.hub.take_output();
        let erasure = if output.records.iter().any(Record::erases) { ERASURE_COST } else { 0 };
        assert!(output.cost() < MOST_BATCH_COST + erasure, "a batch costs {}", output.cost());
        output
    }

    fn release(&mut self, output: Output, results: Vec<JobResult>) -> Vec<Delivery> {
        self.jobs.extend(output.jobs);
        self.input(Input::Announced(output.timed_turns));
        for result in results {
            self.input(Input::JobDone(result));
        }
        output.deliveries
    }

    /// Does any one of the jobs that are out, and says whether there was one.
    pub fn finish_a_job(&mut self, rng: &mut StdRng) -> bool {
        self.jobs.retain(Job::is_wanted);
        if self.jobs.is_empty() {
            return false;
        }
        let job = self.jobs.swap_remove(rng.random_range(0..self.jobs.len()));
        let mut budget = Budget::new(self.config.limits.search_steps);
        self.check_search_is_attended(&job);
        self.input(Input::JobDone(jobs::run(job, self.store.as_reader(), &mut budget)));
        true
    }

    /// The guest's games have nobody in them but the guest.
    fn check_search_is_attended(&self, job: &Job) {
        let is_slow = matches!(job.task, Task::Search(Search::AiMove(_) | Search::Analyse { .. }));
        if is_slow && job.owner.address == guest::ADDRESS {
            let is_here = job.owner.player.is_some_and(|player| self.hub.is_connected(player));
            assert!(is_here, "a search is made for someone who has gone");
        }
    }

    pub fn check_memory_is_bounded(&self) {
        assert!(self.hub.game_bytes() <= self.config.limits.game_bytes, "games take too much");
    }

    fn check_downtime_is_free(&self, record: &Record) {
        let Record::GameEvent { event, number, .. } = record else { return };
        let up_ms = self.now.mono_ms;
        if let GameEvent::Moved { spent_ms, .. }
        | GameEvent::Dropped { spent_ms, .. }
        | GameEvent::Paused { spent_ms } = event
        {
            assert!(*spent_ms <= up_ms, "{event:?} charges more than the {up_ms} ms of uptime");
        }
        // One who deserts a rated match forfeits its second leg as soon as that is made.
        if let (GameEvent::Dropped { reason: Reason::Abandoned, forfeit: None, .. }, 2..) =
            (event, number)
        {
            assert!(up_ms >= ms(self.config.limits.grace), "the grace did not start afresh");
        }
    }

    fn check_is_no_second_copy(&mut self, record: &Record) {
        if let Record::GameEvent { event: GameEvent::Created(setup), .. } = record
            && let Some(maker) = &setup.maker
            && let Some(nonce) = setup.nonce
        {
            assert!(self.created.insert((maker.id, nonce)), "a retry made a second game");
        }
    }

    /// Holds whenever no batch is on its way.
    pub fn check_replay_equals_live(&self) {
        let live = self.hub.tables();
        let recovered = self.store.recover().unwrap();
        assert_eq!(live, Vec::from_iter(&recovered.tables), "replay differs from the live state");
        assert_eq!(self.hub.next_room(), recovered.next_room);
        assert_eq!(self.hub.tournaments(), Vec::from_iter(&recovered.tournaments));
        self.check_nobody_is_paired_twice();
        assert_eq!(self.hub.classes(), Vec::from_iter(&recovered.classes));
    }

    /// Whoever has asked for one match at a time has no more than one from all such tournaments.
    fn check_nobody_is_paired_twice(&self) {
        let tournaments = self.hub.tournaments();
        let is_single = |id| tournaments.iter().any(|one| one.id == id && one.terms.at_once == 1);
        let mut paired = BTreeSet::new();
        for table in self.hub.tables() {
            if table.setup.tournament().is_some_and(is_single) {
                assert!(table.players().all(|player| paired.insert(player.id)), "paired twice");
            }
        }
    }

    /// The classes in the store, by their codes.
    pub fn stored_classes(&self) -> BTreeMap<String, Class> {
        let classes = self.store.recover().unwrap().classes.into_iter();
        classes.map(|class| (self.store.as_reader().codes().code(class.id), class)).collect()
    }

    /// Holds whenever no job is out either.
    pub fn check_no_ai_is_stuck(&self) {
        for table in self.hub.tables() {
            let mut own = table.players().chain(&table.setup.maker);
            if own.any(|one| self.hub.is_connected(one.id)) && !self.hub.withholds_ai_move(table) {
                assert_eq!(table.ai_to_move(), None, "the AI is stuck in {}", table.code);
            }
        }
    }

    pub fn has_games(&self) -> bool {
        !self.hub.tables().is_empty()
    }

    pub fn check_nothing_is_left(&self) {
        for (what, count) in self.hub.sizes() {
            assert_eq!(count, 0, "{what} are left after everyone has gone");
        }
    }
}
