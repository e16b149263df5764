//! Background work on a page's one thread.
//!
//! Threads that share memory need headers that a plain host does not send. So each piece of work
//! gets a stack of its own and runs in *slices* of a few milliseconds, with frames in between. When
//! its slice is over it calls `pause`, and the browser suspends it there (JavaScript Promise
//! Integration). `src/web/slices.js` keeps the stacks and the queue. In a browser that cannot
//! suspend, `pause` returns at once.
//!
//! Work pauses at each `yield_point`, but only at those of the `Progress` that it was
//! started with. What is shared and made on first use never sees that handle, so no work is
//! suspended half-way through making it. A `Mutex` that is held across one must be taken with
//! `try_lock`.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use super::page;

const SLICE: Duration = Duration::from_millis(6);
const STACK_BYTES: usize = 2 << 20;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn pause();
}

/// A piece of work that is still to be done.
pub(crate) struct Piece {
    /// The address of its `Progress`.
    pub(crate) watched: usize,
    pub(crate) run: Box<dyn FnOnce()>,
    /// Called instead of the rest of `run`, if that panics or finds no memory.
    pub(crate) on_fault: Box<dyn FnOnce()>,
}

#[derive(Clone, Copy)]
struct Slice {
    watched: usize,
    began: Duration,
}

thread_local! {
    /// `None` while no work has its slice.
    static CURRENT: Cell<Option<Slice>> = const { Cell::new(None) };
    /// The length of all past slices together.
    static WORKED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static LAST_LOOK: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static LOOKS_TO_SKIP: Cell<u8> = const { Cell::new(0) };
    static LAST_NUMBER: Cell<u32> = const { Cell::new(0) };
    static UNFINISHED: RefCell<BTreeMap<u32, Piece>> = const { RefCell::new(BTreeMap::new()) };
}

/// Hands the work to the script, which first sees to its `need`. A browser that cannot pause it
/// first says what it is `doing`.
pub(crate) fn start(work: Piece, need: impl serde::Serialize, doing: Option<String>) {
    let number = LAST_NUMBER.get().wrapping_add(1);
    LAST_NUMBER.set(number);
    UNFINISHED.with_borrow_mut(|all| all.insert(number, work));
    let start = serde_json::json!({ "number": number, "need": need, "doing": doing });
    page::tell("start", &start.to_string());
}

pub(crate) fn can_pause() -> bool {
    page::ask("can pause", "").unwrap_or(false)
}

/// Stands for the writes and copies of one piece of work, until the browser has done or refused them.
#[derive(serde::Deserialize)]
pub(crate) struct Ticket(u64);

impl Ticket {
    /// It is given once.
    pub(crate) fn outcome(&self) -> Option<Result<(), String>> {
        page::ask("outcome", &self.0.to_string()).ok()?
    }
}

/// Call at the end of a piece of work. There is no ticket if it has asked for nothing.
pub(crate) fn send_errands() -> Option<Ticket> {
    page::ask("send errands", "").ok()?
}

/// Pauses if the slice is over and its work was started with the `Progress` at this address.
#[inline]
pub(crate) fn pause_at(watched: usize) {
    if CURRENT.get().is_some_and(|slice| slice.watched == watched) {
        match LOOKS_TO_SKIP.get().checked_sub(1) {
            Some(left) => LOOKS_TO_SKIP.set(left),
            None => look_at_the_clock(),
        }
    }
}

/// The clock is slow to read, so work that looks very often sees it only now and then.
fn look_at_the_clock() {
    const OFTEN: Duration = Duration::from_micros(500);
    let now = page::uptime();
    let is_often = now < LAST_LOOK.replace(now) + OFTEN;
    LOOKS_TO_SKIP.set(if is_often { 5 } else { 0 });
    pause_if_due_by(now);
}

/// Pauses if the slice is over.
pub(super) fn pause_if_due() {
    pause_if_due_by(page::uptime());
}

fn pause_if_due_by(now: Duration) {
    if CURRENT
        .get()
        .is_some_and(|slice| now >= slice.began + SLICE)
    {
        give_way();
    }
}

/// Ends the slice now, if this is one.
pub(crate) fn give_way() {
    if let Some(Slice { watched, .. }) = end_slice() {
        pause();
        begin_slice(watched);
    }
}

/// Whether it is background work that is running, and not a frame.
pub(super) fn is_working() -> bool {
    CURRENT.get().is_some()
}

/// The time that has gone into work, without the frames in between.
pub(super) fn worked() -> Duration {
    let so_far = |slice: Slice| page::uptime().saturating_sub(slice.began);
    WORKED.get() + CURRENT.get().map_or(Duration::ZERO, so_far)
}

fn begin_slice(watched: usize) {
    let began = page::uptime();
    LOOKS_TO_SKIP.set(0);
    CURRENT.set(Some(Slice { watched, began }));
}

fn end_slice() -> Option<Slice> {
    WORKED.set(worked());
    CURRENT.take()
}

// SAFETY: no other symbol of the program has this name, or either of the next two.
#[unsafe(no_mangle)]
extern "C" fn run_work(number: u32) {
    let taken = UNFINISHED.with_borrow_mut(|all| {
        let work = all.get_mut(&number)?;
        let run = std::mem::replace(&mut work.run, Box::new(|| ()));
        Some((work.watched, run))
    });
    if let Some((watched, run)) = taken {
        begin_slice(watched);
        run();
        end_slice();
        UNFINISHED.with_borrow_mut(|all| all.remove(&number));
    }
}

#[unsafe(no_mangle)]
extern "C" fn fail_work(number: u32) {
    end_slice();
    if let Some(work) = UNFINISHED.with_borrow_mut(|all| all.remove(&number)) {
        (work.on_fault)();
    }
}

/// The top of a new stack, which the script keeps for good.
#[unsafe(no_mangle)]
extern "C" fn new_stack() -> *mut u128 {
    let stack = Box::<[u128]>::new_uninit_slice(STACK_BYTES / size_of::<u128>());
    Box::leak(stack).as_mut_ptr_range().end.cast()
}
