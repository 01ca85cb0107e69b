//! Questions about files, such as whether one is a regular file or a pipe, a terminal or a device.

use std::fs::File;

/// The size of `file`, if it is a regular file.
pub(crate) fn regular_size(file: &File) -> Option<u64> {
    // On Windows a pipe's metadata calls it a file, and a terminal has none.
    #[cfg(windows)]
    winapi_util::file::typ(file).ok().filter(winapi_util::file::Type::is_disk)?;
    file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
}

/// Is `path` one of Windows's names for a device, such as `NUL`? They have no metadata.
#[cfg(feature = "cli")]
pub(crate) fn is_device_name(path: &std::path::Path) -> bool {
    // In full, such a name is `\\.\NUL`, all of which counts as the drive.
    cfg!(windows)
        && std::path::absolute(path).is_ok_and(|path| {
            path.as_os_str().as_encoded_bytes().starts_with(br"\\.\") && path.file_name().is_none()
        })
}

/// If `file` is a pipe, lets it hold more, so that its two ends wait for each other less often.
pub(crate) fn widen_pipe(file: &File) {
    // This is the most that Linux grants to anyone. A refusal costs only speed.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(file, 1 << 20);
    #[cfg(not(target_os = "linux"))]
    let _ = file;
}

/// Do the files at two paths hold the same bytes?
#[cfg(feature = "cli")]
pub(crate) fn are_equal(one: &std::path::Path, other: &std::path::Path) -> std::io::Result<bool> {
    use std::io::{BufRead, BufReader};

    let open = |path| File::open(path).map(|file| BufReader::with_capacity(64 << 10, file));
    let mut one = open(one)?;
    let mut other = open(other)?;
    loop {
        let left = one.fill_buf()?;
        let right = other.fill_buf()?;
        let common = left.len().min(right.len());
        if common == 0 || left[..common] != right[..common] {
            return Ok(left.is_empty() && right.is_empty());
        }
        one.consume(common);
        other.consume(common);
    }
}
