//! The made-up hosts: small web servers that record what they are sent.

#![expect(clippy::unwrap_used, reason = "a fixture that can't be made fails its test")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

#[derive(Clone, Default)]
pub struct TestServer {
    /// The head of each request.
    requests: Arc<Mutex<Vec<String>>>,
    /// The folder whose files are served. Without one, every answer is `hello`.
    files: Option<PathBuf>,
    requires_login: Arc<AtomicBool>,
}

impl TestServer {
    pub fn at(host: &str, port: u16) -> Self {
        Self::default().listen(host, port)
    }

    pub fn with_files(host: &str, port: u16, folder: PathBuf) -> Self {
        Self { files: Some(folder), ..Self::default() }.listen(host, port)
    }

    pub fn at_socket(path: &Path) -> Self {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        Self::on(UnixListener::bind(path).unwrap())
    }

    pub fn on(listener: UnixListener) -> Self {
        Self::default().serve(move || listener.accept().unwrap().0)
    }

    /// Listens on any free loopback port, and returns that port too.
    pub fn on_loopback() -> (Self, u16) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        (Self::default().serve(move || listener.accept().unwrap().0), port)
    }

    /// Refuses each request that has no `Authorization` from now on.
    pub fn require_login(&self) {
        self.requires_login.store(true, Ordering::Relaxed);
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }

    fn listen(self, host: &str, port: u16) -> Self {
        let listener = TcpListener::bind((host, port)).unwrap();
        self.serve(move || listener.accept().unwrap().0)
    }

    fn serve<T: Read + Write + Send + 'static>(
        self,
        accept: impl Fn() -> T + Send + 'static,
    ) -> Self {
        let server = self.clone();
        thread::spawn(move || {
            loop {
                let stream = accept();
                let server = server.clone();
                thread::spawn(move || server.answer(BufReader::new(stream)));
            }
        });
        self
    }

    /// As a proxy would, this accepts a CONNECT. It then answers the tunnelled request itself.
    fn answer(&self, mut stream: BufReader<impl Read + Write>) {
        let mut head = String::new();
        while stream.read_line(&mut head).is_ok_and(|length| length > 2) {}
        self.requests.lock().unwrap().push(head.clone());
        if head.starts_with("CONNECT") {
            let _ = stream.get_mut().write_all(b"HTTP/1.1 200 OK\r\n\r\n");
            return self.answer(stream);
        }
        let path = head.split(' ').nth(1).unwrap_or_default().trim_matches('/');
        let body = match &self.files {
            Some(folder) => fs::read(folder.join(path)).ok(),
            None => Some(b"hello".to_vec()),
        };
        let lacks_login = self.requires_login.load(Ordering::Relaxed)
            && !head.to_lowercase().contains("\nauthorization:");
        let status = match body {
            _ if lacks_login => "401 Unauthorized",
            Some(_) => "200 OK",
            None => "404 Not Found",
        };
        let body = body.unwrap_or_default();
        let kind = if path.starts_with("simple") { "text/html" } else { "application/json" };
        let length = body.len();
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
        );
        let _ = stream.get_mut().write_all(&[head.as_bytes(), &body].concat());
        // Closing with a request's body unread would reset the connection.
        let _ = stream.read(&mut [0; 4096]);
    }
}
