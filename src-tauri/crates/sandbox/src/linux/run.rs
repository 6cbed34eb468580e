//! The host's side of one sandboxed process, from its plan to its end.

use std::net::Ipv4Addr;
use std::os::fd::{AsFd, OwnedFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io, thread};

use rustix::process::{Resource, Rlimit, geteuid, getrlimit, setrlimit};
use sightline_exec::SpawnSpec;
use sightline_model::{Error, OsPath, Result};
use sightline_support::{blocking, locked};
use tokio::net::{UdpSocket, UnixListener};
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::blocked::Blocked;
use crate::context::{RunContext, start_failed};
use crate::files::{FileLayout, NamedPath, RealPath, RuleReason, SecretFiles};
use crate::folders::{LockedFolder, private_folder, remove_tree};
use crate::linux::arguments::{MountSources, SYSTEM_FOLDERS, bubblewrap_arguments};
use crate::linux::bridge::{self, NetworkBridge, PROXY};
use crate::linux::caller::WaitingCall;
use crate::linux::channel::{HelperRequest, HelperSetup, SocketKind};
use crate::linux::covers::Covers;
use crate::linux::helper_link::HelperLink;
use crate::linux::inbound::InboundPorts;
use crate::linux::outer_helper::OUTER_FLAG;
use crate::linux::watcher::{PlanWatcher, WatcherParts};
use crate::linux::{relocation, socket_tables, syscalls};
use crate::network::SandboxProxy;
use crate::owner::{SandboxNotice, SandboxOwner};
use crate::variables;

const MAX_CONNECTIONS: usize = 512;
/// The open files that the host asks for. A connection takes three, and the usual limit is 1024.
const WANTED_DESCRIPTORS: u64 = 8192;
/// The parts of `/run` that NixOS and Guix keep their programs in.
const NEEDED_IN_RUN: [&str; 3] =
    ["/run/current-system", "/run/booted-system", "/run/opengl-driver"];

/// A process that has been planned, and whose helper is awaited.
struct PlannedRun {
    setup: HelperSetup,
    layout: FileLayout,
    covers: Arc<Mutex<Covers>>,
    proxy: SandboxProxy,
    owner: Arc<dyn SandboxOwner>,
    /// Cancelled when the process has ended, or the sandbox is closed.
    ended: CancellationToken,
}

/// Wraps `spec`, and returns it with the host's work for its process.
pub(crate) async fn prepare(
    spec: SpawnSpec,
    context: RunContext,
    layout: FileLayout,
    proxy: SandboxProxy,
    temp: Arc<LockedFolder>,
    ended: CancellationToken,
) -> Result<(SpawnSpec, impl Future<Output = ()> + Send + 'static)> {
    raise_descriptor_limit();
    let searched = context.clone();
    let bubblewrap = blocking(move || searched.find_tool("bwrap")).await;
    let bubblewrap = OsPath(bubblewrap.ok_or(Error::SandboxMissing)?);

    let name = format!("sightline-sandbox-{}", Uuid::new_v4().simple());
    let listener = listen(&name).map_err(start_failed)?;
    let covers_folder = temp.path().join(&name);
    let helper = context.machine.helper.clone();
    let owner = context.owner.clone();
    let temp_folder = temp.path().to_owned();
    let folder = covers_folder.clone();
    let create = move || -> io::Result<_> {
        let layers = LockedFolder::for_caches(&context.machine.data, &layout.repository)?;
        let sources = MountSources { temp: &temp_folder, covers: &folder, layers: layers.path() };
        let start = RealPath::resolve(spec.folder()).path;
        let arguments = bubblewrap_arguments(&layout.plan, &sources, &start, geteuid().is_root());
        let mut spec = variables::confine(spec, &context.request, PROXY, Path::new("/tmp"));
        let relocations = relocation::prepare(&context, &layout.plan)?;
        for (name, value) in relocations.iter().map(|relocation| &relocation.variable) {
            spec = spec.env(name, value);
        }
        let covers = Covers::create(layout.plan.clone(), relocations, folder)?;
        Ok((spec, layout, arguments, covers, layers))
    };
    let (spec, layout, arguments, covers, layers) = blocking(create).await.map_err(start_failed)?;

    let spec = proxy.announce_signer(spec, PROXY);
    let spec = spec.through(&helper, vec![OUTER_FLAG.into(), name.into()]);
    let arguments = arguments.into_iter().map(|argument| OsPath(argument.into())).collect();
    let setup = HelperSetup { bubblewrap, arguments, helper: OsPath(helper) };
    let covers = Arc::new(Mutex::new(covers));
    let run = PlannedRun { setup, layout, covers, proxy, owner, ended };
    let work = async move {
        if let Some(Ok(link)) = run.ended.run_until_cancelled(accept(listener)).await {
            run.serve(Arc::new(link)).await;
        }
        blocking(move || {
            remove_tree(&layers.path().join(covers_folder.file_name().unwrap_or_default()));
            remove_tree(&covers_folder);
        })
        .await;
        drop(temp);
    };
    Ok((spec, work))
}

