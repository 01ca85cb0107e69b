//! From the bytes of a file to UTF-8 text: gzip, zstd and UTF-16 are known by their first bytes.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytes;
use flate2::bufread::GzDecoder;

use super::feed::{FIRST_READ, Stream, read_at_least};

/// The text of `stream`, and whether that is its bytes as they are.
pub(crate) fn decode(stream: Stream<'_>) -> io::Result<(Stream<'_>, bool)> {
    let (magic, stream) = sniff(stream)?;
    let unpacked: Stream<'_> = match magic[..] {
        [0x1f, 0x8b, ..] => unpack("gzip", Members::new(stream)),
        // A zstd frame, or a skippable one.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => zstd(stream)?,
        _ => return Ok(transcode(&magic, stream)),
    };
    let (magic, stream) = sniff(unpacked)?;
    Ok((transcode(&magic, stream).0, false))
}

fn transcode<'a>(magic: &[u8], stream: Stream<'a>) -> (Stream<'a>, bool) {
    match magic {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            // At the end of its input, the decoder loses what does not fit into a tiny buffer.
            (Box::new(BufReader::new(DecodeReaderBytes::new(stream))), false)
        }
        _ => (stream, true),
    }
}

/// The first four bytes of `stream`, and a stream that still has them.
fn sniff(mut stream: Stream<'_>) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let mut start = [0; FIRST_READ];
    let (read, result) = read_at_least(&mut stream, &mut start, 4);
    result?;
    let (magic, ended) = (start[..read.min(4)].to_vec(), read < 4);
    let start = Cursor::new(start[..read].to_vec());
    // A terminal that has signalled its end would wait for more if it were read again.
    Ok((magic, if ended { Box::new(start) } else { Box::new(start.chain(stream)) }))
}

#[cfg(feature = "zstd")]
fn zstd(stream: Stream<'_>) -> io::Result<Stream<'_>> {
    /// A window of 16 MiB, which keeps memory within its bound.
    const WINDOW_LOG: u32 = 24;
    let mut decoder = zstd::Decoder::new(stream)?;
    decoder.window_log_max(WINDOW_LOG)?;
    Ok(unpack("zstd", decoder))
}

#[cfg(not(feature = "zstd"))]
fn zstd(_: Stream<'_>) -> io::Result<Stream<'_>> {
    Err(io::Error::new(ErrorKind::Unsupported, "this build has no zstd; pipe it through `zstd -d`"))
}

fn unpack<'a>(method: &'static str, decoder: impl Read + 'a) -> Stream<'a> {
    Box::new(Unpacked(method, BufReader::with_capacity(64 << 10, decoder)))
}

/// The members of a gzip stream, one after another. Zeros may pad them, as on a tape.
struct Members<'a>(Option<GzDecoder<BufReader<Stream<'a>>>>);

impl<'a> Members<'a> {
    fn new(stream: Stream<'a>) -> Self {
        Self(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, stream))))
    }
}

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let len = member.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            let rest = member.get_mut().fill_buf()?;
            match rest.iter().take_while(|&&byte| byte == 0).count() {
                _ if rest.is_empty() => self.0 = None,
                0 => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
                zeros => member.get_mut().consume(zeros),
            }
        }
        Ok(0)
    }
}

/// A decompressor whose errors say what they are about.
///
/// A read that meets damage loses what it had unpacked. So all reads have one size, and the text
/// before an error does not depend on the size of the chunks.
struct Unpacked<R>(&'static str, BufReader<R>);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(method, reader) = self;
        let read = reader.fill_buf().and_then(|mut text| text.read(buffer));
        read.inspect(|&len| reader.consume(len)).map_err(|error| {
            let message = match error.kind() {
                _ if error.raw_os_error().is_some() => return error,
                ErrorKind::UnexpectedEof => format!("the {method} stream is cut short"),
                // The zstd crate has no kinds of error, only libzstd's words.
                _ if error.to_string().contains("too much memory") => {
                    "its zstd window is over 16 MiB; pipe it through `zstd -d`".to_owned()
                }
                _ => format!("the {method} stream is damaged: {error}"),
            };
            io::Error::new(error.kind(), message)
        })
    }
}
