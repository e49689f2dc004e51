//! Windows gives a program with a window no console. These two functions make up for that.

#![allow(unsafe_code)]

use std::io::stderr;
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Prints into the console that started the program, if one did. A stream that is redirected stays so.
pub fn attach() {
    // SAFETY: these calls take numbers, and handles that the process owns. No stream is in use yet.
    unsafe {
        let given = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| (stream, GetStdHandle(stream)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        for (stream, handle) in given.into_iter().filter(|(_, handle)| !handle.is_null()) {
            SetStdHandle(stream, handle);
        }
    }
}

/// After a double click, stderr leads nowhere. A command's error never waits for a click, since a script may have run it.
pub fn show_if_unseen(error: &twinscape::Error) {
    if stderr().as_raw_handle().is_null() && std::env::args_os().len() == 1 {
        let text: Vec<u16> = error.to_string().encode_utf16().chain([0]).collect();
        // SAFETY: both texts end in zero, and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), windows_sys::w!("Twinscape"), MB_ICONERROR) };
    }
}
