//! The HTTP proxy that a sandbox's variables name, which tunnels TLS and never looks inside.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;

use futures::future::BoxFuture;
use http::header::{CONNECTION, CONTENT_TYPE, HOST, PROXY_AUTHORIZATION};
use http::{HeaderMap, HeaderValue, Method, Request, Response, StatusCode, Uri};
use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::ext::ReasonPhrase;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use sightline_exec::SpawnSpec;
use sightline_locale::Phrase;
use sightline_model::Cause;
use sightline_settings::Endpoint;
use tokio::io::copy_bidirectional;
use tokio::net::TcpStream;
use tokio::sync::mpsc;

use crate::network::dialer::{DialError, Dialer};
use crate::signing::Signer;

/// The headers that are meant for one connection, besides those that `Connection` names.
const HOP_HEADERS: [&str; 6] =
    ["connection", "keep-alive", "proxy-connection", "proxy-authorization", "te", "upgrade"];
/// The largest commit or tag that is signed.
const MAX_SIGNED_BYTES: usize = 1 << 20;

type ProxyResponse = Response<Either<Incoming, Full<Bytes>>>;
/// Tells the command why a request failed. Few programs show the body of an answer to CONNECT.
pub(crate) type Explain = Arc<dyn Fn(Phrase) -> BoxFuture<'static, ()> + Send + Sync>;

/// The proxy of one sandboxed process and its descendants.
#[derive(Clone)]
pub(crate) struct SandboxProxy {
    dialer: Arc<Dialer>,
    signer: Option<Arc<Signer>>,
}

struct ProxyConnection {
    dialer: Arc<Dialer>,
    signer: Option<Arc<Signer>>,
    explain: Explain,
    /// Takes the tunnel that the connection turns into.
    tunnels: mpsc::UnboundedSender<BoxFuture<'static, ()>>,
}

impl SandboxProxy {
    pub fn new(dialer: Dialer, signer: Option<Signer>) -> Self {
        Self { dialer: Arc::new(dialer), signer: signer.map(Arc::new) }
    }

    #[cfg(target_os = "linux")]
    pub fn dialer(&self) -> &Dialer {
        &self.dialer
    }

    /// Tells git in the process how to have a commit signed, if the user signs any.
    pub fn announce_signer(&self, spec: SpawnSpec, address: SocketAddr) -> SpawnSpec {
        match &self.signer {
            Some(signer) => signer.announce(spec, address),
            None => spec,
        }
    }

    /// Serves one connection of a sandboxed program, until either side ends it.
    pub async fn serve(self, stream: TcpStream, explain: Explain) {
        let Self { dialer, signer } = self;
        let (tunnels, mut tunnel) = mpsc::unbounded_channel();
        let connection = Arc::new(ProxyConnection { dialer, signer, explain, tunnels });
        let service = service_fn(move |request| {
            let connection = connection.clone();
            async move { Ok::<_, Infallible>(connection.answer(request).await) }
        });
        let served = hyper::server::conn::http1::Builder::new()
            .preserve_header_case(true)
            .auto_date_header(false)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        if served.await.is_ok()
            && let Ok(tunnel) = tunnel.try_recv()
        {
            tunnel.await;
        }
    }
}

impl ProxyConnection {
    async fn answer(&self, request: Request<Incoming>) -> ProxyResponse {
        if let Some(signer) = self.signer.as_ref().filter(|signer| request.uri() == signer.path()) {
            return sign(signer, request.into_body()).await;
        }
        let is_tunnel = request.method() == Method::CONNECT;
        let Some(endpoint) = endpoint_of(request.uri(), is_tunnel) else {
            return text_response(StatusCode::BAD_REQUEST, &Phrase::new("sandbox-proxy-request"));
        };
        let outcome = if is_tunnel {
            self.open_tunnel(request, &endpoint).await
        } else {
            self.forward(request, &endpoint).await
        };
        let error = match outcome {
            Ok(response) => return response,
            Err(error) => error,
        };
        (self.explain)(error.phrase()).await;
        if !matches!(error, DialError::Refused(_)) {
            return text_response(StatusCode::BAD_GATEWAY, &error.phrase());
        }
        let mut response = text_response(StatusCode::FORBIDDEN, &error.phrase());
        response.extensions_mut().insert(ReasonPhrase::from_static(b"Refused by the sandbox"));
        response
    }

