//! The proxy, programs that ignore it, and loopback in both directions.

use std::net::TcpListener;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener};

use crate::rig::{REMOTE, until, with_machine};
use crate::servers::TestServer;

/// The three ways out: a plain request to the proxy, a tunnel through it, and past it.
const WAYS: [&str; 3] = ["curl -fsS", "curl -fsS --proxytunnel", "curl -fsS --noproxy '*'"];

#[test]
fn a_host_is_free_or_asked_about_by_its_name_on_every_way_out() {
    with_machine(async |mut machine| {
        let server = TestServer::at(REMOTE, 80);
        let local = TestServer::at("127.0.0.1", 8080);
        TestServer::at(REMOTE, 443);
        machine.set_settings("hosts = ['*.Shop.test', 'loopback.test']");
        machine.set("MODEL_URL", "http://model.test/v1");
        machine.request.agent.hosts = vec!["${MODEL_URL:-other.test}".into()];
        machine.owner.allow("shop.test:80");
        let mut shell = machine.shell().await;

        for way in WAYS {
            for host in ["api.shop.test", "model.test", "registry.npmjs.org:443", "shop.test"] {
                assert_eq!(shell.ok(&format!("{way} http://{host}/")).await.as_str(), "hello");
            }
            assert_eq!(machine.owner.take_asked(), ["shop.test:80"].as_slice());
            let requests = server.requests();
            for endpoint in ["other.test:80", "model.test:443", "192.0.2.10:80"] {
                let output = shell.refused(&format!("{way} http://{endpoint}/")).await;
                assert!(output.contains(&format!("hosts = [\"{endpoint}\"]")), "{output}");
                assert_eq!(machine.owner.take_asked(), [endpoint]);
            }
            // An allowed name that leads to this machine opens none of its ports.
            shell.refused(&format!("{way} http://loopback.test:8080/")).await;
            assert_eq!(machine.owner.take_asked(), ["localhost:8080"]);
            assert_eq!((server.requests(), local.requests()), (requests, Vec::new()));
        }

        shell.ok("curl -fsS -H 'Host: other.test' http://registry.npmjs.org/a?b").await;
        assert!(
            server
                .requests()
                .pop()
                .unwrap()
                .starts_with("GET /a?b HTTP/1.1\r\nHost: registry.npmjs.org\r\n")
        );
        shell.refused("curl -fsS -X PUT http://registry.npmjs.org/a").await;
        assert!(
            shell.ok("curl -s http://other.test/ 2>/dev/null").await.contains("sandbox refused")
        );
        assert!(
            shell.run("curl -fsS http://api.shop.test:81/").await.1.contains("couldn’t connect")
        );
    });
}

#[test]
fn what_is_permitted_goes_through_the_users_own_proxy() {
    with_machine(async |mut machine| {
        let proxy = TestServer::at(REMOTE, 3128);
        let direct = TestServer::at(REMOTE, 80);
        for name in ["http_proxy", "HTTPS_PROXY"] {
            machine.set(name, "http://ann:fake@proxy.test:3128");
        }
        machine.set("NO_PROXY", "shop.test");
        machine.set_settings("hosts = ['known-to-the-proxy.test', '*.shop.test']");
        let mut shell = machine.shell().await;

        for way in &WAYS[..2] {
            shell
                .ok(&format!("{way} http://known-to-the-proxy.test/a http://api.shop.test/b"))
                .await;
            shell.refused(&format!("{way} http://other.test/")).await;
        }
        let first_lines = |server: &TestServer| -> Vec<String> {
            server
                .requests()
                .iter()
                .map(|head| head.split(" HTTP").next().unwrap().to_owned())
                .collect()
        };
        let proxied = [
            "GET http://known-to-the-proxy.test/a",
            "CONNECT known-to-the-proxy.test:80",
            "GET /a",
        ];
        assert_eq!(first_lines(&proxy), proxied);
        assert_eq!(first_lines(&direct), ["GET /b", "GET /b"]);
        assert!(proxy.requests()[..2].iter().all(|head| head.contains("Basic YW5uOmZha2U=")));
        assert!(!shell.ok("env").await.contains("ann:fake"));

        // A program that is told of the user's proxy gets the sandbox's all the same.
        machine.owner.take_asked();
        shell.ok("curl -fsS -x proxy.test:3128 http://known-to-the-proxy.test/").await;
        shell.refused("curl -fsS -x proxy.test:3128 http://other.test/").await;
        assert_eq!(machine.owner.take_asked(), ["other.test:80"]);
    });
}

