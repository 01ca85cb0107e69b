//! A family on Windows: a job object, named by its handle.
//!
//! No process can leave its job, and Windows kills them all when the last handle to it closes. So
//! none outlives canter, however that ends.
#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION as Accounts,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Limits, JOBOBJECTINFOCLASS,
    JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

use super::event::Usage;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `Command` gives no handle to the first thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub(super) struct JobObject {
    handle: OwnedHandle,
    pub leader: Child,
    /// When the leader began to run.
    pub resumed: Instant,
}

impl JobObject {
    /// Starts `command` in a job of its own.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let check = |done| if done { Ok(()) } else { Err(io::Error::last_os_error()) };
        // SAFETY: it takes only flags. Children inherit them, and then open no dialog when they
        // crash or lack a DLL.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        check(!job.is_null())?;
        // SAFETY: the handle is open, and nothing else owns it.
        let handle = unsafe { OwnedHandle::from_raw_handle(job) };

        let mut limits = Limits::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of::<Limits>() as u32;
        // SAFETY: `limits` is the type of that class, and `size` is its size.
        let set = unsafe { SetInformationJobObject(job, class, (&raw const limits).cast(), size) };
        check(set != 0)?;

        // Suspended, it starts nothing before it is in the job. In a group of its own, it does not
        // get the user's Ctrl-C, which would look like a crash.
        let mut leader =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let process = leader.as_raw_handle();
        let resumed = Instant::now();
        // SAFETY: both handles are open.
        let runs =
            unsafe { AssignProcessToJobObject(job, process) != 0 && NtResumeProcess(process) >= 0 };
        check(runs).inspect_err(|_| drop(leader.kill()))?;
        Ok(Self { handle, leader, resumed })
    }

    /// The handle, of which Windows uses only the low 32 bits.
    pub fn id(&self) -> u32 {
        self.handle.as_raw_handle() as u32
    }

    pub fn kill(&self) {
        end_all(&[self.id()]);
    }

    /// Waits until the leader ends, or for `time`.
    pub fn wait(&self, time: Duration) {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.leader.as_raw_handle(), time.as_millis() as u32) };
    }

    pub fn usage(&self) -> Usage {
        let job = self.handle.as_raw_handle();
        let accounts: Accounts = query(job, JobObjectBasicAccountingInformation);
        let limits: Limits = query(job, JobObjectExtendedLimitInformation);
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and `size` is that of `counters`.
        unsafe { K32GetProcessMemoryInfo(self.leader.as_raw_handle(), &mut counters, size) };

        // Only the leader's resident size is known. Of the others, the job knows what they committed.
        let others = if accounts.TotalProcesses > 1 { limits.PeakProcessMemoryUsed } else { 0 };
        let ticks = (accounts.TotalUserTime + accounts.TotalKernelTime).cast_unsigned();
        let memory = counters.PeakWorkingSetSize.max(others) as u64;
        Usage { cpu: Duration::from_nanos(100 * ticks), memory }
    }
}

/// Ends the families `ids`, and waits until they are gone: a folder in use cannot be removed.
pub(in crate::os) fn end_all(ids: &[u32]) {
    const PATIENCE: Duration = Duration::from_secs(2);
    for job in ids.iter().map(|&id| id as usize as HANDLE) {
        // SAFETY: a job's handle is open for as long as its id is known.
        unsafe { TerminateJobObject(job, 1) };
        let killed = Instant::now();
        while query::<Accounts>(job, JobObjectBasicAccountingInformation).ActiveProcesses > 0
            && killed.elapsed() < PATIENCE
        {
            thread::yield_now();
        }
    }
}

/// What Windows knows of `job`, or zeros. `T` is the struct of plain numbers that goes with `class`.
fn query<T: Default>(job: HANDLE, class: JOBOBJECTINFOCLASS) -> T {
    let mut known = T::default();
    let size = size_of::<T>() as u32;
    // SAFETY: no more than `size` bytes are written, and any bytes are a valid `T`.
    unsafe {
        QueryInformationJobObject(job, class, (&raw mut known).cast(), size, ptr::null_mut())
    };
    known
}
