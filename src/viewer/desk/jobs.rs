//! Runs the desk's work off the drawing thread, and shows what takes long.
//!
//! Writes go one after another on one thread, so that a later save always wins, and are finished
//! before the program ends. Reading and filming have threads of their own and can be cancelled.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::Progress;

use super::files::Done;
use crate::viewer::task::Task;
use crate::viewer::ui::style;

/// Quicker work than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);

type Write = Box<dyn FnOnce() -> Done + Send>;

pub struct Jobs {
    /// `None` once finished.
    writer: Option<(Sender<Write>, JoinHandle<()>)>,
    written: Receiver<Done>,
    /// When each unfinished write was asked for, oldest first.
    writing: std::collections::VecDeque<Instant>,
    running: Vec<Running>,
}

struct Running {
    task: Task<Done>,
    label: String,
    started: Instant,
    /// For a run, its length. Otherwise it reads, and gives way to the next read.
    generations: Option<u64>,
}

impl Jobs {
    pub fn new() -> Self {
        let (writes, queue) = channel::<Write>();
        let (done, written) = channel();
        let thread = std::thread::spawn(move || {
            for write in queue {
                // A write must be done even if nobody is left to hear of it.
                let _ = done.send(write());
            }
        });
        Self {
            writer: Some((writes, thread)),
            written,
            writing: Default::default(),
            running: Vec::new(),
        }
    }

    pub fn write(&mut self, job: impl FnOnce() -> Done + Send + 'static) {
        if let Some((writes, _)) = &self.writer
            && writes.send(Box::new(job)).is_ok()
        {
            self.writing.push_back(Instant::now());
        }
    }

    /// Starts reading something. An earlier read is dropped, so that it cannot land on top.
    pub fn start(&mut self, label: String, job: impl FnOnce(&Progress) -> Done + Send + 'static) {
        self.running.retain(|job| job.generations.is_some());
        self.running.push(Running {
            task: Task::spawn(job),
            label,
            started: Instant::now(),
            generations: None,
        });
    }

    pub fn start_run(
        &mut self,
        label: String,
        generations: u64,
        job: impl FnOnce(&Progress) -> Done + Send + 'static,
    ) {
        self.running.push(Running {
            task: Task::spawn(job),
            label,
            started: Instant::now(),
            generations: Some(generations),
        });
    }

    pub fn poll(&mut self) -> Option<Done> {
        if let Ok(done) = self.written.try_recv() {
            self.writing.pop_front();
            return Some(done);
        }
        let (at, done) = (self.running.iter_mut().enumerate())
            .find_map(|(at, job)| Some((at, job.task.poll()?)))?;
        self.running.remove(at);
        Some(done)
    }

    /// For how long the oldest read or write has been going on.
    pub fn busy_for(&self) -> Option<Duration> {
        let reads = self.running.iter().filter(|job| job.generations.is_none());
        let started = reads.map(|job| &job.started).chain(self.writing.front());
        started.map(Instant::elapsed).max()
    }

    /// Waits for every write, whose results can still be polled.
    pub fn finish_writing(&mut self) {
        if let Some((writes, thread)) = self.writer.take() {
            drop(writes);
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }

    pub fn show(&mut self, ctx: &egui::Context) {
        if self.writing.is_empty() && self.running.is_empty() {
            return;
        }
        ctx.request_repaint();
        let is_slow = |started: &Instant| started.elapsed() > PATIENCE;
        let is_saving = self.writing.front().is_some_and(is_slow);
        if !is_saving && !self.running.iter().any(|job| is_slow(&job.started)) {
            return;
        }
        let card = egui::Area::new("desk jobs".into()).pivot(egui::Align2::CENTER_CENTER);
        card.fixed_pos(ctx.available_rect().center())
            .show(ctx, |ui| {
                style::card(ctx).inner_margin(12).show(ui, |ui| {
                    ui.set_width(300.0);
                    if is_saving {
                        ui.horizontal(|ui| (ui.spinner(), ui.label("Saving")));
                    }
                    self.running.retain(|job| !job.show(ui));
                });
            });
    }
}

impl Running {
    /// True if it is to be cancelled.
    fn show(&self, ui: &mut egui::Ui) -> bool {
        let row = ui.horizontal(|ui| {
            ui.spinner();
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let is_cancelled = ui.button("Cancel").clicked();
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(&self.label).truncate());
                });
                is_cancelled
            })
        });
        if let Some(total) = self.generations {
            let bar =
                egui::ProgressBar::new(self.task.progress().generations() as f32 / total as f32);
            ui.add(
                bar.fill(style::palette(ui.ctx()).accent)
                    .desired_height(6.0),
            );
        }
        row.inner.inner
    }
}