#[test]
fn a_port_outside_is_asked_about_and_the_answer_may_take_its_time() {
    with_machine(async |mut machine| {
        let database = TestServer::at("127.0.0.1", 5432);
        let socket = machine.home.join(".local/share/sightline/gateway/socket");
        TestServer::at_socket(&socket);
        machine.request.sockets.push(socket.clone());
        let mut shell = machine.shell().await;
        let query =
            r"exec 3<>/dev/tcp/localhost/5432 && printf 'GET / \r\n\r\n' >&3 && head -n 1 <&3";

        assert!(
            shell.run("exec 3<>/dev/tcp/127.0.0.1/5433").await.1.contains("Connection refused")
        );
        assert_eq!(machine.owner.take_asked(), [""; 0]);
        for is_allowed in [false, true] {
            let thinking = machine.owner.answering.write().await;
            let answer = async {
                // The caller goes on while the question is open.
                until(|| machine.request.project.join("connected").exists()).await;
                assert_eq!(machine.owner.take_asked(), ["localhost:5432"]);
                if is_allowed {
                    machine.owner.allow("localhost:5432");
                }
                drop(thinking);
            };
            let command = query.replace("&& head", "&& touch connected && head");
            let ((has_succeeded, output), ()) = tokio::join!(shell.run(&command), answer);
            assert_eq!(
                (has_succeeded, database.requests().len()),
                (is_allowed, usize::from(is_allowed))
            );
            assert!(
                output.contains(if is_allowed { "200 OK" } else { "sandbox refused" }),
                "{output}"
            );
            shell.ok("rm connected").await;
        }
        shell.ok(query).await;
        shell.ok(&format!("curl -fsS --unix-socket {} http://localhost/", socket.display())).await;
    });
}

#[test]
fn a_port_opened_inside_is_free_and_reaches_the_users_browser() {
    with_machine(async |mut machine| {
        machine.add_program("node");
        TestServer::at("127.0.0.1", 3001);
        let serve = |address: &str| {
            format!(
                "node -e 'http.createServer((_, reply) => reply.end(\"inside\")).listen({address}, \
                 () => fs.writeFileSync(\"/tmp/pid\", `${{process.pid}}`))'"
            )
        };
        let mut shell = machine.shell().await;
        assert!(shell.run(&serve("3001")).await.1.contains("EADDRINUSE"));

        for address in ["3000", "3000, \"127.0.0.1\""] {
            shell.ok(&format!("{} >/dev/null 2>&1 &", serve(address))).await;
            shell.until("test -s /tmp/pid").await;
            assert_eq!(machine.outside("curl -fsS http://localhost:3000/"), "inside");
            machine.outside(&format!("! curl -s http://{REMOTE}:3000/"));
            let mut sibling = machine.shell_in(shell.sandbox.clone()).await;
            for shell in [&mut shell, &mut sibling] {
                assert_eq!(shell.ok("curl -fsS http://localhost:3000/").await, "inside");
            }
            assert_eq!(machine.owner.take_asked(), [""; 0]);
            machine.shell().await.refused("curl -fsS http://127.0.0.1:3000/").await;
            machine.owner.take_asked();

            shell.ok("kill $(cat /tmp/pid); rm /tmp/pid").await;
            until(|| TcpListener::bind("127.0.0.1:3000").is_ok()).await;
        }
    });
}

#[test]
fn no_socket_of_a_program_outside_can_be_reached() {
    with_machine(async |machine| {
        let name = SocketAddr::from_abstract_name("made-up-display").unwrap();
        let server = TestServer::on(UnixListener::bind_addr(&name).unwrap());
        let mut sockets = vec![("--abstract-unix-socket made-up-display".to_owned(), server)];
        for path in [".docker/run/docker.sock", "agent.sock", "src/shop/editor.sock", "../bus"] {
            let server = TestServer::at_socket(&machine.home.join(path));
            sockets.push((format!("--unix-socket ~/{path}"), server));
        }
        let mut shell = machine.shell().await;
        for (option, server) in sockets {
            let command = format!("curl -fsS {option} http://localhost/");
            machine.outside(&command);
            assert!(!shell.run(&command).await.0, "{command}");
            assert_eq!(server.requests().len(), 1);
        }
    });
}

#[test]
fn a_program_that_forbids_debugging_can_connect() {
    with_machine(async |mut machine| {
        TestServer::at(REMOTE, 80);
        machine.set_settings("hosts = ['shop.test']");
        let script = "import ctypes, urllib.request; assert ctypes.CDLL(None).prctl(4, 0, 0, 0, 0) == 0; \
            print(urllib.request.urlopen('http://shop.test/').status)";
        assert_eq!(machine.shell().await.ok(&format!("python3 -c \"{script}\"")).await, "200");
    });
}
