//! A thread that serves requests in their order.

use std::io;
use std::sync::mpsc::{self, Receiver, SendError, Sender};
use std::thread::{self, JoinHandle};

type Serve<Request, Last> = Box<dyn FnOnce(Receiver<Request>) -> Last + Send>;

/// The thread starts with the first request, which keeps it out of the way of the first frame.
/// `Last` is what it returns at the end.
pub struct Worker<Request, Last> {
    name: &'static str,
    /// Until the thread has it.
    serve: Option<Serve<Request, Last>>,
    running: Option<(Sender<Request>, JoinHandle<Last>)>,
}

#[derive(Debug, thiserror::Error)]
#[error("an internal error")]
struct ThreadIsGone;

impl<Request: Send + 'static, Last: Default + Send + 'static> Worker<Request, Last> {
    pub fn new(
        name: &'static str,
        serve: impl FnOnce(Receiver<Request>) -> Last + Send + 'static,
    ) -> Self {
        Self { name, serve: Some(Box::new(serve)), running: None }
    }

    /// A request that cannot be served comes back, with the reason.
    pub fn send(&mut self, request: Request) -> Result<(), (Request, io::Error)> {
        if let Some(serve) = self.serve.take() {
            let (requests, queue) = mpsc::channel();
            match thread::Builder::new().name(self.name.into()).spawn(move || serve(queue)) {
                Ok(thread) => self.running = Some((requests, thread)),
                Err(error) => return Err((request, error)),
            }
        }
        let sent = match &self.running {
            Some((requests, _)) => requests.send(request),
            None => Err(SendError(request)),
        };
        sent.map_err(|SendError(request)| (request, io::Error::other(ThreadIsGone)))
    }

    /// Waits until every request has been served.
    pub fn finish(self) -> io::Result<Last> {
        let Some((requests, thread)) = self.running else { return Ok(Last::default()) };
        drop(requests);
        thread.join().map_err(|_| io::Error::other(ThreadIsGone))
    }
}
