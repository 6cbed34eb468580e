//! The loopback listener that the browser is sent back to. It lives only as long as one sign-in.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io;
use std::net::Ipv4Addr;
use std::time::Duration;

use http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use http::{HeaderValue, Method, Request, Response, StatusCode};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;

const PATH: &str = "/callback";
/// How long a connection outlives the listener, so that the last page reaches the browser.
const TIME_TO_FINISH: Duration = Duration::from_secs(2);
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

pub(super) struct CallbackListener {
    listener: TcpListener,
    address: String,
    sender: mpsc::Sender<Redirect>,
    redirects: mpsc::Receiver<Redirect>,
}

/// A visit of the browser, which waits for the text of its page.
pub(super) struct Redirect {
    pub parameters: HashMap<String, String>,
    pub page: oneshot::Sender<String>,
}

impl CallbackListener {
    /// Listens on `port`, or on any free one if that is 0.
    pub async fn open(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let address = format!("http://{}{PATH}", listener.local_addr()?);
        let (sender, redirects) = mpsc::channel(1);
        Ok(Self { listener, address, sender, redirects })
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    /// Waits for a request that looks like the end of a sign-in. Any other gets a 404.
    pub async fn next_redirect(&mut self) -> Redirect {
        loop {
            tokio::select! {
                Some(redirect) = self.redirects.recv() => return redirect,
                accepted = self.listener.accept() => match accepted {
                    Ok((stream, _)) => drop(tokio::spawn(serve(stream, self.sender.clone()))),
                    Err(_) => sleep(PAUSE_AFTER_ERROR).await,
                },
            }
        }
    }
}

/// Serves one connection. Each has a task, because browsers open spare ones and leave them silent.
async fn serve(stream: TcpStream, redirects: mpsc::Sender<Redirect>) {
    let service = service_fn(|request| {
        let parameters = redirect_parameters(&request);
        let redirects = redirects.clone();
        async move { Ok::<_, Infallible>(respond(page_text(parameters, redirects).await)) }
    });
    let connection =
        http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), service);
    let listener_gone = async {
        redirects.closed().await;
        sleep(TIME_TO_FINISH).await;
    };
    tokio::select! {
        _ = connection => {}
        () = listener_gone => {}
    }
}

fn redirect_parameters<Body>(request: &Request<Body>) -> Option<HashMap<String, String>> {
    let query = url::form_urlencoded::parse(request.uri().query()?.as_bytes());
    let parameters: HashMap<_, _> = query.into_owned().collect();
    let has_outcome = parameters.contains_key("code") || parameters.contains_key("error");
    (request.method() == Method::GET && request.uri().path() == PATH && has_outcome)
        .then_some(parameters)
}

async fn page_text(
    parameters: Option<HashMap<String, String>>,
    redirects: mpsc::Sender<Redirect>,
) -> Option<String> {
    let (page, text) = oneshot::channel();
    redirects.send(Redirect { parameters: parameters?, page }).await.ok()?;
    text.await.ok()
}

fn respond(text: Option<String>) -> Response<String> {
    let mut response = Response::new(text.as_deref().map(page).unwrap_or_default());
    if text.is_none() {
        *response.status_mut() = StatusCode::NOT_FOUND;
    }
    for (name, value) in [
        (CONTENT_TYPE, "text/html; charset=utf-8"),
        (CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'"),
        (CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn page(text: &str) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(
        "<!doctype html>\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta name=\"color-scheme\" content=\"light dark\">\n<title>Sightline</title>\n\
         <p style=\"max-width: 32em; margin: 20vh auto; padding: 0 1em; font: 1.1em/1.5 system-ui\">\
         {escaped}</p>\n"
    )
}