/// Creates the private temporary folders, and returns the rules that Linux needs.
pub(crate) fn prepare_rules(temp: &Path) -> io::Result<Vec<NamedPath>> {
    let mut rules = Vec::new();
    for path in ["/tmp", "/var/tmp"].map(PathBuf::from) {
        fs::create_dir_all(private_folder(temp, &RealPath::resolve(&path).path))?;
        rules.push((path, RuleReason::Temporary));
    }
    rules.extend(SYSTEM_FOLDERS.map(|path| (path.into(), RuleReason::Private)));
    rules.extend(["/run", "/var/run"].map(|path| (path.into(), RuleReason::Credential)));
    rules.extend(NEEDED_IN_RUN.map(|path| (path.into(), RuleReason::Needed)));
    // A read-only mount doesn't stop `connect`, so every socket that is bound outside is hidden.
    let sockets =
        socket_tables::unix_sockets().into_iter().filter(|path| !path.is_dir() && !path.is_file());
    rules.extend(sockets.map(|path| (path, RuleReason::Credential)));
    Ok(rules)
}

fn raise_descriptor_limit() {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = WANTED_DESCRIPTORS.min(maximum.unwrap_or(u64::MAX));
    if current.is_some_and(|current| current < wanted) {
        // With the old limit, a burst of connections fails sooner.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
}

/// An abstract socket belongs to the host's network, so no sandbox can reach it.
fn listen(name: &str) -> io::Result<UnixListener> {
    let listener =
        std::os::unix::net::UnixListener::bind_addr(&SocketAddr::from_abstract_name(name)?)?;
    listener.set_nonblocking(true)?;
    UnixListener::from_std(listener)
}

async fn accept(listener: UnixListener) -> io::Result<HelperLink> {
    loop {
        let (socket, _) = listener.accept().await?;
        let peer = socket.peer_cred()?;
        if let Some(process_id) = peer.pid().filter(|_| peer.uid() == geteuid().as_raw()) {
            let socket = socket.into_std()?;
            socket.set_nonblocking(false)?;
            return Ok(HelperLink::new(socket, process_id));
        }
    }
}

impl PlannedRun {
    async fn serve(self, link: Arc<HelperLink>) {
        let ended = self.ended.clone();
        let owner = self.owner.clone();
        let (watcher_guard, watcher_gone) = oneshot::channel();
        let outcome = ended.run_until_cancelled(self.keep(link.clone(), watcher_guard)).await;
        if let Some(Err(error)) = outcome
            && !link.has_ended()
        {
            tracing::warn!(kind = ?error.kind(), "the sandbox is stopped");
            let notice = SandboxNotice::Stopped(error.into());
            let abort = HelperRequest::Abort(notice.phrase().to_string());
            owner.notify(notice);
            let link = link.clone();
            // The helper exits without a reply.
            let _ = blocking(move || link.request(&abort)).await;
        }
        ended.cancel();
        link.close();
        // The watcher has a last look, for what the process wrote just before it ended.
        let _ = watcher_gone.await;
    }

    /// Completes the sandbox, lets the program start, and works for it until it has ended.
    /// `watcher_guard` is dropped when no watcher runs.
    async fn keep(
        self,
        link: Arc<HelperLink>,
        watcher_guard: oneshot::Sender<()>,
    ) -> io::Result<()> {
        let Self { setup, layout, covers, proxy, owner, ended } = self;
        let FileLayout { sockets, forbidden, reserved, searched, secret_files, .. } = layout;
        let (candidates, new_files) = mpsc::unbounded_channel();
        let parts = WatcherParts {
            covers: covers.clone(),
            link: link.clone(),
            owner: owner.clone(),
            runtime: Handle::current(),
            forbidden,
            reserved,
            secret_files: secret_files.clone(),
            candidates,
        };
        let starting = link.clone();
        let planned = covers.clone();
        let (started, prepared) = tokio::join!(
            blocking(move || starting.set_up(&setup)),
            blocking(move || {
                let watcher = PlanWatcher::new(parts, &searched)?;
                io::Result::Ok((watcher, locked(&planned).first_steps()?))
            }),
        );
        let [listener, root] = started?;
        let (watcher, steps) = prepared?;

        let name_socket = link.new_socket(SocketKind::Udp4).await?;
        rustix::net::bind(&name_socket, &std::net::SocketAddr::from((Ipv4Addr::LOCALHOST, 53)))?;
        let name_socket = UdpSocket::from_std(name_socket.into())?;
        let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        let exposed = proxy.dialer().exposed().clone();
        let inbound = InboundPorts::new(link.clone(), exposed, connections.clone(), ended.clone());
        let bridge = Arc::new(NetworkBridge {
            network: fs::read_link(format!("/proc/{}/ns/net", link.process_id))?,
            link: link.clone(),
            proxy,
            names: Default::default(),
            inbound: Arc::new(inbound),
            connections,
            root,
            allowed_sockets: sockets,
        });
        let starting = link.clone();
        blocking(move || {
            starting.mount(steps).and_then(|()| starting.request(&HelperRequest::Start))
        })
        .await?;

        let (watch_sender, watched) = oneshot::channel();
        thread::spawn(move || {
            let _guard = watcher_guard;
            watch_sender.send(watcher.run())
        });
        let runtime = Handle::current();
        let answering = bridge.clone();
        thread::spawn(move || receive_calls(&answering, listener, &runtime, &ended));

        let serving =
            async { tokio::join!(bridge.names.serve(name_socket), bridge.inbound.sweep()) };
        tokio::select! {
            outcome = watched => outcome.map_err(io::Error::other)?,
            Err(error) = cover_new_files(new_files, &secret_files, &covers, &link, &*owner) => Err(error),
            _ = serving => Ok(()),
        }
    }
}

/// Hands each reported call to a task, until the sandbox has ended.
fn receive_calls(
    bridge: &Arc<NetworkBridge>,
    listener: OwnedFd,
    runtime: &Handle,
    ended: &CancellationToken,
) {
    let listener = Arc::new(listener);
    while bridge.link.wait_for(listener.as_fd()) {
        // Receiving fails if the caller has been interrupted since.
        if let Ok(notification) = syscalls::receive_notification(listener.as_fd()) {
            let answer =
                bridge::answer(bridge.clone(), WaitingCall::new(listener.clone(), notification));
            runtime.spawn(ended.clone().run_until_cancelled_owned(answer));
        }
    }
    bridge.inbound.clear();
}

async fn cover_new_files(
    mut candidates: mpsc::UnboundedReceiver<PathBuf>,
    secret_files: &SecretFiles,
    covers: &Arc<Mutex<Covers>>,
    link: &Arc<HelperLink>,
    owner: &dyn SandboxOwner,
) -> io::Result<()> {
    let mut files = Vec::new();
    while candidates.recv_many(&mut files, usize::MAX).await > 0 {
        for file in secret_files.select_later(std::mem::take(&mut files)).await {
            let covers = covers.clone();
            let link = link.clone();
            let blocked = Blocked::masked(&file);
            blocking(move || link.mount(locked(&covers).add_secret_file(&file)?)).await?;
            if owner.runs_commands() {
                owner.note_stand_in(blocked);
            }
        }
    }
    Ok(())
}
