//! Windows: the pointer's capture, dropped files, closing, the work area and the console.
//!
//! Our window procedure sees each message before miniquad's does.

#![allow(unsafe_code)]

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use anyhow::{Result, ensure};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
use windows_sys::Win32::System::Console;
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    ReleaseCapture, SetCapture, VK_CONTROL, VK_PROCESSKEY,
};
use windows_sys::Win32::UI::Shell::{self, DefSubclassProc, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::core::BOOL;

use super::hooks::{Details, Hooks, Place, Signal};

static WINDOW: AtomicPtr<std::ffi::c_void> = AtomicPtr::new(null_mut());

pub fn first_title(title: &str) -> String {
    title.into()
}

/// Closes the console if it was made for this program alone, as by a double-click. The manifest
/// tells newer versions of Windows not to make one at all.
pub fn leave_own_console() {
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many as it is said to.
    if unsafe { Console::GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
        // SAFETY: this takes no arguments. What is printed afterwards is dropped.
        unsafe { Console::FreeConsole() };
    }
}

/// Shows an error in a box, if there is no console to print it in.
pub fn show_failure(text: &str) {
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
    let (text, title) = (wide(text), wide("sparselife"));
    // SAFETY: both texts end in a zero, and outlive the call. Any handle may be asked its type.
    unsafe {
        let errors = GetFileType(Console::GetStdHandle(Console::STD_ERROR_HANDLE));
        let is_redirected = matches!(errors, FILE_TYPE_DISK | FILE_TYPE_PIPE);
        if Console::GetConsoleCP() == 0 && !is_redirected {
            MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR);
        }
    }
}

pub struct Native(HWND);

impl Native {
    pub fn attach(hooks: Hooks) -> Result<Self> {
        // SAFETY: the callback has the type that is asked for, and ignores its second argument.
        unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(note_window), 0) };
        let window = WINDOW.load(Relaxed);
        hooks.install();
        // SAFETY: the window is this thread's, and both callbacks last as long as the program.
        let is_attached = unsafe {
            Console::SetConsoleCtrlHandler(Some(on_console_event), 1);
            SetWindowSubclass(window, Some(on_message), 0, 0) != 0
        };
        ensure!(is_attached, "the window cannot be found");
        Ok(Self(window))
    }
}

impl Details for Native {
    fn place(&self) -> Option<Place> {
        let [mut frame, mut inside, mut room] = [RECT::default(); 3];
        // SAFETY: each call writes one `RECT`.
        let is_known = unsafe {
            GetWindowRect(self.0, &mut frame) != 0
                && GetClientRect(self.0, &mut inside) != 0
                && SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut room).cast(), 0) != 0
        };
        let (width, height) = (room.right - room.left, room.bottom - room.top);
        is_known.then_some(Place {
            window: [frame.left, frame.top, inside.right, inside.bottom],
            room: [room.left, room.top, width, height],
            has_frame: true,
        })
    }
}

unsafe extern "system" fn note_window(window: HWND, _: LPARAM) -> BOOL {
    let mut class = [0; 32];
    // SAFETY: the buffer has room for as many letters as it is said to.
    let length = unsafe { GetClassNameW(window, class.as_mut_ptr(), class.len() as i32) };
    if String::from_utf16_lossy(&class[..length as usize]) == "MINIQUADAPP" {
        WINDOW.store(window, Relaxed);
    }
    1
}

/// Ctrl+C in the console, or its closing. The process ends when this returns from the latter, so
/// it waits while the window's thread finishes the writes and exits.
unsafe extern "system" fn on_console_event(_: u32) -> BOOL {
    // SAFETY: any thread may post a message, and a window that has gone makes it fail.
    unsafe { PostMessageW(WINDOW.load(Relaxed), WM_CLOSE, 0, 0) };
    loop {
        std::thread::park();
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    word: WPARAM,
    mut long: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    const SCAN_CODE: LPARAM = 0x01FF_0000;
    /// The left, right and middle buttons, in the word of a mouse message.
    const BUTTONS: WPARAM = 0x13;
    match message {
        // SAFETY: Windows gives us our own window.
        WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = unsafe { SetCapture(window) },
        WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if word & BUTTONS == 0 => {
            // SAFETY: this takes no arguments.
            unsafe { ReleaseCapture() };
        }
        // If macroquad knew that Ctrl is down, it would empty the clipboard at the places of C
        // and X, even for AltGr. The modifiers of each key still say so.
        WM_KEYDOWN | WM_KEYUP | WM_SYSKEYDOWN | WM_SYSKEYUP if word == WPARAM::from(VK_CONTROL) => {
            long &= !SCAN_CODE;
        }
        // The input method has taken this key, which miniquad would still report by its place.
        WM_KEYDOWN if word == WPARAM::from(VK_PROCESSKEY) => long &= !SCAN_CODE,
        // Its text may come with no key, and so with no frame.
        WM_IME_COMPOSITION => Hooks::wake(),
        WM_DROPFILES => {
            // SAFETY: the word of this message is a drop, which is ours to finish.
            Hooks::send(Signal::Dropped(unsafe { take_paths(word as HDROP) }));
            return 0;
        }
        WM_CLOSE => {
            Hooks::send(Signal::Close);
            return 0;
        }
        WM_ENDSESSION if word != 0 => Hooks::finish(),
        _ => {}
    }
    // SAFETY: the message goes on from within a subclass procedure, with its own pointers.
    unsafe { DefSubclassProc(window, message, word, long) }
}

/// # Safety
///
/// `drop` must come from `WM_DROPFILES`, and must not be used again.
unsafe fn take_paths(drop: HDROP) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    // SAFETY: the drop is valid until it is finished, and each buffer is as long as it is said to be.
    unsafe {
        for index in 0..Shell::DragQueryFileW(drop, u32::MAX, null_mut(), 0) {
            let length = Shell::DragQueryFileW(drop, index, null_mut(), 0);
            let mut path = vec![0; length as usize + 1];
            Shell::DragQueryFileW(drop, index, path.as_mut_ptr(), length + 1);
            paths.push(OsString::from_wide(&path[..length as usize]).into());
        }
        Shell::DragFinish(drop);
    }
    paths
}