    async fn open_tunnel(
        &self,
        request: Request<Incoming>,
        endpoint: &Endpoint,
    ) -> Result<ProxyResponse, DialError> {
        self.dialer.permit(endpoint, false).await?;
        let mut outside = match self.dialer.user_proxy().hop("https", endpoint) {
            Some(hop) => hop.tunnel().await.map_err(unreachable(endpoint))?,
            None => self.dialer.dial(endpoint).await?,
        };
        // The receiver outlives the connection.
        let _ = self.tunnels.send(Box::pin(async move {
            if let Ok(inside) = hyper::upgrade::on(request).await {
                let _ = copy_bidirectional(&mut TokioIo::new(inside), &mut outside).await;
            }
        }));
        Ok(Response::new(Either::Right(Full::default())))
    }

    /// Sends a plain request on a connection of its own, so that each request is checked.
    async fn forward(
        &self,
        mut request: Request<Incoming>,
        endpoint: &Endpoint,
    ) -> Result<ProxyResponse, DialError> {
        let is_download = [Method::GET, Method::HEAD].contains(request.method());
        self.dialer.permit(endpoint, is_download).await?;
        remove_hop_headers(request.headers_mut());
        // Another name in `Host` could select another site at the same address.
        let authority = request.uri().authority().map_or("", |authority| authority.as_str());
        let host = HeaderValue::from_str(authority.rsplit('@').next().unwrap_or_default());
        request.headers_mut().insert(HOST, host.map_err(unreachable(endpoint))?);

        let outside = match self.dialer.user_proxy().hop("http", endpoint) {
            Some(hop) if hop.speaks_http() => {
                request
                    .headers_mut()
                    .extend(hop.authorization().map(|it| (PROXY_AUTHORIZATION, it)));
                hop.connect().await.map_err(unreachable(endpoint))?
            }
            hop => {
                let path = request.uri().path_and_query().cloned();
                *request.uri_mut() = path.map_or_else(Uri::default, Uri::from);
                match hop {
                    Some(hop) => hop.tunnel().await.map_err(unreachable(endpoint))?,
                    None => self.dialer.dial(endpoint).await?,
                }
            }
        };
        let handshake = hyper::client::conn::http1::Builder::new()
            .preserve_header_case(true)
            .handshake(TokioIo::new(outside));
        let (mut sender, connection) = handshake.await.map_err(unreachable(endpoint))?;
        // The connection ends when the response's body is dropped.
        tokio::spawn(connection);
        let mut response = sender.send_request(request).await.map_err(unreachable(endpoint))?;
        remove_hop_headers(response.headers_mut());
        Ok(response.map(Either::Left))
    }
}

async fn sign(signer: &Signer, body: Incoming) -> ProxyResponse {
    let signed = match Limited::new(body, MAX_SIGNED_BYTES).collect().await {
        Ok(object) => signer.sign(object.to_bytes().into()).await.map_err(|it| it.to_string()),
        Err(error) => Err(error.to_string()),
    };
    match signed {
        Ok(signature) => Response::new(Either::Right(Full::from(signature))),
        Err(cause) => {
            let phrase = Phrase::new("sandbox-sign-failed").with("cause", cause);
            text_response(StatusCode::BAD_GATEWAY, &phrase)
        }
    }
}

fn endpoint_of(uri: &Uri, is_tunnel: bool) -> Option<Endpoint> {
    if is_tunnel {
        return Endpoint::new(uri.host()?, uri.port_u16()?);
    }
    Endpoint::new(uri.host()?, uri.port_u16().unwrap_or(80))
        .filter(|_| uri.scheme_str() == Some("http"))
}

fn unreachable<Source: Into<Cause>>(endpoint: &Endpoint) -> impl FnOnce(Source) -> DialError {
    |cause| DialError::Unreachable(endpoint.clone(), cause.into())
}

fn remove_hop_headers(headers: &mut HeaderMap) {
    let listed = headers.get_all(CONNECTION).iter().filter_map(|value| value.to_str().ok());
    let listed: Vec<_> = listed.flat_map(|list| list.split(',')).map(str::to_owned).collect();
    for name in listed.iter().map(|name| name.trim()).chain(HOP_HEADERS) {
        headers.remove(name);
    }
}

fn text_response(status: StatusCode, text: &Phrase) -> ProxyResponse {
    let mut response = Response::new(Either::Right(Full::from(format!("{text}\n"))));
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    response
}
