//! A thread that serves requests in their order.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

type Serve<Request, Last> = Box<dyn FnOnce(Receiver<Request>) -> Last + Send>;

/// The thread starts with the first request, which keeps it out of the way of the first frame.
/// `Last` is what it returns at the end.
pub struct Lane<Request, Last> {
    name: &'static str,
    /// Until the thread has it.
    serve: Option<Serve<Request, Last>>,
    running: Option<(Sender<Request>, JoinHandle<Last>)>,
}

#[derive(Debug, thiserror::Error)]
#[error("an internal error")]
struct ThreadIsGone;

impl<Request: Send + 'static, Last: Default + Send + 'static> Lane<Request, Last> {
    pub fn new(
        name: &'static str,
        serve: impl FnOnce(Receiver<Request>) -> Last + Send + 'static,
    ) -> Self {
        Self { name, serve: Some(Box::new(serve)), running: None }
    }

    pub fn send(&mut self, request: Request) -> io::Result<()> {
        if let Some(serve) = self.serve.take() {
            let (requests, queue) = mpsc::channel();
            let thread =
                thread::Builder::new().name(self.name.into()).spawn(move || serve(queue))?;
            self.running = Some((requests, thread));
        }
        match &self.running {
            Some((requests, _)) if requests.send(request).is_ok() => Ok(()),
            _ => Err(io::Error::other(ThreadIsGone)),
        }
    }

    /// Waits until every request has been served.
    pub fn finish(self) -> io::Result<Last> {
        let Some((requests, thread)) = self.running else { return Ok(Last::default()) };
        drop(requests);
        thread.join().map_err(|_| io::Error::other(ThreadIsGone))
    }
}
