//! A small process that starts programs for canter, so that their peak memory is their own.
//!
//! Linux starts a child's peak at the size of the process that it was cloned from, and keeps that
//! through `exec`. A 1 MiB program started by a canter that holds 300 MiB of tests would be
//! reported, and failed, at 300 MiB. So canter runs its own binary once more, as the *launcher*,
//! which holds nothing. It clones with `CLONE_PARENT`: each program is canter's child all the same,
//! to be watched, killed and reaped as any other.
//!
//! They talk over a socket:
//!
//! ```text
//! request  u32 bytes, u32 words      with the program's stdin, stdout and stderr attached
//!          folder \0 word \0 word \0 … NAME=value \0 NAME=value \0 …
//! reply    i32 -errno                from the clone, and only if it could not become the program
//!          i32 process id            from the launcher; 0 if there is no clone
//! ```

use std::collections::BTreeMap;
use std::ffi::CStr;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::{env, ptr};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use super::family;
use crate::os::signals;

/// The only argument with which canter's binary is the launcher.
const ARGUMENT: &str = "launch-programs";

/// Canter's end. Dropping it ends the launcher.
pub(super) struct Launcher {
    socket: UnixStream,
    process: Child,
}

impl Launcher {
    pub fn start() -> io::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let mut command = Command::new(env::current_exe()?);
        command.arg(ARGUMENT).stdin(OwnedFd::from(far_end));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        // The allocator's first huge page would be nine tenths of the launcher.
        command.env("MIMALLOC_ALLOW_THP", "0");
        let process = command.spawn()?;
        drop(command);
        let mut launcher = Self { socket, process };
        launcher.reply()?;
        Ok(launcher)
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Starts `command`, whose program is a path, in a group of its own. Returns its id, or why it
    /// did not start. The outer error is for a launcher that does not answer.
    pub fn launch(
        &mut self,
        command: &Command,
        streams: &[OwnedFd; 3],
    ) -> io::Result<io::Result<u32>> {
        let folder = command.get_current_dir().map_or(".".as_ref(), AsRef::as_ref);
        let mut body = Vec::new();
        for word in [folder, command.get_program()].into_iter().chain(command.get_args()) {
            body.extend_from_slice(word.as_bytes());
            body.push(0);
        }
        // Of two variables with one name, the later stands.
        let own = command.get_envs().filter_map(|(name, it)| Some((name.into(), it?.into())));
        for (name, value) in BTreeMap::from_iter(env::vars_os().chain(own)) {
            body.extend([name.as_bytes(), b"=", value.as_bytes(), b"\0"].concat());
        }
        let header = [body.len() as u32, command.get_args().len() as u32 + 1].map(u32::to_ne_bytes);

        let streams = streams.each_ref().map(AsFd::as_fd);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(&streams));
        let header = [IoSlice::new(header.as_flattened())];
        sendmsg(&self.socket, &header, &mut attached, SendFlags::NOSIGNAL)?;
        self.socket.write_all(&body)?;

        let first = self.reply()?;
        if first > 0 {
            return Ok(Ok(first.cast_unsigned()));
        }
        if let id @ 1.. = self.reply()? {
            family::reap(id.cast_unsigned())?;
        }
        Ok(Err(io::Error::from_raw_os_error(-first)))
    }

    fn reply(&mut self) -> io::Result<i32> {
        let mut bytes = [0; 4];
        self.socket.read_exact(&mut bytes)?;
        Ok(i32::from_ne_bytes(bytes))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// If this process was started as the launcher, serves canter until that ends, and exits.
pub(super) fn serve_if_asked() {
    if env::args_os().skip(1).eq([ARGUMENT]) {
        std::process::exit(serve().is_err().into());
    }
}

#[allow(unsafe_code)]
fn serve() -> io::Result<()> {
    // Ctrl-C comes here too. Canter must first learn the id of a program that is just starting.
    signals::outlast()?;
    // The allocator turned huge pages off for the whole process, and programs would inherit that.
    // SAFETY: this call takes only numbers.
    unsafe { libc::prctl(libc::PR_SET_THP_DISABLE, 0_usize, 0_usize, 0_usize, 0_usize) };

    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut body = Vec::new();
    // The first reply says only that the launcher is ready.
    let mut reply = 0_i32;
    loop {
        socket.write_all(&reply.to_ne_bytes())?;
        let mut header = [[0; 4]; 2];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let mut parts = [IoSliceMut::new(header.as_flattened_mut())];
        recvmsg(&socket, &mut parts, &mut attached, RecvFlags::CMSG_CLOEXEC)?;
        let Some(RecvAncillaryMessage::ScmRights(streams)) = attached.drain().next() else {
            return Ok(());
        };
        let streams: Vec<OwnedFd> = streams.collect();
        let [bytes, words] = header.map(|number| u32::from_ne_bytes(number) as usize);
        body.resize(bytes, 0);
        socket.read_exact(&mut body)?;
        reply = clone(&body, words, &streams, &socket)?;
    }
}

/// Starts the program of a request's `body` as a child of canter. Returns its id.
#[allow(unsafe_code)]
fn clone(
    body: &[u8],
    words: usize,
    streams: &[OwnedFd],
    mut socket: &UnixStream,
) -> io::Result<i32> {
    let strings = body.split_inclusive(|&byte| byte == 0);
    let mut strings = strings.filter_map(|it| CStr::from_bytes_with_nul(it).ok().map(CStr::as_ptr));
    let folder = strings.next().ok_or(io::ErrorKind::InvalidData)?;
    let words: Vec<_> = strings.by_ref().take(words).chain([ptr::null()]).collect();
    let environment: Vec<_> = strings.chain([ptr::null()]).collect();

    // `CLONE_VFORK` holds the launcher until the clone has become the program or has said why not.
    // Memory is copied, not shared: a copy leaves out the pages of the launcher's code.
    let flags = (libc::CLONE_PARENT | libc::CLONE_VFORK | libc::SIGCHLD) as usize;
    // SAFETY: with no stack given this is a `fork`, and the launcher has but one thread.
    let id = unsafe { libc::syscall(libc::SYS_clone, flags, 0_usize, 0_usize, 0_usize, 0_usize) };
    if id > 0 {
        return Ok(id as i32);
    }
    if id == 0 {
        let redirect = |(stream, to)| {
            // SAFETY: `stream` is open, and nothing in the clone uses the standard streams.
            unsafe { libc::dup2(std::os::fd::AsRawFd::as_raw_fd(stream), to) == to }
        };
        let is_redirected = streams.iter().zip(0..).all(redirect);
        // SAFETY: each string ends in a NUL within `body`, and each list in a null pointer.
        unsafe {
            // Rust's start-up ignores this signal, and `exec` would keep that.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            if is_redirected && libc::setpgid(0, 0) == 0 && libc::chdir(folder) == 0 {
                libc::execve(words[0], words.as_ptr(), environment.as_ptr());
            }
        }
    }
    let errno = io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL);
    let told = socket.write_all(&(-errno).to_ne_bytes());
    if id == 0 {
        // SAFETY: the clone ends here, and must run none of the launcher's clean-up.
        unsafe { libc::_exit(127) }
    }
    told.map(|()| 0)
}
