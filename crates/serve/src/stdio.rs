//! The standard streams, and messages of one line each.

use std::io::{self, ErrorKind, Read, Write};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use jev_operations::{Code, Error, Result};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt, DuplexStream};

use crate::LARGEST_MESSAGE;

/// Node makes a pipe non-blocking as soon as any script looks at it, and that holds for every process that shares it.
fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                std::thread::sleep(Duration::from_millis(2));
            }
            outcome => return outcome,
        }
    }
}

/// Stdout. Writing blocks the thread.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        patiently(|| io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        patiently(|| io::stdout().flush())
    }
}

impl AsyncWrite for Output {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(Write::write(&mut Output, bytes))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Write::flush(&mut Output))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.poll_flush(context)
    }
}

/// False when nobody is reading any more.
pub fn print(line: &str) -> bool {
    Write::write_all(&mut Output, format!("{line}\n").as_bytes()).and_then(|()| Write::flush(&mut Output)).is_ok()
}

pub fn warn(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Stdin, read by a thread that is never joined: a read cannot be cancelled, and must not hold up the exit.
pub fn input() -> DuplexStream {
    let (mut writer, reader) = tokio::io::duplex(LARGEST_MESSAGE);
    let runtime = tokio::runtime::Handle::current();
    std::thread::spawn(move || {
        let mut chunk = vec![0; 1 << 16];
        while let Ok(count @ 1..) = patiently(|| io::stdin().read(&mut chunk)) {
            if runtime.block_on(writer.write_all(&chunk[..count])).is_err() {
                break;
            }
        }
    });
    reader
}

/// All of stdin, or enough of it to show that it is too large.
pub async fn read_all() -> Vec<u8> {
    let mut bytes = Vec::new();
    input().take(LARGEST_MESSAGE as u64 + 1).read_to_end(&mut bytes).await.ok();
    bytes
}

/// The next line, or `None` at the end. A line that is too long is skipped without being kept, and is an error.
pub async fn read_line(reader: &mut (impl AsyncBufRead + Unpin)) -> Option<Result<Vec<u8>>> {
    let mut was_cut = false;
    loop {
        let mut line = Vec::new();
        let count = (&mut *reader).take(LARGEST_MESSAGE as u64 + 1).read_until(b'\n', &mut line).await.ok()?;
        match (count <= LARGEST_MESSAGE || line.ends_with(b"\n"), was_cut) {
            (false, _) => was_cut = true,
            (true, true) => return Some(Err(too_large("the message"))),
            (true, false) => return (count > 0).then_some(Ok(line)),
        }
    }
}

pub fn too_large(subject: &str) -> Error {
    Code::InvalidArgument.error(format!("{subject} is larger than {} MiB", LARGEST_MESSAGE >> 20))
}
